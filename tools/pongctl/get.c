/* pongctl get and pongctl watch */

#include "tools/pongctl/errand.h"
#include "tools/pongctl/value.h"

typedef struct {
  Cli *cli;
  gboolean json;
} Query;

/* With several overlays, each line says whose it is. */
static void
print_line (const Cli *cli, const Overlay *overlay, const char *line)
{
  if (cli->overlays[1])
    cli_print ("%s %s", overlay->name, line);
  else
    cli_print ("%s", line);
}

/* The schema's entries for the names asked for, or all. NULL if one is unknown. */
static json_t *
choose_params (const Cli *cli, const Overlay *overlay)
{
  if (!cli->arguments[0])
    return json_incref (overlay->schema);

  g_autoptr (json_t) chosen = json_array ();

  for (GStrv name = cli->arguments; *name; name++) {
    g_autoptr (GError) error = NULL;
    json_t *param = value_find_param (overlay->schema, *name, &error);

    if (!param) {
      cli_warn ("%s", error->message);
      return NULL;
    }
    json_array_append (chosen, param);
  }
  return g_steal_pointer (&chosen);
}

/* Prints those of @values that were asked for; a @bare one without its name. */
static Status
print_values (const Query *query, const Overlay *overlay, const json_t *values, gboolean bare)
{
  g_autoptr (json_t) chosen = choose_params (query->cli, overlay);
  g_autoptr (json_t) object = json_object ();

  if (!chosen)
    return STATUS_USAGE;
  for (size_t i = 0; i < json_array_size (chosen); i++) {
    json_t *param = json_array_get (chosen, i);
    json_t *value = json_object_get (values, value_get_name (param));

    if (value && query->json) {
      json_object_set_new (object, value_get_name (param),
          json_is_number (value) ? pong_json_number (json_number_value (value))
                                 : json_incref (value));
    } else if (value) {
      g_autofree char *line = (bare ? value_format : value_format_assignment) (param, value);

      print_line (query->cli, overlay, line);
    }
  }
  if (json_object_size (object) > 0) {
    g_autofree char *line = pong_message_encode (object);

    print_line (query->cli, overlay, line);
  }
  return STATUS_OK;
}

static gboolean
parse_query (Query *query)
{
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &query->json, "Print JSON objects, one a line" },
    { NULL },
  };

  return cli_parse (query->cli, entries);
}

static Status
print_once (Cli *cli, Overlay *overlay, json_t **request, gpointer query)
{
  return print_values (query, overlay, overlay->params, g_strv_length (cli->arguments) == 1);
}

static Status
run_get (Cli *cli)
{
  Query query = { cli };

  return parse_query (&query) ? errand_run (cli, print_once, &query) : STATUS_USAGE;
}

static void
on_ready (Overlay *overlay, gpointer user_data)
{
  overlay_subscribe (overlay, (const char *[]){ "params", NULL });
}

static void
on_message (Overlay *overlay, json_t *message, gpointer user_data)
{
  Query *query = user_data;
  json_t *values = json_object_get (message, "params");

  if (values && print_values (query, overlay, values, FALSE) != STATUS_OK)
    cli_quit (query->cli, STATUS_USAGE);
}

static Status
run_watch (Cli *cli)
{
  static const OverlayHandlers handlers = { on_ready, on_message, NULL };
  Query query = { cli };

  if (!parse_query (&query))
    return STATUS_USAGE;

  g_autoptr (Overlays) overlays = overlays_new (cli, &handlers, &query);

  return overlays ? cli_run (cli) : cli->status;
}

const Command get_command = {
  .name = "get",
  .arguments = "[NAME...]",
  .summary = "Print all parameters, or those named",
  .examples = "  pongctl get\n"
              "  pongctl get score-left\n",
  .run = run_get,
};

const Command watch_command = {
  .name = "watch",
  .arguments = "[NAME...]",
  .summary = "Print parameters, and then each change to them",
  .examples = "  pongctl watch score-left score-right\n"
              "  pongctl watch --json\n",
  .run = run_watch,
};
