"""Turns a pipeline of WGSL into WebGPU's descriptors, from each shader's opening comment and declarations.

webgpu.mjs carries them out, and declares their form.
"""

import base64
import re
from collections.abc import Callable
from pathlib import Path

from pipeline.buffers import Node
from pipeline.description import Pipeline
from pipeline.errors import Failed, Missing, Unsupported

from . import slots, texels
from .slots import Memory, Slot
from .texels import Format

VISIBILITY = {"vertex": 1, "fragment": 2, "compute": 4}
BUFFERS = {"uniform": "uniform", "storage": "storage", "read_only_storage": "read-only-storage"}
ACCESS = {"read": "read-only", "write": "write-only", "read_write": "read-write"}
ADDRESSES = {"Clamp": "clamp-to-edge", "Repeat": "repeat", "Mirror": "mirror-repeat"}
SCALARS = {"f": "float", "i": "sint", "u": "uint"}
UNIFORM_BYTES = 1 << 16
# How Dawn words a limit of the device, as against a fault of the shader.
LIMIT = re.compile(r"exceeds? the (max|limit)|larger than the maximum|does not support storage texture access")


# Takes a request to where JavaScript runs, and brings back the answer.
Host = Callable[[Node], Node]


def run(files: list[Path], host: Host) -> None:
    sources = [path.read_text() for path in files[1:]]
    if files[0] == Path("--check"):
        _results(host({"sources": sources}))
        return
    pipeline = Pipeline(files[0])
    job = Job(pipeline)
    for shader, source in zip(pipeline.node["Shaders"], sources, strict=True):
        job.add_stage(shader, source)
    if list(job.stages) == ["compute"]:
        work: Node = {"groups": pipeline.groups}
    elif "Draw" in pipeline.node:
        work = {"draw": job.draw(sources[-1])}
    else:
        raise Unsupported("a pipeline that is neither one compute shader nor a 'Draw'")
    parts = {"stages": job.stages, "resources": job.resources, "bindings": list(job.bindings.values())}
    job.finish(host({"sources": sources, "job": parts | work}))


class Job:
    def __init__(self, pipeline: Pipeline):
        self.pipeline, self.binder = pipeline, slots.Binder(pipeline)
        self.stages: dict[str, Node] = {}
        self.resources: list[Node] = []
        self.bindings: dict[tuple[int, ...], Node] = {}
        # By their places in `resources`. A texture has a format.
        self.written: dict[int, tuple[Memory, Format | None]] = {}

    def add_stage(self, shader: Node, source: str) -> None:
        entry = re.search(r"(?m)^// entry: (\w+) (\w+)", source)
        if not entry:
            raise Failed("the opening comment names no entry point")
        constants = {str(at): value for at, value in slots.constants(shader).items() if f"@id({at})" in source}
        self.stages[entry[1]] = {"source": len(self.stages), "entryPoint": entry[2], "constants": constants}
        for slot in self.binder.slots(source):
            if slot.place not in self.bindings:
                layout = self.add_resource(slot, source) | {"binding": slot.place[1], "visibility": 0}
                self.bindings[slot.place] = {
                    "group": slot.place[0],
                    "layout": layout,
                    "resource": len(self.resources) - 1,
                }
            self.bindings[slot.place]["layout"]["visibility"] |= VISIBILITY[entry[1]]

    def add_resource(self, slot: Slot, source: str) -> Node:
        """Returns its part of a bind group layout."""
        if not slot.memory:
            sampler = sampler_of(slot.sampler or {}, slot.kind == "comparison_sampler")
            self.resources.append({"sampler": sampler})
            filters = "filtering" if "linear" in sampler.values() else "non-filtering"
            return {"sampler": {"type": "comparison" if "compare" in sampler else filters}}
        if slot.kind in BUFFERS:
            self.add_buffer(slot.memory.read(), UNIFORM_BYTES if slot.kind == "uniform" else 4)
            if slot.kind == "storage":
                self.keep(slot.memory, None)
            return {"buffer": {"type": BUFFERS[slot.kind]}}
        declared = re.search(
            rf"\bvar {slot.name} *: *texture_(?:storage_|depth_)?(\w+)(?:<(\w+)(?:, *(\w+))?>)?", source
        )
        if not declared:
            raise Failed(f"the opening comment lists {slot.name}, which is not declared")
        if "multisampled" in declared[1]:
            raise Unsupported("a multisampled texture")
        view = declared[1].replace("_", "-")
        if stored := re.fullmatch(r"(r|rg|rgba)32(float|sint|uint)", declared[2] or ""):
            form = Format(stored[2][0].replace("s", "i"), len(stored[1]))
            self.add_texture(slot.memory, form, view, "storage")
            return {"storageTexture": {"access": ACCESS[declared[3]], "format": declared[2], "viewDimension": view}}
        if slot.kind == "storage_texture":
            raise Unsupported(f"a texture of the format {declared[2]}")
        if slot.kind == "depth_texture":
            self.add_texture(slot.memory, Format("f", 1), view, "depth")
            return {"texture": {"sampleType": "depth", "viewDimension": view}}
        self.add_texture(slot.memory, Format(declared[2][0], 4), view, "sampled")
        return {"texture": {"sampleType": SCALARS[declared[2][0]], "viewDimension": view}}

    def add_buffer(self, data: bytes, least: int) -> int:
        data += bytes(-len(data) % 4)
        self.resources.append({"buffer": {"data": _text(data), "size": max(len(data), least)}})
        return len(self.resources) - 1

    def add_texture(self, memory: Memory, form: Format, view: str, use: str) -> int:
        sizes, levels = texels.sizes(memory, view == "3d"), texels.levels(memory, form, view == "3d")
        described = [{"size": size, "data": _text(data)} for size, data in zip(sizes, levels, strict=True)]
        texture = {
            "format": _name(form),
            "texelBytes": 4 * form.channels,
            "view": view,
            "use": use,
            "levels": described,
        }
        self.resources.append({"texture": texture})
        if use in ("storage", "target"):
            self.keep(memory, form)
        return len(self.resources) - 1

    def keep(self, memory: Memory, form: Format | None) -> None:
        """Has the last resource read back."""
        self.resources[-1]["isWritten"] = True
        self.written[len(self.resources) - 1] = (memory, form)

    def finish(self, answer: Node) -> None:
        results = _results(answer)
        for index, (memory, form) in self.written.items():
            data = base64.b64decode(results[index])
            if form:
                texels.write(memory, form, data)
            else:
                memory.write(data)
        self.pipeline.finish()

    def draw(self, last_source: str) -> Node:
        attributes = []
        for location, memory in slots.draw_buffers(self.pipeline, "Attributes").items():
            form = texels.own_format(memory)
            name = f"{SCALARS[form.scalar]}32x{form.channels}".removesuffix("x1")
            attribute = {"shaderLocation": location, "offset": 0, "format": name}
            layout = {"arrayStride": 4 * form.channels, "attributes": [attribute]}
            attributes.append({"layout": layout, "resource": self.add_buffer(texels.read(memory, form), 4)})
        given = slots.draw_buffers(self.pipeline, "Targets")
        targets: list[int | None] = [None] * (max(given, default=-1) + 1)
        for location, memory in given.items():
            if texels.sizes(memory, False)[0][2] > 1:
                raise Unsupported("WebGPU draws into one layer at a time")
            targets[location] = self.add_texture(memory, texels.own_format(memory), "2d", "target")
        call = self.pipeline.node["Draw"]
        counts = {"vertices": int(call["Vertices"]), "instances": int(call["Instances"])}
        return counts | {
            "attributes": attributes,
            "targets": targets,
            "hasDepth": "frag_depth" in last_source or not given,
        }


def _name(form: Format) -> str:
    return f"{'rgba'[: form.channels]}32{SCALARS[form.scalar]}"


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def sampler_of(state: Node, compares: bool) -> Node:
    address = ADDRESSES.get(state.get("Address", "Clamp"))
    if not address or "MipLODBias" in state:
        raise Unsupported("WebGPU has no sampler with a border or a bias, or that mirrors once")
    magnify, minify = (state.get(key, "Linear").lower() for key in ("MagFilter", "MinFilter"))
    sampler: Node = {"magFilter": magnify, "minFilter": minify, "mipmapFilter": minify}
    sampler |= {f"addressMode{axis}": address for axis in "UVW"}
    sampler |= {"lodMinClamp": float(state.get("MinLOD", 0)), "lodMaxClamp": min(float(state.get("MaxLOD", 32)), 32)}
    if compares:
        sampler["compare"] = re.sub(r"(?<=.)([A-Z])", r"-\1", state.get("ComparisonOp", "Never")).lower()
    return sampler


def _results(answer: Node) -> list[str]:
    """The bytes of each resource afterwards."""
    if "missing" in answer:
        raise Missing(f"{answer['missing']} is missing; run tools/install-test-tools")
    if "error" in answer:
        raise Unsupported(answer["error"]) if LIMIT.search(answer["error"]) else Failed(answer["error"])
    results: list[str] = answer["results"]
    return results
