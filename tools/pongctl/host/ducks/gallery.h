/* Who plays Duck Hunt: eight guns and a queue, round after round.
 *
 * It knows no sockets, and its only clock is the hunt's steps.
 */
#pragma once

#include "tools/pongctl/host/ducks/face.h"
#include "tools/pongctl/host/ducks/settings.h"
#include "tools/pongctl/host/roster.h"

/* Overlays and pages hear of the game this often, and at once on an event. */
#define STEPS_A_PUSH (PONG_STEPS_PER_SECOND / 30)

/* What goes with one of the hunt's guns. */
typedef struct {
  Member *member; /* NULL: free */
  Face face;
  gint64 beats_until;
  char *winner; /* in a result: the name of the one who won with it, who may have left */
} Stand;

typedef struct {
  PongHunt hunt;
  Roster roster;
  Settings settings;
  Stand stands[PONG_HUNT_GUNS];
  GHashTable *kept_scores; /* by member, for those who lost their gun by being away */
  gint64 finished_at;
  const char *join_url;
  json_t *words_sent;
  gboolean urgent; /* something has happened that must not wait for the next regular update */
} Gallery;

Gallery *gallery_new (const Settings *settings, DismissFunc on_dismiss, gpointer user_data);
void gallery_free (Gallery *gallery);

/* Moves on by PONG_STEP_SECONDS, and returns PongHuntEvent flags. */
unsigned gallery_step (Gallery *gallery);

/* @typed_name may be NULL. */
Member *gallery_join (Gallery *gallery, gpointer client, const char *typed_name);
void gallery_dismiss (Gallery *gallery, Member *member, Dismissal why);
void gallery_connect (Gallery *gallery, Member *member, gpointer client);

/* As pong_hunt_fire (). @member may be NULL, or have no gun. */
PongShot gallery_fire (Gallery *gallery, Member *member, double seen, const PongPoint *point);

/* Flashes a player's crosshair on a beat, by which they measure their delay. */
void gallery_set_beat (Gallery *gallery, const Member *member, gboolean on);

/* @rgb is a face or JSON's null. Returns what is wrong, or NULL. */
const char *gallery_set_face (Gallery *gallery, const Member *member, const json_t *rgb);

/* Fills @ranked with the players, the best first, and returns how many. */
guint gallery_rank (const Gallery *gallery, Member *ranked[PONG_HUNT_GUNS]);

/* Those in the queue who are ready. */
guint gallery_count_waiting (const Gallery *gallery);

/* 0 for a NULL @member. */
int gallery_get_score (const Gallery *gallery, const Member *member);

/* The operator's part. Starting resumes, or else begins the next round with those who wait. */
void gallery_start (Gallery *gallery);
void gallery_reset (Gallery *gallery);
void gallery_set_paused (Gallery *gallery, gboolean paused);
/* A new mode begins a new round. */
void gallery_set_settings (Gallery *gallery, const Settings *settings);
/* Turning them off also replaces the names that were typed. */
void gallery_allow_typed_names (Gallery *gallery, gboolean allowed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Gallery, gallery_free)
