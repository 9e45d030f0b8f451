#include "tools/pongbench/video-cases.h"

#include "tools/pongbench/flock.h"
#include "tools/pongbench/peer-cairo.h"
#include "tools/pongbench/peer-wpe.h"

#define PONG "pongoverlay name=overlay"
#define QR " qr=http://192.168.100.200:8080/join/ABCD"
#define TEXT                                                                                       \
  " banner=\"Maximiliana wins the match by 11 to 9\""                                              \
  " caption=\"Scan the code to play the next match\""
#define DUCKS "duckoverlay name=overlay mode=manual time-left=83" QR
#define NEEDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct {
  const char *name;
  GstVideoFormat format;
  BenchMemory memory;
} Path;

typedef struct {
  const char *name;
  BenchRole role;
  const char *filter;
  BenchPrepare prepare;
  gboolean wants_rgba; /* so other formats are converted on the way in and out */
  gboolean live;
  const char *const *needs;
  const char *remedy;
} Variant;

static const Path paths[] = {
  { "i420", GST_VIDEO_FORMAT_I420, BENCH_MEMORY_SYSTEM },
  { "nv12", GST_VIDEO_FORMAT_NV12, BENCH_MEMORY_SYSTEM },
  { "rgba", GST_VIDEO_FORMAT_RGBA, BENCH_MEMORY_GL },
  { "rgba-system", GST_VIDEO_FORMAT_RGBA, BENCH_MEMORY_SYSTEM },
  { "i420-gl", GST_VIDEO_FORMAT_I420, BENCH_MEMORY_GL },
  { "nv12-gl", GST_VIDEO_FORMAT_NV12, BENCH_MEMORY_GL },
  { "i420-pool", GST_VIDEO_FORMAT_I420, BENCH_MEMORY_OFFERED },
};

static const Variant variants[] = {
  { "stock", BENCH_ROLE_STOCK, "glshader", .wants_rgba = TRUE },
  { "transfer", BENCH_ROLE_FLOOR, "identity name=touch" },
  { "default", BENCH_ROLE_OURS, PONG },
  { "over-video", BENCH_ROLE_OURS, PONG " bg-alpha=1" },
  { "worst", BENCH_ROLE_OURS,
      PONG " ball-radius=0.2 trail-length=15 bg-alpha=0.5 input-in-paddles=true"
           " name-left=Maximiliana name-right=Bartholomew" TEXT QR },
  { "ducks", BENCH_ROLE_OURS, DUCKS, bench_flock_set_typical },
  { "ducks-worst", BENCH_ROLE_OURS, DUCKS TEXT, bench_flock_set_worst },
  { "cairo", BENCH_ROLE_PEER,
      "videoconvert ! video/x-raw,format=BGRx ! cairooverlay name=overlay ! videoconvert",
      BENCH_PEER_CAIRO_PREPARE, .needs = NEEDS ("cairooverlay"),
      .remedy = BENCH_PEER_CAIRO_REMEDY },
  { "wpe", BENCH_ROLE_PEER,
      "mix.sink_0 wpevideosrc name=overlay draw-background=false ! capsfilter ! "
      "mix.sink_1 compositor name=mix background=black ! video/x-raw,format=BGRA ! videoconvert",
      bench_peer_wpe_prepare, .live = TRUE, .needs = NEEDS ("wpevideosrc", "compositor"),
      .remedy = "install gstreamer1.0-wpe" },
};

const char bench_video_cases_help[] =
    "A case is PATH/VARIANT. The paths:\n"
    "  i420, nv12, rgba-system   from system memory to system memory\n"
    "  rgba, i420-gl, nv12-gl    staying in GL memory\n"
    "  i420-pool                 as i420, from a source that fills the pool that glupload offers\n"
    "The variants:\n"
    "  stock         glshader drawing nothing; for I420 and NV12, between two glcolorconvert\n"
    "  transfer      the floor: the upload and the download alone (not in GL memory)\n"
    "  default       pongoverlay as it comes\n"
    "  over-video    pongoverlay bg-alpha=1\n"
    "  worst         the largest ball, 15 ghosts, bg-alpha=0.5, video in paddles, text, QR code\n"
    "  ducks         duckoverlay with 3 ducks, 2 hunters, the clock and a QR code\n"
    "  ducks-worst   16 large ducks, 8 hunters with long names, text\n"
    "Peers that draw a picture like default's, on i420, nv12 and rgba-system:\n"
    "  cairo         cairooverlay between two videoconvert\n"
    "  wpe           a canvas in wpevideosrc, through compositor; live, at 30 fps or less";

static gboolean
goes_with (const Variant *variant, const Path *path)
{
  if (variant->role == BENCH_ROLE_PEER)
    return path->memory == BENCH_MEMORY_SYSTEM;
  return variant->role != BENCH_ROLE_FLOOR || path->memory != BENCH_MEMORY_GL;
}

static char *
make_chain (const Path *path, const Variant *variant)
{
  GString *chain = g_string_new (variant->filter);

  if (variant->wants_rgba && path->format != GST_VIDEO_FORMAT_RGBA)
    g_string_append (g_string_prepend (chain, "glcolorconvert ! "), " ! glcolorconvert");
  if (variant->role != BENCH_ROLE_PEER && path->memory != BENCH_MEMORY_GL)
    g_string_append (g_string_prepend (chain, "glupload ! "), " ! gldownload");
  return g_string_free (chain, FALSE);
}

static BenchVideoCase *
case_new (const Path *path, const Variant *variant, char **properties)
{
  BenchVideoCase *video_case = g_new (BenchVideoCase, 1);

  *video_case = (BenchVideoCase){
    .name = g_strconcat (path->name, "/", variant->name, NULL),
    .role = variant->role,
    .trial = {
      .chain = make_chain (path, variant),
      .prepare = variant->prepare,
      .properties = g_str_has_prefix (variant->filter, PONG) ? properties : NULL,
      .format = path->format,
      .memory = path->memory,
      .live = variant->live,
      .tunes_heap = variant->role == BENCH_ROLE_OURS,
    },
    .needs = variant->needs,
    .remedy = variant->remedy,
  };
  return video_case;
}

static void
case_free (gpointer data)
{
  BenchVideoCase *video_case = data;

  g_free (video_case->name);
  g_free (video_case->trial.chain);
  g_free (video_case);
}

static gboolean
matches (const char *pattern, const Path *path, const Variant *variant)
{
  g_autofree char *name = g_strconcat (path->name, "/", variant->name, NULL);

  return goes_with (variant, path) && g_pattern_match_simple (pattern, name);
}

static gboolean
check_pattern (const char *pattern, GError **error)
{
  for (gsize path = 0; path < G_N_ELEMENTS (paths); path++) {
    for (gsize variant = 0; variant < G_N_ELEMENTS (variants); variant++) {
      if (matches (pattern, &paths[path], &variants[variant]))
        return TRUE;
    }
  }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "no case matches '%s'; try i420/default or 'i420/*'", pattern);
  return FALSE;
}

static gboolean
is_wanted (char **patterns, const Path *path, const Variant *variant)
{
  for (char **pattern = patterns; pattern && *pattern; pattern++) {
    if (matches (*pattern, path, variant))
      return TRUE;
  }
  return !patterns;
}

/* Returns NULL if nothing on @path is wanted. */
static GPtrArray *
pick_on_path (const Path *path, char **patterns, char **properties)
{
  g_autoptr (GPtrArray) cases = g_ptr_array_new_with_free_func (case_free);
  gboolean any_wanted = FALSE;

  for (const Variant *variant = variants; variant < variants + G_N_ELEMENTS (variants); variant++) {
    gboolean is_reference = variant->role == BENCH_ROLE_STOCK || variant->role == BENCH_ROLE_FLOOR;
    gboolean wanted = is_wanted (patterns, path, variant);

    any_wanted |= wanted;
    if (goes_with (variant, path) && (wanted || is_reference))
      g_ptr_array_add (cases, case_new (path, variant, properties));
  }
  return any_wanted ? g_steal_pointer (&cases) : NULL;
}

GPtrArray *
bench_video_cases_pick (char **patterns, char **properties, GError **error)
{
  GPtrArray *picked;

  for (char **pattern = patterns; pattern && *pattern; pattern++) {
    if (!check_pattern (*pattern, error))
      return NULL;
  }

  picked = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++) {
    GPtrArray *cases = pick_on_path (&paths[i], patterns, properties);

    if (cases)
      g_ptr_array_add (picked, cases);
  }
  return picked;
}

gboolean
bench_video_case_can_run (const BenchVideoCase *video_case)
{
  gst_init (NULL, NULL);
  for (const char *const *name = video_case->needs; name && *name; name++) {
    if (!gst_registry_check_feature_version (gst_registry_get (), *name, 1, 0, 0))
      return FALSE;
  }
  return video_case->role != BENCH_ROLE_PEER || video_case->trial.prepare;
}
