/* For a build without ONNX Runtime, in which no network opens. */
#include "gst/detect/network.h"

PongNetwork *
pong_network_open (const char *path, PongTensor *input, GError **error)
{
  g_set_error_literal (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_INIT,
      "this build has no ONNX Runtime. Build with 'tools/setup birds', or give no model");
  return NULL;
}

void
pong_network_free (PongNetwork *network)
{
  g_return_if_reached ();
}

gboolean
pong_network_run (PongNetwork *network, PongTensor *output, GError **error)
{
  g_return_val_if_reached (FALSE);
}
