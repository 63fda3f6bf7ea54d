// Draws a job from browser.py with WebGL 2: floats in, and one target of four floats out.

import { decode, encode } from "./webgpu.mjs";

/**
 * A binding with a sampler is a texture, and any other a uniform block.
 * @typedef {{ name: string, slot: number, resource: number, sampler?: GPUSamplerDescriptor }} Binding
 * @typedef {{ resources: import("./webgpu.mjs").Resource[], bindings: Binding[],
 *   draw: import("./webgpu.mjs").Draw }} Job
 */

/** @type {(sources: string[], job: Job) => object} */
export function draw(sources, { resources, bindings, draw }) {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl?.getExtension("EXT_color_buffer_float") || !gl.getExtension("OES_texture_float_linear")) {
    return { missing: "a browser with WebGL 2 and textures of floats" };
  }
  const program = gl.createProgram();
  for (const [at, kind] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, sources[at]);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return { error: gl.getShaderInfoLog(shader) };
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return { error: gl.getProgramInfoLog(program) };
  gl.useProgram(program);

  /** @type {(target: number, resource: number) => WebGLBuffer} */
  const makeBuffer = (target, resource) => {
    const [made, { data, size }] = [gl.createBuffer(), resources[resource].buffer ?? { data: "", size: 0 }];
    gl.bindBuffer(target, made);
    gl.bufferData(target, size, gl.STATIC_DRAW);
    gl.bufferSubData(target, 0, decode(data));
    return made;
  };
  /** @type {(resource: number) => WebGLTexture} */
  const makeTexture = (resource) => {
    const [made, levels] = [gl.createTexture(), resources[resource].texture?.levels ?? []];
    gl.bindTexture(gl.TEXTURE_2D, made);
    gl.texStorage2D(gl.TEXTURE_2D, levels.length, gl.RGBA32F, levels[0].size[0], levels[0].size[1]);
    for (const [level, { size, data }] of levels.entries()) {
      const texels = new Float32Array(decode(data).buffer);
      gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, size[0], size[1], gl.RGBA, gl.FLOAT, texels);
    }
    return made;
  };

  const target = draw.targets[0] ?? 0;
  const [width, height] = resources[target].texture?.levels[0].size ?? [];
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, makeTexture(target), 0);
  gl.viewport(0, 0, width, height);
  for (const { name, slot, resource, sampler } of bindings) {
    if (!sampler) {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, makeBuffer(gl.UNIFORM_BUFFER, resource));
      gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, name), slot);
      continue;
    }
    gl.activeTexture(gl.TEXTURE0 + slot);
    makeTexture(resource);
    const isLinear = sampler.magFilter === "linear";
    const wraps = { "clamp-to-edge": gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, "mirror-repeat": gl.MIRRORED_REPEAT };
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, isLinear ? gl.LINEAR : gl.NEAREST);
    gl.texParameteri(
      gl.TEXTURE_2D,
      gl.TEXTURE_MIN_FILTER,
      isLinear ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST_MIPMAP_NEAREST,
    );
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
      gl.texParameteri(gl.TEXTURE_2D, axis, wraps[sampler.addressModeU ?? "clamp-to-edge"]);
    }
    gl.uniform1i(gl.getUniformLocation(program, name), slot);
  }
  for (const { layout, resource } of draw.attributes) {
    const [{ shaderLocation }] = layout.attributes;
    makeBuffer(gl.ARRAY_BUFFER, resource);
    gl.enableVertexAttribArray(shaderLocation);
    gl.vertexAttribPointer(shaderLocation, layout.arrayStride / 4, gl.FLOAT, false, 0, 0);
  }
  gl.drawArraysInstanced(gl.TRIANGLES, 0, draw.vertices, draw.instances);
  const pixels = new Float32Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, pixels);
  const error = gl.getError();
  if (error) return { error: `WebGL gives error 0x${error.toString(16)}` };
  return { results: resources.map((_, at) => (at === target ? encode([new Uint8Array(pixels.buffer)]) : "")) };
}
