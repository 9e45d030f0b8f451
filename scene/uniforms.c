#include "scene/uniforms.h"

G_STATIC_ASSERT (PONG_MAX_TEXT_NUMBERS % 4 == 0);

void
pong_color_unpack (guint32 argb, float rgb[3])
{
  for (guint i = 0; i < 3; i++)
    rgb[i] = ((argb >> (16 - 8 * i)) & 0xff) / 255.0F;
}

static guint
unpack_text (const PongText *text, float floats[PONG_MAX_TEXT_NUMBERS])
{
  guint count = (MAX (text->count, 1) + 3) / 4 * 4;

  for (guint i = 0; i < count; i++)
    floats[i] = text->numbers[i];
  return count;
}

static guint
unpack_param (const PongParam *param, const PongValues *values, guint index,
    float floats[PONG_MAX_TEXT_NUMBERS])
{
  if (param->type == PONG_TYPE_TEXT)
    return unpack_text (&values->text[param->slot], floats);
  if (param->type == PONG_TYPE_COLOR) {
    pong_color_unpack (values->number[index], floats);
    return 3;
  }
  floats[0] = CLAMP (values->number[index], -G_MAXFLOAT, G_MAXFLOAT);
  return 1;
}

void
pong_scene_for_each_uniform (
    const PongScene *scene, const PongParamTable *table, PongUniformFunc func, gpointer user_data)
{
  float floats[PONG_MAX_TEXT_NUMBERS];

  floats[0] = scene->aspect;
  func ("u_aspect", floats, 1, user_data);
  for (guint i = 0; i < table->count; i++) {
    const PongParam *param = &table->params[i];

    if (param->type != PONG_TYPE_LIST)
      func (param->name, floats, unpack_param (param, &scene->values, i, floats), user_data);
  }
  for (guint i = 0; i < PONG_MAX_UNIFORMS && scene->uniforms[i].name; i++) {
    const PongUniform *uniform = &scene->uniforms[i];

    func (uniform->name, uniform->vectors[0], 4 * uniform->count, user_data);
  }
}
