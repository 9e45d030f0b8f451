/* What a game supplies to be hosted. Each function takes the state that open () returned. */
#pragma once

#include "scene/game.h"
#include "tools/pongctl/host/options.h"
#include "tools/pongctl/host/roster.h"
#include "tools/pongctl/overlays.h"

#define SWITCH_EXPECTED "on: expected true or false"

/* A message from a page. */
typedef struct {
  json_t *message;
  Member *member; /* a player's: the sender; an operator's: the one that it names; or NULL */
  json_t *answer; /* for the sender, if the handler sets one */
  char *scratch;  /* freed afterwards: for a fault that is not a constant */
} Request;

typedef struct {
  const char *type; /* NULL ends a list */
  /* Returns what is wrong with the request, or NULL. */
  const char *(*handle) (gpointer state, Request *request);
} Handler;

typedef struct {
  const PongGame *scene;
  const char *page;      /* the players' */
  gsize max_message;     /* in bytes, from a page */
  const char *seat_name; /* the key under which pages are told of Member.seat */

  /* Says what is wrong with @options, if anything, and then returns NULL. */
  gpointer (*open) (const Options *options, DismissFunc on_dismiss, gpointer user_data);
  void (*close) (gpointer state);
  Roster *(*get_roster) (gpointer state);
  /* Moves on by PONG_STEP_SECONDS, and returns flags for describe_frame (). */
  unsigned (*step) (gpointer state);

  /* Players. */
  Member *(*join) (gpointer state, gpointer client, const char *typed_name);
  void (*connect) (gpointer state, Member *member, gpointer client);
  void (*dismiss) (gpointer state, Member *member, Dismissal why);
  const Handler *moves;
  const char *no_such_move;

  /* The operator. */
  void (*start) (gpointer state);
  void (*reset) (gpointer state);
  void (*set_paused) (gpointer state, gboolean paused);
  void (*allow_typed_names) (gpointer state, gboolean allowed);
  /* @url outlives its use, and is empty while nobody may join. */
  void (*set_join_url) (gpointer state, const char *url);
  const Handler *orders;

  /* Overlays. @video may be NULL. */
  void (*fit) (gpointer state, const json_t *style, const json_t *video);
  void (*look) (gpointer state, const json_t *regions);
  void (*greet) (gpointer state, Overlay *overlay);
  void (*push) (gpointer state, Overlays *overlays);
  void (*bid_farewell) (gpointer state, Overlays *overlays);

  /* Pages. The describe functions add to a message that has its shared part. */
  json_t *(*get_whole_update) (gpointer state);
  double (*get_aspect) (gpointer state);
  void (*describe_welcome) (gpointer state, gboolean is_operator, json_t *welcome);
  void (*describe_frame) (gpointer state, unsigned events, json_t *frame);
  void (*describe_room) (gpointer state, json_t *room);
  /* @member is NULL for someone who only watches. */
  void (*describe_you) (gpointer state, const Member *member, json_t *you);
  /* May be NULL. A number that changes when a player is to be told "you" again. */
  guint (*get_tally) (gpointer state, const Member *member);
  /* May be NULL. */
  void (*describe_panel) (gpointer state, json_t *panel);
} HostedGame;

/* A game that is being hosted. */
typedef struct {
  const HostedGame *game;
  gpointer state;
  Roster *roster;
} Hosted;

extern const HostedGame hosted_pong, hosted_ducks;
