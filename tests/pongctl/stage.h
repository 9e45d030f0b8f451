/* A live pipeline for pongctl to talk to, and pongctl itself. */
#pragma once

#include "tests/support/rig.h"
#include "tests/tools/program.h"

#define PONGCTL "tools/pongctl/pongctl"

typedef struct {
  Rig *rig;
  char *url;
  GThread *feeder;
  int stopping;
} Stage;

/* White 4:3 video flows until the stage is freed. */
Stage *stage_new (const char *properties);
/* Likewise, with another overlay @element than pongoverlay. */
Stage *stage_new_with (const char *element, const char *properties);
void stage_free (Stage *stage);

/* @arguments are split as a shell would; --overlay for @stage is added, unless that is NULL. */
GSubprocess *start_pongctl (const Stage *stage, const char *arguments);
Outcome run_pongctl (const Stage *stage, const char *arguments);

/* Any numeric property. */
double stage_get (const Stage *stage, const char *property);

/* Waits for a property to lie from @min to @max. */
void stage_await (const Stage *stage, const char *property, double min, double max);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stage, stage_free)
