#include "tools/pongctl/host/ducks/gallery.h"

#define RESULT_SECONDS 5
#define BEAT SECONDS (3)
#define BEATS_LAST SECONDS (30)
/* The longest timed round. Free play has no end that would let go of the score. */
#define KEEP_SCORE_FOR SECONDS (600)

static gint64
now (const Gallery *gallery)
{
  return gallery->hunt.steps;
}

Gallery *
gallery_new (const Settings *settings, DismissFunc on_dismiss, gpointer user_data)
{
  Gallery *gallery = g_new0 (Gallery, 1);

  pong_hunt_init (&gallery->hunt, &settings->rules);
  roster_init (&gallery->roster, &gallery->hunt.steps, on_dismiss, user_data);
  gallery->settings = *settings;
  gallery->kept_scores = g_hash_table_new (NULL, NULL);
  gallery->join_url = "";
  return gallery;
}

void
gallery_free (Gallery *gallery)
{
  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++) {
    face_erase (&gallery->stands[gun].face);
    g_free (gallery->stands[gun].winner);
  }
  roster_clear (&gallery->roster);
  g_hash_table_unref (gallery->kept_scores);
  json_decref (gallery->words_sent);
  g_free (gallery);
}

int
gallery_get_score (const Gallery *gallery, const Member *member)
{
  return member_is_playing (member)
      ? gallery->hunt.guns[member->seat].score
      : GPOINTER_TO_INT (g_hash_table_lookup (gallery->kept_scores, member));
}

/* Of two with one score, the later to come stands higher, and so keeps their gun. */
static int
compare_players (gconstpointer a, gconstpointer b, gpointer gallery)
{
  const Member *first = *(Member *const *) a, *second = *(Member *const *) b;
  int lead = gallery_get_score (gallery, second) - gallery_get_score (gallery, first);

  return lead ? lead
              : (second->seated_at > first->seated_at) - (second->seated_at < first->seated_at);
}

guint
gallery_rank (const Gallery *gallery, Member *ranked[PONG_HUNT_GUNS])
{
  g_autoptr (GPtrArray) players = g_ptr_array_new ();

  for (GList *link = gallery->roster.players.head; link; link = link->next)
    g_ptr_array_add (players, link->data);
  g_ptr_array_sort_with_data (players, compare_players, (gpointer) gallery);
  for (guint i = 0; i < players->len; i++)
    ranked[i] = players->pdata[i];
  return players->len;
}

guint
gallery_count_waiting (const Gallery *gallery)
{
  guint waiting = 0;

  for (GList *link = gallery->roster.queue.head; link; link = link->next)
    waiting += member_is_ready (link->data);
  return waiting;
}

static void
hand_out_guns (Gallery *gallery)
{
  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++) {
    Member *next = gallery->stands[gun].member ? NULL : roster_find_next (&gallery->roster);

    if (!next)
      continue;
    pong_hunt_take_gun (&gallery->hunt, gun, gallery_get_score (gallery, next));
    g_hash_table_remove (gallery->kept_scores, next);
    roster_seat (&gallery->roster, next, gun);
    gallery->stands[gun].member = next;
  }
}

static void
take_gun_back (Gallery *gallery, Member *member)
{
  Stand *stand = &gallery->stands[member->seat];

  stand->member = NULL;
  stand->beats_until = 0;
  face_erase (&stand->face);
  pong_hunt_drop_gun (&gallery->hunt, member->seat);
  roster_unseat (&gallery->roster, member, FALSE);
}

void
gallery_reset (Gallery *gallery)
{
  g_hash_table_remove_all (gallery->kept_scores);
  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++)
    g_clear_pointer (&gallery->stands[gun].winner, g_free);
  if (gallery->roster.players.length > 0)
    pong_hunt_start (&gallery->hunt);
  else
    pong_hunt_stop (&gallery->hunt);
}

/* Brings the round in line with who is there, without cutting a pause or a result short. */
static void
settle (Gallery *gallery)
{
  const PongHunt *hunt = &gallery->hunt;

  hand_out_guns (gallery);

  gboolean has_people =
      gallery->roster.players.length > 0 || g_hash_table_size (gallery->kept_scores) > 0;

  if (!hunt->paused && hunt->phase != PONG_HUNT_OVER &&
      has_people == (hunt->phase == PONG_HUNT_IDLE))
    gallery_reset (gallery);
}

Member *
gallery_join (Gallery *gallery, gpointer client, const char *typed_name)
{
  Member *member = roster_add (&gallery->roster, client, typed_name);

  settle (gallery);
  return member;
}

void
gallery_connect (Gallery *gallery, Member *member, gpointer client)
{
  roster_connect (&gallery->roster, member, client);
  settle (gallery);
}

static void
hide_winner (Gallery *gallery, guint gun)
{
  Stand *stand = &gallery->stands[gun];

  if (stand->winner) {
    g_free (stand->winner);
    stand->winner = g_strdup_printf ("gun %u", gun + 1);
  }
}

static void
remove_member (Gallery *gallery, Member *member, Dismissal why)
{
  if (member_is_playing (member) && why == DISMISSED_KICKED)
    hide_winner (gallery, member->seat);
  if (member_is_playing (member))
    take_gun_back (gallery, member);
  g_hash_table_remove (gallery->kept_scores, member);
  roster_remove (&gallery->roster, member, why);
}

void
gallery_dismiss (Gallery *gallery, Member *member, Dismissal why)
{
  remove_member (gallery, member, why);
  settle (gallery);
}

static void
keep_score_for (Gallery *gallery, Member *member)
{
  int score = gallery_get_score (gallery, member);

  take_gun_back (gallery, member);
  if (score > 0)
    g_hash_table_insert (gallery->kept_scores, member, GINT_TO_POINTER (score));
}

static void
check_on_player (Gallery *gallery, Member *member)
{
  Roster *roster = &gallery->roster;

  /* Nobody aims in a pause, or while they measure their delay. */
  if (gallery->hunt.paused || now (gallery) < gallery->stands[member->seat].beats_until)
    member->moved_at = now (gallery);

  gboolean is_idle = roster_is_idle (roster, member, roster_find_next (roster) != NULL);

  if (roster_is_gone (roster, member)) {
    keep_score_for (gallery, member);
  } else if (is_idle && roster_is_away (roster, member)) {
    /* A hidden page is as absent as one that has dropped, though its socket stays open. */
    keep_score_for (gallery, member);
    member->is_asleep = TRUE;
  } else if (is_idle) {
    remove_member (gallery, member, DISMISSED_IDLE);
  }
}

static void
call_roll (Gallery *gallery)
{
  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++) {
    /* One gun at a time, or a single waiting player would turn out several. */
    settle (gallery);
    if (gallery->stands[gun].member)
      check_on_player (gallery, gallery->stands[gun].member);
  }
  for (GList *link = gallery->roster.queue.head, *next; link; link = next) {
    Member *member = link->data;
    gboolean is_awaited = gallery_get_score (gallery, member) > 0 &&
        now (gallery) - member->heard_at <= KEEP_SCORE_FOR;

    next = link->next;
    if ((member->is_asleep || roster_is_gone (&gallery->roster, member)) && !is_awaited)
      remove_member (gallery, member, member->is_asleep ? DISMISSED_IDLE : DISMISSED_GONE);
  }
  settle (gallery);
}

/* The lowest scorers make way for those who wait. The best stays, and so does anyone who came after
 * the round. */
static void
begin_next_round (Gallery *gallery)
{
  Member *ranked[PONG_HUNT_GUNS];

  hand_out_guns (gallery);

  guint waiting = gallery_count_waiting (gallery);

  for (int rank = (int) gallery_rank (gallery, ranked) - 1; rank > 0 && waiting > 0; rank--) {
    if (gallery->hunt.phase != PONG_HUNT_OVER || ranked[rank]->seated_at < gallery->finished_at) {
      take_gun_back (gallery, ranked[rank]);
      waiting--;
    }
  }
  hand_out_guns (gallery);
  gallery_reset (gallery);
}

static void
note_result (Gallery *gallery)
{
  gallery->finished_at = now (gallery);
  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++) {
    Stand *stand = &gallery->stands[gun];

    if (stand->member && (gallery->hunt.winners >> gun & 1)) {
      g_free (stand->winner);
      stand->winner = g_strdup (stand->member->name);
    }
  }
}

static void
tend_gun (Gallery *gallery, const Member *member)
{
  Stand *stand = &gallery->stands[member->seat];

  /* An aim counts from when the overlays hear of it, so that both ease one crosshair. */
  if (now (gallery) % STEPS_A_PUSH == 0)
    pong_hunt_aim (&gallery->hunt, member->seat, (PongPoint){ member->target_x, member->target_y });
  if (now (gallery) % BEAT == 0 && now (gallery) <= stand->beats_until)
    gallery->hunt.guns[member->seat].flashed_at = pong_hunt_time (&gallery->hunt);
  if (roster_is_away (&gallery->roster, member))
    face_erase (&stand->face);
}

unsigned
gallery_step (Gallery *gallery)
{
  PongHunt *hunt = &gallery->hunt;

  if (hunt->phase == PONG_HUNT_OVER && pong_hunt_phase_time (hunt) >= RESULT_SECONDS)
    begin_next_round (gallery);
  if (now (gallery) % STEPS_A_ROLL_CALL == 0)
    call_roll (gallery);

  unsigned events = pong_hunt_step (hunt);

  gallery->urgent |= events != 0;
  if (events & PONG_HUNT_EVENT_OVER)
    note_result (gallery);
  for (GList *link = gallery->roster.players.head; link; link = link->next)
    tend_gun (gallery, link->data);
  return events;
}

PongShot
gallery_fire (Gallery *gallery, Member *member, double seen, const PongPoint *point)
{
  if (!member_is_playing (member))
    return PONG_SHOT_CLOSED;
  roster_steer (&gallery->roster, member, point ? point->x : member->target_x,
      point ? point->y : member->target_y);
  member->moved_at = now (gallery);
  return pong_hunt_fire (&gallery->hunt, member->seat, seen, point);
}

void
gallery_set_beat (Gallery *gallery, const Member *member, gboolean on)
{
  if (member_is_playing (member))
    gallery->stands[member->seat].beats_until = on ? now (gallery) + BEATS_LAST : 0;
}

const char *
gallery_set_face (Gallery *gallery, const Member *member, const json_t *rgb)
{
  Face *face = member_is_playing (member) ? &gallery->stands[member->seat].face : NULL;

  if (json_is_null (rgb)) {
    if (face)
      face_erase (face);
    return NULL;
  }

  const char *fault =
      gallery->settings.cameras ? face_check (rgb) : "the operator has not allowed cameras";

  if (!fault && face && !roster_is_away (&gallery->roster, member))
    face_set (face, rgb, pong_hunt_time (&gallery->hunt));
  return fault;
}

void
gallery_start (Gallery *gallery)
{
  if (gallery->hunt.paused)
    gallery_set_paused (gallery, FALSE);
  else
    begin_next_round (gallery);
}

void
gallery_set_paused (Gallery *gallery, gboolean paused)
{
  gallery->hunt.paused = paused && gallery->hunt.phase != PONG_HUNT_IDLE;
  gallery->urgent = TRUE;
}

void
gallery_set_settings (Gallery *gallery, const Settings *settings)
{
  gboolean is_new_mode = settings->rules.mode != gallery->settings.rules.mode;

  gallery->settings = *settings;
  gallery->hunt.rules = settings->rules;
  for (guint gun = 0; gun < PONG_HUNT_GUNS && !settings->cameras; gun++)
    face_erase (&gallery->stands[gun].face);
  if (is_new_mode)
    gallery_reset (gallery);
}

void
gallery_allow_typed_names (Gallery *gallery, gboolean allowed)
{
  gboolean were_typed = gallery->roster.typed_names;

  roster_allow_typed_names (&gallery->roster, allowed);
  for (guint gun = 0; gun < PONG_HUNT_GUNS && were_typed && !allowed; gun++)
    hide_winner (gallery, gun);
}
