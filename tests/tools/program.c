#include "tests/tools/program.h"

#include "tests/support/support.h"

static const char *const hidden_variables[] = {
  "WAYLAND_DISPLAY",
  "GST_GL_PLATFORM",
  "GST_GL_WINDOW",
  "GST_PLUGIN_PATH",
  /* Without the plugin's path, the program would rewrite the registry under other tests. */
  "GST_REGISTRY",
};

void
outcome_clear (Outcome *outcome)
{
  g_free (outcome->out);
  g_free (outcome->err);
}

GSubprocess *
start_program (const char *root, const char *program, const char *const *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *path = g_build_filename (g_getenv (root), program, NULL);
  g_autoptr (GPtrArray) argv = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  GSubprocess *process;

  for (gsize i = 0; i < G_N_ELEMENTS (hidden_variables); i++)
    g_subprocess_launcher_unsetenv (launcher, hidden_variables[i]);
  g_ptr_array_add (argv, path);
  while (*arguments)
    g_ptr_array_add (argv, (gpointer) *arguments++);
  g_ptr_array_add (argv, NULL);

  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv->pdata, &error);
  ck_assert_msg (process, "%s", error->message);
  return process;
}

Outcome
finish_program (GSubprocess *process)
{
  Outcome outcome = { 0 };

  ck_assert (g_subprocess_communicate_utf8 (process, NULL, NULL, &outcome.out, &outcome.err, NULL));
  ck_assert_msg (g_subprocess_get_if_exited (process), "killed by a signal: %.2000s", outcome.err);
  outcome.status = g_subprocess_get_exit_status (process);
  g_object_unref (process);
  return outcome;
}
