/* Writes ONNX files whose output is a given tensor times the input's largest value. */
#pragma once

#include <glib.h>

#define OPEN_SIZE (-1)

typedef struct {
  int input[5], output[5]; /* each ends at a 0 */
  gboolean takes_half_floats;
} TinyModel;

/* Returns the file's path, for g_free (). @values may be NULL for zeros. */
char *tiny_model_write (const TinyModel *model, const float *values);
