"""Binds a pipeline's resources as the comment at the top of a shader says."""

from __future__ import annotations

import ctypes
import re
from typing import Any, TypeAlias

from pipeline.buffers import Buffer, Node, encode
from pipeline.description import Pipeline, register
from pipeline.errors import Failed

SLOT = re.compile(r"(?m)^// (buffer|texture|sampler)\((\d+)\)(?:\[(\d+)\])?(?: x (\d+))?: (.*)$")
REGISTER = re.compile(r"register\(([btsu])(\d+), space(\d+)\)")
# In the order of the enumerations in stdlib/sampler.h.
ADDRESSES = ["Clamp", "Repeat", "Mirror", "", "Border", "MirrorOnce"]
COMPARISONS = ["Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual", "Always"]
TABLES = {"buffer": 0, "texture": 32, "sampler": 160, "runner": 176}
MOST_ENTRIES = 1024
EXTENT = ("Width", "Height", "Depth", "MipLevels")

Memory: TypeAlias = "ctypes.Structure | ctypes.Array[Any]"


class Image(ctypes.Structure):
    """As `__image` in runtime/images.h."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("code", ctypes.c_char),
        *((name, ctypes.c_uint) for name in ("scalar_bytes", "channels", "width", "height", "depth", "levels")),
        *((name, ctypes.c_bool) for name in ("is_volume", "is_cube")),
    )


class Scene(ctypes.Structure):
    """As `__scene` in stdlib/raytracing.h."""

    _fields_ = (("numbers", ctypes.c_void_p), ("triangles", ctypes.c_uint), ("boxes", ctypes.c_uint))


class Bindings:
    """The pointer in each slot, and the objects that must outlive the run."""

    def __init__(self, pipeline: Pipeline):
        self.pipeline, self.buffers, self.resources = pipeline, pipeline.buffers, pipeline.resources
        self.slots = (ctypes.c_void_p * (TABLES["runner"] + 3))()
        # The sizes of an unbounded array's buffers follow those of all the slots, a table for each array.
        self.sizes, self.tables = (ctypes.c_uint32 * (MOST_ENTRIES * 64))(), 0
        self.argument_buffers: dict[int, ctypes.Array[ctypes.c_void_p]] = {}
        self.found: dict[tuple[str, int], Node] = {}
        self.kept: list[object] = []

    def bind_all(self, source: str, given: dict[str, Memory]) -> None:
        """`given` holds the buffers that are no resource, by the first words of their descriptions."""
        listed, self.tables = SLOT.findall(source), 0
        has_entries = any(entry for _, _, entry, _, _ in listed)
        for table, first, entry, count, what in listed:
            slot, own = TABLES[table] + int(first), given.get(what.split(",")[0])
            size = re.search(r", size (\d+)$", what)
            if own is not None and "register" not in what:
                self.slots[slot] = self.keep(own)
            elif entry:
                entries = self.argument_buffers.setdefault(slot, (ctypes.c_void_p * MOST_ENTRIES)())
                self.slots[slot] = ctypes.addressof(entries)
                addresses = self.addresses(what, None, int(count or 1), int(size[1]) if size else None)
                entries[int(entry) : int(entry) + len(addresses)] = [*addresses]
            else:
                by_slot = int(first) if table == "buffer" and not has_entries else None
                addresses = self.addresses(what, table, int(count or 1), int(size[1]) if size else by_slot)
                self.slots[slot : slot + len(addresses)] = [*addresses]

    def addresses(self, what: str, table: str | None, count: int, first_size: int | None) -> list[int]:
        if what == "buffer sizes":
            return [ctypes.addressof(self.sizes)]
        if "push constants" in what:
            data = self.pipeline.push_constants()
            return [self.keep(ctypes.create_string_buffer(data, len(data) + 16))]
        if "descriptors" in what:
            return [self.keep(self.descriptors(what, first_size))]
        found: list[int] = []
        while len(found) < count:
            resource = self.find(what, table, len(found))
            if what.startswith("counter of "):
                buffer = self.buffers[resource["Name"]]
                found += [ctypes.addressof(buffer.counter(at)) for at in range(len(buffer.blocks))]
                continue
            if first_size is not None and _table(resource) == "buffer":
                start, lengths = first_size + len(found), self.buffers[resource["Name"]].lengths
                self.sizes[start : start + len(lengths)] = [*lengths]
            found += self.elements(resource)
        return found[:count]

    def descriptors(self, what: str, size_index: int | None) -> ctypes.Array[ctypes.c_void_p]:
        """An unbounded array, or a heap, in which a resource without an index follows the one before."""
        entries, at = (ctypes.c_void_p * MOST_ENTRIES)(), 0
        self.tables += 1
        if size_index is not None:
            self.sizes[size_index] = self.tables * MOST_ENTRIES
        heap = [node for node in self.resources if (_table(node) == "sampler") == what.startswith("Sampler")]
        for resource in heap if "DescriptorHeap" in what else [self.find(what, None, 0)]:
            at, elements = int(resource.get("HeapIndex", at)), self.elements(resource)
            entries[at : at + len(elements)] = [*elements]
            if _table(resource) == "buffer":
                start, lengths = self.tables * MOST_ENTRIES + at, self.buffers[resource["Name"]].lengths
                self.sizes[start : start + len(lengths)] = [*lengths]
            at += len(elements)
        return entries

    def elements(self, resource: Node) -> list[int]:
        if _table(resource) == "sampler":
            return [self.sampler(resource["Name"])]
        buffer = self.buffers[resource["Name"]]
        if _table(resource) == "texture":
            return self.images(buffer, resource["Kind"])
        if resource["Kind"] == "AccelerationStructure":
            boxes = int(resource["Boxes"])
            return [self.keep(Scene(ctypes.addressof(buffer.blocks[0]), (buffer.lengths[0] - 24 * boxes) // 36, boxes))]
        return [ctypes.addressof(block) for block in buffer.blocks]

    def find(self, what: str, table: str | None, element: int) -> Node:
        """By register. A resource without one goes by name, or else takes the first of its kind that is left."""
        key, place = (what.removeprefix("counter of "), element), REGISTER.search(what)
        if place:
            wanted = (place[1], int(place[2]) + element, int(place[3]))
            found = [node for node in self.resources if "DirectXBinding" in node and register(node) == wanted]
        else:
            left = [
                node for node in self.resources if node not in self.found.values() and table in (None, _table(node))
            ]
            found = [self.found[key]] if key in self.found else [node for node in left if node["Name"] == key[0]] + left
        if not found:
            raise Failed(f"the pipeline binds nothing for {what}")
        self.found[key] = found[0]
        return self.found[key]

    def keep(self, data: Memory) -> int:
        self.kept.append(data)
        return ctypes.addressof(data)

    def images(self, buffer: Buffer, kind: str) -> list[int]:
        channels, extent = int(buffer.node.get("Channels", 1)), buffer.node.get("OutputProps", {})
        row = [buffer.lengths[0] // (buffer.size * channels), 1, 1, 1]
        shape = row if "Buffer" in kind else [max(int(extent.get(key, 1)), 1) for key in EXTENT]
        layout = (buffer.code.encode(), buffer.size, channels, *shape, "3D" in kind, "Cube" in kind)
        return [self.keep(Image(ctypes.addressof(block), *layout)) for block in buffer.blocks]

    def sampler(self, name: str) -> int:
        """As `__sampler_state` in stdlib/runtime.h."""
        node = self.pipeline.samplers[name]
        magnify, minify = (node.get(key, "Linear") == "Linear" for key in ("MagFilter", "MinFilter"))
        compare, address = (
            COMPARISONS.index(node.get("ComparisonOp", "Never")),
            ADDRESSES.index(node.get("Address", "Clamp")),
        )
        levels = (("MinLOD", "0"), ("MaxLOD", "1000"), ("MipLODBias", "0"))
        state = bytes([0, 0, compare, 0, magnify, minify, 1 + minify, address, address, address, 0, 0])
        state += b"".join(encode("Float32", node.get(key, usual)) for key, usual in levels)
        return self.keep(ctypes.create_string_buffer(state))


def _table(resource: Node) -> str:
    kind = resource["Kind"].removeprefix("RW")
    return "sampler" if "Sampler" in kind else "texture" if kind == "Buffer" or "Texture" in kind else "buffer"
