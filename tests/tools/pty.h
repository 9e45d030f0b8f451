/* An interactive shell on a pseudo-terminal, and a person typing at it. */
#pragma once

#include <gio/gio.h>

/* The prompt shows the last command's exit status. */
#define PROMPT(status) "[" #status "]> "

typedef struct {
  int master;
  GSubprocess *shell;
  GString *unread;
} Pty;

/* @shell is a command line. It has pongctl on its PATH, and has shown its first prompt. */
Pty *pty_new (const char *shell);
void pty_free (Pty *pty);

void pty_type (Pty *pty, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Reads up to the end of @text, and returns what came before it, for g_free (). */
char *pty_read_until (Pty *pty, const char *text);
void pty_await (Pty *pty, const char *text);

/* Signals the job that is in the foreground. */
void pty_signal (Pty *pty, int number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pty, pty_free)
