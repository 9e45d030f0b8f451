/* The GL chores that every pass shares. All of it runs on the context's thread. */
#pragma once

#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

G_BEGIN_DECLS

/* Links the embedded shader files of these names. Both lists end with NULL. */
GstGLShader *pong_gl_load_program (GstGLContext *context, const char *const *vertex_files,
    const char *const *fragment_files, GError **error);

/* Numbered unit quads: the only geometry there is. */
typedef struct {
  GstGLContext *context;
  GLuint vertex_array, vertices, indices;
} PongQuads;

void pong_quads_init (PongQuads *quads, GstGLContext *context, guint count);
void pong_quads_clear (PongQuads *quads);
void pong_quads_bind (const PongQuads *quads);
void pong_quads_unbind (const PongQuads *quads);
void pong_quads_draw (const PongQuads *quads, guint first, guint count);

/* A texture of our own. Starts zeroed. */
typedef struct {
  GLuint id;
  GstGLFormat format;
  int size[2];
} PongTexture;

/* Returns TRUE if it had to make a new one, whose content is undefined. */
gboolean pong_texture_fit (
    PongTexture *texture, GstGLContext *context, GstGLFormat format, int width, int height);
void pong_texture_clear (PongTexture *texture, GstGLContext *context);

/* Makes @texture the target of the bound framebuffer. */
void pong_gl_attach (GstGLContext *context, GLuint texture);

/* Mesa's software renderer. On the context's thread. */
gboolean pong_gl_is_llvmpipe (GstGLContext *context);

gboolean pong_floats_are_same (const float *a, const float *b, guint count);

G_END_DECLS
