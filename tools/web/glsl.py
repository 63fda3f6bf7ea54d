"""Runs a pipeline of GLSL as an application would, from each shader's opening comment and declarations."""

import ctypes
import re
from pathlib import Path

from pipeline.buffers import Node
from pipeline.description import Pipeline
from pipeline.errors import Failed, Unsupported

from . import glslang, opengl, slots, texels
from .gl_objects import Objects, Texture
from .slots import Memory, Slot
from .texels import Format

UNIFORM_BYTES = 1 << 16
# The query for how many slots of each kind there are.
LIMITS = {"uniform_block": 0x8A2F, "storage_block": 0x90DD, "texture": 0x8B4D, "image": 0x8F38}
UNFILTERED = {"MagFilter": "Nearest", "MinFilter": "Nearest"}


def run(files: list[Path]) -> None:
    if files[0] == Path("--check"):
        glslang.check(files[1].read_text(), files[1].suffix[1:])
        return
    pipeline, sources = Pipeline(files[0]), [path.read_text() for path in files[1:]]
    shaders = list(zip(pipeline.node["Shaders"], sources, strict=True))
    stages = [shader["Stage"] for shader, _ in shaders]
    if stages != ["Compute"] and not ("Draw" in pipeline.node and set(stages) <= opengl.SHADERS.keys()):
        raise Unsupported("a pipeline that is neither one compute shader nor a 'Draw' with OpenGL's stages")
    with opengl.context() as gl:
        job, binder = Job(gl, shaders), slots.Binder(pipeline)
        for source in sources:
            for slot in binder.slots(source):
                job.bind(slot, source)
        if stages == ["Compute"]:
            with opengl.denormals_flushed():
                gl.DispatchCompute(*pipeline.groups)
        else:
            job.draw(pipeline, stages, "".join(sources))
        gl.MemoryBarrier(opengl.ALL_BARRIER_BITS)
        for written in job.written:
            job.objects.read_back(written)
    pipeline.finish()


class Job:
    def __init__(self, gl: opengl.Context, shaders: list[tuple[Node, str]]):
        self.gl, self.objects, self.program = gl, Objects(gl), gl.CreateProgram()
        self.written: set[Memory | Texture] = set()
        for shader, source in shaders:
            gl.AttachShader(self.program, self.compile(shader, source))
            for location, name in re.findall(r"(?m)^// attribute\((\d+)\) (\w+):", source):
                gl.BindAttribLocation(self.program, int(location), name.encode())
        gl.LinkProgram(self.program)
        self.check("Program", self.program, opengl.LINK_STATUS)
        gl.UseProgram(self.program)
        gl.Enable(opengl.TEXTURE_CUBE_MAP_SEAMLESS)

    def compile(self, shader: Node, source: str) -> int:
        version, _, rest = source.partition("\n")
        macros = "".join(f"#define SPEC_CONSTANT_{at} {value}\n" for at, value in slots.constants(shader).items())
        name: int = self.gl.CreateShader(opengl.SHADERS[shader["Stage"]])
        self.gl.ShaderSource(name, 1, ctypes.byref(ctypes.c_char_p(f"{version}\n{macros}{rest}".encode())), None)
        self.gl.CompileShader(name)
        self.check("Shader", name, opengl.COMPILE_STATUS)
        return name

    def check(self, kind: str, name: int, status: int) -> None:
        if not self.gl.integer(f"Get{kind}iv", name, status):
            log = ctypes.create_string_buffer(4096)
            getattr(self.gl, f"Get{kind}InfoLog")(name, len(log), None, log)
            text = log.value.decode(errors="replace")
            if lacking := re.search(r"error: extension `(\w+)' unsupported", text):
                raise Unsupported(f"the driver lacks {lacking[1]}")
            raise Unsupported(text) if re.search(r"(?i)too many|too much|exceeds", text) else Failed(text)

    def bind(self, slot: Slot, source: str) -> None:
        gl, (index,), memory = self.gl, slot.place, slot.memory
        assert memory, "GLSL has no sampler alone"
        if index >= gl.integer("GetIntegerv", LIMITS[slot.kind]):
            raise Unsupported(f"the driver has no {slot.kind}({index})")
        # Before 4.20 and ES 3.10 the text cannot name its slots.
        is_placed = "binding" in "".join(re.findall(r"layout\(.*?\)", source))
        if slot.kind == "uniform_block":
            buffer = self.objects.buffer(memory, memory.read().ljust(UNIFORM_BYTES, b"\0"))
            gl.BindBufferBase(opengl.UNIFORM_BUFFER, index, buffer)
            if not is_placed and (block := gl.GetUniformBlockIndex(self.program, slot.name.encode())) >= 0:
                gl.UniformBlockBinding(self.program, block, index)
        elif slot.kind == "storage_block":
            data = memory.read()
            gl.BindBufferBase(
                opengl.SHADER_STORAGE_BUFFER, index, self.objects.buffer(memory, data + bytes(-len(data) % 4))
            )
            self.written.add(memory)
        elif slot.kind == "image":
            texture = _declared(slot, memory, source)
            internal = opengl.INTERNAL_FORMATS[texture.format.scalar][texture.format.channels]
            gl.BindImageTexture(index, self.scratch_texture(texture), 0, True, 0, opengl.READ_WRITE, internal)
        else:
            texture = _declared(slot, memory, source)
            gl.ActiveTexture(opengl.TEXTURE0 + index)
            self.objects.texture(texture)
            is_integer = texture.format.scalar != "f"
            gl.BindSampler(index, self.objects.sampler(slot.sampler or UNFILTERED, is_integer, texture.is_depth))
            if not is_placed:
                gl.Uniform1i(gl.GetUniformLocation(self.program, slot.name.encode()), index)

    def scratch_texture(self, texture: Texture) -> int:
        """Makes a texture that is written, on the last unit, so as not to displace one that is sampled."""
        self.gl.ActiveTexture(opengl.TEXTURE0 + self.gl.integer("GetIntegerv", LIMITS["texture"]) - 1)
        self.written.add(texture)
        return self.objects.texture(texture)

    def draw(self, pipeline: Pipeline, stages: list[str], sources: str) -> None:
        """Turning y over has made Direct3D's clockwise front faces into OpenGL's counter-clockwise ones."""
        gl = self.gl
        gl.BindVertexArray(gl.new("VertexArrays"))
        for location, memory in slots.draw_buffers(pipeline, "Attributes").items():
            form = texels.own_format(memory)
            gl.BindBuffer(opengl.ARRAY_BUFFER, self.objects.buffer(memory, texels.read(memory, form)))
            gl.EnableVertexAttribArray(location)
            if form.scalar == "f":
                gl.VertexAttribPointer(location, form.channels, opengl.SCALARS["f"], False, 0, None)
            else:
                gl.VertexAttribIPointer(location, form.channels, opengl.SCALARS[form.scalar], 0, None)
        self.attach(slots.draw_buffers(pipeline, "Targets"))
        for plane in range(_clip_distances(sources)):
            gl.Enable(opengl.CLIP_DISTANCE0 + plane)
        gl.ProvokingVertex(opengl.FIRST_VERTEX_CONVENTION)
        call, topology = pipeline.node["Draw"], opengl.PATCHES if "Hull" in stages else opengl.TRIANGLES
        gl.DrawArraysInstanced(topology, 0, int(call["Vertices"]), int(call["Instances"]))

    def attach(self, targets: dict[int, Memory]) -> None:
        gl, (width, height, layers) = self.gl, (1, 1, 1)
        gl.BindFramebuffer(opengl.FRAMEBUFFER, gl.new("Framebuffers"))
        for size in (opengl.FRAMEBUFFER_DEFAULT_WIDTH, opengl.FRAMEBUFFER_DEFAULT_HEIGHT):
            gl.FramebufferParameteri(opengl.FRAMEBUFFER, size, 1)
        for location, memory in targets.items():
            width, height, layers = texels.sizes(memory, False)[0]
            texture = Texture(memory, "2DArray" if layers > 1 else "2D", Format(texels.own_format(memory).scalar, 4))
            gl.FramebufferTexture(
                opengl.FRAMEBUFFER, opengl.COLOR_ATTACHMENT0 + location, self.scratch_texture(texture), 0
            )
        outputs = [opengl.COLOR_ATTACHMENT0 + at if at in targets else 0 for at in range(max(targets, default=0) + 1)]
        gl.DrawBuffers(len(outputs), (ctypes.c_uint * len(outputs))(*outputs))
        gl.Viewport(0, 0, width, height)


def _declared(slot: Slot, memory: Memory, source: str) -> Texture:
    found = re.search(rf"(?m)^(?!//)(.*)\b([iu]?)(?:sampler|image)(\w+?)(Shadow)? {slot.name}\b", source)
    if not found:
        raise Failed(f"the opening comment lists {slot.name}, which is not declared")
    letters = re.search(r"\b(r|rg|rgba)(?:8|16|32)", found[1])
    channels = 1 if found[4] else len(letters[1]) if letters else 4
    return Texture(memory, found[3], Format(found[2] or "f", channels), bool(found[4]))


def _clip_distances(sources: str) -> int:
    declared = [int(it) for it in re.findall(r"float gl_ClipDistance\[(\d+)\]", sources)]
    return max(declared or [int(it) + 1 for it in re.findall(r"gl_ClipDistance\[(\d+)u?\]", sources)], default=0)
