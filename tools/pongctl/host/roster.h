/* Who has joined, whatever the game: their keys and names, who plays and who waits.
 *
 * It knows no sockets, and its only clock is its owner's steps.
 */
#pragma once

#include "sim/match.h"
#include "tools/pongctl/host/secret.h"

#define SECONDS(n) ((gint64) (n) *PONG_STEPS_PER_SECOND)
#define STEPS_A_ROLL_CALL (PONG_STEPS_PER_SECOND / 4)

typedef enum { MEMBER_QUEUED, MEMBER_PLAYING, MEMBER_IN_TEAM } MemberStatus;

typedef enum { DISMISSED_GONE, DISMISSED_IDLE, DISMISSED_KICKED } Dismissal;

typedef struct {
  guint id;
  char key[SECRET_LETTERS + 1];
  char *name;
  MemberStatus status;
  guint seat; /* a side or a gun, unless queued */
  GList link; /* among the roster's players, or else in its queue */

  gpointer client;    /* the owner's; NULL while the member is cut off */
  gboolean is_asleep; /* passed over in the queue, until they steer or connect again */
  gboolean has_steered;
  double target_x, target_y;
  gint64 seated_at, returned_at, heard_at, moved_at; /* in steps */
} Member;

/* @member may be NULL. */
gboolean member_is_playing (const Member *member);
/* Connected and awake, so that a seat would not be wasted on them. */
gboolean member_is_ready (const Member *member);

/* Called just before @member is freed. */
typedef void (*DismissFunc) (Member *member, Dismissal why, gpointer user_data);

typedef struct {
  const gint64 *steps;
  gboolean locked, typed_names;
  GQueue players;      /* by seat */
  GQueue queue;        /* everyone else */
  GHashTable *members; /* by key */
  guint last_id, name_offset;
  DismissFunc on_dismiss;
  gpointer user_data;
} Roster;

void roster_init (Roster *roster, const gint64 *steps, DismissFunc on_dismiss, gpointer user_data);
void roster_clear (Roster *roster);

/* At the back of the queue. @typed_name may be NULL. */
Member *roster_add (Roster *roster, gpointer client, const char *typed_name);
/* @member must not be playing. */
void roster_remove (Roster *roster, Member *member, Dismissal why);

void roster_seat (Roster *roster, Member *member, guint seat);
/* To the back of the queue, or with @next to its front. */
void roster_unseat (Roster *roster, Member *member, gboolean next);

/* With NULL, the member is cut off, and keeps their place for 15 s. */
void roster_connect (Roster *roster, Member *member, gpointer client);

/* Notes where @member points, on the screen. */
void roster_steer (Roster *roster, Member *member, double x, double y);

/* Turning them off also replaces the names that were typed. */
void roster_allow_typed_names (Roster *roster, gboolean allowed);

Member *roster_find_by_key (const Roster *roster, const char *key);
Member *roster_find_by_id (const Roster *roster, guint id);
/* The first in the queue who is ready, or NULL. */
Member *roster_find_next (const Roster *roster);

/* Cut off, or playing and silent. */
gboolean roster_is_away (const Roster *roster, const Member *member);
/* Cut off for longer than a place is held. */
gboolean roster_is_gone (const Roster *roster, const Member *member);
/* Whether a player has been still for long enough to lose their seat. */
gboolean roster_is_idle (const Roster *roster, const Member *member, gboolean others_wait);
