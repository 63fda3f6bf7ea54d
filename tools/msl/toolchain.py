"""Compiles Metal with Clang, against the stand-in library."""

import fcntl
import hashlib
import itertools
import os
import re
import shutil
import subprocess
from pathlib import Path

from pipeline.errors import Failed, Missing
from pipeline.tools import HOME

from . import rules, translate

HERE = Path(__file__).resolve().parent
DEFAULT_VERSION = "320"
# As Apple's compiler works by default. Fast math comes from pragmas, so that `precise::` can be without it.
FLAGS = [
    "-cl-std=clc++2021", "-cl-no-stdinc", "-cl-single-precision-constant", "-fdeclspec", "-fPIC", "-O2",
    "-fstrict-aliasing", "-fbracket-depth=256", "-D__FAST_MATH__", "-march=native", "-fno-vectorize",
    "-fno-slp-vectorize", "-fno-math-errno", "-ffp-contract=off", "-Wno-everything", "-Werror=return-type",
    "-Werror=c++11-narrowing", "-ferror-limit=3",
]  # fmt: skip


def check(path: Path) -> None:
    source = path.read_text()
    version = version_of(source)
    if shutil.which("xcrun"):
        sdk = ["-sdk", "iphoneos" if "ios" in version else "macosx"]
        _run(["xcrun", *sdk, "metal", _standard(version), "-c", "-x", "metal", path, "-o", os.devnull])
        return
    code = translate.without_comments(source)
    rules.check(code, int(version[:3]))
    _compile(translate.for_clang(code, path.name, {}), version, None)


def build(code: str, version: str, library: Path) -> None:
    """Makes a shared library of a translated shader. It needs only the runtime's, which keeps the link short."""
    shader = library.with_suffix(".o")
    _compile(code, version, shader)
    _run([HOME / "bin" / "ld", "-shared", "-o", library, shader, _prepared(DEFAULT_VERSION, runs=True) / "runtime.so"])


def version_of(source: str) -> str:
    """As `__METAL_VERSION__` has it, with a suffix for iOS."""
    stated = re.search(r"(?m)^// language: Metal (\d)\.(\d)( for iOS)?", source)
    return f"{stated[1]}{stated[2]}0{'-ios' if stated[3] else ''}" if stated else DEFAULT_VERSION


def _standard(version: str) -> str:
    """Before Metal 3, each platform has a language of its own."""
    platform = "" if version >= "300" else "ios-" if "ios" in version else "macos-"
    return f"-std={platform}metal{version[0]}.{version[1]}"


def _compile(source: str, version: str, made: Path | None) -> None:
    """Without a file to make, it only checks. HLSLC_METAL_CACHE may name a folder that remembers what compiled."""
    header, cache = _prepared(version) / "metal_stdlib.pch", os.environ.get("HLSLC_METAL_CACHE")
    key = hashlib.sha256(f"{header} {bool(made)} {source}".encode()).hexdigest()
    if cache and Path(cache, key).exists():
        if made:
            shutil.copy(Path(cache, key), made)
        return
    outputs: list[str | Path] = ["-c", "-o", made] if made else ["-fsyntax-only"]
    _run([*_command(version), "-include-pch", header, *outputs, "-x", "clcpp", "-"], source)
    if cache:
        own = Path(cache, f"{key}.{os.getpid()}")
        own.write_bytes(made.read_bytes() if made else b"")
        own.replace(Path(cache, key))


def _command(version: str) -> list[str | Path]:
    return [_clang(), *FLAGS, f"-D__METAL_VERSION__={version[:3]}", *(["-D__METAL_IOS__"] if "ios" in version else [])]


def _clang() -> Path:
    clang = HOME / "bin" / "clang++"
    if not clang.exists():
        raise Missing("clang++ is missing; run tools/install-test-tools")
    return clang


def _prepared(version: str, runs: bool = False) -> Path:
    """The folder of the precompiled library and runtime, which are built once for each state of their sources."""
    sources = sorted([*HERE.glob("stdlib/*"), *HERE.glob("runtime/*"), Path(__file__)])
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder = HOME / "msl" / f"{digest}-{version}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "metal_stdlib.pch").exists():
            # A precompiled header names its sources, so it gets copies that never move or change.
            shutil.copytree(HERE / "stdlib", folder, dirs_exist_ok=True)
            (folder / "swizzles.h").write_text(_swizzles())
            header = folder / "metal_stdlib"
            _run([*_command(version), "-x", "clcpp", "-c", "-Xclang", "-emit-pch", header, "-o", f"{header}.pch"])
        if runs and not (folder / "runtime.so").exists():
            runtime = ["-std=c++20", "-O1", "-fPIC", "-U_FORTIFY_SOURCE", "-shared"]
            _run([_clang(), *runtime, HERE / "runtime" / "runtime.cpp", "-o", folder / "runtime.so"])
    return folder


def _swizzles() -> str:
    """One macro for each size of vector, with a row for each swizzle."""
    text = ""
    for size in (2, 3, 4):
        rows = [f"#define __SWIZZLES_{size}"]
        for picks in (p for length in range(1, 5) for p in itertools.product(range(size), repeat=length)):
            names = ", ".join("".join(letters[pick] for pick in picks) for letters in ("xyzw", "rgba"))
            kind = "T" if len(picks) == 1 else f"__vec{len(picks)}"
            reads = ", ".join(f"__e[{pick}]" for pick in picks)
            parts = ["v"] if len(picks) == 1 else [f"v.__e[{at}]" for at in range(len(picks))]
            stores = ", ".join(f"__e[{pick}] = {part}" for pick, part in zip(picks, parts, strict=True))
            if len(set(picks)) == len(picks):
                rows.append(f"__WRITABLE_SWIZZLE({names}, {kind}, ({stores}), {reads})")
            else:
                rows.append(f"__SWIZZLE({names}, {kind}, {reads})")
        text += " \\\n".join(rows) + "\n"
    return text


def _run(command: list[str | Path], text: str = "") -> None:
    done = subprocess.run(command, input=text, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise Failed(done.stderr)
