#include "tools/pongbench/stage.h"

#include <gst/gl/gstglfuncs.h>

#include "tools/common/plugin.h"

/* pongoverlay finds a display that works even with no screen. The stock elements cannot. */
static GstGLDisplay *
borrow_display (GError **error)
{
  g_autoptr (GstElement) overlay = gst_element_factory_make ("pongoverlay", NULL);
  GstGLDisplay *display = NULL;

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

  if (!gst_init_check (NULL, NULL, error) || !load_own_plugin (error))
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

void
bench_stage_share (GstGLContext *context, GstElement *pipeline)
{
  g_autoptr (GstContext) display = gst_context_new (GST_GL_DISPLAY_CONTEXT_TYPE, TRUE);

  gst_context_set_gl_display (display, context->display);
  gst_element_set_context (pipeline, display);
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
describe_on_gl_thread (GstGLContext *context, gpointer data)
{
  const GstGLFuncs *gl = context->gl_vtable;
  BenchPlatform *platform = data;

  g_snprintf (platform->renderer, sizeof platform->renderer, "%s, %s",
      (const char *) gl->GetString (GL_RENDERER), (const char *) gl->GetString (GL_VERSION));
}

BenchPlatform
bench_stage_describe (GstGLContext *context)
{
  g_autofree char *gstreamer = gst_version_string ();
  BenchPlatform platform;

  g_strlcpy (platform.gstreamer, gstreamer, sizeof platform.gstreamer);
  gst_gl_context_thread_add (context, describe_on_gl_thread, &platform);
  return platform;
}
