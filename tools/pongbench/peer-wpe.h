/* The peer that shows a canvas Pong in a browser source. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* A BenchPrepare for a wpevideosrc that is linked to a capsfilter, and that to a compositor. */
void bench_peer_wpe_prepare (GstElement *browser, const GstVideoInfo *info);

G_END_DECLS
