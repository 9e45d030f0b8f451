#include "scene/param.h"

#include "scene/qr.h"

PongParamSet
pong_params_all (const PongParamTable *table)
{
  return G_MAXUINT64 >> (PONG_MAX_PARAMS - table->count);
}

PongParamSet
pong_params_in_group (const PongParamTable *table, PongParamGroup group)
{
  PongParamSet set = 0;

  for (guint i = 0; i < table->count; i++) {
    if (table->params[i].group == group)
      set |= PONG_PARAM_BIT (i);
  }
  return set;
}

void
pong_values_init (PongValues *values, const PongParamTable *table)
{
  *values = (PongValues){ 0 };
  for (guint i = 0; i < table->count; i++)
    values->number[i] = table->params[i].initial;
}

gboolean
pong_values_set_text (PongValues *values, const PongParam *param, const char *text)
{
  if (param->max == 0)
    return pong_qr_set (&values->text[param->slot], text);
  pong_text_set (&values->text[param->slot], text, param->max);
  return TRUE;
}

void
pong_values_copy (
    PongValues *to, const PongValues *from, const PongParamTable *table, PongParamSet which)
{
  for (guint i = 0; i < table->count; i++) {
    const PongParam *param = &table->params[i];

    if (!(which & PONG_PARAM_BIT (i)))
      continue;
    if (param->type == PONG_TYPE_TEXT)
      to->text[param->slot] = from->text[param->slot];
    else
      to->number[i] = from->number[i];
  }
}

PongParamSet
pong_values_diff (const PongValues *a, const PongValues *b, const PongParamTable *table)
{
  PongParamSet different = 0;

  for (guint i = 0; i < table->count; i++) {
    const PongParam *param = &table->params[i];

    if (param->type == PONG_TYPE_TEXT
            ? !g_str_equal (a->text[param->slot].given, b->text[param->slot].given)
            : a->number[i] != b->number[i])
      different |= PONG_PARAM_BIT (i);
  }
  return different;
}
