/* A recording that plays, however pongcast ends. */

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "tools/common/output.h"
#include "tools/pongcast/target.h"

/* A disk may pause for a while, and nothing is gained by giving up on it early. */
#define PATIENCE (60 * GST_SECOND)

/* Each writes all that a player needs as it goes. */
static const struct {
  const char *suffix, *muxer;
} containers[] = {
  { ".mp4", "mp4mux fragment-duration=500" },
  { ".mkv", "matroskamux" },
  { ".flv", "flvmux" },
  { ".ts", "mpegtsmux" },
};

static const char *
find_muxer (const Target *target)
{
  g_autofree char *path = g_ascii_strdown (target->link.address.text, -1);

  for (guint i = 0; i < G_N_ELEMENTS (containers); i++) {
    if (g_str_has_suffix (path, containers[i].suffix))
      return containers[i].muxer;
  }
  return NULL;
}

static gboolean
refuse (const Target *target, int number, GError **error)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (number), "%s: %s",
      target->link.address.name,
      number == EEXIST ? "it exists; choose another name, or add --overwrite"
                       : g_strerror (number));
  return FALSE;
}

static gboolean
check (Target *target, GError **error)
{
  const char *path = target->link.address.text;
  g_autofree char *folder = g_path_get_dirname (path);

  if (!find_muxer (target)) {
    /* It may be a URL with a typo, and a key in it. */
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "expected a URL, 'window', or a file that ends in .mp4, .mkv, .flv or .ts");
    return FALSE;
  }
  if (!target->overwrite && g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return refuse (target, EEXIST, error);
  return access (folder, W_OK) == 0 || g_file_test (path, G_FILE_TEST_EXISTS) ||
      refuse (target, errno, error);
}

static gboolean
open_file (Target *target, GError **error)
{
  target->fd = open (target->link.address.text,
      O_WRONLY | O_CREAT | O_CLOEXEC | (target->overwrite ? O_TRUNC : O_EXCL), 0666);
  return target->fd >= 0 || refuse (target, errno, error);
}

static GstElement *
build (Target *target, GError **error)
{
  g_autofree char *video =
      g_strdup_printf ("! h264parse ! %s name=mux ! fdsink name=sink fd=%d sync=false async=false",
          find_muxer (target), target->fd);

  return target_pipeline_new (target, video, TARGET_AAC "! mux.", error);
}

/* Another try would write over what has been saved. */
static LinkFate
finish (Target *target, GstElement *pipeline, const GError *fault)
{
  g_autoptr (GError) error = NULL;
  /* Stopped before it had both picture and sound, a muxer may object, but nothing is lost. */
  gboolean whole = !fault &&
      (target_drain (target, pipeline, &error) || g_atomic_int_get (&target->buffers_taken) == 0);

  if (!fault && !whole)
    cli_warn ("%s: could not finish it: %s", target->link.address.name,
        error ? error->message : "the disk is stuck");
  if (pipeline)
    gst_element_set_state (pipeline, GST_STATE_NULL);
  close (target->fd);
  return whole ? LINK_END : LINK_FAIL;
}

const TargetKind file_target = { MEDIA_H264, PATIENCE, check, open_file, build, NULL, finish };
