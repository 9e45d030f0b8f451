#include "tools/pongctl/host/pong/crowd.h"

#include <math.h>

/* Counting votes into this many bins takes one pass, and errs by under a pixel. */
#define BINS 2048

void
crowd_add (Room *room, Member *member)
{
  const Side *left = &room->sides[PONG_LEFT], *right = &room->sides[PONG_RIGHT];

  if (left->fixed && right->fixed)
    return;
  member->status = MEMBER_IN_TEAM;
  member->seat =
      left->fixed || (!right->fixed && right->team_size < left->team_size) ? PONG_RIGHT : PONG_LEFT;
  room->sides[member->seat].team_size++;
}

static gboolean
is_misplaced (const Room *room, const Member *member)
{
  const Side *own = &room->sides[member->seat];
  const Side *other = &room->sides[pong_side_opposite (member->seat)];

  return own->fixed || (!other->fixed && own->team_size > other->team_size + 1);
}

void
crowd_even_out (Room *room)
{
  for (GList *link = room->roster.queue.tail; link; link = link->prev) {
    Member *member = link->data;

    if (member->status == MEMBER_IN_TEAM && is_misplaced (room, member)) {
      room->sides[member->seat].team_size--;
      member->status = MEMBER_QUEUED;
    }
    if (member->status == MEMBER_QUEUED)
      crowd_add (room, member);
  }
}

/* The target of the vote that has @rank votes above it. */
static double
find_vote (const guint bins[BINS + 1], guint rank)
{
  guint bin = 0;

  for (guint passed = bins[0]; passed <= rank; passed += bins[bin])
    bin++;
  return (double) bin / BINS;
}

gboolean
crowd_get_median (const Room *room, PongSide side, gint64 since, double *y)
{
  guint bins[BINS + 1] = { 0 };
  guint votes = 0;

  for (GList *link = room->roster.queue.head; link; link = link->next) {
    const Member *member = link->data;

    if (member->status == MEMBER_IN_TEAM && member->seat == side && member->client &&
        member->has_steered && member->moved_at >= since) {
      bins[lround (member->target_y * BINS)]++;
      votes++;
    }
  }
  if (votes > 0)
    *y = (find_vote (bins, (votes - 1) / 2) + find_vote (bins, votes / 2)) / 2;
  return votes > 0;
}
