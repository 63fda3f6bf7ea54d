"""Draws triangles as an application would with hlslc's Metal, from nothing but each shader's opening comment.

Nothing is culled, blended or tested for depth. A triangle must lie in front of the eye, and a texture is sampled at
its first level.
"""

import ctypes
import itertools
import math
import struct
from collections.abc import Iterator, Sequence

from pipeline.buffers import Buffer, Node
from pipeline.errors import Failed, Unsupported

from .bindings import Memory
from .program import Program, Values, key

Triangle = list[Values]


def draw(programs: list[Program], description: Node, buffers: dict[str, Buffer], groups: list[int]) -> None:
    *before, fragment = programs
    draw_call = description["Draw"]
    targets = {f"color({at})": buffers[name] for at, name in draw_call["Targets"].items()}
    _link(before[-1], fragment, targets)
    if before[-1].kind == "mesh":
        grids = before[0].amplify(groups) if before[0].kind == "object" else [(groups, b"")]
        triangles = [triangle for grid, payload in grids for triangle in before[-1].meshes(grid, payload)]
    else:
        count, instances = int(draw_call["Vertices"]), int(draw_call["Instances"])
        attributes = {at: buffers[name] for at, name in draw_call.get("Attributes", {}).items()}
        rows = [_vertex(attributes, index, instance) for instance in range(instances) for index in range(count)]
        grid = [count, instances, 1]
        vertices = before[0].dispatch(grid, {}, rows) if len(before) == 1 else _tessellate(before, grid, rows)
        triangles = [vertices[at : at + 3] for at in range(0, len(vertices) - 2, 3)]
    for number, triangle in enumerate(triangles):
        _shade(fragment, [{"primitive_id": [float(number)]} | corner for corner in triangle], targets)


def _link(producer: Program, fragment: Program, targets: dict[str, Buffer]) -> None:
    """Refuses what Metal does when it makes a pipeline."""
    written = {key(it): it.type for it in [*producer.outputs, *producer.primitive]}
    for read in (it for it in fragment.inputs if it.attribute == "user"):
        if written.get(key(read)) != read.type:
            raise Failed(f"the fragment function reads [[{key(read)}]] as {read.type}, not {written.get(key(read))}")
    for output in (it for it in fragment.outputs if key(it) in targets):
        components = int(output.type[-1]) if output.type[-1].isdigit() else 1
        if components < int(targets[key(output)].node.get("Channels", 1)):
            raise Failed(f"[[{key(output)}]] has fewer components than its target")


def _vertex(attributes: dict[str, Buffer], index: int, instance: int) -> Values:
    values: Values = {"vertex_id": [index], "instance_id": [instance], "base_vertex": [0], "base_instance": [0]}
    for at, buffer in attributes.items():
        channels = int(buffer.node.get("Channels", 1))
        given = struct.unpack_from(buffer.code * channels, buffer.blocks[0], index * channels * buffer.size)
        values[f"attribute({at})"] = [*given, *[0, 0, 0, 1][channels:]]
    return values


def _tessellate(programs: list[Program], grid: list[int], rows: list[Values]) -> list[Values]:
    """Every edge of a patch is cut as often as its largest factor says, which is simpler than any GPU's pattern."""
    vertex, hull, domain = programs
    shape, inputs, outputs = hull.note(r"patch: (\w+), (\d+) vertices to (\d+)")
    patches, edges = len(rows) // int(inputs), 3 if shape == "triangle" else 4
    stride, factors = int((vertex.note(r"vertices, (\d+) bytes") or ["0"])[0]), 2 * edges - 2
    sizes = {
        "vertices": stride * len(rows),
        "control points": int((hull.note(r"control points, (\d+) bytes") or ["0"])[0]) * int(outputs) * patches,
        "patch constants": int(hull.note(r"patch constants, (\d+) bytes")[0]) * patches,
        "tessellation factors": 2 * factors * patches,
    }
    given: dict[str, Memory] = {name: ctypes.create_string_buffer(size) for name, size in sizes.items()}
    given["vertex stride"] = (ctypes.c_uint32 * 1)(stride)
    vertex.dispatch(grid, given, rows)
    hull.dispatch([patches, 1, 1], given)
    places: list[Values] = []
    for patch in range(patches):
        own = struct.unpack_from("e" * factors, bytes(given["tessellation factors"]), 2 * factors * patch)
        if all(factor > 0 for factor in own[:edges]):
            cuts = math.ceil(max(own))
            corners = [(u / cuts, v / cuts) for u, v in _lattice(cuts, shape == "triangle")]
            places += [{"patch_id": [patch], "position_in_patch": [u, v, 1 - u - v]} for u, v in corners]
    return domain.dispatch([len(places), 1, 1], given, places)


def _lattice(cuts: int, is_triangle: bool) -> Iterator[tuple[int, int]]:
    for u, v in itertools.product(range(cuts), repeat=2):
        for corners in [[(u, v), (u + 1, v), (u, v + 1)], [(u + 1, v), (u + 1, v + 1), (u, v + 1)]]:
            if not is_triangle or all(sum(corner) <= cuts for corner in corners):
                yield from corners


def _shade(fragment: Program, triangle: Triangle, targets: dict[str, Buffer]) -> None:
    extent = next(iter(targets.values())).node["OutputProps"]
    width, height = int(extent["Width"]), int(extent["Height"])
    if any(corner["position"][3] <= 0 for corner in triangle):
        raise Unsupported("a triangle that reaches behind the eye")
    clip = [corner["position"] for corner in triangle]
    screen = [((x / w + 1) * width / 2, (1 - y / w) * height / 2) for x, y, _, w in clip]
    area = _edge(screen[0], screen[1], screen[2])
    if area == 0:
        return
    pixels, rows = [], []
    for top, left in itertools.product(range(0, height, 2), range(0, width, 2)):
        quad = [(left + at % 2, top + at // 2) for at in range(4)]
        weights = [
            [_edge(screen[at - 2], screen[at - 1], (x + 0.5, y + 0.5)) / area for at in range(3)] for x, y in quad
        ]
        covered = [
            x < width and y < height and _is_covered(triangle, it) for (x, y), it in zip(quad, weights, strict=True)
        ]
        if any(covered):
            pixels += [y * width + x if is_covered else None for (x, y), is_covered in zip(quad, covered, strict=True)]
            for (x, y), linear, is_covered in zip(quad, weights, covered, strict=True):
                depth = sum(weight * z / w for weight, (_, _, z, w) in zip(linear, clip, strict=True))
                inverse = sum(weight / w for weight, (_, _, _, w) in zip(linear, clip, strict=True))
                own: Values = {"position": [x + 0.5, y + 0.5, depth, inverse], "front_facing": [area > 0]}
                rows.append(_interpolate(fragment, triangle, linear) | own | {"helper": [float(not is_covered)]})
    fragment.threads = [4, 1, 1]
    for pixel, outputs in zip(pixels, fragment.dispatch([len(rows) // 4, 1, 1], {}, rows), strict=True):
        for name, target in targets.items():
            if pixel is not None and name in outputs:
                channels = int(target.node.get("Channels", 1))
                values = [value if target.code in "efd" else int(value) for value in outputs[name][:channels]]
                struct.pack_into(target.code * len(values), target.blocks[0], pixel * channels * target.size, *values)


def _edge(a: Sequence[float], b: Sequence[float], c: Sequence[float]) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _perspective(triangle: Triangle, linear: list[float]) -> list[float]:
    scaled = [weight / corner["position"][3] for weight, corner in zip(linear, triangle, strict=True)]
    return [weight / sum(scaled) for weight in scaled]


def _mix(triangle: Triangle, name: str, weights: list[float]) -> list[float]:
    columns = zip(*(corner[name] for corner in triangle), strict=True)
    return [sum(weight * value for weight, value in zip(weights, column, strict=True)) for column in columns]


def _is_covered(triangle: Triangle, linear: list[float]) -> bool:
    """A pixel on an edge belongs to both triangles."""
    distances = (
        _mix(triangle, "clip_distance", _perspective(triangle, linear)) if "clip_distance" in triangle[0] else []
    )
    return min(linear) >= -1e-9 and min(distances, default=0) >= 0


def _interpolate(fragment: Program, triangle: Triangle, linear: list[float]) -> Values:
    values = dict(triangle[0])
    for variable in fragment.inputs:
        if variable.attribute == "user" and "flat" not in variable.more and key(variable) in values:
            weights = linear if "no_perspective" in variable.more else _perspective(triangle, linear)
            values[key(variable)] = _mix(triangle, key(variable), weights)
    return values
