#include "net/ws-files.h"

#include <string.h>

#include "net/ws-request.h"

/* A site may answer to any number of paths. */
#define MAX_VERSIONS 256
#define ETAG_DIGITS 20

struct _PongWsFiles {
  GBytes *(*get_file) (const char *path, const char **content_type, gpointer user_data);
  gpointer user_data;
  char *headers;
  GHashTable *versions; /* by path */
};

/* What a path last held: comparing a file is far cheaper than hashing it again. */
typedef struct {
  GBytes *contents;
  char *etag;
} Version;

static Version *
version_new (GBytes *contents)
{
  g_autofree char *digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  Version *version = g_new (Version, 1);

  version->contents = g_bytes_ref (contents);
  version->etag = g_strdup_printf ("\"%.*s\"", ETAG_DIGITS, digest);
  return version;
}

static void
version_free (gpointer data)
{
  Version *version = data;

  g_bytes_unref (version->contents);
  g_free (version->etag);
  g_free (version);
}

PongWsFiles *
pong_ws_files_new (const PongWsSite *site, gpointer user_data)
{
  PongWsFiles *files = g_new (PongWsFiles, 1);

  files->get_file = site->get_file;
  files->user_data = user_data;
  files->headers = g_strdup (site->headers ? site->headers : "");
  files->versions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, version_free);
  return files;
}

void
pong_ws_files_free (PongWsFiles *files)
{
  g_hash_table_unref (files->versions);
  g_free (files->headers);
  g_free (files);
}

static const char *
get_etag (PongWsFiles *files, const char *path, GBytes *contents)
{
  Version *version = g_hash_table_lookup (files->versions, path);

  if (version && g_bytes_equal (version->contents, contents))
    return version->etag;
  if (g_hash_table_size (files->versions) >= MAX_VERSIONS)
    g_hash_table_remove_all (files->versions);
  version = version_new (contents);
  g_hash_table_insert (files->versions, g_strdup (path), version);
  return version->etag;
}

static PongWsResponse
compose (PongWsFiles *files, const char *status, const char *headers, const char *content_type,
    GBytes *body)
{
  char *head = g_strdup_printf ("HTTP/1.1 %s\r\n"
                                "Content-Type: %s\r\n"
                                "Content-Length: %zu\r\n"
                                "X-Content-Type-Options: nosniff\r\n"
                                "Cache-Control: no-cache\r\n"
                                "%s%s\r\n",
      status, content_type, g_bytes_get_size (body), headers, files->headers);

  return (PongWsResponse){ head, g_bytes_ref (body) };
}

static PongWsResponse
answer_not_found (PongWsFiles *files)
{
  static const char text[] = "There is no such page.\n";
  g_autoptr (GBytes) body = g_bytes_new_static (text, strlen (text));

  return compose (files, "404 Not Found", "", "text/plain", body);
}

static PongWsResponse
answer_get (PongWsFiles *files, struct lws *wsi, const char *path)
{
  const char *content_type = "application/octet-stream";
  g_autoptr (GBytes) contents = files->get_file (path, &content_type, files->user_data);
  g_autofree char *etag_header = NULL;
  const char *etag;
  gboolean cached;
  PongWsResponse response;

  if (!contents)
    return answer_not_found (files);
  etag = get_etag (files, path, contents);
  etag_header = g_strdup_printf ("ETag: %s\r\n", etag);
  cached = pong_ws_request_has_cached (wsi, etag);
  response =
      compose (files, cached ? "304 Not Modified" : "200 OK", etag_header, content_type, contents);
  if (cached)
    g_clear_pointer (&response.body, g_bytes_unref);
  return response;
}

PongWsResponse
pong_ws_files_answer (PongWsFiles *files, struct lws *wsi, const char *path)
{
  PongWsResponse response = answer_get (files, wsi, path);

  if (pong_ws_request_is_head (wsi))
    g_clear_pointer (&response.body, g_bytes_unref);
  return response;
}
