#include "tools/pongcast/address.h"

#include <string.h>

/* Shorter ones guard nothing, and hiding them would garble every message. */
#define MIN_SECRET_LENGTH 4

static int
longest_first (gconstpointer a, gconstpointer b)
{
  return (int) strlen (*(char *const *) b) - (int) strlen (*(char *const *) a);
}

void
address_add_secret (Address *address, const char *secret)
{
  if (!secret || strlen (secret) < MIN_SECRET_LENGTH)
    return;

  char *decoded = g_uri_unescape_string (secret, NULL);

  g_ptr_array_add (address->secrets, g_strdup (secret));
  if (decoded)
    g_ptr_array_add (address->secrets, decoded);
  g_ptr_array_sort (address->secrets, longest_first);
}

typedef struct {
  Address *address;
  GError *error;
} Expansion;

static gboolean
expand_variable (const GMatchInfo *match, GString *result, gpointer user_data)
{
  Expansion *expansion = user_data;
  g_autofree char *name = g_match_info_fetch (match, 1);
  /* A key that was pasted or read from a file often has white space round it. */
  g_autofree char *value = g_strstrip (g_strdup (g_getenv (name) ? g_getenv (name) : ""));

  if (!*value)
    g_set_error (&expansion->error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "%s is not set in the environment", name);
  address_add_secret (expansion->address, value);
  g_string_append (result, value);
  return expansion->error != NULL;
}

static gboolean
expand (Address *address, const char *given, GError **error)
{
  g_autoptr (GRegex) variable =
      g_regex_new ("\\$\\{([A-Za-z_][A-Za-z_0-9]*)\\}", G_REGEX_RAW, 0, NULL);
  Expansion expansion = { address };

  address->text =
      g_regex_replace_eval (variable, given, -1, 0, 0, expand_variable, &expansion, NULL);
  if (expansion.error)
    g_propagate_error (error, expansion.error);
  return !expansion.error;
}

/* Services put the key in the path, the query or the user's place, so all of them are secret. */
static void
hide_all_but_the_server (Address *address)
{
  GUri *url = address->url;
  g_autofree char *rest =
      g_strjoin ("/", g_uri_get_path (url), g_uri_get_query (url) ? g_uri_get_query (url) : "",
          g_uri_get_userinfo (url) ? g_uri_get_userinfo (url) : "", g_uri_get_fragment (url), NULL);
  g_auto (GStrv) parts = g_strsplit_set (rest, "/&=:,", -1);

  for (GStrv part = parts; *part; part++)
    address_add_secret (address, *part);
  address_add_secret (address, g_uri_get_path (url));
  address->name = g_uri_join (G_URI_FLAGS_NONE, address->scheme, NULL, g_uri_get_host (url),
      g_uri_get_port (url), "", NULL, NULL);
}

/* One with a slash missing still holds its key, and must not be printed as a file's name. */
static gboolean
is_meant_as_url (const char *text)
{
  return strstr (text, "://") ||
      g_regex_match_simple (
          "^\\s*(rtmp|rtsp|srt|whip|http)[a-z+]*(:|//)", text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

gboolean
address_init (Address *address, const char *given, GError **error)
{
  *address = (Address){ .secrets = g_ptr_array_new_with_free_func (g_free) };
  if (!expand (address, given, error))
    return FALSE;
  if (!is_meant_as_url (address->text)) {
    address->name = g_strdup (given);
    return TRUE;
  }

  address->url = g_uri_parse (
      g_strstrip (address->text), G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);
  if (!address->url || !g_uri_get_host (address->url)) {
    /* GLib's message would quote it. */
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "not a well-formed URL");
    return FALSE;
  }
  address->scheme = g_ascii_strdown (g_uri_get_scheme (address->url), -1);
  hide_all_but_the_server (address);
  return TRUE;
}

void
address_clear (Address *address)
{
  g_free (address->text);
  g_free (address->scheme);
  g_clear_pointer (&address->url, g_uri_unref);
  g_free (address->name);
  g_clear_pointer (&address->secrets, g_ptr_array_unref);
}

char *
address_redact (const Address *address, const char *message)
{
  GString *text = g_string_new (message);

  /* Longest first, or hiding a part would leave the rest of the whole unrecognised. */
  for (guint i = 0; i < address->secrets->len; i++)
    g_string_replace (text, address->secrets->pdata[i], "***", 0);
  return g_string_free (text, FALSE);
}
