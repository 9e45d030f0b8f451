/* Other libraries' leaks that leaks.supp cannot name: without frame pointers their stacks end at
 * g_malloc (), as ours do. */
#include <gst/gl/gl.h>
#include <sanitizer/lsan_interface.h>

#include "tests/sanitize/real.h"

#pragma weak __lsan_ignore_object
#pragma weak g_quark_to_string

#define QUARKS_A_STEP 2048

static void
excuse (const void *block)
{
  if (__lsan_ignore_object)
    __lsan_ignore_object (block);
}

static gboolean
is_next_quark_table (size_t size)
{
  size_t room = size / sizeof (char *);

  if (!g_quark_to_string || room == 0 || room % QUARKS_A_STEP != 0 || room > G_MAXINT)
    return FALSE;
  if (room == QUARKS_A_STEP)
    return !g_quark_to_string (1);
  return g_quark_to_string (room - QUARKS_A_STEP - 1) && !g_quark_to_string (room - QUARKS_A_STEP);
}

void __sanitizer_malloc_hook (const void *block, size_t size);

/* GLib drops its table of quarks for a larger one whenever it is full. */
void
__sanitizer_malloc_hook (const void *block, size_t size)
{
  if (is_next_quark_table (size))
    excuse (block);
}

/* GStreamer 1.22 never lets go of a display on which EGL failed to start. */
gboolean
gst_gl_display_create_context (
    GstGLDisplay *display, GstGLContext *other_context, GstGLContext **context, GError **error)
{
  if (REAL_IN ("libgstgl-1.0.so.0", gst_gl_display_create_context) (
          display, other_context, context, error))
    return TRUE;
  ((GstObject *) display)->flags |= GST_OBJECT_FLAG_MAY_BE_LEAKED;
  excuse (display);
  return FALSE;
}

/* Nor of the factory of a tracer that it has started. */
void
gst_deinit (void)
{
  GstPluginFeature *factory = gst_registry_lookup_feature (gst_registry_get (), "leaks");

  excuse (factory);
  gst_clear_object (&factory);
  REAL_IN ("libgstreamer-1.0.so.0", gst_deinit) ();
}
