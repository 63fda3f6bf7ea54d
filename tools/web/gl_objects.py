"""Makes OpenGL's buffers, textures and samplers of a pipeline's resources, and reads them back."""

import ctypes
from typing import NamedTuple

from pipeline.buffers import Node
from pipeline.errors import Unsupported

from . import opengl, texels
from .slots import Memory
from .texels import Format


class Texture(NamedTuple):
    memory: Memory
    # A key of `opengl.TEXTURES`.
    shape: str
    format: Format
    is_depth: bool = False


class Objects:
    def __init__(self, gl: opengl.Context):
        self.gl = gl
        self.buffers: dict[Memory | Texture, int] = {}
        self.textures: dict[Texture, int] = {}

    def buffer(self, key: Memory | Texture, data: bytes) -> int:
        if key not in self.buffers:
            self.buffers[key] = self.gl.new("Buffers")
            self.gl.BindBuffer(opengl.ARRAY_BUFFER, self.buffers[key])
            self.gl.BufferData(opengl.ARRAY_BUFFER, ctypes.c_ssize_t(len(data)), data, opengl.DYNAMIC_COPY)
        return self.buffers[key]

    def texture(self, texture: Texture) -> int:
        """Leaves it bound to the active unit."""
        if texture.shape not in opengl.TEXTURES:
            raise Unsupported(f"a texture of the shape {texture.shape}")
        is_new = texture not in self.textures
        if is_new:
            self.textures[texture] = self.gl.new("Textures")
        self.gl.BindTexture(opengl.TEXTURES[texture.shape], self.textures[texture])
        if is_new:
            self._fill(texture)
        return self.textures[texture]

    def sampler(self, state: Node, is_integer: bool, compares: bool) -> int:
        gl, name = self.gl, self.gl.new("Samplers")
        # A texture of integers that is filtered counts as incomplete, even for a gather.
        magnify, minify = (state.get(it, "Linear") == "Linear" and not is_integer for it in ("MagFilter", "MinFilter"))
        settings = {
            opengl.TEXTURE_MAG_FILTER: opengl.LINEAR if magnify else opengl.NEAREST,
            opengl.TEXTURE_MIN_FILTER: opengl.LINEAR_MIPMAP_LINEAR if minify else opengl.NEAREST_MIPMAP_NEAREST,
            opengl.TEXTURE_COMPARE_MODE: opengl.COMPARE_REF_TO_TEXTURE if compares else 0,
            opengl.TEXTURE_COMPARE_FUNC: opengl.COMPARISONS[state.get("ComparisonOp", "Never")],
        } | dict.fromkeys(opengl.TEXTURE_WRAPS, opengl.WRAPS[state.get("Address", "Clamp")])
        if gl.is_es and (state.get("Address") == "MirrorOnce" or "MipLODBias" in state):
            raise Unsupported("OpenGL ES has no sampler that mirrors once or has a bias")
        for parameter, value in settings.items():
            gl.SamplerParameteri(name, parameter, value)
        for key in state.keys() & opengl.LEVEL_PARAMETERS:
            gl.SamplerParameterf(name, opengl.LEVEL_PARAMETERS[key], ctypes.c_float(float(state[key])))
        return name

    def read_back(self, key: Memory | Texture) -> None:
        if isinstance(key, Memory):
            key.write(self._buffer_bytes(key, len(key.read())))
        elif key.shape == "Buffer":
            texels.write(key.memory, key.format, self._buffer_bytes(key, len(texels.read(key.memory, key.format))))
        else:
            wide = Format(key.format.scalar, 4)
            texels.write(key.memory, wide, self._pixels(key, wide))

    def _fill(self, texture: Texture) -> None:
        gl, (memory, shape, form, is_depth) = self.gl, texture
        target, internal = opengl.TEXTURES[shape], opengl.INTERNAL_FORMATS[form.scalar][form.channels]
        if shape == "Buffer":
            gl.TexBuffer(target, internal, self.buffer(texture, texels.read(memory, form)))
            return
        sizes = [_axes(shape, size) for size in texels.sizes(memory, shape == "3D")]
        axes = len(sizes[0])
        getattr(gl, f"TexStorage{axes}D")(
            target, len(sizes), opengl.DEPTH_COMPONENT32F if is_depth else internal, *sizes[0]
        )
        layout = opengl.DEPTH_COMPONENT if is_depth else _layout(form)
        faces = [opengl.TEXTURE_CUBE_MAP_POSITIVE_X + face for face in range(6)] if shape == "Cube" else [target]
        for level, (size, data) in enumerate(zip(sizes, texels.levels(memory, form, shape == "3D"), strict=True)):
            for at, face in enumerate(faces):
                part = data[at * len(data) // len(faces) :]
                getattr(gl, f"TexSubImage{axes}D")(
                    face, level, *[0] * axes, *size, layout, opengl.SCALARS[form.scalar], part
                )

    def _buffer_bytes(self, key: Memory | Texture, length: int) -> bytes:
        self.gl.BindBuffer(opengl.ARRAY_BUFFER, self.buffers[key])
        span = (ctypes.c_ssize_t(0), ctypes.c_ssize_t(length))
        data = ctypes.string_at(self.gl.MapBufferRange(opengl.ARRAY_BUFFER, *span, opengl.MAP_READ_BIT), length)
        self.gl.UnmapBuffer(opengl.ARRAY_BUFFER)
        return data

    def _pixels(self, texture: Texture, form: Format) -> bytes:
        """The first level, through a framebuffer, which is the only way in OpenGL ES."""
        gl, (width, height, layers) = self.gl, texels.sizes(texture.memory, False)[0]
        attachment = (opengl.FRAMEBUFFER, opengl.COLOR_ATTACHMENT0, self.textures[texture], 0)
        gl.BindFramebuffer(opengl.FRAMEBUFFER, gl.new("Framebuffers"))
        data, pixels = b"", ctypes.create_string_buffer(4 * form.channels * width * height)
        for layer in range(layers):
            if texture.shape in ("1D", "2D"):
                gl.FramebufferTexture(*attachment)
            else:
                gl.FramebufferTextureLayer(*attachment, layer)
            gl.ReadPixels(0, 0, width, height, _layout(form), opengl.SCALARS[form.scalar], pixels)
            data += pixels.raw
        return data


def _layout(form: Format) -> int:
    return (opengl.FLOAT_LAYOUTS if form.scalar == "f" else opengl.INTEGER_LAYOUTS)[form.channels]


def _axes(shape: str, size: tuple[int, int, int]) -> tuple[int, ...]:
    """The lengths that OpenGL takes for a shape."""
    width, height, layers = size
    return {"1D": (width,), "1DArray": (width, layers), "2D": (width, height), "Cube": (width, height)}.get(shape, size)
