// Paints a scene in WebGL with the element's own shaders, as gst/paint/painter.c does.

/** @typedef {import('./protocol.js').Look} Look */
/** @typedef {import('./protocol.js').Uniforms} Uniforms */
/** @typedef {{ vertex: string, fragment: string }} Source */
/** @typedef {{ pieces: Source, backdrop: Source }} Sources */

const VERTEX_ATTRIBUTE = 0;
const QUAD = [[0, 0], [1, 0], [0, 1], [0, 1], [1, 0], [1, 1]];
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const WHOLE_TEXTURE = [0, 0, 1, 1];

/** @param {string} path */
export async function fetchFile(path) {
  const response = await fetch(path);

  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** @param {string} name */
async function fetchShader(name) {
  return (await fetchFile(`shaders/${name}`)).text();
}

/**
 * @param {string} shader The game's own.
 * @returns {Promise<Sources>}
 */
export async function fetchSources(shader) {
  const [precision, piece, font, game, pieceFragment, window, backdrop] = await Promise.all(
    ['precision.glsl', 'piece.vert', 'font.vert', shader, 'piece.frag', 'window.vert',
      'video.frag'].map(fetchShader));

  return {
    pieces: { vertex: piece + font + game, fragment: precision + pieceFragment },
    backdrop: { vertex: window, fragment: precision + backdrop },
  };
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {number} type
 * @param {string} text
 */
function compile(gl, type, text) {
  const shader = /** @type {WebGLShader} */ (gl.createShader(type));

  gl.shaderSource(shader, text);
  gl.compileShader(shader);
  if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
    throw new Error(`shader: ${gl.getShaderInfoLog(shader)}`);
  return shader;
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {Source} source
 */
function link(gl, source) {
  const program = gl.createProgram();

  gl.attachShader(program, compile(gl, gl.VERTEX_SHADER, source.vertex));
  gl.attachShader(program, compile(gl, gl.FRAGMENT_SHADER, source.fragment));
  gl.bindAttribLocation(program, VERTEX_ATTRIBUTE, 'a_vertex');
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(`program: ${gl.getProgramInfoLog(program)}`);
  return program;
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {WebGLUniformLocation | null} location
 * @param {number} type
 * @param {number | number[]} value
 */
function setUniform(gl, location, type, value) {
  if (typeof value === 'number') gl.uniform1f(location, value);
  else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, value);
  else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value);
  else if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value);
  else gl.uniform4fv(location, value);
}

/**
 * Returns a function that puts the program to use, with the uniforms that it knows by name.
 * @param {WebGLRenderingContext} gl
 * @param {Source} source
 */
function loadProgram(gl, source) {
  const program = link(gl, source);
  const slots = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) => {
    const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));

    return { name: name.replace('[0]', ''), type, location: gl.getUniformLocation(program, name) };
  });
  /** @type {Uniforms} */
  const current = {};

  /** @param {Uniforms} uniforms */
  return (uniforms) => {
    gl.useProgram(program);
    for (const { name, type, location } of slots) {
      if (uniforms[name] === undefined || uniforms[name] === current[name]) continue;
      current[name] = uniforms[name];
      setUniform(gl, location, type, uniforms[name]);
    }
  };
}

/**
 * Returns a function that draws so many quads.
 * @param {WebGLRenderingContext} gl
 */
function loadQuads(gl) {
  let capacity = 0;

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.vertexAttribPointer(VERTEX_ATTRIBUTE, 3, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(VERTEX_ATTRIBUTE);

  /** @param {number} count */
  return (count) => {
    if (count > capacity) {
      const quads = Array.from({ length: count }, (_, piece) => QUAD.map((xy) => [...xy, piece]));

      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(quads.flat(2)), gl.STATIC_DRAW);
      capacity = count;
    }
    gl.drawArrays(gl.TRIANGLES, 0, count * QUAD.length);
  };
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {WebGLTexture} texture
 * @param {TexImageSource} picture
 * @param {number} filter
 */
function upload(gl, texture, picture, filter) {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
}

/**
 * Centres a viewport of that aspect on the canvas, and returns the uniforms that describe it.
 * @param {WebGLRenderingContext} gl
 * @param {number} aspect
 */
function frameSurface(gl, aspect) {
  const { drawingBufferWidth: fullWidth, drawingBufferHeight: fullHeight } = gl;
  const width = Math.min(fullWidth, Math.round(fullHeight * aspect));
  const height = Math.min(fullHeight, Math.round(fullWidth / aspect));

  gl.viewport((fullWidth - width) >> 1, (fullHeight - height) >> 1, width, height);
  return {
    u_frame: [-1, 1, 2, -2],
    u_pixel: [1 / width, 1 / height],
    u_rgb_to_plane: IDENTITY,
    u_thumbnails: [...WHOLE_TEXTURE, ...WHOLE_TEXTURE],
  };
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {Sources} sources
 * @param {{ backdrop: TexImageSource, filter: 'LINEAR' | 'NEAREST' }} art
 */
export function createPainter(gl, sources, { backdrop, filter }) {
  const usePieces = loadProgram(gl, sources.pieces);
  const useBackdrop = loadProgram(gl, sources.backdrop);
  const drawQuads = loadQuads(gl);
  const backdropTexture = gl.createTexture();
  const pieceTexture = gl.createTexture();

  upload(gl, backdropTexture, backdrop, gl[filter]);
  gl.enable(gl.BLEND);

  /** @param {Look} look */
  function paintBackdrop({ backdrop: [red, green, blue], video_opacity: opacity }) {
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (opacity <= 0) return;
    gl.blendColor(0, 0, 0, opacity);
    gl.blendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA);
    gl.bindTexture(gl.TEXTURE_2D, backdropTexture);
    useBackdrop({ u_window: [0, 1, 1, -1], u_last_texel: [1, 1] });
    drawQuads(1);
  }

  return {
    /** @param {TexImageSource} picture */
    fillPieces(picture) {
      upload(gl, pieceTexture, picture, gl[filter]);
    },

    /**
     * @param {Look} look
     * @param {Uniforms} scene
     */
    paint(look, scene) {
      const surface = frameSurface(gl, Number(scene.u_aspect));

      paintBackdrop(look);
      gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      gl.bindTexture(gl.TEXTURE_2D, pieceTexture);
      usePieces({ ...scene, ...surface });
      drawQuads(look.pieces);
    },
  };
}
