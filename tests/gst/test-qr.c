/* The QR code, as a scanner sees it. */

#include <zbar.h>

#include "scene/qr.h"
#include "tests/support/rig.h"
#include "tests/support/support.h"

#define LAN_URL "http://192.168.100.200:8080/#K7M2QX9D"
#define TUNNEL_URL "https://four-rather-long-words-here.tunnel.example.org/games/pong/#K7M2QX9D"
#define PONG "pongoverlay bg-alpha=1 manual-ball-y=0.1 paddle-color=0x202020 mode="
#define H264                                                                                       \
  "! x264enc bitrate=2000 tune=zerolatency speed-preset=veryfast ! avdec_h264 max-threads=1"

static char *
scan (const Picture *picture)
{
  int width = picture->frame.info.width, height = picture->frame.info.height;
  guint8 *luma = malloc ((gsize) width * height);
  zbar_image_scanner_t *scanner = zbar_image_scanner_create ();
  zbar_image_t *image = zbar_image_create ();
  char *text = NULL;

  for (int i = 0; i < width * height; i++)
    luma[i] = *picture_at (picture, 0, i % width, i / width);
  zbar_image_set_format (image, zbar_fourcc ('Y', '8', '0', '0'));
  zbar_image_set_size (image, width, height);
  zbar_image_set_data (image, luma, (gsize) width * height, zbar_image_free_data);
  zbar_image_scanner_set_config (scanner, 0, ZBAR_CFG_ENABLE, 0);
  zbar_image_scanner_set_config (scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1);
  if (zbar_scan_image (scanner, image) > 0)
    text = g_strdup (zbar_symbol_get_data (zbar_image_first_symbol (image)));
  zbar_image_destroy (image);
  zbar_image_scanner_destroy (scanner);
  return text;
}

static const struct {
  const char *fields, *overlay, *url, *encoding;
} broadcasts[] = {
  { "width=1280,height=720", PONG "auto", LAN_URL, H264 },
  { "width=1280,height=720", PONG "manual", LAN_URL, H264 },
  { "width=1280,height=720", PONG "manual", TUNNEL_URL, H264 },
  { "width=720,height=576,pixel-aspect-ratio=64/45", PONG "auto", LAN_URL, "" },
  { "width=720,height=576,pixel-aspect-ratio=64/45", PONG "manual", LAN_URL, "" },
  { "width=720,height=1280", PONG "manual", LAN_URL, "" },
  { "width=641,height=361", PONG "auto", TUNNEL_URL, "" },
  { "width=1280,height=720", "duckoverlay hunters=\"[{}]\"", LAN_URL, H264 },
  { "width=720,height=1280", "duckoverlay", TUNNEL_URL, "" },
};

static gboolean
has_element (const char *name)
{
  gst_init (NULL, NULL);
  return gst_registry_check_feature_version (gst_registry_get (), name, 0, 0, 0);
}

START_TEST (code_scans_over_moving_video)
{
  if (*broadcasts[_i].encoding && !(has_element ("x264enc") && has_element ("avdec_h264")))
    skip_test ("this GStreamer has no x264enc or no avdec_h264");

  g_autofree char *fields =
      g_strconcat ("format=I420,framerate=30/1,", broadcasts[_i].fields, NULL);
  g_autofree char *middle =
      g_strdup_printf ("glupload ! %s name=overlay banner=words qr=\"%s\" ! gldownload %s",
          broadcasts[_i].overlay, broadcasts[_i].url, broadcasts[_i].encoding);
  g_autoptr (Picture) video = picture_new (fields, (Color){ { 0, 128, 128 } });
  g_autoptr (Rig) rig = rig_new_custom (middle);
  const GstVideoInfo *info = &video->frame.info;

  rig_play (rig);
  for (int frame = 0; frame < 20; frame++) {
    /* Detail that never repeats, so that the encoder is short of bits. */
    for (int i = 0; i < info->width * info->height; i++) {
      int x = i % info->width, y = i / info->width;

      *picture_at (video, 0, x, y) = 64 + (((x + 7 * frame) * (y + 3 * frame) / 97) & 127);
    }

    g_autoptr (Picture) picture = rig_paint (rig, video, frame / 30.0);
    g_autofree char *url = frame % 5 == 4 ? scan (picture) : NULL;

    if (frame % 5 == 4)
      ck_assert_pstr_eq (url, broadcasts[_i].url);
  }
}
END_TEST

START_TEST (longest_url_scans_and_a_longer_one_is_refused)
{
  g_autofree char *url = g_strnfill (PONG_MAX_TEXT_BYTES + 1, 'x');
  g_autoptr (Picture) video = picture_new_white ("NV12", 1280, 720);
  g_autoptr (Rig) rig = rig_new ("banner=\"a banner of all the forty letters it may\"");
  PongText text;

  ck_assert (!pong_qr_set (&text, url));
  url[PONG_MAX_TEXT_BYTES] = '\0';
  g_object_set (rig->overlay, "qr", url, NULL);

  g_autoptr (Picture) picture = rig_paint (rig, video, 0);
  g_autofree char *scanned = scan (picture);

  ck_assert_pstr_eq (scanned, url);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, code_scans_over_moving_video, broadcasts);
  ADD_TEST (suite, longest_url_scans_and_a_longer_one_is_refused);
}
