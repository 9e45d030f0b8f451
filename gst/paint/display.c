#include "gst/paint/display.h"

#if GST_GL_HAVE_PLATFORM_EGL
#include <gst/gl/egl/gstgldisplay_egl.h>
#include <gst/gl/egl/gstgldisplay_egl_device.h>
#endif

/* The context is thrown away: the one to draw with may have to share with the application's. */
static gboolean
gives_context (GstGLDisplay *display, GError **error)
{
  g_autoptr (GstGLContext) context = NULL;

  /* GStreamer's stand-in for no display at all. Version 1.26 crashes when asked to use it. */
  if (gst_gl_display_get_handle_type (display) == GST_GL_DISPLAY_TYPE_ANY)
    return FALSE;

  GST_OBJECT_LOCK (display);
  context = gst_gl_display_get_gl_context_for_thread (display, NULL);
  if (!context)
    gst_gl_display_create_context (display, NULL, &context, error);
  GST_OBJECT_UNLOCK (display);
  return context != NULL;
}

#if GST_GL_HAVE_PLATFORM_EGL
/* A device has one EGLDisplay for the whole process. GStreamer's device display terminates it when
 * freed, under every other pipeline; a borrowed one is left alone. */
static GstGLDisplay *
borrow_display (GstGLDisplayEGLDevice *device)
{
  gpointer egl_display = gst_gl_display_egl_get_from_native (
      GST_GL_DISPLAY_TYPE_EGL_DEVICE, gst_gl_display_get_handle (GST_GL_DISPLAY (device)));

  gst_object_unref (device);
  return egl_display ? GST_GL_DISPLAY (gst_gl_display_egl_new_with_egl_display (egl_display))
                     : NULL;
}
#endif

static GstGLDisplay *
find_headless_display (void)
{
#if GST_GL_HAVE_PLATFORM_EGL
  GstGLDisplayEGLDevice *device;

  /* Hardware comes first, and Mesa's software renderer last. */
  for (guint i = 0; (device = gst_gl_display_egl_device_new (i)); i++) {
    g_autoptr (GstGLDisplay) display = borrow_display (device);
    g_autoptr (GError) error = NULL;

    if (display && gives_context (display, &error))
      return g_steal_pointer (&display);
  }
#endif
  return NULL;
}

/* One for the whole process, so that its pipelines share a context: Mesa 22's software renderer
 * crashes when two contexts draw at once. */
static GstGLDisplay *
get_headless_display (void)
{
  static GMutex lock;
  static GstGLDisplay *display;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!display && (display = find_headless_display ()))
    GST_OBJECT_FLAG_SET (display, GST_OBJECT_FLAG_MAY_BE_LEAKED);
  return display;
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

  GstGLDisplay *headless = get_headless_display ();

  if (!headless) {
    g_set_error (error, GST_GL_CONTEXT_ERROR, GST_GL_CONTEXT_ERROR_FAILED,
        "no EGL device works, and %s", failure ? failure->message : "there is no display");
    return FALSE;
  }
  share_display (GST_ELEMENT (filter), headless);
  return TRUE;
}
