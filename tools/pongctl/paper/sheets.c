/* pongctl sheets */

#include <apriltag/tag36h11.h>
#include <cairo-pdf.h>
#include <gio/gio.h>

#include "tools/common/tag-cells.h"
#include "tools/pongctl/cli.h"
#include "tools/pongctl/paper/tags.h"

#define POINTS_A_MILLIMETRE (72 / 25.4)
#define TAG_SIDE (128 * POINTS_A_MILLIMETRE)
#define DIAL_TAG_SIDE (96 * POINTS_A_MILLIMETRE)
#define DIAL_RADIUS (92 * POINTS_A_MILLIMETRE)
#define DIAL_LEVELS 10

typedef struct {
  const char *name;
  double width, height; /* in points */
} Paper;

static const Paper papers[] = { { "a4", 595.28, 841.89 }, { "letter", 612, 792 } };

/* All drawing has its origin at the page's centre. */
static void
write_centred (cairo_t *cairo, double y, double size, const char *text)
{
  cairo_text_extents_t extents;

  cairo_set_font_size (cairo, size);
  cairo_text_extents (cairo, text, &extents);
  cairo_move_to (cairo, -extents.x_advance / 2, y);
  cairo_show_text (cairo, text);
  cairo_new_path (cairo);
}

/* Each black cell overlaps its black neighbours, so that no printer leaves seams. */
static void
draw_tag (cairo_t *cairo, const apriltag_family_t *family, int id, double side)
{
  guint cells = family->width_at_border;
  double cell = side / cells;

  for (guint y = 0; y < cells; y++) {
    for (guint x = 0; x < cells; x++) {
      double left = x * cell - side / 2, top = y * cell - side / 2;
      gboolean joins_right = x + 1 < cells && !tag_cell_is_white (family, id, x + 1, y);
      gboolean joins_below = y + 1 < cells && !tag_cell_is_white (family, id, x, y + 1);

      if (tag_cell_is_white (family, id, x, y))
        continue;
      cairo_rectangle (cairo, left, top, joins_right ? 2 * cell : cell, cell);
      cairo_rectangle (cairo, left, top, cell, joins_below ? 2 * cell : cell);
    }
  }
  cairo_fill (cairo);
}

static void
finish_page (cairo_t *cairo, const char *title, const char *advice)
{
  write_centred (cairo, -310, 36, title);
  write_centred (cairo, 315, 13, advice);
  write_centred (
      cairo, 335, 13, "Keep it flat, and keep fingers off the pattern and its white border.");
  cairo_show_page (cairo);
}

/* Turning the sheet clockwise brings each number to the top in its turn. */
static void
draw_dial_numbers (cairo_t *cairo)
{
  for (int level = 1; level <= DIAL_LEVELS; level++) {
    g_autofree char *number = g_strdup_printf ("%d", level);

    cairo_save (cairo);
    cairo_rotate (cairo, -2 * G_PI * (level - 0.5) / DIAL_LEVELS);
    write_centred (cairo, 22 - DIAL_RADIUS, 28, number);
    cairo_restore (cairo);
  }
}

static void
draw_pages (cairo_t *cairo, const apriltag_family_t *family)
{
  for (int i = 0; i < N_PADDLE_TAGS; i++) {
    draw_tag (cairo, family, TAG_PADDLE + i, TAG_SIDE);
    finish_page (cairo, "Paddle", "It plays for the half of the court in which it lies.");
  }
  draw_tag (cairo, family, TAG_DIAL, DIAL_TAG_SIDE);
  draw_dial_numbers (cairo);
  finish_page (cairo, "Speed dial", "Turn it. The number at the top sets the ball's speed.");
  for (int i = 0; i < N_CORNERS; i++) {
    g_autofree char *title = g_strconcat ("Corner: ", corner_name (i), NULL);

    draw_tag (cairo, family, TAG_CORNER + i, TAG_SIDE);
    finish_page (cairo, title, "Optional. Its centre marks that corner of the court.");
  }
}

static cairo_status_t
append (void *pdf, const unsigned char *bytes, unsigned int length)
{
  g_byte_array_append (pdf, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static GByteArray *
make_pdf (const Paper *paper)
{
  g_autoptr (GByteArray) pdf = g_byte_array_new ();
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append, pdf, paper->width, paper->height);
  cairo_t *cairo = cairo_create (surface);
  apriltag_family_t *family = tag36h11_create ();

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, "Paper Pong");
  cairo_select_font_face (cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  cairo_translate (cairo, paper->width / 2, paper->height / 2);
  draw_pages (cairo, family);

  cairo_status_t status = cairo_status (cairo);

  tag36h11_destroy (family);
  cairo_destroy (cairo);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_steal_pointer (&pdf);
  cli_warn ("%s; is a font installed?", cairo_status_to_string (status));
  return NULL;
}

static gboolean
save (const GByteArray *pdf, const char *path, gboolean overwrite, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GOutputStream) stream =
      G_OUTPUT_STREAM (overwrite ? g_file_replace (file, NULL, FALSE, 0, NULL, error)
                                 : g_file_create (file, 0, NULL, error));

  return stream && g_output_stream_write_all (stream, pdf->data, pdf->len, NULL, NULL, error) &&
      g_output_stream_close (stream, NULL, error);
}

static const Paper *
find_paper (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (papers); i++) {
    if (!name || g_ascii_strcasecmp (name, papers[i].name) == 0)
      return &papers[i];
  }
  cli_warn ("--paper: '%s' is not a4 or letter", name);
  return NULL;
}

static Status
run (Cli *cli)
{
  g_autofree char *paper_name = NULL;
  gboolean overwrite = FALSE;
  const GOptionEntry entries[] = {
    { "paper", 0, 0, G_OPTION_ARG_FILENAME, &paper_name, "a4 (the default) or letter", "SIZE" },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &overwrite, "Let it replace a file" },
    { NULL },
  };
  const Paper *paper = cli_parse (cli, entries) ? find_paper (paper_name) : NULL;
  g_autoptr (GError) error = NULL;

  if (!paper)
    return STATUS_USAGE;
  if (g_strv_length (cli->arguments) > 1) {
    cli_warn ("name at most one file");
    return STATUS_USAGE;
  }

  const char *path = cli->arguments[0] ? cli->arguments[0] : "sheets.pdf";
  g_autoptr (GByteArray) pdf = make_pdf (paper);

  if (!pdf)
    return STATUS_FAILED;
  if (!save (pdf, path, overwrite, &error)) {
    cli_warn ("%s%s", error->message,
        error->code == G_IO_ERROR_EXISTS ? "; choose another name, or add --overwrite" : "");
    return STATUS_FAILED;
  }
  cli_print ("%s", path);
  return STATUS_OK;
}

const Command sheets_command = {
  .name = "sheets",
  .arguments = "[FILE]",
  .summary = "Write the sheets for Paper Pong, to print (default: sheets.pdf)",
  .examples = "  pongctl sheets\n"
              "  pongctl sheets --paper letter table.pdf\n",
  .offline = TRUE,
  .run = run,
};
