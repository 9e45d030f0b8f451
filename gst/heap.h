/* Keeps a frame's worth of freed memory in the process. */
#pragma once

#include <glib.h>

/* glupload makes and frees a texture and a pixel buffer for each frame that comes from outside its
 * pool. glibc would hand their pages back to the kernel every time, and faulting them in again
 * costs as much as drawing the game. It keeps twice the largest block that it has seen freed, up
 * to 32 MiB (mallopt(3)), so show it one. That overrides nothing that the application has set. */
static inline void
pong_heap_expect_frames (gsize frame_bytes)
{
  g_free (g_malloc (MIN (4 * frame_bytes, (gsize) 31 * 1024 * 1024)));
}
