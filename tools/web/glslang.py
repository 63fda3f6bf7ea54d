"""Validates GLSL with glslang's library, which unlike its program parses the built-in functions only once."""

import ctypes
import functools
import re

from pipeline.errors import Failed, Missing, Unsupported
from pipeline.tools import HOME

# By extension, in the order of `glslang_stage_t`.
STAGES = ["vert", "tesc", "tese", "geom", "frag", "comp"]
SOURCE_GLSL, NO_PROFILE = 1, 1


class Input(ctypes.Structure):
    """As `glslang_input_t`. Without a client, the rules are OpenGL's."""

    _fields_ = (
        ("language", ctypes.c_int),
        ("stage", ctypes.c_int),
        ("client_and_target", ctypes.c_int * 4),
        ("code", ctypes.c_char_p),
        ("default_version", ctypes.c_int),
        ("default_profile", ctypes.c_int),
        ("switches", ctypes.c_int * 3),
        ("resource", ctypes.c_void_p),
        ("callbacks", ctypes.c_void_p * 4),
    )


def check(source: str, stage: str) -> None:
    library, limits = _library()
    given = Input(SOURCE_GLSL, STAGES.index(stage), code=source.encode(), resource=limits)
    given.default_version, given.default_profile = 100, NO_PROFILE
    shader = ctypes.c_void_p(library.glslang_shader_create(ctypes.byref(given)))
    program = ctypes.c_void_p(library.glslang_program_create())
    try:
        if not all(
            step(shader, ctypes.byref(given))
            for step in (library.glslang_shader_preprocess, library.glslang_shader_parse)
        ):
            log = library.glslang_shader_get_info_log(shader).decode(errors="replace")
            unknown = re.search(r"extension not supported: (\w+)", log)
            raise Unsupported(f"glslang lacks {unknown[1]}") if unknown else Failed(f"glslang: {log}")
        library.glslang_program_add_shader(program, shader)
        if not library.glslang_program_link(program, 0):
            raise Failed(f"glslang: {library.glslang_program_get_info_log(program).decode(errors='replace')}")
    finally:
        library.glslang_program_delete(program)
        library.glslang_shader_delete(shader)


@functools.cache
def _library() -> tuple[ctypes.CDLL, int]:
    try:
        library, defaults = (ctypes.CDLL(f"{HOME}/lib/libglslang{it}.so") for it in ("", "-default-resource-limits"))
    except OSError as error:
        raise Missing("glslang is missing; run tools/install-test-tools") from error
    for function in (library.glslang_shader_create, library.glslang_program_create, defaults.glslang_default_resource):
        function.restype = ctypes.c_void_p
    for function in (library.glslang_shader_get_info_log, library.glslang_program_get_info_log):
        function.restype = ctypes.c_char_p
    library.glslang_initialize_process()
    return library, defaults.glslang_default_resource()
