/* Reading and writing JSON messages. */
#include "tests/net/echo.h"

static json_t *
parse (const char *text, GError **error)
{
  return pong_message_parse (text, strlen (text), error);
}

static const struct {
  const char *text, *cause;
} bad_texts[] = {
  { "", "not JSON" },
  { "{", "not JSON" },
  { "{} junk", "not JSON" },
  { "{}{}", "not JSON" },
  { "{\"x\":NaN}", "not JSON" },
  { "{\"x\":1e999}", "not JSON" },
  { "{\"x\":\"\\u0000\"}", "not JSON" },
  { "{\"x\":\"\\é\"}", "not JSON" },
  { "[]", "not a JSON object" },
  { "7", "not a JSON object" },
  { "null", "not a JSON object" },
};

START_TEST (anything_but_one_object_is_refused_in_valid_utf8)
{
  g_autoptr (GError) error = NULL;

  ck_assert_ptr_null (parse (bad_texts[_i].text, &error));
  assert_contains (error->message, bad_texts[_i].cause);
  ck_assert (g_utf8_validate (error->message, -1, NULL));
}
END_TEST

START_TEST (junk_after_a_nul_is_refused)
{
  ck_assert_ptr_null (pong_message_parse ("{}\0junk", 7, NULL));
}
END_TEST

START_TEST (deep_nesting_is_refused)
{
  g_autofree char *opening = g_strnfill (PONG_MAX_MESSAGE_BYTES / 2, '[');
  g_autofree char *closing = g_strnfill (PONG_MAX_MESSAGE_BYTES / 2, ']');
  g_autofree char *text = g_strconcat ("{\"x\":", opening, closing, "}", NULL);

  ck_assert_ptr_null (parse (text, NULL));
}
END_TEST

static const struct {
  const char *text;
  double value;
} numbers[] = {
  { "{\"x\":7}", 7 },
  { "{\"x\":-1e39}", -1e39 },
  { "{\"x\":100000000000000000000000}", 1e23 },
  { "{\"x\":1e-999}", 0 },
};

START_TEST (every_number_is_a_real)
{
  g_autoptr (json_t) message = parse (numbers[_i].text, NULL);

  ck_assert (json_is_real (json_object_get (message, "x")));
  ck_assert_double_eq (json_real_value (json_object_get (message, "x")), numbers[_i].value);
}
END_TEST

static const struct {
  const char *text, *type;
} types[] = {
  { "{\"type\":\"get\"}", "get" },
  { "{\"type\":7}", "" },
  { "{}", "" },
};

START_TEST (a_missing_type_is_empty)
{
  g_autoptr (json_t) message = parse (types[_i].text, NULL);

  ck_assert_str_eq (pong_message_get_type (message), types[_i].type);
}
END_TEST

static const struct {
  double value;
  const char *text;
} encodings[] = {
  { 7, "{\"x\":7}" },
  { 0.1, "{\"x\":0.1}" },
  { -0x1p52, "{\"x\":-4503599627370496}" },
  { 1e300, "{\"x\":1e300}" },
};

START_TEST (numbers_are_written_as_a_person_would)
{
  g_autoptr (json_t) message = json_pack ("{so}", "x", pong_json_number (encodings[_i].value));
  g_autofree char *text = pong_message_encode (message);

  ck_assert_str_eq (text, encodings[_i].text);
}
END_TEST

START_TEST (largest_numbers_can_be_read_back)
{
  g_autoptr (json_t) message = json_pack ("{s:f, s:[f, f, s]}", "x", G_MAXDOUBLE, "y", -G_MAXDOUBLE,
      G_MAXDOUBLE, "1.79769313486232e308");
  g_autofree char *text = pong_message_encode (message);
  g_autoptr (json_t) read_back = parse (text, NULL);

  ck_assert_str_eq (text,
      "{\"x\":1.79769313486231e308,"
      "\"y\":[-1.79769313486231e308,1.79769313486231e308,\"1.79769313486232e308\"]}");
  ck_assert_ptr_nonnull (read_back);
}
END_TEST

START_TEST (a_sent_message_is_one_line)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);
  g_autofree char *text = NULL;

  pong_message_send (test_client_get_peer (client), json_pack ("{ss}", "text", "é\n"));
  text = test_client_receive_text (client);
  ck_assert_str_eq (text, "{\"text\":\"é\\n\"}");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, anything_but_one_object_is_refused_in_valid_utf8, bad_texts);
  ADD_TEST (suite, junk_after_a_nul_is_refused);
  ADD_TEST (suite, deep_nesting_is_refused);
  ADD_TABLE_TEST (suite, every_number_is_a_real, numbers);
  ADD_TABLE_TEST (suite, a_missing_type_is_empty, types);
  ADD_TABLE_TEST (suite, numbers_are_written_as_a_person_would, encodings);
  ADD_TEST (suite, largest_numbers_can_be_read_back);
  ADD_TEST (suite, a_sent_message_is_one_line);
}
