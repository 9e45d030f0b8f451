#include "tools/pongbench/stage.h"

#include <gst/gl/gstglfuncs.h>

/* Uninstalled, we measure the plugin that was built with us, whatever else is installed. */
static gboolean
load_sibling_plugin (GError **error)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : "");
  g_autofree char *path = g_canonicalize_filename ("../../gst/libgstpong.so", folder);
  g_autoptr (GstPlugin) plugin = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  plugin = gst_plugin_load_file (path, error);
  return plugin != NULL;
}

/* pongoverlay finds a display that works even with no screen. The stock elements cannot. */
static GstGLDisplay *
borrow_display (GError **error)
{
  g_autoptr (GstElement) overlay = gst_element_factory_make ("pongoverlay", NULL);
  GstGLDisplay *display = NULL;

  if (!overlay) {
    g_set_error_literal (error, GST_CORE_ERROR, GST_CORE_ERROR_MISSING_PLUGIN,
        "no pongoverlay element: install the plugin, or add its folder to GST_PLUGIN_PATH");
    return NULL;
  }

  if (gst_element_set_state (overlay, GST_STATE_READY) != GST_STATE_CHANGE_FAILURE)
    g_set_object (&display, GST_GL_BASE_FILTER (overlay)->display);
  gst_element_set_state (overlay, GST_STATE_NULL);
  if (!display)
    g_set_error_literal (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND,
        "no OpenGL display works: install a GPU driver, or Mesa's EGL and DRI packages");
  return display;
}

GstGLContext *
bench_stage_open (GError **error)
{
  g_autoptr (GstGLDisplay) display = NULL;
  g_autoptr (GstGLContext) context = NULL;
  gboolean created;

  if (!gst_init_check (NULL, NULL, error) || !load_sibling_plugin (error))
    return NULL;
  display = borrow_display (error);
  if (!display)
    return NULL;

  GST_OBJECT_LOCK (display);
  created = gst_gl_display_create_context (display, NULL, &context, error);
  if (created)
    gst_gl_display_add_context (display, context);
  GST_OBJECT_UNLOCK (display);
  return created ? g_steal_pointer (&context) : NULL;
}

static void
finish_on_gl_thread (GstGLContext *context, gpointer unused)
{
  context->gl_vtable->Finish ();
}

void
bench_stage_finish (GstGLContext *context)
{
  gst_gl_context_thread_add (context, finish_on_gl_thread, NULL);
}

static void
describe_on_gl_thread (GstGLContext *context, gpointer description)
{
  const GstGLFuncs *gl = context->gl_vtable;

  *(char **) description = g_strdup_printf ("%s, %s", (const char *) gl->GetString (GL_RENDERER),
      (const char *) gl->GetString (GL_VERSION));
}

char *
bench_stage_describe (GstGLContext *context)
{
  char *description = NULL;

  gst_gl_context_thread_add (context, describe_on_gl_thread, &description);
  return description;
}
