// Carries out a job from wgsl.py, in Node or in a browser.

/**
 * Bytes are in base64, and a `resource` or a target is a place in `resources`.
 * @typedef {{ size: number[], data: string }} Level
 * @typedef {{ format: GPUTextureFormat, texelBytes: number, view: GPUTextureViewDimension, levels: Level[],
 *   use: "sampled" | "depth" | "storage" | "target" }} Texture
 * @typedef {{ buffer?: { data: string, size: number }, texture?: Texture, sampler?: GPUSamplerDescriptor,
 *   isWritten?: boolean }} Resource
 * @typedef {{ source: number, entryPoint: string, constants: Record<string, number> }} Stage
 * @typedef {{ vertices: number, instances: number, targets: (number | null)[], hasDepth: boolean,
 *   attributes: { layout: GPUVertexBufferLayout, resource: number }[] }} Draw
 * @typedef {{ stages: Record<string, Stage>, resources: Resource[], groups?: [number, number, number], draw?: Draw,
 *   bindings: { group: number, layout: GPUBindGroupLayoutEntry, resource: number }[] }} Job
 * @typedef {{ buffer?: GPUBuffer, texture?: GPUTexture, bound: GPUBindingResource }} Made
 */

/** @type {GPUDevice} */
let device;

/**
 * Takes a device with all that the adapter has, and says whether there is one.
 * @type {(gpu: GPU) => Promise<boolean>}
 */
export async function open(gpu) {
  const adapter = await gpu.requestAdapter();
  if (!adapter) return false;
  /** @type {Record<string, number>} */
  const requiredLimits = {};
  for (const name in adapter.limits) requiredLimits[name] = Reflect.get(adapter.limits, name);
  const requiredFeatures = /** @type {GPUFeatureName[]} */ ([...adapter.features]);
  device = await adapter.requestDevice({ requiredFeatures, requiredLimits });
  return true;
}

/** @type {(text: string) => Uint8Array<ArrayBuffer>} */
export const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @type {(rows: Uint8Array[]) => string} */
export const encode = (rows) => btoa(rows.flatMap((row) => Array.from(row, (it) => String.fromCharCode(it))).join(""));

const COPY_DEPTH = `
@group(0) @binding(0) var depths: texture_2d<f32>;
@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
}
@fragment fn copy(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  return textureLoad(depths, vec2u(at.xy), 0).x;
}`;
/** @type {GPUDepthStencilState} */
const DEPTH_STATE = { format: "depth32float", depthWriteEnabled: true, depthCompare: "always" };

/** @type {(view: GPUTextureView) => GPURenderPassDepthStencilAttachment} */
const depthAttachment = (view) => ({ view, depthClearValue: 1, depthLoadOp: "clear", depthStoreOp: "store" });

/**
 * WebGPU lets nothing but a draw write depths.
 * @type {(colours: GPUTexture, size: number[], encoder: GPUCommandEncoder) => GPUTexture}
 */
function toDepth(colours, size, encoder) {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
  const depths = device.createTexture({ format: "depth32float", size, mipLevelCount: colours.mipLevelCount, usage });
  const stage = { module: device.createShaderModule({ code: COPY_DEPTH }), targets: [] };
  const copy = device.createRenderPipeline({
    layout: "auto",
    vertex: stage,
    fragment: stage,
    depthStencil: DEPTH_STATE,
  });
  for (let baseMipLevel = 0; baseMipLevel < colours.mipLevelCount; baseMipLevel++) {
    for (let baseArrayLayer = 0; baseArrayLayer < size[2]; baseArrayLayer++) {
      /** @type {GPUTextureViewDescriptor} */
      const part = { dimension: "2d", baseMipLevel, mipLevelCount: 1, baseArrayLayer, arrayLayerCount: 1 };
      const entries = [{ binding: 0, resource: colours.createView(part) }];
      const depthStencilAttachment = depthAttachment(depths.createView(part));
      const pass = encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment });
      pass.setPipeline(copy);
      pass.setBindGroup(0, device.createBindGroup({ layout: copy.getBindGroupLayout(0), entries }));
      pass.draw(3);
      pass.end();
    }
  }
  return depths;
}

/** @type {(resource: Resource, encoder: GPUCommandEncoder) => Made} */
function make({ buffer, texture, sampler }, encoder) {
  if (buffer) {
    const { COPY_DST, COPY_SRC, STORAGE, UNIFORM, VERTEX } = GPUBufferUsage;
    const made = device.createBuffer({ size: buffer.size, usage: COPY_DST | COPY_SRC | STORAGE | UNIFORM | VERTEX });
    device.queue.writeBuffer(made, 0, decode(buffer.data));
    return { buffer: made, bound: { buffer: made } };
  }
  if (!texture) return { bound: device.createSampler(sampler) };
  const { COPY_DST, COPY_SRC, RENDER_ATTACHMENT, STORAGE_BINDING, TEXTURE_BINDING } = GPUTextureUsage;
  const { format, levels, use, view } = texture;
  const uses = {
    sampled: TEXTURE_BINDING,
    depth: TEXTURE_BINDING,
    storage: STORAGE_BINDING,
    target: RENDER_ATTACHMENT,
  };
  const [dimension, usage] = [view === "3d" ? view : /** @type {const} */ ("2d"), COPY_DST | COPY_SRC | uses[use]];
  const colours = device.createTexture({
    format,
    dimension,
    usage,
    size: levels[0].size,
    mipLevelCount: levels.length,
  });
  levels.forEach(({ size, data }, mipLevel) => {
    const layout = { bytesPerRow: size[0] * texture.texelBytes, rowsPerImage: size[1] };
    device.queue.writeTexture({ texture: colours, mipLevel }, decode(data), layout, size);
  });
  const made = use === "depth" ? toDepth(colours, levels[0].size, encoder) : colours;
  const mipLevelCount = use === "storage" ? 1 : levels.length;
  return { texture: made, bound: made.createView({ dimension: view, mipLevelCount }) };
}

/**
 * Records a copy of a buffer or of a texture's first level, and returns what reads it after the commands have run.
 * @type {(resource: Resource, made: Made, encoder: GPUCommandEncoder) => () => Promise<string>}
 */
function fetchBytes(resource, { buffer, texture }, encoder) {
  const [width, height, depth] = resource.texture?.levels[0].size ?? [buffer?.size ?? 0, 1, 1];
  const row = width * (resource.texture?.texelBytes ?? 1);
  const bytesPerRow = Math.ceil(row / 256) * 256;
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const copy = device.createBuffer({ size: bytesPerRow * height * depth, usage });
  if (buffer) encoder.copyBufferToBuffer(buffer, 0, copy, 0, row);
  if (texture) {
    encoder.copyTextureToBuffer({ texture }, { buffer: copy, bytesPerRow, rowsPerImage: height }, [
      width,
      height,
      depth,
    ]);
  }
  return async () => {
    await copy.mapAsync(GPUMapMode.READ);
    const bytes = copy.getMappedRange();
    const rows = Array.from({ length: height * depth }, (_, at) => new Uint8Array(bytes, at * bytesPerRow, row));
    const text = encode(rows);
    copy.destroy();
    return text;
  };
}

/**
 * Nothing is culled or blended. As in Direct3D, clockwise triangles face the front.
 * @type {(draw: Draw, stages: Record<string, GPUProgrammableStage>, layout: GPUPipelineLayout, made: Made[],
 *   encoder: GPUCommandEncoder) => GPURenderPassEncoder}
 */
function beginDraw({ attributes, targets, hasDepth }, { vertex, fragment }, layout, made, encoder) {
  const textures = targets.map((at) => (at === null ? undefined : made[at].texture));
  const pipeline = device.createRenderPipeline({
    layout,
    vertex: { ...vertex, buffers: attributes.map((it) => it.layout) },
    fragment: fragment && { ...fragment, targets: textures.map((it) => (it ? { format: it.format } : null)) },
    primitive: { frontFace: "cw" },
    depthStencil: hasDepth ? DEPTH_STATE : undefined,
  });
  const { width, height } = textures.find(Boolean) ?? { width: 1, height: 1 };
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  const depths = device.createTexture({ format: "depth32float", size: [width, height], usage });
  const pass = encoder.beginRenderPass({
    colorAttachments: textures.map((it) => (it ? { view: it.createView(), loadOp: "load", storeOp: "store" } : null)),
    depthStencilAttachment: hasDepth ? depthAttachment(depths.createView()) : undefined,
  });
  pass.setPipeline(pipeline);
  for (const [slot, { resource }] of attributes.entries()) pass.setVertexBuffer(slot, made[resource].buffer);
  return pass;
}

/** @type {(job: Job, modules: GPUShaderModule[]) => (() => Promise<string>)[]} */
function submit(job, modules) {
  const encoder = device.createCommandEncoder();
  const made = job.resources.map((resource) => make(resource, encoder));
  const count = Math.max(0, ...job.bindings.map((it) => it.group + 1));
  const members = Array.from({ length: count }, (_, group) => job.bindings.filter((it) => it.group === group));
  const bindGroupLayouts = members.map((all) => device.createBindGroupLayout({ entries: all.map((it) => it.layout) }));
  const layout = device.createPipelineLayout({ bindGroupLayouts });
  const stages = Object.fromEntries(
    Object.entries(job.stages).map(([name, stage]) => [name, { ...stage, module: modules[stage.source] }]),
  );
  /** @type {(pass: GPUBindingCommandsMixin) => void} */
  const bind = (pass) => {
    for (const [group, all] of members.entries()) {
      const entries = all.map((it) => ({ binding: it.layout.binding, resource: made[it.resource].bound }));
      pass.setBindGroup(group, device.createBindGroup({ layout: bindGroupLayouts[group], entries }));
    }
  };
  if (job.draw) {
    const pass = beginDraw(job.draw, stages, layout, made, encoder);
    bind(pass);
    pass.draw(job.draw.vertices, job.draw.instances);
    pass.end();
  } else if (job.groups) {
    const pass = encoder.beginComputePass();
    pass.setPipeline(device.createComputePipeline({ layout, compute: stages.compute }));
    bind(pass);
    pass.dispatchWorkgroups(...job.groups);
    pass.end();
  }
  const readers = job.resources.map((it, at) => (it.isWritten ? fetchBytes(it, made[at], encoder) : async () => ""));
  device.queue.submit([encoder.finish()]);
  return readers;
}

/** @type {(request: { sources: string[], job?: Job }) => Promise<object>} */
export async function answer({ sources, job }) {
  device.pushErrorScope("internal");
  device.pushErrorScope("validation");
  const modules = sources.map((code) => device.createShaderModule({ code }));
  const readers = job ? submit(job, modules) : [];
  const error = (await Promise.all([device.popErrorScope(), device.popErrorScope()])).find(Boolean);
  return error ? { error: error.message } : { results: await Promise.all(readers.map((read) => read())) };
}
