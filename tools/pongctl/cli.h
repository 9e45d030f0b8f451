/* What pongctl's commands share: options, the main loop and exit codes. */
#pragma once

#include "tools/common/output.h"

#define DEFAULT_OVERLAY "ws://127.0.0.1:8765"

typedef enum {
  STATUS_OK = 0,
  STATUS_FAILED = 1,
  STATUS_USAGE = 2,
  STATUS_UNREACHABLE = 3,
  STATUS_REFUSED = 4,
  STATUS_SIGNAL = 128, /* plus the signal's number */
} Status;

typedef struct _Cli Cli;

typedef struct {
  const char *name;
  const char *arguments; /* NULL if it takes none */
  const char *summary;
  const char *examples;
  gboolean offline; /* it takes no --overlay */
  Status (*run) (Cli *cli);
} Command;

#define N_STOP_SIGNALS 3

typedef struct {
  Cli *cli;
  int number;
  guint source;
} StopSignal;

struct _Cli {
  const Command *command;
  GStrv arguments; /* from the command's name on; after cli_parse (), only the operands */
  GStrv overlays;  /* URLs */
  GMainLoop *loop;
  StopSignal stops[N_STOP_SIGNALS];
  Status status;
};

extern const Command play_command, host_command, simulate_command, replay_command, sheets_command,
    set_command, get_command, watch_command;

/* Parses @entries, which may be NULL, and --overlay. It says what is wrong, if anything. */
gboolean cli_parse (Cli *cli, const GOptionEntry *entries);

/* The same, with a paragraph of @notes for --help. */
gboolean cli_parse_with_notes (Cli *cli, const GOptionEntry *entries, const char *notes);

/* Reads the value of --@option, unless @text is NULL. It says what is wrong, if anything. */
gboolean cli_read_integer (
    const char *option, const char *text, guint64 min, guint64 max, guint64 *value);

/* From here on, a signal to stop waits for cli_run (). */
void cli_catch_signals (Cli *cli);

/* Runs the main loop until cli_quit () or a signal to stop. */
Status cli_run (Cli *cli);
void cli_quit (Cli *cli, Status status);

/* The status for a failure to reach an overlay. */
Status cli_status_of (const GError *error);
