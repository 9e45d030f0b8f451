#include "gst/paint/display.h"

#if GST_GL_HAVE_PLATFORM_EGL
#include <gst/gl/egl/gstgldisplay_egl_device.h>
#endif

/* The context is thrown away: the one to draw with may have to share with the application's. */
static gboolean
gives_context (GstGLDisplay *display, GError **error)
{
  g_autoptr (GstGLContext) context = NULL;

  GST_OBJECT_LOCK (display);
  context = gst_gl_display_get_gl_context_for_thread (display, NULL);
  if (!context)
    gst_gl_display_create_context (display, NULL, &context, error);
  GST_OBJECT_UNLOCK (display);
  return context != NULL;
}

static GstGLDisplay *
find_headless_display (void)
{
#if GST_GL_HAVE_PLATFORM_EGL
  GstGLDisplayEGLDevice *device;

  /* Hardware comes first, and Mesa's software renderer last. */
  for (guint i = 0; (device = gst_gl_display_egl_device_new (i)); i++) {
    g_autoptr (GError) error = NULL;

    if (gives_context (GST_GL_DISPLAY (device), &error))
      return GST_GL_DISPLAY (device);
    gst_object_unref (device);
  }
#endif
  return NULL;
}

static GstElement *
get_toplevel (GstElement *element)
{
  GstObject *top = gst_object_ref (element);
  GstObject *parent;

  while ((parent = gst_object_get_parent (top))) {
    gst_object_unref (top);
    top = parent;
  }
  return GST_ELEMENT (top);
}

static void
share_display (GstElement *element, GstGLDisplay *display)
{
  g_autoptr (GstElement) top = get_toplevel (element);
  GstContext *context = gst_context_new (GST_GL_DISPLAY_CONTEXT_TYPE, TRUE);

  gst_context_set_gl_display (context, display);
  /* The message alone would leave elements downstream with the dead display. */
  gst_element_set_context (top, context);
  gst_element_post_message (element, gst_message_new_have_context (GST_OBJECT (element), context));
}

gboolean
pong_display_ensure_works (GstGLBaseFilter *filter, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (gives_context (filter->display, &failure))
    return TRUE;

  g_autoptr (GstGLDisplay) headless = find_headless_display ();

  if (!headless) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  share_display (GST_ELEMENT (filter), headless);
  return TRUE;
}
