#include "tools/pongbench/child.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* What the child leaves in shared memory. */
typedef struct {
  char error[1024];
  max_align_t result[];
} Answer;

static gboolean
fail (GError **error, const char *reason)
{
  g_set_error_literal (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, reason);
  return FALSE;
}

static int
run_job (BenchJob job, gconstpointer input, Answer *answer)
{
  g_autoptr (GError) error = NULL;

  if (job (input, answer->result, &error))
    return EXIT_SUCCESS;
  g_strlcpy (answer->error, error->message, sizeof answer->error);
  return EXIT_FAILURE;
}

static gboolean
fork_and_wait (BenchJob job, gconstpointer input, Answer *answer, GError **error)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    _exit (run_job (job, input, answer));
  if (child < 0 || waitpid (child, &status, 0) < 0)
    return fail (error, g_strerror (errno));
  if (answer->error[0])
    return fail (error, answer->error);
  if (WIFSIGNALED (status))
    return fail (error, g_strsignal (WTERMSIG (status)));
  return WEXITSTATUS (status) == EXIT_SUCCESS || fail (error, "the child process failed");
}

gboolean
bench_run_in_child (
    BenchJob job, gconstpointer input, gpointer result, gsize result_size, GError **error)
{
  gsize size = sizeof (Answer) + result_size;
  Answer *answer = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  gboolean done;

  if (answer == MAP_FAILED)
    return fail (error, g_strerror (errno));

  done = fork_and_wait (job, input, answer, error);
  memcpy (result, answer->result, result_size);
  munmap (answer, size);
  return done;
}
