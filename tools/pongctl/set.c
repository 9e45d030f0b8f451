/* pongctl set */

#include <string.h>

#include "tools/pongctl/errand.h"
#include "tools/pongctl/value.h"

static gboolean
add_assignment (json_t *params, const json_t *schema, const char *assignment)
{
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);
  g_autoptr (GError) error = NULL;
  json_t *param = value_find_param (schema, g_strstrip (parts[0]), &error);

  if (!param) {
    cli_warn ("%s", error->message);
    return FALSE;
  }

  json_t *value = value_parse (param, parts[1], &error);

  if (!value) {
    cli_warn ("%s: %s", parts[0], error->message);
    return FALSE;
  }
  json_object_set_new (params, value_get_name (param), value);
  return TRUE;
}

static Status
build_update (Cli *cli, Overlay *overlay, json_t **request, gpointer user_data)
{
  g_autoptr (json_t) params = json_object ();
  gboolean sound = TRUE;

  for (GStrv assignment = cli->arguments; *assignment; assignment++)
    sound &= add_assignment (params, overlay->schema, *assignment);
  /* Half of a new look is worse than the old one. */
  if (!sound)
    return STATUS_USAGE;
  *request = pong_message_new_update (g_steal_pointer (&params));
  return STATUS_OK;
}

static Status
run (Cli *cli)
{
  if (!cli_parse (cli, NULL))
    return STATUS_USAGE;
  if (!cli->arguments[0]) {
    cli_warn ("nothing to set; try 'pongctl set ball-radius=0.1'");
    return STATUS_USAGE;
  }
  for (GStrv assignment = cli->arguments; *assignment; assignment++) {
    if (!strchr (*assignment, '=')) {
      cli_warn ("'%s' is not NAME=VALUE", *assignment);
      return STATUS_USAGE;
    }
  }
  return errand_run (cli, build_update, NULL);
}

const Command set_command = {
  .name = "set",
  .arguments = "NAME=VALUE...",
  .summary = "Change parameters, all in the same frame",
  .examples = "  pongctl set ball-radius=0.1 court-color=#102850\n"
              "  pongctl set bg-alpha=1 particles=off\n",
  .run = run,
};
