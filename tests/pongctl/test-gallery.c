/* Duck Hunt's guns, queue and faces, stepped by hand. */

#include "scene/sheet.h"
#include "tests/support/support.h"
#include "tools/pongctl/host/ducks/update.h"

static Gallery *gallery;
static int a_client, last_bird;
static GString *dismissals;
static const Member *hidden; /* connected, but silent */

static void
on_dismiss (Member *member, Dismissal why, gpointer user_data)
{
  g_string_append_printf (
      dismissals, "%u:%s ", member->id, (const char *[]){ "gone", "idle", "kicked" }[why]);
}

static Member *
join (void)
{
  return gallery_join (gallery, &a_client, "Ada");
}

/* Those who play keep moving, except that @still only repeats their aim. */
static void
run_with (double seconds, const Member *still)
{
  for (int i = 0; i < seconds * PONG_STEPS_PER_SECOND; i++) {
    for (GList *link = gallery->roster.players.head; link; link = link->next) {
      Member *player = link->data;

      if (player->client && player != hidden)
        roster_steer (&gallery->roster, player, player == still ? player->target_x : 0.01 * (i % 2),
            player->target_y);
    }
    gallery_step (gallery);
  }
}

static void
run (double seconds)
{
  run_with (seconds, NULL);
}

/* A round that has just begun, with @count people in the room. */
static void
open_gallery (PongHuntMode mode, Member **members, guint count)
{
  Settings settings = DEFAULT_SETTINGS;

  settings.rules.mode = mode;
  hidden = NULL;
  dismissals = g_string_new (NULL);
  gallery = gallery_new (&settings, on_dismiss, NULL);
  gallery->join_url = "http://127.0.0.1/#CODE";
  for (guint i = 0; i < count; i++)
    members[i] = join ();
  run (PONG_HUNT_COUNTDOWN_SECONDS);
}

static void
bag_a_duck (Member *player)
{
  PongBird bird = { ++last_bird, { 0.5, 0.5 }, 0.05, 0.05 };

  pong_flock_see (&gallery->hunt.flock, &bird, gallery->hunt.aspect);
  ck_assert_int_eq (gallery_fire (gallery, player, G_MAXDOUBLE, &bird.centre), PONG_SHOT_HIT);
}

static json_t *
get_param (const char *name)
{
  g_autoptr (json_t) update = gallery_get_whole_update (gallery);

  return json_incref (json_object_get (json_object_get (update, "params"), name));
}

static void
assert_banner (const char *expected)
{
  g_autoptr (json_t) banner = get_param ("banner");

  ck_assert_str_eq (json_string_value (banner), expected);
}

/* Of the scoreboard's top row. */
static double
get_leaders_number (const char *field)
{
  g_autoptr (json_t) hunters = get_param ("hunters");
  const json_t *value = json_object_get (json_array_get (hunters, 0), field);

  ck_assert_ptr_nonnull (value);
  return json_number_value (value) + json_is_true (value);
}

START_TEST (first_starts_a_round_others_join_it_and_the_last_ends_it)
{
  open_gallery (PONG_HUNT_TIMED, NULL, 0);
  assert_banner ("scan to play");

  Member *first = join ();

  ck_assert_int_eq (gallery->hunt.phase, PONG_HUNT_COUNTDOWN);
  assert_banner ("");
  run (4);
  bag_a_duck (first);

  Member *second = join ();

  bag_a_duck (second);
  bag_a_duck (second);
  ck_assert_int_eq (gallery_get_score (gallery, first), 1);
  ck_assert_double_eq (get_leaders_number ("gun"), second->seat);
  gallery_set_paused (gallery, TRUE);
  assert_banner ("paused");
  gallery_start (gallery);
  ck_assert_double_eq (get_leaders_number ("score"), 2);
  gallery_dismiss (gallery, first, DISMISSED_GONE);
  gallery_dismiss (gallery, second, DISMISSED_GONE);
  ck_assert_int_eq (gallery->hunt.phase, PONG_HUNT_IDLE);
}
END_TEST

START_TEST (lowest_scorers_make_way_after_the_result)
{
  Member *members[10];

  open_gallery (PONG_HUNT_TIMED, members, 10);
  ck_assert_uint_eq (gallery_count_waiting (gallery), 2);
  ck_assert_int_eq (gallery_fire (gallery, members[8], 0, NULL), PONG_SHOT_CLOSED);
  for (guint i = 0; i < PONG_HUNT_GUNS; i++) {
    if (i != 2 && i != 5)
      bag_a_duck (members[i]);
  }
  run (61 + 4.5);
  assert_banner ("draw");
  run (1);
  ck_assert_int_eq (gallery->hunt.phase, PONG_HUNT_COUNTDOWN);
  for (guint i = 0; i < 10; i++) {
    ck_assert_int_eq (member_is_playing (members[i]), i != 2 && i != 5);
    ck_assert_int_eq (gallery_get_score (gallery, members[i]), 0);
  }
}
END_TEST

START_TEST (winner_stays_however_many_wait)
{
  Member *members[20];

  open_gallery (PONG_HUNT_FREE, members, 20);
  bag_a_duck (members[3]);
  gallery_start (gallery);
  for (guint i = 0; i < 20; i++)
    ck_assert_int_eq (member_is_playing (members[i]), i == 3 || (i >= 8 && i < 15));
}
END_TEST

START_TEST (result_keeps_a_leavers_name_but_not_one_that_is_taken_off_air)
{
  open_gallery (PONG_HUNT_FIRST_TO, NULL, 0);
  gallery->hunt.rules.first_to = 1;
  gallery_allow_typed_names (gallery, TRUE);

  Member *winner = join ();

  run (3);
  bag_a_duck (winner);
  run (0.1);
  gallery_dismiss (gallery, winner, _i == 0 ? DISMISSED_GONE : DISMISSED_KICKED);
  assert_banner (_i == 0 ? "Ada wins" : "gun 1 wins");
  gallery_allow_typed_names (gallery, FALSE);
  assert_banner ("gun 1 wins");
  run (5);
  assert_banner ("scan to play");
}
END_TEST

START_TEST (score_outlasts_the_gun_but_not_the_round)
{
  Member *members[9];

  open_gallery (PONG_HUNT_TIMED, members, 9);

  Member *dropped = members[0];

  bag_a_duck (dropped);
  bag_a_duck (dropped);
  gallery_connect (gallery, dropped, NULL);
  run (14);
  ck_assert_double_eq (get_leaders_number ("score"), 2);
  ck_assert_double_eq (get_leaders_number ("away"), TRUE);
  run (10);
  ck_assert (!member_is_playing (dropped) && member_is_playing (members[8]));

  gallery_connect (gallery, roster_find_by_key (&gallery->roster, dropped->key), &a_client);
  gallery_dismiss (gallery, members[4], DISMISSED_KICKED);
  ck_assert_uint_eq (dropped->seat, 4);
  ck_assert_double_eq (get_leaders_number ("score"), 2);

  gallery_connect (gallery, dropped, NULL);
  run (41);
  ck_assert_str_eq (dismissals->str, "5:kicked ");
  run (2);
  ck_assert_str_eq (dismissals->str, "5:kicked 1:gone ");
}
END_TEST

START_TEST (free_play_waits_ten_minutes_for_its_only_player)
{
  Member *player;

  open_gallery (PONG_HUNT_FREE, &player, 1);
  bag_a_duck (player);
  gallery_connect (gallery, player, NULL);
  run (590);
  assert_banner ("scan to play");
  gallery_connect (gallery, player, &a_client);
  ck_assert_double_eq (get_leaders_number ("score"), 1);
  gallery_connect (gallery, player, NULL);
  run (601);
  ck_assert_int_eq (gallery->hunt.phase, PONG_HUNT_IDLE);
}
END_TEST

START_TEST (hidden_page_keeps_its_score_and_gets_no_gun_until_it_speaks)
{
  Member *members[9];

  open_gallery (PONG_HUNT_FREE, members, 9);
  bag_a_duck (members[0]);
  hidden = members[0];
  run (20);
  ck_assert (member_is_playing (members[8]));
  ck_assert_uint_eq (gallery_count_waiting (gallery), 0);
  gallery_dismiss (gallery, members[4], DISMISSED_KICKED);
  run (100);
  ck_assert_str_eq (dismissals->str, "5:kicked ");
  ck_assert (!member_is_playing (members[0]));

  hidden = NULL;
  roster_steer (&gallery->roster, members[0], 0.5, 0.5);
  run (1);
  ck_assert (member_is_playing (members[0]));
  ck_assert_int_eq (gallery_get_score (gallery, members[0]), 1);
}
END_TEST

START_TEST (hidden_page_is_dismissed_once_it_has_no_score_to_keep)
{
  Member *members[9];

  open_gallery (PONG_HUNT_TIMED, members, 9);
  if (_i == 1)
    bag_a_duck (members[0]);
  hidden = members[0];
  run (20);
  ck_assert_str_eq (dismissals->str, _i == 1 ? "" : "1:idle ");
  hidden = NULL;
  run (48);
  ck_assert_str_eq (dismissals->str, "1:idle ");
}
END_TEST

START_TEST (idle_player_yields_to_the_queue_but_not_in_a_pause)
{
  Member *members[PONG_HUNT_GUNS];

  open_gallery (PONG_HUNT_FREE, members, PONG_HUNT_GUNS);
  run_with (30, members[1]);
  gallery_set_paused (gallery, TRUE);
  run_with (1, members[1]);

  Member *waiting = join ();

  run_with (30, members[1]);
  gallery_set_paused (gallery, FALSE);
  run_with (14, members[1]);
  ck_assert_str_eq (dismissals->str, "");
  for (int i = 0; i < 2 * PONG_STEPS_PER_SECOND && dismissals->len == 0; i++)
    gallery_step (gallery);
  ck_assert_str_eq (dismissals->str, "2:idle ");
  ck_assert (member_is_playing (waiting));
}
END_TEST

START_TEST (beat_flashes_on_multiples_of_three_seconds_for_thirty)
{
  Member *player;

  open_gallery (PONG_HUNT_FREE, &player, 1);
  run (1);
  gallery_set_beat (gallery, player, TRUE);
  run (2.5);
  ck_assert_double_eq_tol (get_leaders_number ("fired"), 0.5, 1e-9);
  ck_assert_double_eq (get_leaders_number ("ammo"), 6);
  run (40);
  ck_assert_double_eq (gallery->hunt.guns[0].flashed_at, 33);
}
END_TEST

START_TEST (measuring_the_delay_is_not_idling)
{
  Member *members[PONG_HUNT_GUNS + 1];

  open_gallery (PONG_HUNT_FREE, members, G_N_ELEMENTS (members));
  gallery_set_beat (gallery, members[0], TRUE);
  run_with (40, members[0]);
  ck_assert_str_eq (dismissals->str, "");
  run_with (10, members[0]);
  ck_assert_str_eq (dismissals->str, "1:idle ");
}
END_TEST

static const char *
send_face (const Member *member, gsize bytes)
{
  static const guchar pixels[2 * PONG_PICTURE_BYTES];
  g_autofree char *text = g_base64_encode (pixels, bytes);
  g_autoptr (json_t) rgb = json_string (text);

  return gallery_set_face (gallery, member, rgb);
}

static void
allow_cameras (gboolean allowed)
{
  Settings settings = gallery->settings;

  settings.cameras = allowed;
  gallery_set_settings (gallery, &settings);
}

START_TEST (face_is_refused_until_allowed_and_unless_exact)
{
  Member *player;

  open_gallery (PONG_HUNT_FREE, &player, 1);
  ck_assert_str_eq (send_face (player, PONG_PICTURE_BYTES), "the operator has not allowed cameras");
  allow_cameras (TRUE);
  ck_assert_ptr_nonnull (send_face (player, PONG_PICTURE_BYTES - 1));
  ck_assert_ptr_nonnull (send_face (player, PONG_PICTURE_BYTES + 3));
  ck_assert_ptr_nonnull (gallery_set_face (gallery, player, json_true ()));
  ck_assert_ptr_nonnull (gallery_set_face (gallery, player, NULL));
  ck_assert_double_eq (get_leaders_number ("face"), FALSE);
  ck_assert_ptr_null (send_face (player, PONG_PICTURE_BYTES));
  ck_assert_double_eq (get_leaders_number ("face"), TRUE);
}
END_TEST

START_TEST (five_faces_a_second_pass_even_with_erasing_between)
{
  Member *player;
  int passed = 0;

  open_gallery (PONG_HUNT_FREE, &player, 1);
  allow_cameras (TRUE);
  for (int i = 0; i < 10 * 20; i++) {
    send_face (player, PONG_PICTURE_BYTES);
    passed += gallery->stands[0].face.rgb != NULL;
    gallery_set_face (gallery, player, json_null ());
    run (0.05);
  }
  ck_assert (passed == 50 || passed == 51);
}
END_TEST

typedef enum { TURNS_IT_OFF, CAMERAS_FORBIDDEN, KICKED, CUT_OFF, FALLS_SILENT } Ending;

static const Ending endings[] = { TURNS_IT_OFF, CAMERAS_FORBIDDEN, KICKED, CUT_OFF, FALLS_SILENT };

START_TEST (face_is_erased_at_once)
{
  Member *player;

  open_gallery (PONG_HUNT_FREE, &player, 1);
  allow_cameras (TRUE);
  send_face (player, PONG_PICTURE_BYTES);

  Face *face = &gallery->stands[0].face;

  face->is_news = FALSE;
  if (endings[_i] == TURNS_IT_OFF)
    gallery_set_face (gallery, player, json_null ());
  else if (endings[_i] == CAMERAS_FORBIDDEN)
    allow_cameras (FALSE);
  else if (endings[_i] == KICKED)
    gallery_dismiss (gallery, player, DISMISSED_KICKED);
  else if (endings[_i] == CUT_OFF)
    gallery_connect (gallery, player, NULL);
  for (gint64 i = 0; i <= (endings[_i] == FALLS_SILENT ? SECONDS (2) : 0); i++)
    gallery_step (gallery);
  ck_assert (!face->rgb && face->is_news);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, first_starts_a_round_others_join_it_and_the_last_ends_it);
  ADD_TEST (suite, lowest_scorers_make_way_after_the_result);
  ADD_TEST (suite, winner_stays_however_many_wait);
  add_test_case (suite, result_keeps_a_leavers_name_but_not_one_that_is_taken_off_air, 0, 2);
  ADD_TEST (suite, score_outlasts_the_gun_but_not_the_round);
  ADD_TEST (suite, free_play_waits_ten_minutes_for_its_only_player);
  ADD_TEST (suite, hidden_page_keeps_its_score_and_gets_no_gun_until_it_speaks);
  add_test_case (suite, hidden_page_is_dismissed_once_it_has_no_score_to_keep, 0, 2);
  ADD_TEST (suite, idle_player_yields_to_the_queue_but_not_in_a_pause);
  ADD_TEST (suite, beat_flashes_on_multiples_of_three_seconds_for_thirty);
  ADD_TEST (suite, measuring_the_delay_is_not_idling);
  ADD_TEST (suite, face_is_refused_until_allowed_and_unless_exact);
  ADD_TEST (suite, five_faces_a_second_pass_even_with_erasing_between);
  ADD_TABLE_TEST (suite, face_is_erased_at_once, endings);
}
