/* Memory that is made and freed for each frame is not faulted in again. */

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "gst/heap.h"
#include "tests/support/support.h"

#define MEBIBYTE ((gsize) 1024 * 1024)
#define FRAMES 20

/* 1080p I420, 1080p RGBA and 4K I420. */
static const int frame_sizes[] = { 1920 * 1080 * 3 / 2, 1920 * 1080 * 4, 3840 * 2160 * 3 / 2 };

static long
count_page_faults (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return usage.ru_minflt;
}

static void
upload_frames (gpointer *anchor, gsize frame_bytes)
{
  for (int i = 0; i < FRAMES; i++) {
    g_autofree char *texture = g_malloc (frame_bytes);
    g_autofree char *pixel_buffer = g_malloc (frame_bytes);

    memset (texture, i, frame_bytes);
    memset (pixel_buffer, i, frame_bytes);
    pong_heap_anchor_frame (anchor, frame_bytes);
  }
}

/* Lasting blocks pile up, so that the frames meet the end of the heap's first piece somewhere. */
static gpointer
act_as_gl_thread (gpointer size)
{
  gsize frame_bytes = *(const int *) size;
  g_autoptr (GPtrArray) lasting = g_ptr_array_new_with_free_func (g_free);
  g_autofree gpointer anchor = NULL;

  pong_heap_expect_frames (frame_bytes);
  for (gsize held = 0; held < 80 * MEBIBYTE; held += frame_bytes) {
    g_ptr_array_add (lasting, g_malloc (frame_bytes));
    upload_frames (&anchor, frame_bytes);

    long before = count_page_faults ();
    gsize place = GPOINTER_TO_SIZE (anchor);

    upload_frames (&anchor, frame_bytes);
    ck_assert_int_lt (count_page_faults () - before, frame_bytes / getpagesize ());
    /* An anchor that crept on would touch ever more pages. */
    ck_assert_uint_eq (GPOINTER_TO_SIZE (anchor), place);
  }
  return NULL;
}

START_TEST (twenty_frames_fault_in_less_than_one)
{
#ifdef __SANITIZE_ADDRESS__
  skip_test ("the sanitizer has its own allocator");
#endif
  g_thread_join (g_thread_new ("gl", act_as_gl_thread, (gpointer) &frame_sizes[_i]));
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, twenty_frames_fault_in_less_than_one, frame_sizes);
}
