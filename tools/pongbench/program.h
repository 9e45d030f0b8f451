/* The project's other programs, as child processes. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef GSubprocess BenchProgram;

/* @argv begins with a bare name: that of a program built or installed with us, else on the PATH. */
BenchProgram *bench_program_start (const char *const *argv, GSubprocessFlags flags, GError **error);

/* Asks it to end, waits for that, and frees it. */
void bench_program_stop (BenchProgram *program);

/* Fails if it has ended. */
gboolean bench_program_check (BenchProgram *program, GError **error);

/* -1 once it has ended. */
pid_t bench_program_get_id (BenchProgram *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchProgram, bench_program_stop)

G_END_DECLS
