import { attributesOf, type Backend, type Draw, kindOf, type Shader } from "./program.js";
import { type Mesh, offsetInVertex, TEXTURE_SIZE, texels, VERTEX_BYTES } from "./scene.js";

/** Asking WebGL for a result that is not ready would block the page. */
async function until(isReady: () => boolean) {
  while (!isReady()) await new Promise((resolve) => setTimeout(resolve, 2));
}

/** `undefined` where the browser has no WebGL 2. */
export function webGl(canvas: HTMLCanvasElement): Backend | undefined {
  const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
  if (!gl) return undefined;
  // The shaders draw their rows in Direct3D's order, so that `SV_Position` is right.
  canvas.style.transform = "scaleY(-1)";
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, TEXTURE_SIZE, TEXTURE_SIZE, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels());
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  const blocks: WebGLBuffer[] = [];
  let last: WebGLProgram | null = null;
  let uploaded: Mesh | undefined;

  const finished = async () => {
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    await until(() => !fence || gl.clientWaitSync(fence, 0, 0) !== gl.TIMEOUT_EXPIRED);
    gl.deleteSync(fence);
  };

  const link = async (vertex: Shader, pixel: Shader): Promise<Draw> => {
    const attributes = attributesOf(vertex);
    const buffers = [vertex, pixel].flatMap((it) =>
      it.reflection.bindings.filter((binding) => kindOf(it, binding) === "buffer"),
    );
    const program = gl.createProgram();
    const shaders = [vertex, pixel].flatMap(({ text }, index) => {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return [];
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return [shader];
    });
    gl.linkProgram(program);
    const parallel = gl.getExtension("KHR_parallel_shader_compile");
    await (parallel
      ? until(() => gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) !== false)
      : finished());
    const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS);
    const log = isLinked
      ? ""
      : [...shaders.map((it) => gl.getShaderInfoLog(it)), gl.getProgramInfoLog(program)].join("");
    for (const shader of shaders) gl.deleteShader(shader);
    gl.deleteProgram(last);
    last = program;
    if (!isLinked) throw new Error(`WebGL refuses the shaders: ${log}`);
    gl.useProgram(program);

    // Every sampler reads unit 0 already.
    for (const [slot, { name }] of buffers.entries()) {
      const index = gl.getUniformBlockIndex(program, name);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, slot);
    }
    for (const { location, semantic } of attributes) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, VERTEX_BYTES, offsetInVertex(semantic));
    }
    return (frame) => {
      if (uploaded !== frame.mesh) gl.bufferData(gl.ARRAY_BUFFER, frame.mesh.vertices, gl.STATIC_DRAW);
      uploaded = frame.mesh;
      for (const [slot, { resource }] of buffers.entries()) {
        blocks[slot] ??= gl.createBuffer();
        gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, blocks[slot]);
        gl.bufferData(gl.UNIFORM_BUFFER, frame.buffers.get(resource) ?? null, gl.DYNAMIC_DRAW);
      }
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.drawArrays(gl.TRIANGLES, 0, attributes.length ? frame.mesh.count : 3);
      return finished();
    };
  };

  const flags = ["-glsl-version", "300es", "-glsl-fix-clip-range", "-glsl-flip-y"];
  return { name: "WebGL 2", target: "glsl", flags, isLost: () => gl.isContextLost(), link };
}
