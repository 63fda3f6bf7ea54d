"""Reads the comment at the top of GLSL and WGSL, and finds what a pipeline binds to each slot that it lists."""

import ctypes
import re
from typing import NamedTuple

from pipeline.buffers import Buffer, Node
from pipeline.description import Pipeline, register, register_class
from pipeline.errors import Failed

LINE = re.compile(r"(?m)^// (\w+)\(([\d, ]+)\) (\w+): (.*)$")
RESOURCE = re.compile(
    r"(counter of )?([^,(]*?)(?:\[(\d+)\])?(?:(?:, )?register\((\w)(\d+)(?:, space(\d+))?\)|(, push constants))?"
)
# The classes of register that can fill each kind of slot.
CLASSES = {
    "uniform_block": "bt", "storage_block": "tu", "texture": "t", "image": "u", "uniform": "bt", "storage": "u",
    "read_only_storage": "tu", "depth_texture": "t", "storage_texture": "u", "sampler": "s", "comparison_sampler": "s",
}  # fmt: skip


class Memory(NamedTuple):
    """One element of a pipeline's buffer, or that element's counter."""

    buffer: Buffer
    element: int = 0
    is_counter: bool = False

    def read(self) -> bytes:
        if self.is_counter:
            return bytes(self.buffer.counter(self.element))
        return self.buffer.blocks[self.element].raw[: self.buffer.lengths[self.element]]

    def write(self, data: bytes) -> None:
        """Replaces the first bytes. What is longer than the buffer was padding."""
        if self.is_counter:
            self.buffer.counter(self.element).value = int.from_bytes(data[:4], "little")
        else:
            ctypes.memmove(self.buffer.blocks[self.element], data, min(len(data), self.buffer.lengths[self.element]))


class Slot(NamedTuple):
    kind: str
    # A binding point or unit, or a group and a binding.
    place: tuple[int, ...]
    # Its name in the text.
    name: str
    # Nothing for a sampler alone.
    memory: Memory | None
    sampler: Node | None


class Binder:
    """Serves all the stages of a pipeline, which share one set of slots."""

    def __init__(self, pipeline: Pipeline):
        self.pipeline = pipeline
        self.with_register: list[Node] = []
        self.without_register: dict[str, Node] = {}
        self.taken: dict[tuple[str, tuple[int, ...]], str] = {}
        for resource in pipeline.resources:
            if resource.get("HasCounter") == "true":
                pipeline.buffers[resource["Name"]].counter(0)

    def slots(self, source: str) -> list[Slot]:
        lines = [line for line in LINE.findall(source) if line[0] in CLASSES]
        # Those with a register take their resources first.
        return [self.slot(*line) for line in sorted(lines, key=lambda line: "register(" not in line[3].split(";")[0])]

    def slot(self, kind: str, numbers: str, name: str, what: str) -> Slot:
        place = tuple(map(int, numbers.split(",")))
        # OpenGL numbers each kind of slot apart.
        other = self.taken.setdefault((kind if len(place) == 1 else "", place), what)
        if other != what:
            raise Failed(f"{kind}({numbers}) is both {other} and {what}")
        if CLASSES[kind] == "s":
            return Slot(kind, place, name, None, self.sampler(what))
        resource, _, sampler = what.partition("; with ")
        if kind == "texture" and "register(s" in resource:
            # A sampler of Direct3D 9 is both, and its texture has the same number.
            resource, sampler = resource.replace("register(s", "register(t"), resource
        return Slot(kind, place, name, self.memory(resource, CLASSES[kind]), self.sampler(sampler) if sampler else None)

    def sampler(self, what: str) -> Node:
        return self.pipeline.samplers[self.find(what, "s")[0]["Name"]]

    def memory(self, what: str, classes: str) -> Memory:
        if what.endswith(", push constants"):
            data = list(map(str, self.pipeline.push_constants()))
            return Memory(Buffer({"Name": "push constants", "Format": "Hex8", "Data": data}))
        resource, element = self.find(what, classes)
        return Memory(self.pipeline.buffers[resource["Name"]], element, what.startswith("counter of "))

    def find(self, what: str, classes: str) -> tuple[Node, int]:
        """A resource and its element. One without a register goes by name, or takes the first of its kind left."""
        parts = RESOURCE.fullmatch(what)
        if not parts:
            raise Failed(f"the opening comment cannot be read at '{what}'")
        name, element = parts[2], int(parts[3] or 0)
        if parts[4]:
            for resource in (it for it in self.pipeline.resources if "DirectXBinding" in it):
                letter, first, space = register(resource)
                offset = int(parts[5]) + element - first
                if (letter, space) == (parts[4], int(parts[6] or 0)) and 0 <= offset < self.count(resource):
                    self.with_register.append(resource)
                    return resource, offset
        else:
            fitting = [it for it in self.pipeline.resources if register_class(it) in classes]
            named = [it for it in fitting if it["Name"] == name]
            left = [it for it in fitting if it not in (*self.with_register, *self.without_register.values())]
            if name in self.without_register or named or left:
                return self.without_register.setdefault(name, (named + left + fitting)[0]), element
        raise Failed(f"the pipeline binds nothing for {what}")

    def count(self, resource: Node) -> int:
        return 1 if register_class(resource) == "s" else len(self.pipeline.buffers[resource["Name"]].blocks)


def constants(shader: Node) -> dict[int, float]:
    """A shader's specialisation constants by their ids."""
    found = {}
    for node in shader.get("SpecializationConstants", []):
        value = Buffer({"Name": "constant", "Format": node["Type"], "Data": [node["Value"]]})
        found[int(node["ConstantID"])] = value.number(value.contents()[0])
    return found


def draw_buffers(pipeline: Pipeline, key: str) -> dict[int, Memory]:
    """The `Attributes` or `Targets` of a draw, by location."""
    return {int(at): Memory(pipeline.buffers[name]) for at, name in pipeline.node["Draw"].get(key, {}).items()}
