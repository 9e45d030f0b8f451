/* The control pad: update messages, one a line, from any source.
 *
 * A source that is seekable in bytes is a recording, played by stream time. Any other acts as a
 * socket does. Nothing that comes here reaches the video's pads.
 */
#pragma once

#include <gst/gst.h>

#include "gst/control/control.h"

G_BEGIN_DECLS

#define GST_TYPE_PONG_CONTROL_PAD (gst_pong_control_pad_get_type ())
G_DECLARE_FINAL_TYPE (GstPongControlPad, gst_pong_control_pad, GST, PONG_CONTROL_PAD, GstPad)

extern GstStaticPadTemplate gst_pong_control_pad_template;

/* @control must last for as long as the pad is active. */
GstPad *gst_pong_control_pad_new (GstPadTemplate *template, PongControl *control);

/* Call it before each frame. The first call waits until a recording has been read. */
void gst_pong_control_pad_play_to (GstPongControlPad *pad, double stream_time);

G_END_DECLS
