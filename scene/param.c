#include "scene/param.h"

#include "scene/qr.h"

int
pong_params_find (const PongParamTable *table, const char *name)
{
  for (guint i = 0; i < table->count; i++) {
    if (g_str_equal (table->params[i].name, name))
      return (int) i;
  }
  return -1;
}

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
  for (which &= pong_params_all (table); which; which &= which - 1) {
    guint i = pong_param_set_first (which);
    const PongParam *param = &table->params[i];

    if (param->type == PONG_TYPE_TEXT)
      to->text[param->slot] = from->text[param->slot];
    else if (param->type == PONG_TYPE_LIST)
      to->list[param->slot] = from->list[param->slot];
    else
      to->number[i] = from->number[i];
  }
}

static gboolean
are_same_lists (const PongList *a, const PongList *b, guint columns)
{
  gboolean same = a->count == b->count;

  for (guint i = 0; same && i < a->count * columns; i++)
    same = a->rows[i / columns][i % columns] == b->rows[i / columns][i % columns];
  return same;
}

static gboolean
are_same (const PongValues *a, const PongValues *b, const PongParam *param, guint index)
{
  if (param->type == PONG_TYPE_TEXT)
    return g_str_equal (a->text[param->slot].given, b->text[param->slot].given);
  if (param->type == PONG_TYPE_LIST)
    return are_same_lists (&a->list[param->slot], &b->list[param->slot], param->columns->count);
  return a->number[index] == b->number[index];
}

PongParamSet
pong_values_diff (const PongValues *a, const PongValues *b, const PongParamTable *table)
{
  PongParamSet different = 0;

  for (guint i = 0; i < table->count; i++) {
    if (!are_same (a, b, &table->params[i], i))
      different |= PONG_PARAM_BIT (i);
  }
  return different;
}
