#include "gst/paint/gl.h"

#include "shaders/shaders.h"

#define VERTEX_ATTRIBUTE 0
#define CORNERS 4
#define INDICES_A_QUAD 6

static GstGLSLStage *
load_stage (GstGLContext *context, GLenum type, const char *const *files, GError **error)
{
  g_autoptr (GString) source = g_string_new (NULL);

  for (; *files; files++) {
    g_autofree char *path = g_strconcat ("/gst-pong/shaders/", *files, NULL);
    g_autoptr (GBytes) text = g_resource_lookup_data (pong_shaders_get_resource (), path, 0, error);

    if (!text)
      return NULL;
    g_string_append_len (source, g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  }
  return gst_object_ref_sink (gst_glsl_stage_new_with_string (context, type, GST_GLSL_VERSION_NONE,
      GST_GLSL_PROFILE_ES | GST_GLSL_PROFILE_COMPATIBILITY, source->str));
}

static gboolean
add_stage (GstGLShader *program, GLenum type, const char *const *files, GError **error)
{
  GstGLSLStage *stage = load_stage (program->context, type, files, error);
  gboolean added = stage && gst_gl_shader_compile_attach_stage (program, stage, error);

  gst_clear_object (&stage);
  return added;
}

GstGLShader *
pong_gl_load_program (GstGLContext *context, const char *const *vertex_files,
    const char *const *fragment_files, GError **error)
{
  g_autoptr (GstGLShader) program = gst_gl_shader_new (context);

  if (!add_stage (program, GL_VERTEX_SHADER, vertex_files, error) ||
      !add_stage (program, GL_FRAGMENT_SHADER, fragment_files, error))
    return NULL;
  gst_gl_shader_bind_attribute_location (program, VERTEX_ATTRIBUTE, "a_vertex");
  return gst_gl_shader_link (program, error) ? g_steal_pointer (&program) : NULL;
}

static GLuint
new_buffer (const GstGLFuncs *gl, GLenum target, gconstpointer data, gsize size)
{
  GLuint buffer;

  gl->GenBuffers (1, &buffer);
  gl->BindBuffer (target, buffer);
  gl->BufferData (target, size, data, GL_STATIC_DRAW);
  return buffer;
}

void
pong_quads_init (PongQuads *quads, GstGLContext *context, guint count)
{
  static const GLushort triangles[INDICES_A_QUAD] = { 0, 1, 2, 2, 1, 3 };
  const GstGLFuncs *gl = context->gl_vtable;
  gsize n_vertices = (gsize) count * CORNERS;
  gsize n_indices = (gsize) count * INDICES_A_QUAD;
  g_autofree GLfloat *vertices = g_new (GLfloat, 3 * n_vertices);
  g_autofree GLushort *indices = g_new (GLushort, n_indices);

  for (gsize i = 0; i < n_vertices; i++) {
    gsize piece = i / CORNERS;

    vertices[3 * i] = i & 1;
    vertices[3 * i + 1] = (i >> 1) & 1;
    vertices[3 * i + 2] = piece;
  }
  for (gsize i = 0; i < n_indices; i++)
    indices[i] = i / INDICES_A_QUAD * CORNERS + triangles[i % INDICES_A_QUAD];

  *quads = (PongQuads){ .context = context };
  if (gl->GenVertexArrays) {
    gl->GenVertexArrays (1, &quads->vertex_array);
    gl->BindVertexArray (quads->vertex_array);
  }
  quads->vertices = new_buffer (gl, GL_ARRAY_BUFFER, vertices, 3 * n_vertices * sizeof *vertices);
  quads->indices = new_buffer (gl, GL_ELEMENT_ARRAY_BUFFER, indices, n_indices * sizeof *indices);
  pong_quads_unbind (quads);
}

void
pong_quads_clear (PongQuads *quads)
{
  const GstGLFuncs *gl = quads->context->gl_vtable;

  if (quads->vertex_array)
    gl->DeleteVertexArrays (1, &quads->vertex_array);
  gl->DeleteBuffers (1, &quads->vertices);
  gl->DeleteBuffers (1, &quads->indices);
}

void
pong_quads_bind (const PongQuads *quads)
{
  const GstGLFuncs *gl = quads->context->gl_vtable;

  if (quads->vertex_array)
    gl->BindVertexArray (quads->vertex_array);
  gl->BindBuffer (GL_ARRAY_BUFFER, quads->vertices);
  gl->BindBuffer (GL_ELEMENT_ARRAY_BUFFER, quads->indices);
  gl->VertexAttribPointer (VERTEX_ATTRIBUTE, 3, GL_FLOAT, GL_FALSE, 0, NULL);
  gl->EnableVertexAttribArray (VERTEX_ATTRIBUTE);
}

void
pong_quads_unbind (const PongQuads *quads)
{
  const GstGLFuncs *gl = quads->context->gl_vtable;

  gl->DisableVertexAttribArray (VERTEX_ATTRIBUTE);
  gl->BindBuffer (GL_ELEMENT_ARRAY_BUFFER, 0);
  gl->BindBuffer (GL_ARRAY_BUFFER, 0);
  if (quads->vertex_array)
    gl->BindVertexArray (0);
}

void
pong_quads_draw (const PongQuads *quads, guint first, guint count)
{
  quads->context->gl_vtable->DrawElements (GL_TRIANGLES, count * INDICES_A_QUAD, GL_UNSIGNED_SHORT,
      GSIZE_TO_POINTER (sizeof (GLushort) * first * INDICES_A_QUAD));
}

gboolean
pong_texture_fit (
    PongTexture *texture, GstGLContext *context, GstGLFormat format, int width, int height)
{
  const GstGLFuncs *gl = context->gl_vtable;
  GstGLFormat channels;
  guint type;

  if (texture->format == format && texture->size[0] == width && texture->size[1] == height)
    return FALSE;

  pong_texture_clear (texture, context);
  *texture = (PongTexture){ .format = format, .size = { width, height } };
  gst_gl_format_type_from_sized_gl_format (format, &channels, &type);
  gl->GenTextures (1, &texture->id);
  gl->BindTexture (GL_TEXTURE_2D, texture->id);
  gl->TexImage2D (GL_TEXTURE_2D, 0,
      gst_gl_sized_gl_format_from_gl_format_type (context, channels, type), width, height, 0,
      channels, type, NULL);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return TRUE;
}

void
pong_texture_clear (PongTexture *texture, GstGLContext *context)
{
  context->gl_vtable->DeleteTextures (1, &texture->id);
  *texture = (PongTexture){ 0 };
}

void
pong_gl_attach (GstGLContext *context, GLuint texture)
{
  context->gl_vtable->FramebufferTexture2D (
      GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

gboolean
pong_gl_is_llvmpipe (GstGLContext *context)
{
  return g_str_has_prefix ((const char *) context->gl_vtable->GetString (GL_RENDERER), "llvmpipe");
}

gboolean
pong_floats_are_same (const float *a, const float *b, guint count)
{
  while (count > 0 && a[count - 1] == b[count - 1])
    count--;
  return count == 0;
}
