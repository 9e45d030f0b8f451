/* The command line, the choice of encoder, and the man page. */
#include "tests/pongcast/cast.h"

#define SECRET "s3cr3t"
#define TO "--input test --to "

static const struct {
  const char *arguments, *complaint;
} mistakes[] = {
  { "--to a.mp4", "--input is missing" },
  { "--input test", "--to is missing" },
  { TO "a.mp4 --size 321x180", "even numbers" },
  { TO "a.mp4 --size 320", "WIDTHxHEIGHT" },
  { TO "a.mp4 --size 62x180", "from 64 to 4096" },
  { TO "a.mp4 --size 320x4098", "from 64 to 4096" },
  { TO "a.mp4 --fps 0", "--fps" },
  { TO "a.mp4 --fps 121", "from 1 to 120" },
  { TO "a.mp4 --bitrate 3M", "--bitrate" },
  { TO "a.mp4 --port 70000", "out of range" },
  { TO "a.mp4 --set bg-alpha=2", "out of range" },
  { TO "a.mp4 --encoder magic", "x264enc" },
  { TO "a.avi", ".mp4" },
  { TO "a.mp4 --set tokn=" SECRET, "tokn" },
  { TO "a.mp4 --ot=rtmp://localhost/app/" SECRET, "--ot" },
  { TO "rtmp://localhost/app/ " SECRET, "stray" },
  { TO "rtmp://localhost/" SECRET, "/APP/KEY" },
  { TO "rtmp:/localhost/app/" SECRET, "well-formed" },
  { TO "rtmp://localhost:port/app/" SECRET, "well-formed" },
  { TO "localhost/app/" SECRET, "expected a URL" },
  { TO "https://localhost/" SECRET, "whip+http" },
  { TO "srt://localhost?passphrase=" SECRET, "needs a port" },
  { TO "'rtmp://localhost/app/${NOT_SET}'", "NOT_SET" },
  { TO "'rtmp://localhost/app/${KEY}' --to rtmp://localhost/app/" SECRET, "twice" },
  { "--to a.mp4 --input missing.mp4", "No such file" },
  { "--to a.mp4 --input rtsp:/user:" SECRET "@localhost/", "well-formed" },
  { "--to a.mp4 --input nothing://localhost/" SECRET, "nothing://" },
};

START_TEST (a_mistake_is_named_and_a_secret_is_not)
{
  enter_scratch_folder ();
  g_setenv ("KEY", SECRET, TRUE);

  g_auto (Outcome) outcome = cast_run (mistakes[_i].arguments);

  assert_status (outcome, 2);
  assert_contains (outcome.err, mistakes[_i].complaint);
  ck_assert_ptr_null (strstr (outcome.err, SECRET));
  ck_assert_str_eq (outcome.out, "");
  ck_assert (!g_file_test ("a.mp4", G_FILE_TEST_EXISTS));
}
END_TEST

/* It sees every plugin but those of the encoders that come before openh264enc. */
START_TEST (an_encoder_that_is_missing_is_passed_over)
{
  enter_scratch_folder ();
  g_free (shell ("ln -s \"$(pkg-config --variable=pluginsdir gstreamer-1.0)\"/*.so . && "
                 "rm -f libgstx264.so libgstnvcodec.so libgstva*.so libgstqsv.so"));
  if (!g_file_test ("libgstopenh264.so", G_FILE_TEST_EXISTS))
    skip_test ("no openh264enc");
  g_setenv ("GST_PLUGIN_SYSTEM_PATH_1_0", ".", TRUE);
  g_setenv ("GST_REGISTRY_1_0", "registry.bin", TRUE);

  g_auto (Outcome) named = cast_run (TO "a.mkv --encoder x264enc");
  GSubprocess *cast = cast_start (TO "a.mkv");
  g_autofree char *encoder = cast_await_line (cast, "fps, ");

  AWAIT (seconds_in ("a.mkv") > 0.5);

  g_auto (Outcome) outcome = cast_interrupt (cast);

  assert_status (named, 1);
  assert_contains (named.err, "x264enc does not work");
  assert_status (outcome, 0);
  ck_assert_str_eq (encoder, "openh264enc");
  assert_plays ("a.mkv");
}
END_TEST

#define PAGE "groff -man -Tascii -P-cbou -ww \"$PONG_SOURCE_DIR/tools/pongcast/pongcast.1\""
#define WORDS " | grep -Eo -e '--[a-z]+|PONG[A-Z]*_[A-Z_]+' | sort -u"

START_TEST (page_and_help_name_the_same_things)
{
  g_autofree char *warnings = shell (PAGE " 2>&1 >/dev/null");
  g_autofree char *in_page = shell (PAGE WORDS);
  g_autofree char *in_help = shell ("\"$PONG_BUILD_DIR/tools/pongcast/pongcast\" --help" WORDS);

  ck_assert_str_eq (warnings, "");
  assert_contains (in_help, "--input");
  ck_assert_str_eq (in_page, in_help);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, a_mistake_is_named_and_a_secret_is_not, mistakes);
  ADD_TEST (suite, an_encoder_that_is_missing_is_passed_over);
  ADD_TEST (suite, page_and_help_name_the_same_things);
}
