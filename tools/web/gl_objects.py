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
        for parameter, value in settings.items():
            gl.SamplerParameteri(name, parameter, value)
        for key in state.keys() & opengl.LEVEL_PARAMETERS:
            gl.SamplerParameterf(name, opengl.LEVEL_PARAMETERS[key], ctypes.c_float(float(state[key])))
        return name

    def read_back(self, key: Memory | Texture) -> None:
        """Of a texture, the first level."""
        if isinstance(key, Memory):
            key.write(self._buffer_bytes(key, len(key.read())))
            return
        length = len(texels.read(key.memory, key.format))
        if key.shape == "Buffer":
            data = self._buffer_bytes(key, length)
        else:
            pixels = ctypes.create_string_buffer(texels.read(key.memory, key.format), length)
            scalar = opengl.SCALARS[key.format.scalar]
            self.gl.GetTextureImage(self.textures[key], 0, _layout(key.format), scalar, length, pixels)
            data = pixels.raw
        texels.write(key.memory, key.format, data)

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
        data = ctypes.create_string_buffer(length)
        self.gl.GetNamedBufferSubData(self.buffers[key], ctypes.c_ssize_t(0), ctypes.c_ssize_t(length), data)
        return data.raw


def _layout(form: Format) -> int:
    return (opengl.FLOAT_LAYOUTS if form.scalar == "f" else opengl.INTEGER_LAYOUTS)[form.channels]


def _axes(shape: str, size: tuple[int, int, int]) -> tuple[int, ...]:
    """The lengths that OpenGL takes for a shape."""
    width, height, layers = size
    return {"1D": (width,), "1DArray": (width, layers), "2D": (width, height), "Cube": (width, height)}.get(shape, size)
