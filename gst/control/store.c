#include "gst/control/store.h"

#include <string.h>

void
pong_store_init (PongStore *store, const PongParamTable *table)
{
  *store = (PongStore){
    .table = table,
    .lendable = pong_params_in_group (table, PONG_GROUP_GAME),
    .layers = g_ptr_array_new (),
  };
  pong_values_init (&store->lasting.values, table);
  store->current = store->lasting.values;
  pong_store_add_layer (store, &store->lasting);
  pong_store_add_layer (store, &store->departed);
}

void
pong_store_clear (PongStore *store)
{
  g_ptr_array_unref (store->layers);
}

/* Gives @to whatever is newer in @from. */
static void
merge (const PongStore *store, PongLayer *to, const PongLayer *from)
{
  PongParamSet newer = 0;

  for (guint i = 0; i < store->table->count; i++) {
    if (from->written[i] > to->written[i]) {
      to->written[i] = from->written[i];
      newer |= PONG_PARAM_BIT (i);
    }
  }
  pong_values_copy (&to->values, &from->values, store->table, newer);
  to->last_heard = MAX (to->last_heard, from->last_heard);
}

void
pong_store_add_layer (PongStore *store, PongLayer *layer)
{
  g_ptr_array_add (store->layers, layer);
}

void
pong_store_remove_layer (PongStore *store, PongLayer *layer)
{
  merge (store, layer->on_loan ? &store->departed : &store->lasting, layer);
  store->departed.on_loan |= layer->on_loan;
  g_ptr_array_remove_fast (store->layers, layer);
}

static void
write_layer (PongStore *store, PongLayer *layer, const PongValues *values, PongParamSet which)
{
  pong_values_copy (&layer->values, values, store->table, which);
  for (guint i = 0; i < store->table->count; i++) {
    if (which & PONG_PARAM_BIT (i))
      layer->written[i] = store->writes;
  }
}

void
pong_store_write (PongStore *store, PongLayer *layer, const PongValues *values, PongParamSet which)
{
  PongParamSet layered = layer ? which & store->lendable : 0;

  store->writes++;
  if (layered)
    write_layer (store, layer, values, layered);
  write_layer (store, &store->lasting, values, which & ~layered);
  pong_values_copy (&store->current, values, store->table, which);
}

static gboolean
drop_if_overdue (PongLayer *layer, double deadline)
{
  if (!layer->on_loan || layer->last_heard >= deadline)
    return FALSE;
  memset (layer->written, 0, sizeof layer->written);
  layer->on_loan = FALSE;
  return TRUE;
}

PongParamSet
pong_store_end_loans (PongStore *store, double deadline)
{
  gboolean dropped = FALSE;

  for (guint i = 0; i < store->layers->len; i++)
    dropped |= drop_if_overdue (store->layers->pdata[i], deadline);
  if (!dropped)
    return 0;

  PongLayer newest = store->lasting;

  for (guint i = 0; i < store->layers->len; i++)
    merge (store, &newest, store->layers->pdata[i]);

  PongParamSet changed = pong_values_diff (&store->current, &newest.values, store->table);

  store->current = newest.values;
  return changed;
}
