"""Compiling, validating and reading PDB files."""

import ctypes
import os
import struct
from collections.abc import Callable, Sequence
from ctypes import byref, c_char_p, c_size_t, c_uint32, c_void_p, c_wchar_p
from enum import IntEnum
from pathlib import Path

from .com import Failure, Object, guid

MICROSOFT = Path(os.environ.get("HLSLC_TOOLS", Path.home() / ".cache/hlslc-tools")) / "lib/libdxcompiler.so"

COMPILER = ("73e22d93-e6ce-47f3-b5bf-f0664f39c1b0", "228b4687-5a6a-4730-900c-9702b2203f54")
OLD_COMPILER = (COMPILER[0], "a005a9d9-b8bb-4594-b5c9-0e633bec4d37")
UTILS = ("6245d6af-66e0-48fd-80b4-4d271796748c", "4605c4cb-2019-492a-ada4-65f20bb7d67f")
VALIDATOR = ("8ca3e215-f728-4cf3-8cdd-88af917587a1", "a6e82bd2-1fd7-4826-9811-2857e797f49a")
CONTAINER_BUILDER = ("94134294-411f-4574-b4d0-8741e25240d2", "334b1f50-2292-4b35-99a1-25588d8c17fe")
PDB_UTILS = ("54621dfb-f2ce-457e-ae8c-ec355faeec7c", "4315d938-f369-4f93-95a2-252017cc3807")
OPTIMIZER = ("ae2cd79f-cc22-453f-9b6b-b124e7a5204c", "25740e2e-9cba-401b-9119-4fb42f39f270")
LINKER = ("ef6a8087-b0ea-4d56-9e45-d07e1a8b7806", "f1b5be2a-62dd-4327-a1c2-42ac1e1e78e6")
ASSEMBLER = ("d728db68-f903-4f80-94cd-dccf76ec7151", "091f7a26-1c1f-4948-904b-e6e3a8a771d5")
RESULT = "58346cda-dde7-4497-9461-6f87af5e0659"
BLOB = "8ba5fb08-5195-40e2-ac58-0d989c3a0102"


class Kind(IntEnum):
    OBJECT = 1
    ERRORS = 2
    PDB = 3
    SHADER_HASH = 4
    DISASSEMBLY = 5
    HLSL = 6
    TEXT = 7
    REFLECTION = 8
    ROOT_SIGNATURE = 9
    REMARKS = 11


class Buffer(ctypes.Structure):
    _fields_ = (("pointer", c_char_p), ("size", c_size_t), ("code_page", c_uint32))


class Result:
    def __init__(self, result: Object) -> None:
        self.status = result.number(3)
        self.succeeded = self.status >> 31 == 0
        self.outputs: dict[int, bytes] = {}
        self.names: dict[int, str] = {}
        result = result.query(RESULT)
        for kind in (kind for kind in Kind if result.call(6, kind)):
            blob, name = c_void_p(), c_void_p()
            result.check(7, kind, guid(BLOB), byref(blob), byref(name))
            self.outputs[kind] = Object(blob.value).contents() if blob.value else b""
            if name.value:
                self.names[kind] = Object(name.value).wide_text()

    def text(self, kind: Kind) -> str:
        return self.outputs.get(kind, b"").rstrip(b"\0").decode(errors="replace")

    @property
    def code(self) -> bytes:
        if not self.succeeded:
            raise ValueError(self.text(Kind.ERRORS))
        return self.outputs[Kind.OBJECT]


class Includes:
    """An include handler of the kind that engines write: it counts no references and offers no interface."""

    def __init__(self, load: Callable[[str], Object | None]) -> None:
        def load_source(_: int, name: str, out: int) -> int:
            blob = load(name)
            if blob is None:
                return 0x80070002
            blob.call(1)
            c_void_p.from_address(out).value = blob._as_parameter_.value
            return 0

        plain = ctypes.CFUNCTYPE(c_uint32)
        loader = ctypes.CFUNCTYPE(c_uint32, c_void_p, c_wchar_p, c_void_p)
        self._methods = [plain(lambda: 0x80004002), plain(lambda: 0), plain(lambda: 0), loader(load_source)]
        self._table = (c_void_p * 4)(*(ctypes.cast(method, c_void_p) for method in self._methods))
        self._as_parameter_ = ctypes.pointer(ctypes.pointer(self._table))


class Library:
    def __init__(self, path: Path) -> None:
        self._library = ctypes.CDLL(str(path.resolve()))
        self.compiler, self.utils = self.create(COMPILER), self.create(UTILS)

    def create(self, ids: tuple[str, str]) -> Object:
        out = c_void_p()
        status = self._library.DxcCreateInstance(guid(ids[0]), guid(ids[1]), byref(out))
        if not out.value:
            raise Failure(status & 0xFFFFFFFF)
        return Object(out.value)

    def blob(self, data: bytes, code_page: int = 0) -> Object:
        return self.utils.produce(6, data, len(data), code_page)

    def compile(self, source: bytes, args: Sequence[str], includes: Includes | None = None) -> Result:
        return Result(self.prepare(source, args, includes)())

    def prepare(self, source: bytes, args: Sequence[str], includes: Includes | None = None) -> Callable[[], Object]:
        """The call alone, so that a benchmark need not time what Python does before and after it."""
        words, handler = (c_wchar_p * len(args))(*args), includes or self.utils.produce(9)
        buffer, wanted = Buffer(source, len(source), 0), guid(RESULT)
        return lambda: self.compiler.produce(3, byref(buffer), words, len(args), handler, wanted)

    def disassemble(self, code: bytes) -> str:
        result = self.compiler.produce(4, byref(Buffer(code, len(code), 0)), guid(RESULT))
        return Result(result).text(Kind.DISASSEMBLY)

    def validate(self, code: bytes, flags: int = 0) -> Result:
        return Result(self.create(VALIDATOR).produce(3, self.blob(code), flags))

    def assemble(self, listing: bytes) -> Result:
        return Result(self.create(ASSEMBLER).produce(3, self.blob(listing)))

    def link(self, libraries: Sequence[bytes], entry: str, profile: str) -> Result:
        linker, names = self.create(LINKER), [f"library{at}" for at in range(len(libraries))]
        for name, code in zip(names, libraries, strict=True):
            linker.check(3, c_wchar_p(name), self.blob(code))
        words = (c_wchar_p * len(names))(*names)
        return Result(linker.produce(4, c_wchar_p(entry), c_wchar_p(profile), words, len(names), None, 0))

    def run_passes(self, module: bytes, passes: Sequence[str]) -> str:
        """The listing of a module after some of the passes that PIX runs."""
        options, made, text = [*passes, "-S"], c_void_p(), c_void_p()
        words = (c_wchar_p * len(options))(*options)
        self.create(OPTIMIZER).check(5, self.blob(module), words, len(options), byref(made), byref(text))
        return Object(text.value or 0).contents().decode(errors="replace")

    def open_pdb(self, data: bytes) -> Object:
        """An `IDxcPdbUtils2`, on a PDB or on a container that holds its debug information."""
        reader = self.create(PDB_UTILS)
        reader.check(3, self.blob(data))
        return reader


def program_part(container: bytes, name: bytes) -> bytes:
    (count,) = struct.unpack_from("<I", container, 28)
    start = next(it for it in struct.unpack_from(f"<{count}I", container, 32) if container[it : it + 4] == name)
    return container[start + 8 :][: struct.unpack_from("<I", container, start + 4)[0]]


def sources_in(pdb: Object) -> dict[str, str]:
    files = range(pdb.number(4))
    return {pdb.produce(6, at).wide_text(): pdb.produce(5, at).contents().rstrip(b"\0").decode() for at in files}
