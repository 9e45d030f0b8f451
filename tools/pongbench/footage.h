/* A stand-in for a camera or a decoder: soft shapes that move, under sensor noise. */
#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

typedef struct BenchFootage BenchFootage;

/* Frames are in @context's memory, or in system memory if it is NULL. */
BenchFootage *bench_footage_new (const GstVideoInfo *info, GstGLContext *context);
void bench_footage_free (BenchFootage *footage);

/* Takes later frames from the pool that @pad's peer offers, as most sources do. FALSE if it offers
 * none that works. */
gboolean bench_footage_adopt_pool (BenchFootage *footage, GstPad *pad);

GstCaps *bench_footage_get_caps (BenchFootage *footage);

/* Returns frame @number, stamped and freshly written. As from a real source, it is the caller's
 * alone, so a filter may draw on it without spoiling a later frame. */
GstBuffer *bench_footage_take (BenchFootage *footage, guint number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchFootage, bench_footage_free)

G_END_DECLS
