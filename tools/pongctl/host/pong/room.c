#include "tools/pongctl/host/pong/room.h"

#include "tools/pongctl/host/pong/crowd.h"

/* Each challenge restarts the match, so after a few that come to nothing it is played out first. */
#define WALKOUT_WITHIN SECONDS (20)
#define MAX_WALKOUTS 2
#define VOTE_LASTS SECONDS (30)

#define STEPS_A_VOTE (PONG_STEPS_PER_SECOND / 30)

static gint64
now (const Room *room)
{
  return room->show.steps;
}

static PongPhase
phase (const Room *room)
{
  return room->show.game.match.phase;
}

void
room_init (
    Room *room, const PongRules *rules, gboolean crowd, DismissFunc on_dismiss, gpointer user_data)
{
  *room = (Room){ .rules = *rules, .crowd = crowd };
  roster_init (&room->roster, &room->show.steps, on_dismiss, user_data);
  show_init (&room->show);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    room->sides[side].computer = player_at_level (PONG_AI_MEDIUM);
}

void
room_clear (Room *room)
{
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    g_free (room->sides[side].name);
  roster_clear (&room->roster);
  show_clear (&room->show);
}

static gboolean
has_people (const Room *room)
{
  const Side *sides = room->sides;

  return sides[PONG_LEFT].computer.paper || sides[PONG_RIGHT].computer.paper ||
      sides[PONG_LEFT].member || sides[PONG_RIGHT].member || sides[PONG_LEFT].team_size > 0 ||
      sides[PONG_RIGHT].team_size > 0;
}

static void
name_side (Room *room, PongSide side, const char *name)
{
  g_free (room->sides[side].name);
  room->show.game.setup.players[side].name = room->sides[side].name = g_strdup (name);
}

/* A result keeps the name of someone who has left. */
static void
show_names (Room *room)
{
  for (PongSide i = PONG_LEFT; i < PONG_N_SIDES; i++) {
    const Side *side = &room->sides[i];
    g_autofree char *team = g_strconcat ("team ", game_side_name (i), NULL);

    if (side->member || side->team_size > 0)
      name_side (room, i, side->member ? side->member->name : team);
    else if (phase (room) != PONG_PHASE_OVER)
      name_side (room, i, side->computer.name);
  }
}

static void
start_match (Room *room)
{
  GameSetup setup = { .rules = room->rules, .seed = g_random_int () };

  if (room->crowd)
    crowd_even_out (room);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    setup.players[side] = room->sides[side].computer;
  show_start (&room->show, &setup);
  show_names (room);
}

static void
take_seat (Room *room, PongSide side, Member *member)
{
  room->sides[side].member = member;
  roster_seat (&room->roster, member, side);
}

/* To the back of the queue, or with @next to its front. */
static void
leave_seat (Room *room, PongSide side, gboolean next)
{
  Member *member = g_steal_pointer (&room->sides[side].member);

  if (member)
    roster_unseat (&room->roster, member, next);
}

static Member *
find_next (const Room *room)
{
  return room->crowd ? NULL : roster_find_next (&room->roster);
}

static gboolean
fill_seats (Room *room)
{
  gboolean filled = FALSE;

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    Member *next = room->sides[side].member || room->sides[side].fixed ? NULL : find_next (room);

    if (next)
      take_seat (room, side, next);
    filled |= next != NULL;
  }
  return filled;
}

/* Brings the match in line with who is there; with @afresh, any match starts at 0-0. */
static void
settle (Room *room, gboolean afresh)
{
  /* A pause and a result are not to be cut short by someone who comes or goes. */
  if (afresh || !(room->show.paused || phase (room) == PONG_PHASE_OVER)) {
    gboolean open = afresh || room->walkouts < MAX_WALKOUTS || !has_people (room);

    afresh |= (open && fill_seats (room)) ||
        (has_people (room) && (room->exhibition || phase (room) == PONG_PHASE_IDLE));
    room->exhibition &= !has_people (room);
    if (!has_people (room))
      room->walkouts = 0;
    if (!has_people (room) && !room->exhibition)
      show_stop (&room->show);
    else if (afresh)
      start_match (room);
  }
  show_names (room);
}

Member *
room_join (Room *room, gpointer client, const char *typed_name)
{
  Member *member = roster_add (&room->roster, client, typed_name);

  if (room->crowd)
    crowd_add (room, member);
  settle (room, FALSE);
  return member;
}

static void
remove_member (Room *room, Member *member, Dismissal why)
{
  if (member->status == MEMBER_PLAYING) {
    room->walkouts += why == DISMISSED_GONE && now (room) - member->seated_at < WALKOUT_WITHIN;
    if (why == DISMISSED_KICKED)
      name_side (room, member->seat, game_side_name (member->seat));
    leave_seat (room, member->seat, FALSE);
  }
  if (member->status == MEMBER_IN_TEAM)
    room->sides[member->seat].team_size--;
  roster_remove (&room->roster, member, why);
}

void
room_dismiss (Room *room, Member *member, Dismissal why)
{
  remove_member (room, member, why);
  settle (room, FALSE);
}

void
room_connect (Room *room, Member *member, gpointer client)
{
  roster_connect (&room->roster, member, client);
  /* The computer has moved the paddle, and the page starts from where it stands. */
  if (member->status == MEMBER_PLAYING)
    member->target_y = room->show.game.match.paddles[member->seat].y;
}

void
room_steer (Room *room, Member *member, double y)
{
  roster_steer (&room->roster, member, member->target_x, y);
}

static void
call_roll (Room *room)
{
  for (GList *link = room->roster.queue.head, *next; link; link = next) {
    next = link->next;
    if (roster_is_gone (&room->roster, link->data))
      remove_member (room, link->data, DISMISSED_GONE);
  }
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    Member *member = room->sides[side].member;

    if (!member)
      continue;
    if (room->show.paused)
      member->moved_at = now (room);
    if (roster_is_gone (&room->roster, member))
      remove_member (room, member, DISMISSED_GONE);
    else if (roster_is_idle (&room->roster, member, find_next (room) != NULL))
      remove_member (room, member, DISMISSED_IDLE);
    /* One seat at a time, or a single waiting player would turn out two. */
    settle (room, FALSE);
  }
  settle (room, FALSE);
}

/* The winner stays, unless it was the computer that won for them, or the loser is one that cannot
 * make way. */
static void
finish_match (Room *room)
{
  PongSide winner = room->show.game.match.winner;
  PongSide loser = pong_side_opposite (winner);
  const Member *champion = room->sides[winner].member;
  gboolean stays =
      !room->sides[loser].fixed && !(champion && roster_is_away (&room->roster, champion));

  /* A seat may be free already. */
  if (!fill_seats (room) && find_next (room))
    leave_seat (room, stays ? loser : winner, FALSE);
  room->walkouts = 0;
  room->exhibition = FALSE;
  settle (room, TRUE);
}

static void
steer_paddle (Room *room, PongSide side)
{
  const Member *member = room->sides[side].member;
  Game *game = &room->show.game;
  double y = member ? member->target_y : 0;

  if (room->crowd)
    game->setup.players[side].human = crowd_get_median (room, side, now (room) - VOTE_LASTS, &y);
  else
    game->setup.players[side].human = member && !roster_is_away (&room->roster, member);
  game->intents[side] = pong_intent_target (y);
}

unsigned
room_step (Room *room)
{
  if (show_is_over (&room->show))
    finish_match (room);
  if (now (room) % STEPS_A_ROLL_CALL == 0)
    call_roll (room);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    if (!room->crowd || now (room) % STEPS_A_VOTE == 0)
      steer_paddle (room, side);
  }
  return show_step (&room->show);
}

void
room_start (Room *room)
{
  if (room->show.paused) {
    room_set_paused (room, FALSE);
  } else if (phase (room) == PONG_PHASE_IDLE) {
    room->exhibition = TRUE;
    settle (room, TRUE);
  }
}

void
room_reset (Room *room)
{
  room->exhibition = FALSE;
  settle (room, TRUE);
}

void
room_set_paused (Room *room, gboolean paused)
{
  show_set_paused (&room->show, paused && phase (room) != PONG_PHASE_IDLE);
}

void
room_set_computer (Room *room, PongSide side, const Player *computer, gboolean fixed)
{
  gboolean had_people = room->sides[side].member || room->sides[side].team_size > 0;
  gboolean was_fixed = room->sides[side].fixed;

  /* A sheet is somebody's, so its side is not free, and its coming or going is a new match. */
  had_people |= computer->paper != room->sides[side].computer.paper;
  fixed |= computer->paper;
  room->sides[side].computer = *computer;
  room->sides[side].fixed = fixed;
  game_set_computer (&room->show.game, side, computer);
  if (fixed)
    leave_seat (room, side, TRUE);
  if (room->crowd && fixed != was_fixed)
    crowd_even_out (room);
  settle (room, (fixed || was_fixed) && had_people);
}

void
room_seat (Room *room, PongSide side, Member *member)
{
  if (room->sides[side].member == member)
    return;
  if (member->status == MEMBER_PLAYING)
    leave_seat (room, member->seat, TRUE);
  leave_seat (room, side, TRUE);
  room->sides[side].fixed = FALSE;
  take_seat (room, side, member);
  settle (room, TRUE);
}

void
room_allow_typed_names (Room *room, gboolean allowed)
{
  roster_allow_typed_names (&room->roster, allowed);
  for (PongSide side = PONG_LEFT; !allowed && side < PONG_N_SIDES; side++)
    name_side (room, side, game_side_name (side));
  show_names (room);
}
