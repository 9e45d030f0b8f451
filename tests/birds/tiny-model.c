/* The numbers of the fields are those of onnx.proto. */
#include "tests/birds/tiny-model.h"

#include <string.h>

#include "tests/support/support.h"

enum { FLOAT = 1, FLOAT16 = 10 };

static void
put_varint (GString *message, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (message, (value & 0x7f) | 0x80);
  g_string_append_c (message, value);
}

/* Each of these returns @message, or a new one for NULL. */

static GString *
with_number (GString *message, guint field, guint64 value)
{
  message = message ? message : g_string_new (NULL);
  put_varint (message, field << 3);
  put_varint (message, value);
  return message;
}

static GString *
with_part (GString *message, guint field, GString *part)
{
  message = message ? message : g_string_new (NULL);
  put_varint (message, field << 3 | 2);
  put_varint (message, part->len);
  g_string_append_len (message, part->str, part->len);
  g_string_free (part, TRUE);
  return message;
}

static GString *
with_text (GString *message, guint field, const char *text)
{
  return with_part (message, field, g_string_new (text));
}

static GString *
describe_value (const char *name, int type, const int *sizes)
{
  GString *shape = g_string_new (NULL);

  for (; *sizes; sizes++)
    with_part (shape, 1, *sizes == OPEN_SIZE ? g_string_new (NULL) : with_number (NULL, 1, *sizes));
  return with_part (with_text (NULL, 1, name), 2,
      with_part (NULL, 1, with_part (with_number (NULL, 1, type), 2, shape)));
}

static GString *
make_tensor (const char *name, const int *sizes, const float *values)
{
  GString *tensor = with_number (with_text (NULL, 8, name), 2, FLOAT);
  gsize bytes = sizeof *values;

  for (; *sizes; sizes++) {
    with_number (tensor, 1, *sizes);
    bytes *= *sizes;
  }

  GString *raw = g_string_set_size (g_string_new (NULL), bytes);

  if (values)
    memcpy (raw->str, values, bytes);
  else
    memset (raw->str, 0, bytes);
  return with_part (tensor, 9, raw);
}

static GString *
make_node (const char *operation, const char *input, const char *output)
{
  return with_text (with_text (with_text (NULL, 4, operation), 1, input), 2, output);
}

static GString *
with_attribute (GString *node, const char *name, int value)
{
  return with_part (
      node, 5, with_number (with_number (with_text (NULL, 1, name), 3, value), 20, 2));
}

char *
tiny_model_write (const TinyModel *model, const float *values)
{
  GString *graph = with_text (NULL, 2, "tiny");
  char *path = scratch_file ("tiny.onnx", NULL);

  with_part (graph, 1, with_attribute (make_node ("Cast", "images", "floats"), "to", FLOAT));
  with_part (graph, 1, with_attribute (make_node ("ReduceMax", "floats", "peak"), "keepdims", 0));
  with_part (graph, 1, with_text (make_node ("Mul", "peak", "output"), 1, "values"));
  with_part (graph, 5, make_tensor ("values", model->output, values));
  with_part (graph, 11,
      describe_value ("images", model->takes_half_floats ? FLOAT16 : FLOAT, model->input));
  with_part (graph, 12, describe_value ("output", FLOAT, model->output));

  g_autoptr (GString) file =
      with_part (with_part (with_number (NULL, 1, 7), 8, with_number (NULL, 2, 13)), 7, graph);

  ck_assert (g_file_set_contents (path, file->str, file->len, NULL));
  return path;
}
