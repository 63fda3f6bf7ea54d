"""An OpenGL context without a window, and the constants that the runner uses.

The driver is llvmpipe, unless HLSLC_GL_DRIVER names the manifest of another EGL library.
It takes GLSL ES too, by ARB_ES3_2_compatibility. conda-forge's Mesa makes no context for OpenGL ES itself.
"""

import contextlib
import ctypes
import functools
import os
import platform
from collections.abc import Callable, Iterator
from typing import Any

from pipeline.errors import Failed, Missing
from pipeline.tools import HOME

SHADERS = {
    "Vertex": 0x8B31, "Pixel": 0x8B30, "Compute": 0x91B9, "Geometry": 0x8DD9, "Hull": 0x8E88, "Domain": 0x8E87,
}  # fmt: skip
COMPILE_STATUS, LINK_STATUS = 0x8B81, 0x8B82
ARRAY_BUFFER, UNIFORM_BUFFER, SHADER_STORAGE_BUFFER, DYNAMIC_COPY = 0x8892, 0x8A11, 0x90D2, 0x88EA
# By the end of a sampler's or an image's type.
TEXTURES = {
    "1D": 0x0DE0, "2D": 0x0DE1, "3D": 0x806F, "Cube": 0x8513, "1DArray": 0x8C18, "2DArray": 0x8C1A,
    "CubeArray": 0x9009, "Buffer": 0x8C2A,
}  # fmt: skip
TEXTURE0, TEXTURE_CUBE_MAP_POSITIVE_X, TEXTURE_CUBE_MAP_SEAMLESS, READ_WRITE = 0x84C0, 0x8515, 0x884F, 0x88BA
# By scalar, then for 1, 2 and 4 channels.
INTERNAL_FORMATS = {
    "f": {1: 0x822E, 2: 0x8230, 4: 0x8814},
    "i": {1: 0x8235, 2: 0x823B, 4: 0x8D82},
    "u": {1: 0x8236, 2: 0x823C, 4: 0x8D70},
}
FLOAT_LAYOUTS, INTEGER_LAYOUTS = {1: 0x1903, 2: 0x8227, 4: 0x1908}, {1: 0x8D94, 2: 0x8228, 4: 0x8D99}
SCALARS = {"f": 0x1406, "i": 0x1404, "u": 0x1405}
DEPTH_COMPONENT, DEPTH_COMPONENT32F = 0x1902, 0x8CAC
TEXTURE_MAG_FILTER, TEXTURE_MIN_FILTER, TEXTURE_WRAPS = 0x2800, 0x2801, (0x2802, 0x2803, 0x8072)
NEAREST, LINEAR, NEAREST_MIPMAP_NEAREST, LINEAR_MIPMAP_LINEAR = 0x2600, 0x2601, 0x2700, 0x2703
WRAPS = {"Clamp": 0x812F, "Repeat": 0x2901, "Mirror": 0x8370, "Border": 0x812D, "MirrorOnce": 0x8743}
LEVEL_PARAMETERS = {"MinLOD": 0x813A, "MaxLOD": 0x813B, "MipLODBias": 0x8501}
TEXTURE_COMPARE_MODE, TEXTURE_COMPARE_FUNC, COMPARE_REF_TO_TEXTURE = 0x884C, 0x884D, 0x884E
COMPARISONS = {
    "Never": 0x200, "Less": 0x201, "Equal": 0x202, "LessEqual": 0x203, "Greater": 0x204, "NotEqual": 0x205,
    "GreaterEqual": 0x206, "Always": 0x207,
}  # fmt: skip
FRAMEBUFFER, COLOR_ATTACHMENT0, FRAMEBUFFER_DEFAULT_WIDTH, FRAMEBUFFER_DEFAULT_HEIGHT = 0x8D40, 0x8CE0, 0x9310, 0x9311
TRIANGLES, PATCHES, CLIP_DISTANCE0, FIRST_VERTEX_CONVENTION, ALL_BARRIER_BITS = 4, 14, 0x3000, 0x8E4D, -1

_EGL_SURFACELESS, _EGL_OPENGL_API = 0x31DD, 0x30A2
_EGL_MAJOR_VERSION, _EGL_MINOR_VERSION, _EGL_NONE = 0x3098, 0x30FB, 0x3038
# The word of glibc's `fenv_t` that holds MXCSR or FPCR, and the bits of it that flush.
_FLUSH_BITS = {"x86_64": (7, 0x8040), "aarch64": (0, 1 << 24)}
_LLVMPIPE = {
    "__EGL_VENDOR_LIBRARY_DIRS": str(HOME / "share/glvnd/egl_vendor.d"),
    "LIBGL_ALWAYS_SOFTWARE": "true",
    "GALLIUM_DRIVER": "llvmpipe",
    "MESA_SHADER_CACHE_DISABLE": "true",
    "LP_NUM_THREADS": "0",
    # 256 bits make waves of 8 lanes on any processor.
    "LP_NATIVE_VECTOR_WIDTH": "256",
}


@contextlib.contextmanager
def denormals_flushed() -> Iterator[None]:
    """GPUs and lavapipe take denormal floats as zero. llvmpipe computes in this thread, under its settings."""
    libm, before = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
    libm.fegetenv(before)
    during = (ctypes.c_uint32 * 8)(*before)
    word, bits = _FLUSH_BITS[platform.machine()]
    during[word] |= bits
    libm.fesetenv(during)
    try:
        yield
    finally:
        libm.fesetenv(before)


class Context:
    """`context.Name(…)` calls `glName`, and raises what error it leaves."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def call(*arguments: object) -> Any:
            result = _function(name)(*arguments)
            if error := _function("GetError")():
                raise Failed(f"gl{name} gives error {error:#x}")
            return result

        return call

    def new(self, kind: str) -> int:
        """One of the `Buffers`, `Textures` or the like."""
        name = ctypes.c_uint()
        getattr(self, f"Gen{kind}")(1, ctypes.byref(name))
        return name.value

    def integer(self, function: str, *arguments: int) -> int:
        value = ctypes.c_int()
        getattr(self, function)(*arguments, ctypes.byref(value))
        return value.value


@contextlib.contextmanager
def context() -> Iterator[Context]:
    egl, display = _display()
    egl.eglBindAPI(_EGL_OPENGL_API)
    wanted = (ctypes.c_int * 5)(_EGL_MAJOR_VERSION, 4, _EGL_MINOR_VERSION, 6, _EGL_NONE)
    handle = ctypes.c_void_p(egl.eglCreateContext(display, None, None, wanted))
    if not handle or not egl.eglMakeCurrent(display, None, None, handle):
        raise Missing("a driver with OpenGL 4.6 is missing; run tools/install-test-tools")
    try:
        yield Context()
    finally:
        egl.eglMakeCurrent(display, None, None, None)
        egl.eglDestroyContext(display, handle)


@functools.cache
def _display() -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    manifest = os.environ.get("HLSLC_GL_DRIVER")
    os.environ.update({"__EGL_VENDOR_LIBRARY_FILENAMES": manifest} if manifest else _LLVMPIPE)
    missing = Missing("an EGL without a window is missing; run tools/install-test-tools")
    try:
        egl = ctypes.CDLL(f"{HOME}/lib/libEGL.so.1")
    except OSError as error:
        raise missing from error
    for function in (egl.eglGetPlatformDisplay, egl.eglCreateContext, egl.eglGetProcAddress):
        function.restype = ctypes.c_void_p
    display = ctypes.c_void_p(egl.eglGetPlatformDisplay(_EGL_SURFACELESS, None, None))
    if not display or not egl.eglInitialize(display, None, None):
        raise missing
    return egl, display


@functools.cache
def _function(name: str) -> Callable[..., Any]:
    function: Callable[..., Any] = ctypes.CFUNCTYPE(ctypes.c_int)(_display()[0].eglGetProcAddress(f"gl{name}".encode()))
    return function
