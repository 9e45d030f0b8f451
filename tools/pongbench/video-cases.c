#include "tools/pongbench/video-cases.h"

#define I420 GST_VIDEO_FORMAT_I420, .in_gl = FALSE
#define NV12 GST_VIDEO_FORMAT_NV12, .in_gl = FALSE
#define RGBA GST_VIDEO_FORMAT_RGBA, .in_gl = TRUE

#define VIA_GL(filter) "glupload ! " filter " ! gldownload"
#define CONVERTING_SHADER "glcolorconvert ! glshader ! glcolorconvert"
#define NOTHING "identity name=touch"
#define OVERLAY "pongoverlay name=overlay"
#define OVER_VIDEO OVERLAY " bg-alpha=1"

static const BenchVideoCase cases[] = {
  { "i420/stock", VIA_GL (CONVERTING_SHADER), I420, .is_stock = TRUE },
  { "i420/transfer", VIA_GL (NOTHING), I420 },
  { "i420/default", VIA_GL (OVERLAY), I420 },
  { "i420/over-video", VIA_GL (OVER_VIDEO), I420 },
  { "nv12/stock", VIA_GL (CONVERTING_SHADER), NV12, .is_stock = TRUE },
  { "nv12/transfer", VIA_GL (NOTHING), NV12 },
  { "nv12/default", VIA_GL (OVERLAY), NV12 },
  { "nv12/over-video", VIA_GL (OVER_VIDEO), NV12 },
  { "rgba/stock", "glshader", RGBA, .is_stock = TRUE },
  { "rgba/default", OVERLAY, RGBA },
  { "rgba/over-video", OVER_VIDEO, RGBA },
};

const char bench_video_cases_help[] =
    "A case is PATH/VARIANT. The paths:\n"
    "  i420, nv12   from system memory to system memory\n"
    "  rgba         staying in GL memory\n"
    "The variants:\n"
    "  stock        glshader drawing nothing; for i420 and nv12, between two glcolorconvert\n"
    "  transfer     the upload and the download alone (i420 and nv12)\n"
    "  default      pongoverlay as it comes\n"
    "  over-video   pongoverlay bg-alpha=1";

static gboolean
mark_matches (const char *pattern, gboolean *wanted, GError **error)
{
  gboolean found = FALSE;
  gsize stock = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    if (cases[i].is_stock)
      stock = i;
    if (g_pattern_match_simple (pattern, cases[i].name))
      found = wanted[stock] = wanted[i] = TRUE;
  }
  if (!found)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "no case matches '%s'; try i420/default or 'i420/*'", pattern);
  return found;
}

GPtrArray *
bench_video_cases_pick (char **patterns, GError **error)
{
  gboolean wanted[G_N_ELEMENTS (cases)] = { FALSE };
  GPtrArray *picked;

  for (char **pattern = patterns; pattern && *pattern; pattern++) {
    if (!mark_matches (*pattern, wanted, error))
      return NULL;
  }

  picked = g_ptr_array_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    if (!patterns || wanted[i])
      g_ptr_array_add (picked, (gpointer) &cases[i]);
  }
  return picked;
}
