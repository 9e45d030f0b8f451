/* pongctl: runs matches for pongoverlay, and reads and changes its parameters. */

#include <stdio.h>

#include "tools/pongctl/cli.h"

static const Command *const commands[] = {
  &play_command,
  &host_command,
  &simulate_command,
  &replay_command,
#ifdef HAVE_PAPER
  &sheets_command,
#endif
  &set_command,
  &get_command,
  &watch_command,
};

static void
print_usage (FILE *stream)
{
  fputs ("Usage: pongctl COMMAND [--overlay URL]... [OPTION]...\n\n"
         "Controls the pongoverlay element of a running GStreamer pipeline.\n\nCommands:\n",
      stream);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
  fputs ("\nExamples:\n"
         "  pongcast --input camera --to window &\n"
         "  pongctl play --left hard --right easy\n"
         "  pongctl set ball-radius=0.1 court-color=#102850\n"
         "  PONG_TOKEN=secret pongctl get --overlay wss://pong.example.org\n\n"
         "The overlay is " DEFAULT_OVERLAY " unless --overlay names others. PONG_TOKEN holds\n"
         "its token, if it has one. 'pongctl COMMAND --help' lists a command's options.\n\n"
         "Exit status: 0 done, 1 failed, 2 bad usage, 3 overlay unreachable, 4 token or\n"
         "certificate refused, 128 + N stopped by signal N.\n",
      stream);
}

/* Where the command's name is: --overlay may stand before it. */
static int
find_command_name (int argc, char **argv)
{
  int i = 1;

  while (i < argc && g_str_has_prefix (argv[i], "--overlay"))
    i += g_str_equal (argv[i], "--overlay") ? 2 : 1;
  return i;
}

static Status
run (const Command *command, char **argv, int name_index)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();

  for (int i = 0; argv[i]; i++) {
    if (i != name_index)
      g_strv_builder_add (arguments, argv[i]);
  }

  Cli cli = { .command = command, .arguments = g_strv_builder_end (arguments) };
  Status status = command->run (&cli);

  g_strfreev (cli.arguments);
  g_strfreev (cli.overlays);
  if (ferror (stdout)) {
    cli_warn ("could not write to standard output");
    return STATUS_FAILED;
  }
  return status;
}

int
main (int argc, char **argv)
{
  int name_index = find_command_name (argc, argv);

  cli_init ("pongctl");
  if (name_index >= argc) {
    print_usage (stderr);
    return STATUS_USAGE;
  }

  const char *name = argv[name_index];

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_str_equal (name, commands[i]->name))
      return run (commands[i], argv, name_index);
  }
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, name)) {
    print_usage (stdout);
    return STATUS_OK;
  }
  if (g_str_equal (name, "--version")) {
    cli_print ("pongctl " PONG_VERSION);
    return STATUS_OK;
  }
  cli_warn ("'%s' is not a command; see 'pongctl --help'", name);
  return STATUS_USAGE;
}
