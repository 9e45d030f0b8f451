/* A scene as the uniforms of its vertex shader, for the element and for the pages' preview alike.
 */
#pragma once

#include "scene/scene.h"

G_BEGIN_DECLS

/* @count is 1 for a float, 3 for a vec3, or a multiple of 4 for vec4s. */
typedef void (*PongUniformFunc) (
    const char *name, const float *floats, guint count, gpointer user_data);

void pong_scene_for_each_uniform (
    const PongScene *scene, const PongParamTable *table, PongUniformFunc func, gpointer user_data);

void pong_color_unpack (guint32 argb, float rgb[3]);

G_END_DECLS
