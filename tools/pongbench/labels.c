#include "tools/pongbench/labels.h"

#include <math.h>
#include <string.h>

#define SEPARATORS ",;\t"
#define PADDING " \""
#define HEADING "^[\\W\\x80-\\xff]*frame\\W+x\\W+y\\W+w(idth)?\\W+h(eight)?\\W*$"

typedef struct {
  double frame, x, y, w, h;
} Label;

static gboolean
read_label (const char *line, Label *label)
{
  double *const fields[] = { &label->frame, &label->x, &label->y, &label->w, &label->h };
  g_auto (GStrv) texts = g_strsplit_set (line, SEPARATORS, -1);
  gboolean valid = g_strv_length (texts) == G_N_ELEMENTS (fields);

  for (gsize i = 0; valid && i < G_N_ELEMENTS (fields); i++) {
    const char *text = texts[i] + strspn (texts[i], PADDING);
    char *end;

    *fields[i] = g_ascii_strtod (text, &end);
    valid = end != text && !end[strspn (end, PADDING)] && isfinite (*fields[i]);
  }
  return valid;
}

static GArray *
refuse (const char *path, guint line, const char *expected, GError **error)
{
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s, line %u: expected %s: frame,x,y,w,h",
      path, line, expected);
  return NULL;
}

GArray *
bench_labels_read (const char *path, GError **error)
{
  g_autofree char *contents = NULL;

  if (!g_file_get_contents (path, &contents, NULL, error))
    return NULL;

  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (Label));
  g_auto (GStrv) lines = g_regex_split_simple ("\r\n?|\n", contents, G_REGEX_RAW, 0);

  /* A heading that is not read could hide columns in another order. */
  if (!lines[0] || !g_regex_match_simple (HEADING, lines[0], G_REGEX_RAW | G_REGEX_CASELESS, 0))
    return refuse (path, 1, "the heading", error);
  for (guint i = 1; lines[i]; i++) {
    Label label;

    if (read_label (lines[i], &label))
      g_array_append_val (labels, label);
    else if (lines[i][strspn (lines[i], PADDING SEPARATORS)])
      return refuse (path, i + 1, "five numbers", error);
  }
  return g_steal_pointer (&labels);
}

static gboolean
take_nearest (GArray *boxes, double x, double y)
{
  double least = INFINITY;
  guint nearest = 0;

  for (guint i = 0; i < boxes->len; i++) {
    const Label *box = &g_array_index (boxes, Label, i);
    double dx = fabs (box->x + box->w / 2 - x), dy = fabs (box->y + box->h / 2 - y);

    if (dx <= box->w / 2 && dy <= box->h / 2 && hypot (dx, dy) < least) {
      least = hypot (dx, dy);
      nearest = i;
    }
  }
  if (isfinite (least))
    g_array_remove_index_fast (boxes, nearest);
  return isfinite (least);
}

void
bench_labels_score (const GArray *labels, guint frame, int width, int height,
    const GstStructure *found, BenchScore *score)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (Label));
  const GValue *regions = found ? gst_structure_get_value (found, "regions") : NULL;

  for (guint i = 0; i < labels->len; i++) {
    if (g_array_index (labels, Label, i).frame == frame)
      g_array_append_val (boxes, g_array_index (labels, Label, i));
  }
  score->labelled += boxes->len;
  for (guint i = 0; regions && i < gst_value_array_get_size (regions); i++) {
    double x = NAN, y = NAN;

    gst_structure_get (gst_value_get_structure (gst_value_array_get_value (regions, i)), "x",
        G_TYPE_DOUBLE, &x, "y", G_TYPE_DOUBLE, &y, NULL);
    score->reported++;
    score->matched += take_nearest (boxes, x * width, y * height);
  }
}
