/* Who plays Pong: the lobby with its two seats and its queue, or a crowd in two teams.
 *
 * It knows no sockets, and its only clock is the show's steps.
 */
#pragma once

#include "tools/pongctl/host/roster.h"
#include "tools/pongctl/show.h"

typedef struct {
  Player computer; /* plays when no person does */
  gboolean fixed;  /* no person may */
  Member *member;  /* in the lobby */
  guint team_size; /* in a crowd */
  char *name;      /* on screen */
} Side;

typedef struct {
  Show show;
  Roster roster; /* in a crowd, everyone is in its queue */
  PongRules rules;
  gboolean crowd;
  gboolean exhibition; /* the operator has started a match with no people in it */
  guint walkouts;      /* challengers who have left at once, since a match was last finished */
  Side sides[PONG_N_SIDES];
} Room;

void room_init (
    Room *room, const PongRules *rules, gboolean crowd, DismissFunc on_dismiss, gpointer user_data);
void room_clear (Room *room);

/* Moves on by PONG_STEP_SECONDS, and returns PongEvent flags. */
unsigned room_step (Room *room);

/* @typed_name may be NULL. */
Member *room_join (Room *room, gpointer client, const char *typed_name);
void room_dismiss (Room *room, Member *member, Dismissal why);

/* With NULL, the member keeps their place for 15 s. */
void room_connect (Room *room, Member *member, gpointer client);

void room_steer (Room *room, Member *member, double y);

/* The operator's part. */
void room_start (Room *room);
void room_reset (Room *room);
void room_set_paused (Room *room, gboolean paused);
void room_set_computer (Room *room, PongSide side, const Player *computer, gboolean fixed);
/* Not in a crowd. */
void room_seat (Room *room, PongSide side, Member *member);
/* Turning them off also replaces the names that were typed. */
void room_allow_typed_names (Room *room, gboolean allowed);
