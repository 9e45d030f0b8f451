/* GLib locks with futexes and counts references with atomics, in code that ThreadSanitizer cannot
 * see. These wrappers tell it of the order that each call makes between threads. */
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>
#include <stdlib.h>

#include "tests/sanitize/real.h"

void __tsan_ignore_thread_begin (void);
void __tsan_ignore_thread_end (void);

#pragma weak __tsan_ignore_thread_begin
#pragma weak __tsan_ignore_thread_end
#pragma weak __tsan_acquire
#pragma weak __tsan_release

#define REAL(name) REAL_IN ("libglib-2.0.so.0", name)

/* For calls that order threads and then free a block, with no room for a wrapper in between. */
static void
look_away (void)
{
  if (__tsan_ignore_thread_begin)
    __tsan_ignore_thread_begin ();
}

static void
look_again (void)
{
  if (__tsan_ignore_thread_end)
    __tsan_ignore_thread_end ();
}

static void
acquire (const volatile void *address)
{
  if (__tsan_acquire)
    __tsan_acquire ((void *) address);
}

static void
release (const volatile void *address)
{
  if (__tsan_release)
    __tsan_release ((void *) address);
}

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  acquire (mutex);
}

gboolean
g_mutex_trylock (GMutex *mutex)
{
  gboolean locked = REAL (g_mutex_trylock) (mutex);

  if (locked)
    acquire (mutex);
  return locked;
}

void
g_mutex_unlock (GMutex *mutex)
{
  release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  release (mutex);

  gboolean signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);

  acquire (mutex);
  return signalled;
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer item)
{
  release (item);
  REAL (g_async_queue_push) (queue, item);
}

static gpointer
take (gpointer item)
{
  look_again ();
  if (item)
    acquire (item);
  return item;
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  look_away ();
  return take (REAL (g_async_queue_pop) (queue));
}

gpointer
g_async_queue_try_pop (GAsyncQueue *queue)
{
  look_away ();
  return take (REAL (g_async_queue_try_pop) (queue));
}

gpointer
g_async_queue_timeout_pop (GAsyncQueue *queue, guint64 timeout)
{
  look_away ();
  return take (REAL (g_async_queue_timeout_pop) (queue, timeout));
}

/* Whoever drops the last reference comes after all who dropped one before. */
static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear_box (gpointer box)
{
  acquire (box);
  if (clear_box)
    clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  release (box);
  clear_box = clear;
  REAL (g_atomic_rc_box_release_full) (box, acquire_and_clear_box);
}

void
g_bytes_unref (GBytes *bytes)
{
  look_away ();
  REAL (g_bytes_unref) (bytes);
  look_again ();
}

/* It shares a main context with GLib's worker thread. */
gboolean
g_subprocess_wait (GSubprocess *process, GCancellable *cancellable, GError **error)
{
  look_away ();

  gboolean ended = REAL_IN ("libgio-2.0.so.0", g_subprocess_wait) (process, cancellable, error);

  look_again ();
  return ended;
}

typedef struct {
  GFunc function;
  gpointer user_data;
} Worker;

static void
acquire_and_work (gpointer job, gpointer data)
{
  const Worker *worker = data;

  acquire (job);
  worker->function (job, worker->user_data);
}

GThreadPool *
g_thread_pool_new (
    GFunc function, gpointer user_data, int max_threads, gboolean exclusive, GError **error)
{
  Worker *worker = malloc (sizeof *worker);

  *worker = (Worker){ function, user_data };
  return REAL (g_thread_pool_new) (acquire_and_work, worker, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer job, GError **error)
{
  release (job);
  look_away ();

  gboolean pushed = REAL (g_thread_pool_push) (pool, job, error);

  look_again ();
  return pushed;
}
