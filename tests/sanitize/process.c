/* Readies each process of a test run for the checkers. It is preloaded into shells and browsers
 * too, so it links to neither GLib nor GStreamer. */
#include <dlfcn.h>
#include <errno.h>
#include <gst/gst.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#pragma weak gst_deinit
#pragma weak gst_is_initialized

/* A report could not name the frames of a library that has gone, as Mesa has by the end. */
int
dlclose (void *library)
{
  return 0;
}

/* A sanitized plugin loads only into a process that began with the sanitizer's runtime. */
static void
restart_with_runtime (char **argv)
{
  const char *runtime = getenv ("PONG_SANITIZER_RUNTIME");
  const char *preloaded = getenv ("LD_PRELOAD");
  char *libraries;

  if (!runtime || !preloaded)
    return;
  if (strstr (preloaded, runtime)) {
    /* This is the second start. A scanner under us needs a restart of its own. */
    *strrchr (preloaded, ':') = '\0';
    return;
  }
  /* It loads every plugin on the machine, and their faults are not ours. */
  if (strcmp (program_invocation_short_name, "gst-plugin-scanner") == 0) {
    setenv ("LSAN_OPTIONS", "detect_leaks=0", TRUE);
    setenv ("TSAN_OPTIONS", "report_bugs=0", TRUE);
  }
  if (asprintf (&libraries, "%s:%s", preloaded, runtime) > 0) {
    setenv ("LD_PRELOAD", libraries, TRUE);
    execv (realpath ("/proc/self/exe", NULL), argv);
  }
  abort ();
}

/* The leak tracer reports in gst_deinit (). */
static void
deinit_gstreamer (void)
{
  if (gst_is_initialized && gst_is_initialized ())
    gst_deinit ();
}

__attribute__ ((constructor)) static void
prepare_process (int argc, char **argv)
{
  /* GStreamer's own programs have no sanitizer, and call gst_deinit () themselves. */
  if (strncmp (program_invocation_short_name, "gst-", strlen ("gst-")) == 0)
    restart_with_runtime (argv);
  else if (getenv ("GST_TRACERS"))
    atexit (deinit_gstreamer);
}
