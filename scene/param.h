/* Parameters. A game declares each once, in a table; properties, messages, the schema, shader
 * uniforms and the manual all come from there. */
#pragma once

#include <glib-object.h>

#include "scene/text.h"

G_BEGIN_DECLS

#define PONG_MAX_PARAMS 64
#define PONG_MAX_TEXTS 11
#define PONG_MAX_LISTS 2
#define PONG_MAX_ROWS 16
#define PONG_MAX_COLUMNS 10
#define PONG_TEXT_EXPECTED                                                                         \
  "a string (for a QR code, of at most " G_STRINGIFY (PONG_MAX_TEXT_BYTES) " bytes)"

/* A set of parameters, by their places in the table. */
typedef guint64 PongParamSet;

#define PONG_PARAM_BIT(index) ((PongParamSet) 1 << (index))

/* The lowest place in a @set that is not empty. */
static inline guint
pong_param_set_first (PongParamSet set)
{
  return __builtin_ctzll (set);
}

typedef enum {
  PONG_TYPE_NUMBER,
  PONG_TYPE_INTEGER,
  PONG_TYPE_BOOLEAN,
  PONG_TYPE_ENUM,
  PONG_TYPE_COLOR, /* 0xAARRGGBB */
  PONG_TYPE_TEXT,  /* starts empty; max is how many letters show, or 0 for a QR code */
  PONG_TYPE_LIST,  /* starts empty; max is how many rows it may have */
} PongParamType;

typedef enum {
  PONG_GROUP_GAME, /* on loan when a controller pushes it */
  PONG_GROUP_STYLE,
  PONG_GROUP_AUTO,
} PongParamGroup;

typedef struct {
  const char *type_name;
  const GEnumValue *values; /* numbered from 0 */
} PongParamEnum;

typedef struct _PongParamTable PongParamTable;

typedef struct {
  const char *name; /* as on the wire; the property has dashes */
  PongParamGroup group;
  PongParamType type;
  double initial, min, max;
  const char *blurb;
  const PongParamEnum *choices;  /* for an enum */
  guint slot;                    /* for a text or a list: its own place in PongValues */
  const PongParamTable *columns; /* for a list: the numbers and booleans of a row */
} PongParam;

struct _PongParamTable {
  const PongParam *params;
  guint count;
};

typedef struct {
  guint count;
  double rows[PONG_MAX_ROWS][PONG_MAX_COLUMNS];
} PongList;

typedef struct {
  double number[PONG_MAX_PARAMS];
  PongText text[PONG_MAX_TEXTS];
  PongList list[PONG_MAX_LISTS];
} PongValues;

/* The place of the parameter of this @name, or -1. */
int pong_params_find (const PongParamTable *table, const char *name);
PongParamSet pong_params_all (const PongParamTable *table);
PongParamSet pong_params_in_group (const PongParamTable *table, PongParamGroup group);

void pong_values_init (PongValues *values, const PongParamTable *table);
/* Returns FALSE if @text is not PONG_TEXT_EXPECTED. */
gboolean pong_values_set_text (PongValues *values, const PongParam *param, const char *text);
void pong_values_copy (
    PongValues *to, const PongValues *from, const PongParamTable *table, PongParamSet which);
PongParamSet pong_values_diff (
    const PongValues *a, const PongValues *b, const PongParamTable *table);

G_END_DECLS
