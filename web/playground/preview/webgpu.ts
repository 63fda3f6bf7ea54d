import { attributesOf, type Backend, type Draw, kindOf, type Shader } from "./program.js";
import { type Mesh, offsetInVertex, TEXTURE_SIZE, texels, VERTEX_BYTES } from "./scene.js";

const DEPTH = "depth24plus";
const SAMPLES = 4;

/** `undefined` where the browser has no WebGPU. */
export async function webGpu(canvas: HTMLCanvasElement): Promise<Backend | undefined> {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice().catch(() => undefined);
  const context = device && canvas.getContext("webgpu");
  if (!device || !context) return undefined;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: "premultiplied" });
  let isLost = false;
  device.lost.then(() => {
    isLost = true;
  });

  const size = [TEXTURE_SIZE, TEXTURE_SIZE];
  const texture = device.createTexture({
    size,
    format: "rgba8unorm",
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  device.queue.writeTexture({ texture }, texels(), { bytesPerRow: 4 * TEXTURE_SIZE }, size);
  const sampler = device.createSampler({
    magFilter: "linear",
    minFilter: "linear",
    addressModeU: "repeat",
    addressModeV: "repeat",
  });
  const upload = (bytes: ArrayBuffer, usage: number) => {
    const buffer = device.createBuffer({ size: bytes.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, bytes);
    return buffer;
  };
  const meshes = new WeakMap<Mesh, GPUBuffer>();

  const link = async (vertex: Shader, pixel: Shader): Promise<Draw> => {
    const entries: GPUBindGroupLayoutEntry[] = [];
    const names: string[] = [];
    // The stages were compiled apart, so each variable gets a binding of its own in one group.
    const stage = (shader: Shader, visibility: number) => {
      const code = shader.text.replace(/@group\((\d+)\) @binding\((\d+)\)/g, (_, space, index) => {
        const found = shader.reflection.bindings.find((it) => it.slot?.space === +space && it.slot.index === +index);
        if (!found) throw new Error(`the reflection lacks binding ${index}`);
        const kind = kindOf(shader, found);
        entries.push({
          binding: entries.length,
          visibility,
          [kind]: kind === "buffer" ? { type: found.layout.type } : {},
        });
        return `@group(0) @binding(${names.push(found.resource) - 1})`;
      });
      return device.createShaderModule({ code });
    };
    const attributes = attributesOf(vertex).map((it) => ({
      shaderLocation: it.location,
      offset: offsetInVertex(it.semantic),
      format: "float32x4" as const,
    }));
    const modules = [stage(vertex, GPUShaderStage.VERTEX), stage(pixel, GPUShaderStage.FRAGMENT)] as const;
    for (const module of modules) {
      const problem = (await module.getCompilationInfo()).messages.find((it) => it.type === "error");
      if (problem) throw new Error(`WebGPU refuses the shader: ${problem.message}`);
    }
    const layout = device.createBindGroupLayout({ entries });
    const pipeline = await device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module: modules[0], buffers: [{ arrayStride: VERTEX_BYTES, attributes }] },
      fragment: { module: modules[1], targets: [{ format }] },
      multisample: { count: SAMPLES },
      primitive: { frontFace: "cw" },
      depthStencil: { format: DEPTH, depthWriteEnabled: true, depthCompare: "less-equal" },
    });

    return async ({ buffers, mesh }) => {
      const made = new Map(
        [...buffers].map(([name, bytes]) => [name, upload(bytes, GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE)]),
      );
      const bound = entries.map(({ binding, ...entry }) => {
        const buffer = made.get(names[binding] ?? "");
        return {
          binding,
          resource: buffer && entry.buffer ? { buffer } : entry.sampler ? sampler : texture.createView(),
        };
      });
      if (!meshes.has(mesh)) meshes.set(mesh, upload(mesh.vertices.buffer, GPUBufferUsage.VERTEX));
      const attachment = (format: GPUTextureFormat) => {
        const size = [canvas.width, canvas.height];
        return device.createTexture({ size, format, sampleCount: SAMPLES, usage: GPUTextureUsage.RENDER_ATTACHMENT });
      };
      const [colour, depth] = [attachment(format), attachment(DEPTH)];
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginRenderPass({
        colorAttachments: [
          {
            view: colour.createView(),
            resolveTarget: context.getCurrentTexture().createView(),
            loadOp: "clear",
            storeOp: "discard",
          },
        ],
        depthStencilAttachment: {
          view: depth.createView(),
          depthClearValue: 1,
          depthLoadOp: "clear",
          depthStoreOp: "discard",
        },
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout, entries: bound }));
      pass.setVertexBuffer(0, meshes.get(mesh) ?? null);
      pass.draw(attributes.length ? mesh.count : 3);
      pass.end();
      device.queue.submit([encoder.finish()]);
      await device.queue.onSubmittedWorkDone();
      for (const used of [colour, depth, ...made.values()]) used.destroy();
    };
  };

  return { name: "WebGPU", target: "wgsl", flags: [], isLost: () => isLost, link };
}
