/* Parameters as people type and read them. Their types come from the overlay's schema. */
#pragma once

#include "net/message.h"

/* The schema's entry for @name, spelled with dashes or underscores. */
json_t *value_find_param (const json_t *schema, const char *name, GError **error);

/* Its name on the wire. */
const char *value_get_name (const json_t *param);

json_t *value_parse (const json_t *param, const char *text, GError **error);

/* In a form that value_parse () takes. */
char *value_format (const json_t *param, const json_t *value);

/* "ball-radius=0.1" */
char *value_format_assignment (const json_t *param, const json_t *value);
