"""Runs hlslc's library, which $HLSLC_LIBRARY names, beside Microsoft's."""

import os
import re
import unittest
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_bool, c_uint32, c_void_p, c_wchar_p
from pathlib import Path

from . import reflection
from .com import Failure, Object
from .library import (
    COMPILER,
    CONTAINER_BUILDER,
    MICROSOFT,
    OLD_COMPILER,
    Includes,
    Kind,
    Library,
    program_part,
    sources_in,
)

ROOT = Path(__file__).parents[2]
OURS = Library(Path(os.environ.get("HLSLC_LIBRARY", ROOT / "target/release/libdxcompiler.so")))
THEIRS = Library(MICROSOFT)

HEADER = """float shade(float level) {
    float doubled = level * 2;
    return sqrt(doubled);
}
"""
SOURCE = b"""#include "lib/shade.hlsli"
float Gain;
[RootSignature("CBV(b0)")]
float4 main(float2 uv : TEXCOORD) : SV_Target {
    float wave = sin(uv.x);
    float2 pair = float2(shade(wave), cos(uv.y));
    return pair.xyxy * Gain;
}
"""
ARGS = ["main.hlsl", "-T", "ps_6_0"]


def includes(library: Library, asked: list[str] | None = None) -> Includes:
    def load(name: str) -> Object | None:
        if asked is not None:
            asked.append(name)
        return library.blob(HEADER.encode()) if name.endswith("shade.hlsli") else None

    return Includes(load)


def outputs(*flags: str, library: Library = OURS) -> dict[int, bytes]:
    result = library.compile(SOURCE, [*ARGS, *flags], includes(library))
    assert result.succeeded, result.text(Kind.ERRORS)
    return {kind: data for kind, data in result.outputs.items() if data or kind != Kind.REMARKS}


class Compiling(unittest.TestCase):
    def test_the_same_kinds_of_output_come_back(self) -> None:
        for flags in ([], ["-Zi"], ["-Zi", "-Qembed_debug"], ["-Zs"], ["-Qstrip_reflect"], ["-spirv"]):
            with self.subTest(flags):
                self.assertEqual(set(outputs(*flags)), set(outputs(*flags, library=THEIRS)))

    def test_a_handler_is_asked_for_the_same_names(self) -> None:
        asked: list[list[str]] = [[], []]
        for library, names in zip((OURS, THEIRS), asked, strict=True):
            library.compile(SOURCE, ["shaders/main.hlsl", "-T", "ps_6_0"], includes(library, names))
        self.assertEqual(asked[0], asked[1])

    def test_a_make_rule_comes_in_place_of_the_code(self) -> None:
        for flags in (["-M"], ["-MD"], ["-MF", "main.d", "-Fo", "main.dxil"], ["-spirv", "-M"]):
            with self.subTest(flags):
                self.assertEqual(outputs(*flags), outputs(*flags, library=THEIRS))

    def test_included_files_are_named_in_the_remarks(self) -> None:
        self.assertIn(b"Opening file [./lib/shade.hlsli]", outputs("-H")[Kind.REMARKS])

    def test_a_bool_takes_one_byte(self) -> None:
        for library in (OURS, THEIRS):
            self.assertTrue(library.blob(b"text", 65001).fill(c_bool, 5, after=(byref(c_uint32()),)).value)

    def test_the_older_interface_embeds_debug_information_that_has_no_other_place(self) -> None:
        def embeds(library: Library, flags: list[str], pdb: object) -> bool:
            result, words = c_void_p(), (c_wchar_p * len(flags))(*flags)
            given = [library.blob(SOURCE), "main.hlsl", "main", "ps_6_0", words, len(flags), None, 0, includes(library)]
            library.create(OLD_COMPILER).check(6 if pdb else 3, *given, byref(result), None, pdb)
            return b"ILDB" in Object(result.value or 0).produce(4).contents()

        cases = [("-Zi", False, True), ("-Zi", True, False), ("-Zi -Qstrip_debug", False, False), ("-Zs", False, False)]
        for flags, takes_pdb, wanted in cases:
            for library in (OURS, THEIRS):
                with self.subTest(flags, takes_pdb=takes_pdb, is_ours=library is OURS):
                    self.assertEqual(embeds(library, flags.split(), byref(c_void_p()) if takes_pdb else None), wanted)

    def test_a_clean_compile_says_nothing(self) -> None:
        self.assertEqual(outputs()[Kind.ERRORS], b"")

    def test_a_missing_include_is_an_error_at_its_line(self) -> None:
        result = OURS.compile(SOURCE, ARGS, Includes(lambda _: None))
        self.assertFalse(result.succeeded)
        self.assertRegex(result.text(Kind.ERRORS), r"main\.hlsl:1:\d+: error")

    def test_a_failed_compile_has_an_empty_object(self) -> None:
        for library in (OURS, THEIRS):
            self.assertEqual(library.compile(b"wrong", ARGS).outputs[Kind.OBJECT], b"")

    def test_threads_get_the_same_bytes(self) -> None:
        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(set(pool.map(lambda _: outputs()[Kind.OBJECT], range(32))), {outputs()[Kind.OBJECT]})

    def test_the_scalar_layout_gives_way_to_another(self) -> None:
        both = outputs("-spirv", "-fvk-use-dx-layout", "-fvk-use-scalar-layout")
        self.assertEqual(both, outputs("-spirv", "-fvk-use-dx-layout"))

    def test_an_unknown_interface_is_refused(self) -> None:
        with self.assertRaisesRegex(Failure, "0x80004002"):
            OURS.create((COMPILER[0], CONTAINER_BUILDER[1]))

    def test_each_flag_of_real_build_scripts_gives_valid_code(self) -> None:
        flags = """-Zi -Qembed_debug|-Zi -Zss|-Zi -Zsb|-Zi -Qstrip_debug|-Zs|-Od|-O0|-O1|-O2|-O3|-O4|-Zpr|-Zpc|-WX|-Ges
            |-HV 2017|-HV 2018|-HV 2021|-HV 202x|-Gec -HV 2016|-Gis|-Gfa|-Gfp|-Vd|-nologo|-no-warnings|-res_may_alias
            |-all_resources_bound|-Qstrip_reflect|-Qstrip_rootsignature|-flegacy-macro-expansion|-Wno-conversion
            |-Wno-for-redefinition -Wno-ambig-lit-shift -Wno-c++11-extensions|-select-validator internal
            |-opt-disable structurize-loop-exits-for-unroll|-Tps_6_2 -enable-16bit-types|/Emain /Zi"""
        for row in flags.split("|"):
            with self.subTest(row):
                verdict = THEIRS.validate(outputs(*row.split())[Kind.OBJECT])
                self.assertTrue(verdict.succeeded, verdict.text(Kind.ERRORS))


class Containers(unittest.TestCase):
    def test_parts_are_removed_and_the_rest_is_signed_again(self) -> None:
        builder = OURS.create(CONTAINER_BUILDER)
        builder.check(3, OURS.blob(outputs()[Kind.OBJECT]))
        builder.check(5, int.from_bytes(b"RTS0", "little"))
        self.assertEqual(builder.produce(6).produce(4).contents(), outputs("-Qstrip_rootsignature")[Kind.OBJECT])

    def test_a_damaged_container_is_refused(self) -> None:
        code = outputs()[Kind.OBJECT]
        for length in range(1, len(code), 97):
            self.assertFalse(OURS.validate(code[:length]).succeeded)
            self.assertRaises(Failure, reflection.describe, OURS, code[:length])


class Reflection(unittest.TestCase):
    def test_each_library_reads_each_container_alike(self) -> None:
        for path in sorted((ROOT / "tests/reflection").glob("*.hlsl")):
            for flags in re.findall(r"^//@ (\w+_6_\d.*)", path.read_text(), re.MULTILINE):
                profile, *entry = flags.split()
                args = [path.name, "-T", profile, *(f"-E{name}" for name in entry)]
                args += " ".join(re.findall(r"^//@ flags (.*)", path.read_text(), re.MULTILINE)).split()
                own, reference = (library.compile(path.read_bytes(), args) for library in (OURS, THEIRS))
                wanted = reflection.describe(THEIRS, reference.code)
                trials = [(THEIRS, own.code), (OURS, own.code), (OURS, reference.code)]
                trials += [(reader, own.outputs[Kind.REFLECTION]) for reader in (OURS, THEIRS)]
                for index, (reader, data) in enumerate(trials):
                    with self.subTest(args=args, trial=index):
                        self.assertEqual(reflection.describe(reader, data), wanted)


class Debugging(unittest.TestCase):
    def test_microsoft_reads_the_sources_back(self) -> None:
        embedded = outputs("-Zi", "-Qembed_debug")[Kind.OBJECT]
        for data in (outputs("-Zi")[Kind.PDB], outputs("-Zs")[Kind.PDB], embedded):
            found = {Path(name).name: text for name, text in sources_in(THEIRS.open_pdb(data)).items()}
            self.assertEqual(found, {"main.hlsl": SOURCE.decode(), "shade.hlsli": HEADER})

    def test_microsoft_reads_the_command_line_and_the_hash_back(self) -> None:
        made = outputs("-Zi", "-D", "LEVEL=3")
        pdb = THEIRS.open_pdb(made[Kind.PDB])
        self.assertEqual([pdb.produce(16, at).wide_text() for at in range(pdb.number(15))], ["LEVEL=3"])
        self.assertEqual([pdb.produce(slot).wide_text() for slot in (17, 18, 19)], ["ps_6_0", "main", "./main.hlsl"])
        self.assertEqual(pdb.produce(20).contents(), made[Kind.SHADER_HASH])

    def test_debug_information_leaves_the_code_alone(self) -> None:
        self.assertEqual(outputs("-Zi")[Kind.SHADER_HASH], outputs()[Kind.SHADER_HASH])

    def test_pix_can_annotate_a_function_that_takes_a_resource(self) -> None:
        source = b"""Texture2D Picture;
            float4 fetch(Texture2D from, int3 at) { return from.Load(at); }
            float4 main(int3 at : AT) : SV_Target { return fetch(Picture, at); }"""
        module = program_part(OURS.compile(source, [*ARGS, "-Zi", "-Qembed_debug"]).code, b"ILDB")
        annotated = THEIRS.run_passes(module, ["-opt-mod-passes", "-dxil-annotate-with-virtual-regs"])
        self.assertIn("!pix-dxil-inst-num", annotated)

    def test_lines_and_variables_lead_to_their_source(self) -> None:
        text = THEIRS.disassemble(outputs("-Zi", "-Qembed_debug")[Kind.OBJECT])
        nodes = dict(re.findall(r"^(!\d+) = (.*)", text, re.MULTILINE))

        def field(node: str, name: str) -> str:
            return str(re.findall(rf'\b{name}: "?([^,)"]+)', nodes[node])[0])

        def place(node: str) -> tuple[str, int]:
            return Path(field(field(field(node, "scope"), "file"), "filename")).name, int(field(node, "line"))

        pattern = r"(%\d+) = call float @dx\.op\.unary.*!dbg (!\d+).*; (\w+)\(value\)"
        calls = {name: (value, location) for value, location, name in re.findall(pattern, text)}
        wanted = {"Sin": ("main.hlsl", 5), "Cos": ("main.hlsl", 6), "Sqrt": ("shade.hlsli", 3)}
        self.assertEqual({name: place(location) for name, (_, location) in calls.items()}, wanted)
        self.assertEqual(place(field(calls["Sqrt"][1], "inlinedAt")), ("main.hlsl", 6))

        notes = re.findall(r"dbg\.value\(metadata float (%\d+), i64 0, metadata (!\d+), metadata (!\d+)", text)
        held = {(field(variable, "name"), place(variable), nodes[piece], value) for value, variable, piece in notes}
        self.assertLessEqual(
            {
                ("wave", ("main.hlsl", 5), "!DIExpression()", calls["Sin"][0]),
                ("level", ("shade.hlsli", 1), "!DIExpression()", calls["Sin"][0]),
                ("pair", ("main.hlsl", 6), "!DIExpression(DW_OP_bit_piece, 0, 32)", calls["Sqrt"][0]),
                ("pair", ("main.hlsl", 6), "!DIExpression(DW_OP_bit_piece, 32, 32)", calls["Cos"][0]),
            },
            held,
        )
