"""Rewrites what Clang cannot read. Lines keep their numbers."""

import re
from collections.abc import Callable

from . import parse

# Xcode's default. The library has its own pragmas.
FAST_MATH = "#pragma float_control(precise, off)\n"
REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"#include <(metal_\w+|simd/simd\.h)>", ""),
    (r"(?m)^((?:\[\[.*?\]\] )*)(kernel|vertex|fragment) ", r"\1"),
    (r"\[\[clang::optnone\]\]", "__attribute__((optnone, noinline))"),
    (r"\[\[.*?\]\]", ""),
    (r"(?m)^(\s+)threadgroup ([^=(&*\n]*) (\w+);$", r"\1threadgroup \2& \3 = __THREADGROUP_VARIABLE(\2);"),
    (
        r"(?m)^(\s+)threadgroup ([^=(&*\n]*) (\w+)((?:\[\w+\])+);$",
        r"\1threadgroup \2 (&\3)\4 = __THREADGROUP_VARIABLE(__given<\2\4>);",
    ),
    # As in stdlib/array.h, since Clang cannot qualify a method with these two spaces.
    (r"(?m)^.*operator ?\[\].*\) (const )?object_data\s*\{[^}]*\}", lambda method: "\n" * method[0].count("\n")),
    (
        r"((?:const )?threadgroup \w+)(& operator ?\[\].*\)(?: const)?) threadgroup(\s*\{\s*return )",
        r"\1\2\3*(\1*)&",
    ),
    # Operators on vectors are functions here, which a pragma in their caller does not reach.
    (r"static (.*\{\n#pragma METAL fp math_mode\(safe\))", r"__attribute__((noinline)) static \1"),
    (r"#pragma METAL fp math_mode\(safe\)", "#pragma float_control(precise, on)"),
    (r"#pragma METAL fp math_mode\(relaxed\)", '_Pragma("float_control(precise, on)") __RELAXED_MATH'),
    (r"#pragma METAL fp contract", "#pragma clang fp contract"),
]


def without_comments(source: str) -> str:
    return re.sub(r"(?m)^#line .*|//.*", "", source)


def for_clang(code: str, name: str, constants: dict[int, str]) -> str:
    """`constants` gives the values of function constants, by their numbers."""
    for constant in parse.constants(code):
        value = constants.get(int(constant.argument))
        code = code.replace(f" [[function_constant({constant.argument})]]", f" = {value or 0}")
        code = code.replace(f"is_function_constant_defined({constant.name})", str(value is not None).lower())
    for pattern, replacement in REWRITES:
        code = re.sub(pattern, replacement, code)
    code = re.sub(r"(?m)^(?: |__msl_).* \? .*", lambda line: _with_plain_arms(line[0]), code)
    return f'{FAST_MATH}#line 1 "{name}"\n{code}\n'


def _with_plain_arms(line: str) -> str:
    """A vector is a class here, so the arms of `?:` would differ by their address spaces."""
    for question in reversed([found.end() for found in re.finditer(r" \? ", line)]):
        colon = _end_of_arm(line, question)
        end = _end_of_arm(line, colon + 3)
        if line[colon : colon + 3] == " : " and "(void)" not in line[question:end]:
            line = f"{line[:question]}__plain({line[question:colon]}) : __plain({line[colon + 3 : end]}){line[end:]}"
    return line


def _end_of_arm(line: str, start: int) -> int:
    depth, questions = 0, 0
    for token in re.compile(r"(?<=\w)<(?!<)|(?<=[\w>])>(?=[>({])|[\[\](){},;]| [?:] ").finditer(line, start):
        depth += (token[0] in "<([{") - (token[0] in ">)]}")
        questions += depth == 0 and (token[0] == " ? ") - (token[0] == " : ")
        if depth < 0 or questions < 0 or depth == 0 and token[0] in ",;":
            return token.start()
    return len(line)
