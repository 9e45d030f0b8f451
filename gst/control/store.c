#include "gst/control/store.h"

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
  if (layer->on_loan) {
    store->departed.on_loan = TRUE;
    store->departed.last_heard = MAX (store->departed.last_heard, layer->last_heard);
  }
  g_ptr_array_remove_fast (store->layers, layer);
}

static void
write_layer (PongStore *store, PongLayer *layer, const PongValues *values, PongParamSet which)
{
  pong_values_copy (&layer->values, values, store->table, which);
  for (; which; which &= which - 1)
    layer->written[pong_param_set_first (which)] = store->writes;
}

void
pong_store_write (PongStore *store, PongLayer *layer, const PongValues *values, PongParamSet which)
{
  PongParamSet layered = layer ? which & (layer->holds_style ? which : store->lendable) : 0;

  store->writes++;
  if (layered)
    write_layer (store, layer, values, layered);
  write_layer (store, &store->lasting, values, which & ~layered);
  pong_values_copy (&store->current, values, store->table, which);
}

PongParamSet
pong_store_undo (PongStore *store, PongLayer *layer, PongParamSet which)
{
  PongLayer newest = store->lasting;

  layer->on_loan = FALSE;
  for (guint i = 0; i < store->table->count; i++) {
    if (which & PONG_PARAM_BIT (i))
      layer->written[i] = 0;
  }
  for (guint i = 0; i < store->layers->len; i++)
    merge (store, &newest, store->layers->pdata[i]);

  PongParamSet changed = pong_values_diff (&store->current, &newest.values, store->table);

  store->current = newest.values;
  return changed;
}

PongParamSet
pong_store_end_loans (PongStore *store, double deadline)
{
  PongParamSet changed = 0;

  for (guint i = 0; i < store->layers->len; i++) {
    PongLayer *layer = store->layers->pdata[i];

    if (layer->on_loan && layer->last_heard < deadline)
      changed |= pong_store_undo (store, layer, store->lendable);
  }
  return changed;
}
