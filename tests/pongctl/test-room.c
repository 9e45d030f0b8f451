/* The lobby and the crowd, stepped by hand. */

#include "tests/support/support.h"
#include "tools/pongctl/host/names.h"
#include "tools/pongctl/host/pong/room.h"

static Room room;
static int a_client;
static GString *dismissals;

static void
on_dismiss (Member *member, Dismissal why, gpointer user_data)
{
  g_string_append_printf (
      dismissals, "%u:%s ", member->id, (const char *[]){ "gone", "idle", "kicked" }[why]);
}

static void
open_room (gboolean crowd, int first_to)
{
  dismissals = g_string_new (NULL);
  room_init (&room, &(PongRules){ .first_to = first_to }, crowd, on_dismiss, NULL);
}

static Member *
join (void)
{
  return room_join (&room, &a_client, NULL);
}

static const PongMatch *
match (void)
{
  return &room.show.game.match;
}

/* How a seated player behaves. */
typedef enum { SILENT, STILL, FOLLOWS, DODGES } Habit;

static void
step (Habit left, Habit right)
{
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    Member *member = room.sides[side].member;
    Habit habit = side == PONG_LEFT ? left : right;
    double y = match ()->ball.y + 1e-3 * (room.show.steps % 2);

    if (member && member->client && habit != SILENT)
      room_steer (&room, member,
          habit == STILL         ? member->target_y
              : habit == FOLLOWS ? y
                                 : (y > 0.5 ? y - 0.45 : y + 0.45));
  }
  room_step (&room);
}

static void
run (double seconds, Habit left, Habit right)
{
  for (int i = 0; i < seconds * PONG_STEPS_PER_SECOND; i++)
    step (left, right);
}

static void
play_into_next_match (Habit left, Habit right)
{
  while (match ()->phase != PONG_PHASE_OVER)
    step (left, right);
  while (match ()->phase == PONG_PHASE_OVER)
    step (left, right);
}

static void
assert_seats (const Member *left, const Member *right)
{
  ck_assert_ptr_eq (room.sides[PONG_LEFT].member, left);
  ck_assert_ptr_eq (room.sides[PONG_RIGHT].member, right);
}

START_TEST (first_meets_the_computer_second_challenges_and_the_last_leaves_auto_mode)
{
  open_room (FALSE, 7);
  run (1, STILL, STILL);
  ck_assert_int_eq (match ()->phase, PONG_PHASE_IDLE);

  Member *first = join ();

  assert_seats (first, NULL);
  ck_assert_int_eq (match ()->phase, PONG_PHASE_COUNTDOWN);
  ck_assert_str_eq (room.show.game.setup.players[PONG_RIGHT].name, "medium");
  run (4, DODGES, STILL);
  ck_assert_int_eq (match ()->scores[PONG_RIGHT], 1);

  Member *second = join ();

  assert_seats (first, second);
  ck_assert_int_eq (match ()->scores[PONG_RIGHT], 0);
  ck_assert_str_ne (first->name, second->name);

  run (4, DODGES, FOLLOWS);
  room_dismiss (&room, first, DISMISSED_GONE);
  ck_assert_int_eq (match ()->scores[PONG_RIGHT], 1);
  room_dismiss (&room, second, DISMISSED_GONE);
  ck_assert_int_eq (match ()->phase, PONG_PHASE_IDLE);
}
END_TEST

START_TEST (winner_stays_and_the_loser_goes_to_the_back)
{
  open_room (FALSE, 1);

  Member *a = join (), *b = join (), *c = join (), *d = join ();

  assert_seats (a, b);
  play_into_next_match (DODGES, FOLLOWS);
  assert_seats (c, b);
  play_into_next_match (FOLLOWS, DODGES);
  assert_seats (c, d);
  play_into_next_match (FOLLOWS, DODGES);
  assert_seats (c, a);
  ck_assert_int_eq (b->status, MEMBER_QUEUED);
}
END_TEST

START_TEST (paddle_moves_no_faster_than_the_rules_allow)
{
  open_room (FALSE, 7);
  room_steer (&room, join (), 1e9);
  run (0.1, STILL, STILL);
  ck_assert_double_eq_tol (match ()->paddles[PONG_LEFT].y, 0.5 + 0.1 * PONG_MAX_PADDLE_SPEED, 1e-9);
}
END_TEST

START_TEST (dropped_player_is_covered_and_has_fifteen_seconds)
{
  open_room (FALSE, 99);

  Member *a = join (), *b = join (), *c = join ();

  room_steer (&room, a, 0);
  room_connect (&room, a, NULL);
  run (14.5, SILENT, FOLLOWS);
  ck_assert_int_gt (match ()->bounces, 4);
  ck_assert (roster_is_away (&room.roster, a) && !room.show.game.setup.players[PONG_LEFT].human);

  room_connect (&room, roster_find_by_key (&room.roster, a->key), &a_client);
  room_steer (&room, a, 0.1);
  run (0.5, STILL, FOLLOWS);
  ck_assert_double_gt (pong_match_time (match ()), 14.9);
  ck_assert (room.show.game.setup.players[PONG_LEFT].human);

  room_connect (&room, a, NULL);
  run (15.5, SILENT, FOLLOWS);
  ck_assert_str_eq (dismissals->str, "1:gone ");
  assert_seats (c, b);
}
END_TEST

START_TEST (sleeping_phone_is_covered_and_gets_its_paddle_back)
{
  open_room (FALSE, 99);

  Member *member = join ();

  run (2.1, SILENT, STILL);
  ck_assert (roster_is_away (&room.roster, member));
  run (10, SILENT, STILL);
  run (0.01, FOLLOWS, STILL);
  ck_assert (room.show.game.setup.players[PONG_LEFT].human);
}
END_TEST

START_TEST (idle_player_yields_to_the_queue_but_not_in_a_pause)
{
  open_room (FALSE, 99);

  Member *a = join (), *b = join ();

  run (20, STILL, STILL);
  assert_seats (a, b);
  room_set_paused (&room, TRUE);
  run (1, STILL, STILL);

  Member *c = join ();

  run (60, STILL, STILL);
  room_set_paused (&room, FALSE);
  run (14, FOLLOWS, STILL);
  assert_seats (a, b);
  run (2, FOLLOWS, STILL);
  assert_seats (a, c);
  ck_assert_str_eq (dismissals->str, "2:idle ");
  run (61, STILL, STILL);
  ck_assert_int_eq (match ()->phase, PONG_PHASE_IDLE);
}
END_TEST

START_TEST (coming_and_going_cannot_keep_a_player_from_playing)
{
  open_room (FALSE, 2);

  Member *player = join ();

  for (int second = 0; match ()->phase != PONG_PHASE_OVER; second++) {
    ck_assert_int_lt (second, 30);
    room_dismiss (&room, join (), DISMISSED_GONE);
    run (1, DODGES, STILL);
  }

  Member *challenger = join ();

  play_into_next_match (DODGES, STILL);
  assert_seats (player, challenger);
}
END_TEST

START_TEST (computer_does_not_win_a_seat_for_someone_who_is_away)
{
  open_room (FALSE, 1);

  Member *a = join (), *b = join (), *c = join ();

  room_connect (&room, b, NULL);
  play_into_next_match (DODGES, SILENT);
  assert_seats (a, c);
}
END_TEST

START_TEST (result_keeps_the_name_of_a_winner_who_leaves)
{
  open_room (FALSE, 1);
  join ();

  Member *winner = join ();
  g_autofree char *expected = g_strconcat (winner->name, " wins", NULL);

  run (4, DODGES, FOLLOWS);
  room_dismiss (&room, winner, DISMISSED_GONE);
  run (0.5, STILL, STILL);

  g_autofree char *banner = show_get_banner (&room.show);

  ck_assert_str_eq (banner, expected);
}
END_TEST

START_TEST (silence_gets_its_fifteen_seconds_but_reconnecting_is_not_playing)
{
  open_room (FALSE, 99);

  Member *a = join (), *b = join (), *c = join ();

  run (10, STILL, FOLLOWS);
  run (14, SILENT, FOLLOWS);
  assert_seats (a, b);
  for (int i = 0; i < 4 && dismissals->len == 0; i++) {
    room_connect (&room, a, &a_client);
    run (3, STILL, FOLLOWS);
  }
  ck_assert_str_eq (dismissals->str, "1:idle ");
  assert_seats (c, b);
}
END_TEST

START_TEST (cut_off_member_keeps_their_place_but_is_not_seated)
{
  open_room (FALSE, 7);

  Member *a = join (), *b = join (), *c = join (), *d = join ();

  room_connect (&room, c, NULL);
  room_dismiss (&room, a, DISMISSED_KICKED);
  assert_seats (d, b);
  room_connect (&room, c, &a_client);
  room_dismiss (&room, b, DISMISSED_KICKED);
  assert_seats (d, c);
}
END_TEST

START_TEST (operator_seats_people_and_fixes_a_computer)
{
  Player hard = player_at_level (PONG_AI_HARD);

  open_room (FALSE, 1);

  Member *a = join (), *b = join (), *c = join ();

  room_seat (&room, PONG_RIGHT, c);
  assert_seats (a, c);
  room_seat (&room, PONG_RIGHT, a);
  assert_seats (c, a);
  room_set_computer (&room, PONG_RIGHT, &hard, TRUE);
  assert_seats (c, NULL);
  ck_assert_str_eq (room.show.game.setup.players[PONG_RIGHT].name, "hard");
  play_into_next_match (DODGES, STILL);
  assert_seats (a, NULL);
  ck_assert_int_eq (b->status, MEMBER_QUEUED);
}
END_TEST

START_TEST (exhibition_runs_once_and_gives_way_to_a_player)
{
  open_room (FALSE, 1);
  room_start (&room);
  play_into_next_match (STILL, STILL);
  ck_assert_int_eq (match ()->phase, PONG_PHASE_IDLE);
  room_start (&room);
  run (3, STILL, STILL);
  room_reset (&room);
  ck_assert_int_eq (match ()->phase, PONG_PHASE_IDLE);
  room_start (&room);
  run (3, STILL, STILL);
  join ();
  ck_assert_int_eq (match ()->phase, PONG_PHASE_COUNTDOWN);
}
END_TEST

START_TEST (each_paddle_follows_its_teams_median)
{
  static const double votes[] = { 0.2, 0.9, 1e9, 0.7, 0.25, 0.8, 0 };
  Member *members[G_N_ELEMENTS (votes)];

  open_room (TRUE, 7);
  for (guint i = 0; i < G_N_ELEMENTS (votes); i++) {
    members[i] = join ();
    ck_assert_int_eq (members[i]->seat, i % 2);
    room_steer (&room, members[i], votes[i]);
  }
  /* Someone who has not steered has no vote. */
  join ();
  run (0.5, STILL, STILL);
  ck_assert_double_eq_tol (match ()->paddles[PONG_LEFT].y, 0.225, 0.001);
  ck_assert_double_eq_tol (match ()->paddles[PONG_RIGHT].y, 0.8, 0.001);

  for (guint i = 0; i < G_N_ELEMENTS (votes); i += 2)
    room_dismiss (&room, members[i], DISMISSED_GONE);
  run (0.1, STILL, STILL);
  ck_assert (!room.show.game.setup.players[PONG_LEFT].human);
  room_set_computer (&room, PONG_LEFT, &room.sides[PONG_RIGHT].computer, FALSE);
  ck_assert_uint_eq (room.sides[PONG_LEFT].team_size, 0);
  room_reset (&room);
  ck_assert_uint_eq (room.sides[PONG_LEFT].team_size, 2);
  ck_assert_uint_eq (room.sides[PONG_RIGHT].team_size, 2);
}
END_TEST

static const struct {
  const char *typed, *shown;
} names[] = {
  { "  Zoe\xcc\x88 <b>  ", "Zoë <b>" },
  { "a\033[2J\n\xe2\x80\xae\xe2\x80\xac"
    "b",
      "a[2Jb" },
  { "éééééééééééééééééééé", "éééééééééééééééé" },
  { " \t\xe2\x80\x8b", NULL },
};

START_TEST (typed_name_counts_only_while_allowed)
{
  open_room (FALSE, 7);

  g_autofree char *unasked = g_strdup (room_join (&room, &a_client, names[_i].typed)->name);

  room_allow_typed_names (&room, TRUE);

  Member *member = room_join (&room, &a_client, names[_i].typed);

  ck_assert (g_regex_match_simple ("^[a-z]+ [a-z]+$", unasked, 0, 0));
  ck_assert (
      names[_i].shown ? g_str_equal (member->name, names[_i].shown) : strlen (member->name) > 5);
  room_allow_typed_names (&room, FALSE);
  ck_assert (g_regex_match_simple (
      "^[a-z]+ [a-z]+$", room.show.game.setup.players[PONG_RIGHT].name, 0, 0));
}
END_TEST

START_TEST (generated_names_differ_and_fit)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < 800; i++) {
    char *name = name_generate (i);

    ck_assert_uint_le (strlen (name), 16);
    ck_assert (g_hash_table_add (seen, name));
  }
}
END_TEST

static const struct {
  double width, height, aspect, fitted;
} odd_videos[] = {
  { 4, 3, 0, PONG_DEFAULT_ASPECT },
  { 4, 3, -1, PONG_DEFAULT_ASPECT },
  { 4, 3, 1e308, 1000 },
  { 4, 3, 1e-308, 0.001 },
  { 0, 1e-300, 2, 2 },
};

START_TEST (court_stays_in_range_whatever_an_overlay_says)
{
  g_autoptr (json_t) params = json_pack ("{s:f, s:f}", "ball_radius", -1.0, "paddle_height", 1e308);
  g_autoptr (json_t) video = json_pack ("{s:f, s:f, s:f}", "width", odd_videos[_i].width, "height",
      odd_videos[_i].height, "aspect", odd_videos[_i].aspect);
  Game game;

  game_init (&game);
  game_fit_court (&game, params, video);
  ck_assert_double_eq (game.match.court.aspect, odd_videos[_i].fitted);
  ck_assert_double_eq (game.match.court.ball_radius, 0.005);
  ck_assert_double_eq (game.match.court.paddle_height, 0.5);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, first_meets_the_computer_second_challenges_and_the_last_leaves_auto_mode);
  ADD_TEST (suite, winner_stays_and_the_loser_goes_to_the_back);
  ADD_TEST (suite, paddle_moves_no_faster_than_the_rules_allow);
  ADD_TEST (suite, dropped_player_is_covered_and_has_fifteen_seconds);
  ADD_TEST (suite, sleeping_phone_is_covered_and_gets_its_paddle_back);
  ADD_TEST (suite, idle_player_yields_to_the_queue_but_not_in_a_pause);
  ADD_TEST (suite, coming_and_going_cannot_keep_a_player_from_playing);
  ADD_TEST (suite, computer_does_not_win_a_seat_for_someone_who_is_away);
  ADD_TEST (suite, result_keeps_the_name_of_a_winner_who_leaves);
  ADD_TEST (suite, silence_gets_its_fifteen_seconds_but_reconnecting_is_not_playing);
  ADD_TEST (suite, cut_off_member_keeps_their_place_but_is_not_seated);
  ADD_TEST (suite, operator_seats_people_and_fixes_a_computer);
  ADD_TEST (suite, exhibition_runs_once_and_gives_way_to_a_player);
  ADD_TEST (suite, each_paddle_follows_its_teams_median);
  ADD_TABLE_TEST (suite, typed_name_counts_only_while_allowed, names);
  ADD_TEST (suite, generated_names_differ_and_fit);
  ADD_TABLE_TEST (suite, court_stays_in_range_whatever_an_overlay_says, odd_videos);
}
