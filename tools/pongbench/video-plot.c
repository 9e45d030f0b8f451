#include "tools/pongbench/video-plot.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define WIDTH 760
#define MARGIN 20
#define BAR_LEFT 150
#define LONGEST_BAR 530
#define BAR_HEIGHT 14
#define LINE 20

/* It brings its own background, so it can be read even on a page that differs from the system. */
static const char style[] =
    "<style>\n"
    "text { font: 13px sans-serif; fill: #1f2328 }\n"
    ".title { font-size: 16px } .title, .group { font-weight: bold }\n"
    ".note { font-size: 12px; fill: #59636e } .name { text-anchor: end }\n"
    ".page { fill: #fff } .stock, .floor { fill: #8c959f }\n"
    ".ours { fill: #2f81f7 } .peer { fill: #db8a1f }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  .page { fill: #0d1117 } text { fill: #e6edf3 } .note { fill: #9198a1 }\n"
    "}\n"
    "</style>\n";

typedef struct {
  GString *body;
  int y; /* the baseline of the last line */
} Chart;

G_GNUC_PRINTF (4, 5)
static void
add_text (Chart *chart, const char *class, int x, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append_printf (
      chart->body, "<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>\n", class, x, chart->y, text);
}

static void
add_head (Chart *chart, const json_t *report)
{
  const char *properties = bench_report_get_text (report, "properties");

  chart->y += MARGIN + 12;
  add_text (chart, "title", MARGIN, "CPU time for one frame, in ms (less is better)");
  chart->y += LINE;
  add_text (chart, "note", MARGIN, "%s, %.0f cores, %s", bench_report_get_text (report, "cpu"),
      bench_report_get_figure (report, "cores"), bench_report_get_text (report, "gstreamer"));
  chart->y += LINE;
  add_text (chart, "note", MARGIN, "%s", bench_report_get_text (report, "renderer"));
  chart->y += LINE;
  add_text (chart, "note", MARGIN,
      "Blue: gst-pong. Orange: peers. Grey: nothing drawn. Each group has its own scale.");
  if (properties) {
    chart->y += LINE;
    add_text (chart, "note", MARGIN, "pongoverlay %s", properties);
  }
}

static void
add_bar (Chart *chart, const json_t *row, double longest_ms)
{
  double ms = bench_report_get_figure (row, "cpu_ms");
  int length = longest_ms > 0 ? MAX (1, (int) (LONGEST_BAR * ms / longest_ms)) : 1;

  chart->y += LINE;
  add_text (
      chart, "name", BAR_LEFT - 8, "%s", strchr (bench_report_get_text (row, "name"), '/') + 1);
  g_string_append_printf (chart->body,
      "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
      bench_report_get_text (row, "role"), BAR_LEFT, chart->y - BAR_HEIGHT + 2, length, BAR_HEIGHT);
  add_text (chart, "figure", BAR_LEFT + length + 6, "%.2f", ms);
}

static gboolean
starts_group (const json_t *row)
{
  return g_str_equal (bench_report_get_text (row, "role"), "stock");
}

/* A group is one path at one size. Returns where the next starts. */
static gsize
add_group (Chart *chart, const json_t *rows, gsize start)
{
  const json_t *first = json_array_get (rows, start);
  g_auto (GStrv) name = g_strsplit (bench_report_get_text (first, "name"), "/", 2);
  double longest_ms = 0;
  gsize end = start;

  do {
    longest_ms = MAX (longest_ms, bench_report_get_figure (json_array_get (rows, end), "cpu_ms"));
    end++;
  } while (end < json_array_size (rows) && !starts_group (json_array_get (rows, end)));

  chart->y += LINE * 3 / 2;
  add_text (chart, "group", MARGIN, "%s, %.0fx%.0f", name[0],
      bench_report_get_figure (first, "width"), bench_report_get_figure (first, "height"));
  for (gsize i = start; i < end; i++)
    add_bar (chart, json_array_get (rows, i), longest_ms);
  return end;
}

static gboolean
refuse (const char *path, int code, GError **error)
{
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code),
      "cannot write the plot to '%s': %s", path, g_strerror (code));
  return FALSE;
}

gboolean
bench_video_plot_check_path (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return refuse (path, EISDIR, error);
  return access (folder, W_OK) == 0 || refuse (path, errno, error);
}

gboolean
bench_video_plot_write (const json_t *report, const char *path, GError **error)
{
  const json_t *rows = json_object_get (report, "cases");
  g_autoptr (GString) body = g_string_new (NULL);
  g_autofree char *svg = NULL;
  Chart chart = { body };

  add_head (&chart, report);
  for (gsize i = 0; i < json_array_size (rows);)
    i = add_group (&chart, rows, i);
  svg = g_strdup_printf (
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
      "%d\">\n"
      "%s<rect class=\"page\" width=\"100%%\" height=\"100%%\" rx=\"6\"/>\n%s</svg>\n",
      WIDTH, chart.y + MARGIN, WIDTH, chart.y + MARGIN, style, body->str);
  return g_file_set_contents (path, svg, -1, error);
}
