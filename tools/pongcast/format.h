/* What is broadcast. Every source is converted to it, so nothing downstream ever renegotiates. */
#pragma once

#include <gst/gst.h>

#define AUDIO_RATE 48000
#define AUDIO_FRAME_BYTES 4
#define AUDIO_CAPS                                                                                 \
  "audio/x-raw,format=S16LE,layout=interleaved,channels=2,channel-mask=(bitmask)3,rate=48000"

typedef struct {
  int width, height, fps;
  int kbps;
} Format;

static inline char *
format_video_caps (const Format *format)
{
  return g_strdup_printf ("video/x-raw,format=I420,width=%d,height=%d,framerate=%d/1,"
                          "pixel-aspect-ratio=1/1,interlace-mode=progressive,colorimetry=bt709",
      format->width, format->height, format->fps);
}
