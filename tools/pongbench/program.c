#include "tools/pongbench/program.h"

#include <signal.h>
#include <sys/prctl.h>

#include "tools/common/plugin.h"

#define NAME_KEY "name"

static char *
find_program (const char *name, GError **error)
{
  g_autofree char *in_build_tree = g_build_filename ("..", name, name, NULL);
  char *path = find_sibling (in_build_tree);

  if (!path)
    path = find_sibling (name);
  if (!path)
    path = g_find_program_in_path (name);
  if (!path)
    g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
        "no %s: install it, or add its folder to PATH", name);
  return path;
}

/* Were we killed, the child would run for ever. */
static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

BenchProgram *
bench_program_start (const char *const *argv, GSubprocessFlags flags, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (flags);
  g_auto (GStrv) command = g_strdupv ((char **) argv);
  char *path = find_program (argv[0], error);

  if (!path)
    return NULL;
  g_free (command[0]);
  command[0] = path;
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);

  BenchProgram *program =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) command, error);

  if (program)
    g_object_set_data_full (G_OBJECT (program), NAME_KEY, g_strdup (argv[0]), g_free);
  return program;
}

void
bench_program_stop (BenchProgram *program)
{
  g_subprocess_send_signal (program, SIGTERM);
  g_subprocess_wait (program, NULL, NULL);
  g_object_unref (program);
}

gboolean
bench_program_check (BenchProgram *program, GError **error)
{
  if (g_subprocess_get_identifier (program))
    return TRUE;
  g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "%s ended early",
      (const char *) g_object_get_data (G_OBJECT (program), NAME_KEY));
  return FALSE;
}

pid_t
bench_program_get_id (BenchProgram *program)
{
  const char *id = g_subprocess_get_identifier (program);

  return id ? (pid_t) g_ascii_strtoll (id, NULL, 10) : -1;
}
