/* Who plays: the lobby with its two seats and its queue, or a crowd in two teams.
 *
 * It knows no sockets, and its only clock is the show's steps.
 */
#pragma once

#include "tools/pongctl/host/secret.h"
#include "tools/pongctl/show.h"

typedef enum { MEMBER_QUEUED, MEMBER_PLAYING, MEMBER_IN_TEAM } MemberStatus;

typedef enum { DISMISSED_GONE, DISMISSED_IDLE, DISMISSED_KICKED } Dismissal;

typedef struct {
  guint id;
  char key[SECRET_LETTERS + 1];
  char *name;
  MemberStatus status;
  PongSide side; /* unless queued */
  GList link;    /* in the room's queue, unless playing */

  gpointer client; /* the owner's; NULL while the member is cut off */
  gboolean has_steered;
  double target_y;
  gint64 seated_at, returned_at, heard_at, moved_at; /* in steps */
} Member;

typedef struct {
  Player computer; /* plays when no person does */
  gboolean fixed;  /* no person may */
  Member *member;  /* in the lobby */
  guint team_size; /* in a crowd */
  char *name;      /* on screen */
} Side;

/* Called just before @member is freed. */
typedef void (*DismissFunc) (Member *member, Dismissal why, gpointer user_data);

typedef struct {
  Show show;
  PongRules rules;
  gboolean crowd, locked, typed_names;
  gboolean exhibition; /* the operator has started a match with no people in it */
  guint walkouts;      /* challengers who have left at once, since a match was last finished */
  Side sides[PONG_N_SIDES];
  GQueue queue;        /* in a crowd, everyone */
  GHashTable *members; /* by key */
  guint last_id, name_offset;
  DismissFunc on_dismiss;
  gpointer user_data;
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

Member *room_find_by_key (const Room *room, const char *key);
Member *room_find_by_id (const Room *room, guint id);

/* Whether the computer is covering for a member who holds a seat. */
gboolean room_is_away (const Room *room, const Member *member);

/* The operator's part. */
void room_start (Room *room);
void room_reset (Room *room);
void room_set_paused (Room *room, gboolean paused);
void room_set_computer (Room *room, PongSide side, const Player *computer, gboolean fixed);
/* Not in a crowd. */
void room_seat (Room *room, PongSide side, Member *member);
/* Turning them off also replaces the names that were typed. */
void room_allow_typed_names (Room *room, gboolean allowed);
