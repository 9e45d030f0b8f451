#include "tools/common/plugin.h"

#include <gst/gst.h>

char *
find_sibling (const char *path)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : "/");
  g_autofree char *sibling = g_canonicalize_filename (path, folder);

  return g_file_test (sibling, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&sibling) : NULL;
}

gboolean
load_own_plugin (GError **error)
{
  g_autofree char *path = find_sibling ("../../gst/libgstpong.so");

  if (!path)
    path = find_sibling (INSTALLED_PLUGIN);

  g_autoptr (GstPlugin) plugin =
      path ? gst_plugin_load_file (path, error) : gst_plugin_load_by_name ("pong");

  if (!plugin && !path) {
    g_set_error_literal (error, GST_CORE_ERROR, GST_CORE_ERROR_MISSING_PLUGIN,
        "no pongoverlay element: install the plugin, or add its folder to GST_PLUGIN_PATH");
  }
  return plugin != NULL;
}
