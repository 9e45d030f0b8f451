#include "tools/pongctl/host/roster.h"

#include "tools/pongctl/host/names.h"

/* A sleeping phone leaves its socket open, but no longer repeats its target. */
#define AWAY_AFTER SECONDS (2)
#define HOLD_PLACE_FOR SECONDS (15)
#define IDLE_WHILE_OTHERS_WAIT SECONDS (15)
#define IDLE_ALONE SECONDS (60)
/* Time to find one's bearings. Dropping out over and over buys no more than MOST_GRACE. */
#define GRACE_ON_RETURN SECONDS (5)
#define MOST_GRACE (HOLD_PLACE_FOR + GRACE_ON_RETURN)
/* Less is rounding, not a hand. */
#define LEAST_MOVE 1e-4

static gint64
now (const Roster *roster)
{
  return *roster->steps;
}

gboolean
member_is_playing (const Member *member)
{
  return member && member->status == MEMBER_PLAYING;
}

gboolean
member_is_ready (const Member *member)
{
  return member->client && !member->is_asleep;
}

static void
member_free (gpointer data)
{
  Member *member = data;

  g_free (member->name);
  g_free (member);
}

void
roster_init (Roster *roster, const gint64 *steps, DismissFunc on_dismiss, gpointer user_data)
{
  *roster = (Roster){
    .steps = steps,
    .members = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, member_free),
    .name_offset = g_random_int_range (0, G_MAXINT16),
    .on_dismiss = on_dismiss,
    .user_data = user_data,
  };
}

void
roster_clear (Roster *roster)
{
  g_hash_table_unref (roster->members);
}

static char *
generate_name (const Roster *roster, const Member *member)
{
  return name_generate (roster->name_offset + member->id);
}

Member *
roster_add (Roster *roster, gpointer client, const char *typed_name)
{
  Member *member = g_new0 (Member, 1);

  member->id = ++roster->last_id;
  secret_make (member->key, SECRET_LETTERS);
  member->name = roster->typed_names && typed_name ? name_tidy (typed_name) : NULL;
  if (!member->name)
    member->name = generate_name (roster, member);
  member->link.data = member;
  member->client = client;
  g_hash_table_insert (roster->members, member->key, member);
  g_queue_push_tail_link (&roster->queue, &member->link);
  return member;
}

void
roster_remove (Roster *roster, Member *member, Dismissal why)
{
  g_queue_unlink (&roster->queue, &member->link);
  roster->on_dismiss (member, why, roster->user_data);
  g_hash_table_remove (roster->members, member->key);
}

static int
compare_seats (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (int) ((const Member *) a)->seat - (int) ((const Member *) b)->seat;
}

void
roster_seat (Roster *roster, Member *member, guint seat)
{
  member->status = MEMBER_PLAYING;
  member->seat = seat;
  member->target_x = member->target_y = 0.5;
  member->seated_at = member->heard_at = member->moved_at = now (roster);
  g_queue_unlink (&roster->queue, &member->link);
  g_queue_push_tail_link (&roster->players, &member->link);
  g_queue_sort (&roster->players, compare_seats, NULL);
}

void
roster_unseat (Roster *roster, Member *member, gboolean next)
{
  member->status = MEMBER_QUEUED;
  g_queue_unlink (&roster->players, &member->link);
  (next ? g_queue_push_head_link : g_queue_push_tail_link) (&roster->queue, &member->link);
}

void
roster_connect (Roster *roster, Member *member, gpointer client)
{
  member->client = client;
  member->is_asleep = FALSE;
  member->heard_at = member->returned_at = now (roster);
}

void
roster_steer (Roster *roster, Member *member, double x, double y)
{
  x = CLAMP (x, 0, 1);
  y = CLAMP (y, 0, 1);
  if (roster_is_away (roster, member))
    member->returned_at = now (roster);
  if (MAX (ABS (x - member->target_x), ABS (y - member->target_y)) > LEAST_MOVE ||
      member->status != MEMBER_PLAYING)
    member->moved_at = now (roster);
  member->heard_at = now (roster);
  member->is_asleep = FALSE;
  member->has_steered = TRUE;
  member->target_x = x;
  member->target_y = y;
}

void
roster_allow_typed_names (Roster *roster, gboolean allowed)
{
  GHashTableIter members;
  Member *member;

  roster->typed_names = allowed;
  g_hash_table_iter_init (&members, roster->members);
  while (!allowed && g_hash_table_iter_next (&members, NULL, (gpointer *) &member)) {
    g_free (member->name);
    member->name = generate_name (roster, member);
  }
}

Member *
roster_find_by_key (const Roster *roster, const char *key)
{
  return key ? g_hash_table_lookup (roster->members, key) : NULL;
}

static gboolean
has_id (gpointer key, gpointer member, gpointer id)
{
  return ((Member *) member)->id == GPOINTER_TO_UINT (id);
}

Member *
roster_find_by_id (const Roster *roster, guint id)
{
  return g_hash_table_find (roster->members, has_id, GUINT_TO_POINTER (id));
}

Member *
roster_find_next (const Roster *roster)
{
  for (GList *link = roster->queue.head; link; link = link->next) {
    if (member_is_ready (link->data))
      return link->data;
  }
  return NULL;
}

gboolean
roster_is_away (const Roster *roster, const Member *member)
{
  return !member->client ||
      (member->status == MEMBER_PLAYING && now (roster) - member->heard_at > AWAY_AFTER);
}

gboolean
roster_is_gone (const Roster *roster, const Member *member)
{
  return !member->client && now (roster) - member->heard_at > HOLD_PLACE_FOR;
}

gboolean
roster_is_idle (const Roster *roster, const Member *member, gboolean others_wait)
{
  gint64 overdue =
      now (roster) - member->moved_at - (others_wait ? IDLE_WHILE_OTHERS_WAIT : IDLE_ALONE);
  gboolean excused = roster_is_away (roster, member)
      ? now (roster) - member->heard_at <= HOLD_PLACE_FOR
      : now (roster) - member->returned_at <= GRACE_ON_RETURN;

  return overdue > (excused ? MOST_GRACE : 0);
}
