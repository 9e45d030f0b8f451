/* The peer that draws Pong with cairooverlay. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

#ifdef HAVE_CAIRO
void bench_peer_cairo_prepare (GstElement *overlay, const GstVideoInfo *info);

#define BENCH_PEER_CAIRO_PREPARE bench_peer_cairo_prepare
#define BENCH_PEER_CAIRO_REMEDY "install gstreamer1.0-plugins-good"
#else
#define BENCH_PEER_CAIRO_PREPARE NULL
#define BENCH_PEER_CAIRO_REMEDY "install libcairo2-dev and build pongbench again"
#endif

G_END_DECLS
