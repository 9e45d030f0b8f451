/* A pipeline that is kept alive: the source, or one target.
 *
 * Each has its own thread, because starting or stopping one that faces a frozen server can block.
 */
#pragma once

#include <gio/gio.h>

#include "tools/pongcast/address.h"
#include "tools/pongcast/pipeline.h"

typedef enum { LINK_CONNECTING, LINK_LIVE, LINK_RETRYING, LINK_ENDED, LINK_FAILED } LinkState;

/* What becomes of a link whose pipeline has stopped. */
typedef enum { LINK_RETRY, LINK_REPEAT, LINK_END, LINK_FAIL } LinkFate;

typedef struct _Link Link;

/* All of these run on the link's thread. */
typedef struct {
  GstElement *(*build) (Link *link, GError **error);
  /* Ten times a second. It calls link_set_live () when all is well, and fails when all is lost. */
  gboolean (*watch) (Link *link, GstElement *pipeline, GError **error);
  /* Before the pipeline, which may be NULL, goes to NULL. @fault is NULL at its end or ours. */
  LinkFate (*finish) (Link *link, GstElement *pipeline, const GError *fault);
} LinkClass;

struct _Link {
  const LinkClass *klass;
  Address address;
  GCancellable *stop;
  GThread *thread;
  int state; /* atomic */
  char *last_fault;
};

void link_start (Link *link, const LinkClass *klass);
void link_ask_to_stop (Link *link);
/* Waits for the thread, if it was started, and returns how the link ended. */
LinkState link_stop (Link *link);
void link_clear (Link *link);

LinkState link_get_state (const Link *link);
const char *link_describe_state (const Link *link);
void link_set_live (Link *link);
