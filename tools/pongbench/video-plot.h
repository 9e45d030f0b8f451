/* The video benchmark's report as a bar chart in SVG. */
#pragma once

#include "tools/pongbench/report.h"

G_BEGIN_DECLS

/* Finds the usual reasons why @path could not be written, before minutes go into measuring. */
gboolean bench_video_plot_check_path (const char *path, GError **error);

gboolean bench_video_plot_write (const json_t *report, const char *path, GError **error);

G_END_DECLS
