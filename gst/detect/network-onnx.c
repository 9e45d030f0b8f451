/* ONNX Runtime is opened on first use, so the plugin loads without it, and costs no more for it. */
#include <dlfcn.h>
#include <onnxruntime_c_api.h>

#include "gst/detect/network.h"

/* For a model that takes any size. */
#define USUAL_SIDE 640
#define MAX_SIDE 4096

struct PongNetwork {
  const OrtApi *api;
  OrtEnv *environment;
  OrtSession *session;
  OrtAllocator *allocator;
  char *input_name, *output_name;
  OrtValue *input, *output;
};

static gpointer
open_runtime (gpointer unused)
{
  static const char *const names[] = { "libonnxruntime.so", "libonnxruntime.so.1" };
  Dl_info plugin;
  g_autofree char *folder = g_path_get_dirname (dladdr (names, &plugin) ? plugin.dli_fname : "/");
  g_autofree char *copy = g_build_filename (folder, ONNX_COPY, NULL);
  void *library = dlopen (copy, RTLD_NOW);

  for (gsize i = 0; !library && i < G_N_ELEMENTS (names); i++)
    library = dlopen (names[i], RTLD_NOW);

  const OrtApiBase *(*get_base) (void) = library ? dlsym (library, "OrtGetApiBase") : NULL;

  return get_base ? (gpointer) get_base ()->GetApi (ORT_API_VERSION) : NULL;
}

static gboolean
succeeds (const PongNetwork *network, OrtStatus *status, GError **error)
{
  if (!status)
    return TRUE;
  g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_FAILED, "ONNX Runtime says: %s",
      network->api->GetErrorMessage (status));
  network->api->ReleaseStatus (status);
  return FALSE;
}

/* Needs "network" and "error" in scope. */
#define CALL(function, ...) succeeds (network, network->api->function (__VA_ARGS__), error)

/* With one thread there is no pool, and so nothing that spins while the video needs a core. */
static gboolean
open_session (PongNetwork *network, const char *path, GError **error)
{
  OrtSessionOptions *options = NULL;
  gboolean opened = CALL (CreateEnv, ORT_LOGGING_LEVEL_FATAL, "gst-pong", &network->environment) &&
      CALL (DisableTelemetryEvents, network->environment) &&
      CALL (CreateSessionOptions, &options) && CALL (SetIntraOpNumThreads, options, 1) &&
      CALL (CreateSession, network->environment, path, options, &network->session) &&
      CALL (GetAllocatorWithDefaultOptions, &network->allocator) &&
      CALL (SessionGetInputName, network->session, 0, network->allocator, &network->input_name) &&
      CALL (SessionGetOutputName, network->session, 0, network->allocator, &network->output_name);

  network->api->ReleaseSessionOptions (options);
  return opened;
}

/* @info is NULL for what is no tensor. */
static gboolean
read_shape (
    PongNetwork *network, const OrtTensorTypeAndShapeInfo *info, PongTensor *tensor, GError **error)
{
  ONNXTensorElementDataType type = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;

  if (info &&
      !(CALL (GetTensorElementType, info, &type) && CALL (GetDimensionsCount, info, &tensor->rank)))
    return FALSE;
  if (type != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
    g_set_error_literal (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
        "its input and output must be float32. Export it without half precision");
    return FALSE;
  }
  tensor->rank = MIN (tensor->rank, PONG_MAX_RANK);
  return CALL (GetDimensions, info, tensor->shape, tensor->rank);
}

/* Gives a size to each dimension that the model leaves open. */
static gboolean
settle_shape (PongTensor *input, GError **error)
{
  static const gint64 usual[] = { 1, 3, USUAL_SIDE, USUAL_SIDE };
  g_autofree char *declared = pong_tensor_describe (input);
  gboolean fits = input->rank == G_N_ELEMENTS (usual);

  for (gsize i = 0; fits && i < input->rank; i++) {
    gint64 size = input->shape[i] = input->shape[i] < 0 ? usual[i] : input->shape[i];

    fits = i < 2 ? size == usual[i] : size > 0 && size <= MAX_SIDE;
  }
  if (!fits) {
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
        "its input is %s, not a picture of [1,3,H,W]. Use YOLOX, YOLOv8 or YOLO11", declared);
  }
  return fits;
}

static gboolean
make_input (PongNetwork *network, PongTensor *input, GError **error)
{
  OrtTypeInfo *type = NULL;
  const OrtTensorTypeAndShapeInfo *info = NULL;
  gboolean made = CALL (SessionGetInputTypeInfo, network->session, 0, &type) &&
      CALL (CastTypeInfoToTensorInfo, type, &info) && read_shape (network, info, input, error) &&
      settle_shape (input, error) &&
      CALL (CreateTensorAsOrtValue, network->allocator, input->shape, input->rank,
          ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, &network->input) &&
      CALL (GetTensorMutableData, network->input, (void **) &input->values);

  network->api->ReleaseTypeInfo (type);
  return made;
}

PongNetwork *
pong_network_open (const char *path, PongTensor *input, GError **error)
{
  static GOnce runtime = G_ONCE_INIT;
  const OrtApi *api = g_once (&runtime, open_runtime, NULL);

  if (!api) {
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_INIT,
        "ONNX Runtime 1.%d or later would not load. Install it, as 'tools/setup birds' does",
        ORT_API_VERSION);
    return NULL;
  }

  PongNetwork *network = g_new0 (PongNetwork, 1);

  network->api = api;
  if (!open_session (network, path, error) || !make_input (network, input, error))
    g_clear_pointer (&network, pong_network_free);
  return network;
}

void
pong_network_free (PongNetwork *network)
{
  if (network->input_name)
    network->allocator->Free (network->allocator, network->input_name);
  if (network->output_name)
    network->allocator->Free (network->allocator, network->output_name);
  network->api->ReleaseValue (network->input);
  network->api->ReleaseValue (network->output);
  network->api->ReleaseSession (network->session);
  network->api->ReleaseEnv (network->environment);
  g_free (network);
}

gboolean
pong_network_run (PongNetwork *network, PongTensor *output, GError **error)
{
  OrtTensorTypeAndShapeInfo *info = NULL;

  network->api->ReleaseValue (g_steal_pointer (&network->output));

  gboolean ran = CALL (Run, network->session, NULL, (const char *const *) &network->input_name,
                     (const OrtValue *const *) &network->input, 1,
                     (const char *const *) &network->output_name, 1, &network->output) &&
      CALL (GetTensorTypeAndShape, network->output, &info) &&
      read_shape (network, info, output, error) &&
      CALL (GetTensorMutableData, network->output, (void **) &output->values);

  network->api->ReleaseTensorTypeAndShapeInfo (info);
  return ran;
}
