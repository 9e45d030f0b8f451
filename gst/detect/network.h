/* A neural network from an ONNX file, which takes one picture and runs on the calling thread. */
#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

#define PONG_MAX_RANK 8

typedef struct PongNetwork PongNetwork;

typedef struct {
  float *values;
  gint64 shape[PONG_MAX_RANK];
  gsize rank;
} PongTensor;

/* Fills in @input, which has the shape [1,3,H,W] and is the network's own. */
PongNetwork *pong_network_open (const char *path, PongTensor *input, GError **error);
void pong_network_free (PongNetwork *network);

/* Works on what the input holds. @output lasts until the next run. */
gboolean pong_network_run (PongNetwork *network, PongTensor *output, GError **error);

/* As "[1,3,416,416]", for g_free (). */
static inline char *
pong_tensor_describe (const PongTensor *tensor)
{
  GString *text = g_string_new ("[");

  for (gsize i = 0; i < tensor->rank; i++)
    g_string_append_printf (text, "%s%" G_GINT64_FORMAT, i ? "," : "", tensor->shape[i]);
  return g_string_free (g_string_append_c (text, ']'), FALSE);
}

G_END_DECLS
