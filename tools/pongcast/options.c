#include "tools/pongcast/options.h"

#include <stdlib.h>

#include "tools/common/output.h"

#define MIN_SIDE 64
#define MAX_SIDE 4096
#define MAX_FPS 120
#define MAX_KBPS 100000
/* What the large services ask for at 720p30. */
#define BITS_A_PIXEL 0.11

static const char summary[] = "Broadcasts video with a game of Pong in it, and stays on the air.";

static const char description[] =
    "SOURCE: camera, /dev/videoN, a file (looped), an rtmp://, rtsp:// or srt:// URL, or test.\n"
    "TARGET: rtmp(s)://, whip+http(s)://, srt://, a .mp4, .mkv, .flv or .ts file, or window.\n"
    "In both, ${NAME} stands for an environment variable. A WHIP token follows the URL's '#',\n"
    "or is in PONGCAST_WHIP_TOKEN. PONG_TOKEN guards the control server.\n\n"
    "Examples:\n"
    "  pongcast --input camera --to window\n"
    "  pongcast --input clip.mp4 --to 'rtmp://live.example.org/app/${STREAM_KEY}' --to copy.mp4\n"
    "  pongcast --input test --to whip+https://example.org/whip --set bg-alpha=0.4\n";

static gboolean
read_integer (const char *option, const char *text, int min, int max, int *value, GError **error)
{
  gint64 number = *value;

  if (text && !g_ascii_string_to_signed (text, 10, min, max, &number, NULL)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "--%s: '%s' is not a whole number from %d to %d", option, text, min, max);
    return FALSE;
  }
  *value = number;
  return TRUE;
}

static gboolean
read_size (const char *text, Format *format, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (text ? text : "1280x720", "xX", -1);

  if (g_strv_length (sides) == 2 &&
      read_integer ("size", sides[0], MIN_SIDE, MAX_SIDE, &format->width, NULL) &&
      read_integer ("size", sides[1], MIN_SIDE, MAX_SIDE, &format->height, NULL) &&
      format->width % 2 == 0 && format->height % 2 == 0)
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "--size: '%s' is not WIDTHxHEIGHT in even numbers from %d to %d", text, MIN_SIDE, MAX_SIDE);
  return FALSE;
}

static gboolean
read_format (Format *format, const char *size, const char *fps, const char *bitrate, GError **error)
{
  format->fps = 30;
  if (!read_size (size, format, error) ||
      !read_integer ("fps", fps, 1, MAX_FPS, &format->fps, error))
    return FALSE;
  format->kbps =
      CLAMP (BITS_A_PIXEL * format->width * format->height * format->fps / 1000, 200, MAX_KBPS);
  return read_integer ("bitrate", bitrate, 50, MAX_KBPS, &format->kbps, error);
}

static GStrv
list_properties (const char *port, const char *host, GStrv assignments)
{
  GPtrArray *properties = g_ptr_array_new ();

  g_ptr_array_add (properties, g_strconcat ("port=", port ? port : "8765", NULL));
  if (host)
    g_ptr_array_add (properties, g_strconcat ("host=", host, NULL));
  for (; assignments && *assignments; assignments++)
    g_ptr_array_add (properties, g_strdup (*assignments));
  g_ptr_array_add (properties, NULL);
  return (GStrv) g_ptr_array_free (properties, FALSE);
}

static gboolean
check_features (const Options *options, GError **error)
{
#ifndef HAVE_PAPER
  if (options->paper) {
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
        "--paper: this build has no papertrack; configure it with -Dpaper=enabled");
    return FALSE;
  }
#endif
  return TRUE;
}

static gboolean
check_complete (const Options *options, GStrv leftovers, GError **error)
{
  /* A stray word may be half of a key, so it is not repeated. */
  const char *complaint = leftovers[1]
      ? "a stray argument; quote URLs, and give each target its own --to"
      : !options->input                   ? "--input is missing"
      : !options->targets                 ? "--to is missing"
      : options->model && !options->ducks ? "--model needs --ducks"
      : options->paper && options->ducks  ? "--paper is for Pong, so it cannot go with --ducks"
                                          : NULL;

  if (complaint)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, complaint);
  return !complaint;
}

gboolean
options_parse (Options *options, char **argv, GError **error)
{
  g_autofree char *size = NULL, *fps = NULL, *bitrate = NULL, *port = NULL, *host = NULL;
  g_auto (GStrv) assignments = NULL, arguments = g_strdupv (argv);
  gboolean version = FALSE;
  /* As file names, arguments reach us as typed in any locale. */
  const GOptionEntry entries[] = {
    { "input", 0, 0, G_OPTION_ARG_FILENAME, &options->input, "The video under the game", "SOURCE" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->targets, "Where it goes; may be repeated",
        "TARGET" },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &size, "Frame size (default: 1280x720)", "WxH" },
    { "fps", 0, 0, G_OPTION_ARG_FILENAME, &fps, "Frames a second (default: 30)", "N" },
    { "bitrate", 0, 0, G_OPTION_ARG_FILENAME, &bitrate,
        "Video kbit/s (default: about 3000 at 720p30)", "N" },
    { "encoder", 0, 0, G_OPTION_ARG_FILENAME, &options->encoder,
        "The H.264 element (default: the best that works)", "NAME" },
    { "port", 0, 0, G_OPTION_ARG_FILENAME, &port,
        "The control server's port; 0 for any, -1 for none (default: 8765)", "N" },
    { "host", 0, 0, G_OPTION_ARG_FILENAME, &host, "Its address (default: 127.0.0.1)", "ADDRESS" },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &assignments,
        "Set a property of the overlay; may be repeated", "NAME=VALUE" },
    { "paper", 0, 0, G_OPTION_ARG_NONE, &options->paper, "Look for Paper Pong's sheets" },
    { "ducks", 0, 0, G_OPTION_ARG_NONE, &options->ducks, "Show Duck Hunt in place of Pong" },
    { "model", 0, 0, G_OPTION_ARG_FILENAME, &options->model,
        "A YOLO model that helps --ducks to find birds", "FILE" },
    { "mirror", 0, 0, G_OPTION_ARG_NONE, &options->mirror, "Show the video as a mirror does" },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &options->overwrite, "Replace files that exist" },
    { "version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, description);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse_strv (context, &arguments, error)) {
    /* An unknown option is quoted with its value. */
    g_strdelimit ((*error)->message, "=", '\0');
    return FALSE;
  }
  if (version) {
    cli_print ("pongcast " PONG_VERSION);
    exit (EXIT_SUCCESS);
  }
  options->properties = list_properties (port, host, assignments);
  return check_features (options, error) && check_complete (options, arguments, error) &&
      read_format (&options->format, size, fps, bitrate, error);
}

void
options_clear (Options *options)
{
  g_free (options->input);
  g_strfreev (options->targets);
  g_free (options->encoder);
  g_free (options->model);
  g_strfreev (options->properties);
}
