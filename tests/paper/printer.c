#include "tests/paper/printer.h"

#include <string.h>

#include "tests/pongctl/stage.h"
#include "tests/support/support.h"

static const int tag_on_page[N_SHEETS] = { TAG_PADDLE, TAG_PADDLE + 1, TAG_DIAL, TAG_CORNER,
  TAG_CORNER + 1, TAG_CORNER + 2, TAG_CORNER + 3 };

static Grey *
read_pgm (const char *path)
{
  g_autofree char *contents = NULL;
  gsize length;
  char *rest;

  ck_assert_msg (g_file_get_contents (path, &contents, &length, NULL), "no %s", path);

  int width = g_ascii_strtoll (contents + strlen ("P5"), &rest, 10);
  Grey *page = grey_new (width, g_ascii_strtoll (rest, NULL, 10));
  gsize size = (gsize) page->width * page->height;

  ck_assert_uint_gt (length, size);
  memcpy (page->pixels, contents + length - size, size);
  return page;
}

PaperGame *
print_sheets (const char *paper)
{
  g_autofree char *pdf = scratch_file ("sheets.pdf", NULL);
  g_autofree char *quoted = g_shell_quote (pdf);
  g_autofree char *arguments = g_strdup_printf ("sheets --paper %s %s", paper, quoted);
  g_auto (Outcome) printed = run_pongctl (NULL, arguments);
  Grey *pages[N_SHEETS];

  assert_status (printed, 0);

  g_autoptr (GSubprocess) rasteriser =
      g_subprocess_new (0, NULL, "pdftoppm", "-gray", "-r", "30", pdf, pdf, NULL);

  ck_assert_msg (
      rasteriser && g_subprocess_wait_check (rasteriser, NULL, NULL), "could not run pdftoppm");
  for (int i = 0; i < N_SHEETS; i++) {
    g_autofree char *path = g_strdup_printf ("%s-%d.pgm", pdf, i + 1);

    pages[tag_on_page[i]] = read_pgm (path);
  }
  return paper_game_new (pages);
}
