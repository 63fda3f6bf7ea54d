"""The linker, the assembler and the PDB reader of hlslc's library, beside Microsoft's."""

import ctypes
import re
import struct
import tempfile
import unittest
from ctypes import byref, c_void_p
from pathlib import Path

from dxilrun import group
from dxilrun.assembly import Module

from .com import Failure, Object
from .library import PDB_UTILS, Kind, Library, program_part, sources_in
from .test_library import ARGS, OURS, ROOT, SOURCE, THEIRS, includes, outputs

PARTS = ROOT / "crates/cli/tests/program/link"
BUFFERS = {"b0": [0, 0, 0, 0, 0, 0, 5, 0], "t0": [2, 3, 4, 7, 1, 2], "u0": [0] * 8}
VALUES = [532, 504, 7, 5, 612, 505, 6, 5]
OLD_PDB_UTILS = "e6c9647e-9d6a-4c3b-b94c-524b5a6c343d"


def library_of(compiler: Library, name: str, *flags: str) -> bytes:
    return compiler.compile((PARTS / name).read_bytes(), [name, "-I", str(PARTS), "-T", "lib_6_3", *flags]).code


def valid(code: bytes) -> bytes:
    verdict = THEIRS.validate(code)
    assert verdict.succeeded, verdict.text(Kind.ERRORS)
    return code


def values(code: bytes, buffers: dict[str, list[int]], output: str = "u0") -> list[int]:
    """Microsoft's library validates and lists it, and the listing runs."""
    memory = {name: bytearray(struct.pack(f"<{len(words)}I", *words)) for name, words in buffers.items()}
    written = group.run(Module(THEIRS.disassemble(valid(code))), memory)[output]
    return [word for (word,) in struct.iter_unpack("<I", written)]


class Linking(unittest.TestCase):
    def test_a_linked_shader_is_valid_and_runs(self) -> None:
        libraries = [valid(library_of(OURS, name)) for name in ("entry.hlsl", "work.hlsl")]
        self.assertEqual(values(OURS.link(libraries, "main", "cs_6_3").code, BUFFERS), VALUES)

    def test_a_library_of_microsofts_is_refused_by_name(self) -> None:
        result = OURS.link([library_of(OURS, "entry.hlsl"), library_of(THEIRS, "work.hlsl")], "main", "cs_6_3")
        self.assertRegex(result.text(Kind.ERRORS), "not implemented.*'library1'")

    def test_microsofts_linker_takes_ours_after_its_own(self) -> None:
        for model in ("6_3", "6_6"):
            for theirs, ours in (("entry.hlsl", "work.hlsl"), ("work.hlsl", "entry.hlsl")):
                with self.subTest(model=model, ours=ours):
                    flags = ("-T", f"lib_{model}")
                    libraries = [library_of(THEIRS, theirs, *flags), library_of(OURS, ours, *flags)]
                    self.assertEqual(values(THEIRS.link(libraries, "main", f"cs_{model}").code, BUFFERS), VALUES)

    def test_microsofts_linker_takes_ours_first_with_its_version(self) -> None:
        theirs = library_of(THEIRS, "work.hlsl")
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(theirs)
            ours = library_of(OURS, "entry.hlsl", "-copy-version", file.name)
        self.assertEqual(values(THEIRS.link([valid(ours), theirs], "main", "cs_6_3").code, BUFFERS), VALUES)


class Assembling(unittest.TestCase):
    SOURCE = b"""cbuffer Frame { uint which; float2x3 turn; };
    StructuredBuffer<uint> In[2];
    RWStructuredBuffer<uint> Out;
    [numthreads(1, 1, 1)] void main() { Out[0] = In[which + 1][0] + which; }"""

    def test_an_engine_can_move_bindings_in_the_listing(self) -> None:
        listing = OURS.disassemble(OURS.compile(self.SOURCE, ["-T", "cs_6_2"]).code)
        index = re.findall(r"createHandle\(i32 57, i8 0, i32 0, i32 (%\d+)", listing)[0]
        edits = {
            r'(\[2 x %"class.StructuredBuffer<unsigned int>"\]\* undef, !"In", i32 0, i32) 0': r"\1 4",
            rf"({index} = add i32 %\d+,) 0\n": r"\1 4\n",
            r'(%Frame\* undef, !"Frame", i32 0, i32) 0': r"\1 2",
            r"(createHandle\(i32 57, i8 2, i32 0, i32) 0": r"\1 2",
        }
        for pattern, replacement in edits.items():
            listing, count = re.subn(pattern, replacement, listing)
            self.assertEqual(count, 1, pattern)
        code = OURS.validate(OURS.assemble(listing.encode()).code).code
        self.assertEqual(values(code, {"b2": [0] * 16, "t4": [6], "t5": [7], "u0": [0]}), [7])

    def test_each_assembler_takes_the_others_listings(self) -> None:
        source = b'#include "work.hlsl"\n#include "entry.hlsl"'
        for compiler, assembler in ((OURS, THEIRS), (THEIRS, OURS)):
            code = compiler.compile(source, ["-T", "cs_6_2", "-I", str(PARTS)]).code
            for given in (compiler.disassemble(code).encode(), program_part(code, b"DXIL")[24:]):
                self.assertEqual(values(assembler.assemble(given).code, BUFFERS), VALUES)

    def test_the_root_signature_stays_while_it_covers_the_shader(self) -> None:
        code = OURS.compile(SOURCE, [*ARGS, "-force-rootsig-ver", "rootsig_1_0"], includes(OURS)).code
        listing = OURS.disassemble(code)
        self.assertEqual(
            program_part(valid(OURS.assemble(listing.encode()).code), b"RTS0"), program_part(code, b"RTS0")
        )
        moved = listing.replace('!"$Globals", i32 0', '!"$Globals", i32 1')
        self.assertNotIn(b"RTS0", valid(OURS.assemble(moved.encode()).code))

    def test_a_fault_names_its_line(self) -> None:
        lines = OURS.disassemble(OURS.compile(self.SOURCE, ["-T", "cs_6_2"]).code).split("\n")
        at = next(at for at, line in enumerate(lines) if " = add i32" in line)
        for wrong, message in (("add float", "has another type"), ("va_arg i32", "is not implemented")):
            edited = [*lines[:at], lines[at].replace("add i32", wrong), *lines[at + 1 :]]
            self.assertRegex(OURS.assemble("\n".join(edited).encode()).text(Kind.ERRORS), f"line {at + 1}: .*{message}")

    def test_a_short_text_that_spells_too_much_is_refused(self) -> None:
        types = "".join(f"%t{at + 1} = type {{ %t{at}, %t{at} }}\n" for at in range(99))
        nodes = "".join(f"!{at + 1} = !{{!{at}, !{at}}}\n" for at in range(99))
        for text, message in (
            (f"%t0 = type {{ i32 }}\n{types}@a = external global %t99", "too large"),
            (f"!0 = !{{}}\n{nodes}!llvm.ident = !{{!99}}", "too large"),
            ("%t = type { %t }\n@a = external global %t", "part of itself"),
            ("@a = external global " + "[1 x " * 100_000, "levels deep"),
        ):
            self.assertIn(message, OURS.assemble(text.encode()).text(Kind.ERRORS))

    def test_the_listing_shows_buffers_and_bindings_as_microsofts_does(self) -> None:
        def comments(library: Library) -> list[str]:
            listing = library.disassemble(library.compile(self.SOURCE, ["-T", "cs_6_2"]).code)
            lines = listing[listing.index("; Buffer Definitions") : listing.index("target datalayout")].split("\n")
            return [line.rstrip() for line in lines if line.strip("; ")]

        self.assertEqual(comments(OURS), comments(THEIRS))


class ReadingPdbs(unittest.TestCase):
    @staticmethod
    def answers(pdb: Object) -> dict[str, object]:
        def text(slot: int, *args: object) -> str:
            blob = pdb.produce(slot, *args)
            return blob.wide_text() if blob._as_parameter_ else ""

        lists = {"flags": 9, "arguments": 11, "defines": 15}
        texts = {"profile": 17, "entry": 18, "main file": 19, "name": 21}
        return {
            "sources": sources_in(pdb),
            "hash": pdb.produce(20).contents(),
            "pairs": pdb.number(13),
            "kind": [pdb.call(slot) & 1 for slot in (26, 27)],
            **{name: [text(slot + 1, at) for at in range(pdb.number(slot))] for name, slot in lists.items()},
            **{name: text(slot) for name, slot in texts.items()},
        }

    def test_both_readers_agree_on_both_compilers_files(self) -> None:
        for library in (OURS, THEIRS):
            for flags in (["-Zi"], ["-Zs"], ["-Zi", "-Qembed_debug"]):
                made = outputs(*flags, "-DA=1", "-D", "B", "-Wno-conversion", "-HV", "2018", library=library)
                for kind in (Kind.PDB, Kind.OBJECT):
                    with self.subTest(ours=library is OURS, flags=flags, kind=kind):
                        ours, theirs = (self.answers(it.open_pdb(made[kind])) for it in (OURS, THEIRS))
                        self.assertEqual(ours, theirs)

    def test_the_older_interface_gives_counted_strings(self) -> None:
        pdb, name = OURS.create((PDB_UTILS[0], OLD_PDB_UTILS)), c_void_p()
        pdb.check(3, OURS.blob(outputs("-Zi")[Kind.PDB]))
        pdb.check(15, byref(name))
        start = (name.value or 0) - 4
        self.assertEqual((ctypes.wstring_at(name), ctypes.c_uint32.from_address(start).value), ("ps_6_0", 24))
        ctypes.CDLL(None).free(c_void_p(start))
        self.assertEqual(pdb.produce(22).fill(ctypes.c_uint32, 3, byref(ctypes.c_uint32())).value, 9)


class Statuses(unittest.TestCase):
    def test_the_validator_gives_microsofts(self) -> None:
        code = OURS.compile(SOURCE, ARGS, includes(OURS)).code
        plain = OURS.compile(SOURCE, [*ARGS, "-Qstrip_rootsignature"], includes(OURS)).code
        signature = program_part(code, b"RTS0")
        uncovered = code.replace(signature, signature[:-12] + struct.pack("<I", 1) + signature[-8:])
        for given in (b"nonsense", code.replace(b"DXIL", b"LIXD"), plain, uncovered, code):
            for flags in (0, 2, 5, 8):
                statuses = []
                for library in (OURS, THEIRS):
                    try:
                        statuses.append(hex(library.validate(given, flags).status))
                    except Failure as failure:
                        statuses.append(str(failure))
                with self.subTest(given=given[:40], flags=flags):
                    self.assertEqual(statuses[0], statuses[1])
