"""The rules of Metal that Clang knows nothing of."""

import re

from pipeline.errors import Failed

from . import parse
from .parse import Declaration

SLOTS = {"buffer": 31, "texture": 128, "sampler": 16, "attribute": 31, "color": 8}
INDEX = r"u(int|short)"
VARYING = r"(float|half|u?int|u?short|u?char)[234]?"

ANY = "kernel vertex patch fragment mesh object"
GROUPED = "kernel mesh object"
DRAWN = "vertex patch mesh fragment"

# Each attribute: the stages whose entry points or stage structs may have it, and the types that it takes. A vertex
# function after tessellation is the stage `patch`.
ATTRIBUTES = {
    "buffer": (ANY, r".*\b(device|constant) .*[*&]( (const|__restrict))?|.*acceleration_structure.*"),
    "threadgroup": (GROUPED, r"threadgroup .*[*&]"),
    "id": (ANY, r".*"),
    "invariant": ("vertex patch mesh", "float4"),
    "texture": (ANY, r"(array<)?(texture|depth).*"),
    "sampler": (ANY, r"(array<)?sampler.*"),
    "raster_order_group": ("fragment", r".*"),
    "function_constant": (ANY, rf"constant (bool|u?long|{VARYING})"),
    "stage_in": ("kernel vertex patch fragment", r"\w+"),
    "user": (DRAWN, rf"{VARYING}|interpolant<.*"),
    "position": (DRAWN, "float4"),
    **dict.fromkeys(["render_target_array_index", "viewport_array_index", "amplification_id"], (DRAWN, INDEX)),
    "attribute": ("kernel vertex patch", VARYING),
    **dict.fromkeys(["point_size", "clip_distance"], ("vertex patch mesh", "float")),
    **dict.fromkeys(["vertex_id", "instance_id", "base_vertex", "base_instance"], ("vertex", INDEX)),
    "patch_id": ("patch", INDEX),
    "position_in_patch": ("patch", "float[23]"),
    "payload": ("mesh object", r"(const )?object_data .*&"),
    "primitive_culled": ("mesh", "bool"),
    "primitive_id": ("mesh fragment", "uint"),
    "color": ("fragment", VARYING),
    "depth": ("fragment", "float"),
    "front_facing": ("fragment", "bool"),
    "barycentric_coord": ("fragment", "float[23]?|interpolant<.*"),
    "point_coord": ("fragment", "float2"),
    **dict.fromkeys(["stencil", "sample_mask", "sample_id"], ("fragment", "uint")),
    **dict.fromkeys(["thread_index_in_simdgroup", "threads_per_simdgroup"], (GROUPED + " fragment", INDEX)),
    **dict.fromkeys(
        [
            "thread_index_in_threadgroup",
            "thread_execution_width",
            "thread_index_in_quadgroup",
            "quadgroup_index_in_threadgroup",
            "quadgroups_per_threadgroup",
            "simdgroup_index_in_threadgroup",
            "simdgroups_per_threadgroup",
        ],
        (GROUPED, INDEX),
    ),
    **dict.fromkeys(
        [
            "thread_position_in_grid",
            "thread_position_in_threadgroup",
            "threadgroup_position_in_grid",
            "threads_per_grid",
            "threadgroups_per_grid",
            "threads_per_threadgroup",
            "grid_origin",
            "grid_size",
        ],
        (GROUPED, INDEX + "[23]?"),
    ),
}
MATRIX = r"\b(?:float|half)[234]x[234]\b"
READ_WRITE_TEXTURES = 8


def check(code: str, version: int) -> None:
    """`code` has no comments."""
    entry, structs = parse.entry(code), parse.structs(code)
    stage = "patch" if re.search(r"\[\[ ?patch\(", code) else entry.kind
    parameters, results = parse.declarations(entry.parameters), parse.fields(code, entry.returns)
    scopes = [parameters, *map(parse.declarations, structs.values())]
    for declaration in [*parse.constants(code), *(it for scope in scopes for it in scope)]:
        stages, types = ATTRIBUTES.get(declaration.attribute, ("", ""))
        if stage not in stages.split() or not re.fullmatch(types, declaration.type):
            raise Failed(f"error: a {stage} function cannot have {declaration.type} [[{declaration.attribute}]]")
    for scope in scopes:
        _check_places(scope)
    _check_variables(code, structs, version)

    given = {it.attribute for it in results}
    if entry.kind == "vertex" and entry.returns != "void" and "position" not in given:
        raise Failed("error: what a vertex function returns must have a position")
    if "early_fragment_tests" in code and "depth" in given:
        raise Failed("error: a function with early_fragment_tests cannot write the depth")
    if sum(_count(it) for it in parameters if "access::read_write" in it.type) > READ_WRITE_TEXTURES:
        raise Failed(f"error: more than {READ_WRITE_TEXTURES} textures are both read and written")
    if version < 210 and re.search(r"max_total_threads_per_threadgroup|\binvariant\]\]", code):
        raise Failed("error: max_total_threads_per_threadgroup and invariant need Metal 2.1")


def _check_variables(code: str, structs: dict[str, list[str]], version: int) -> None:
    if re.search(r"\bdouble[234]?\b", code):
        raise Failed("error: Metal has no double")
    if variable := re.search(
        r"(?m)^(?!(static )?constant |using |struct |template|typedef )\w[^(){}\n]* \w+( = .*)?;", code
    ):
        raise Failed(f"error: a variable at program scope must be constant: {variable[0]}")
    # A struct follows those that it holds.
    matrices = MATRIX
    for name, lines in structs.items():
        matrices += rf"|\b{name}\b" if re.search(matrices, "".join(lines)) else ""
    if table := re.search(rf"(?m)^constant array<[^=\n]*?(?:{matrices})[^=\n]*=", code):
        raise Failed(f"error: cannot have global constructors: {table[0]}")
    if version < 300 and re.search(rf"(?m)^\s+threadgroup [^=(&\n]*?(?:{matrices})[^=(&\n]*;", code):
        raise Failed("error: a matrix in threadgroup memory needs Metal 3.0")


def _count(member: Declaration) -> int:
    length = re.fullmatch(r"array<.*, (\d+)>", member.type)
    return int(length[1]) if length else 1


def _check_places(members: list[Declaration]) -> None:
    taken = set()
    for member in (it for it in members if it.attribute not in ("raster_order_group", "id")):
        places: list[object] = [member.argument]
        if member.attribute in SLOTS and member.argument.isdigit():
            first = int(member.argument)
            if first + _count(member) > SLOTS[member.attribute]:
                raise Failed(f"error: '{member.name}' is past the last {member.attribute} slot")
            places = list(range(first, first + _count(member)))
        for place in places:
            key = (member.attribute, place, *re.findall(r"index\(\d\)|no_perspective", member.more))
            if key in taken:
                raise Failed(f"error: [[{member.attribute}({place})]] is used twice")
            taken.add(key)
