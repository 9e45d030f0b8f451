/* Keeps a frame's worth of freed memory in the process.
 *
 * glupload makes and frees a texture and a pixel buffer for each frame that comes from outside its
 * pool. glibc would hand their pages back to the kernel every time, and faulting them in again
 * costs as much as drawing the game. Unlike mallopt(), these override nothing that the application
 * has set. */
#pragma once

#include <glib.h>

/* From 32 MiB on, glibc maps each block on its own. */
#define PONG_HEAP_LARGEST_BLOCK ((gsize) 31 * 1024 * 1024)

/* glibc keeps twice the largest block that it has seen freed (mallopt(3)), so show it one. */
static inline void
pong_heap_expect_frames (gsize frame_bytes)
{
  g_free (g_malloc (MIN (4 * frame_bytes, PONG_HEAP_LARGEST_BLOCK)));
}

/* A thread's heap grows in aligned pieces, and glibc unmaps the last as soon as it is empty. Call
 * this in the GL thread while a frame is alive: a block larger than the frame's fits no earlier
 * piece than they did, and one byte stays there in @anchor. Free that with g_free(). */
static inline void
pong_heap_anchor_frame (gpointer *anchor, gsize frame_bytes)
{
  const gsize piece_bytes = (gsize) 64 * 1024 * 1024;

  if (frame_bytes >= PONG_HEAP_LARGEST_BLOCK)
    return;

  g_autofree gpointer probe = g_malloc (MIN (2 * frame_bytes, PONG_HEAP_LARGEST_BLOCK));

  /* An anchor that moved with each frame would creep over ever more pages. */
  if (GPOINTER_TO_SIZE (probe) / piece_bytes != GPOINTER_TO_SIZE (*anchor) / piece_bytes) {
    g_free (*anchor);
    *anchor = g_realloc (g_steal_pointer (&probe), 1);
  }
}
