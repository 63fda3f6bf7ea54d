"""Trains a build on the project's own shaders, for profile-guided optimisation.

    RUSTFLAGS=-Cprofile-generate COMMAND
    python packaging/train.py target/release hlslc.profdata
    RUSTFLAGS=-Cprofile-use=$PWD/hlslc.profdata COMMAND

COMMAND builds the program and the libraries. It must be the same both times, since features are part of each symbol.
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from layout import ROOT

# The commonest targets count for most.
TARGETS = [[], ["-spirv"]] * 3 + [["-Zi", "-Qembed_debug"], ["-dxbc"], ["-msl"], ["-glsl"], ["-wgsl"]]
LIBRARIES = ["libdxcompiler.so", "libdxcompiler.dylib", "dxcompiler.dll"]
# A process of its own, which writes the library's counts when it ends.
CALLER = """
import shlex, sys
from pathlib import Path
from dxcapi.library import Library
library = Library(Path(sys.argv[1]))
for row in map(shlex.split, Path(sys.argv[2]).read_text().splitlines()):
    library.compile(Path(row[-1]).read_bytes(), row)
"""


def command_lines(scratch: Path) -> Iterator[list[str]]:
    """Each test as its directives describe it. It is included, as an engine's headers are."""
    tests = sorted(path for path in (ROOT / "tests").rglob("*.hlsl") if "refuse" not in path.parts)
    for number, test in enumerate(tests):
        text, main = test.read_text(errors="replace"), scratch / f"{number}.hlsl"
        main.write_text(f'#include "{test.as_posix()}"\n')
        flags = " ".join(re.findall(r"(?m)^//@ flags (.*)", text)).split()
        for profile, entry in re.findall(r"(?m)^//@ (\w\w_6_\d) ?(\w*)", text) or [("cs_6_0", "")]:
            yield ["-T", profile, "-E", entry or "main", *flags, main.as_posix()]


def merger() -> str:
    """`rustup component add llvm-tools` puts it beside the standard library."""
    libraries = Path(subprocess.check_output(["rustc", "--print", "target-libdir"], text=True).strip())
    folders = os.pathsep.join([str(libraries.with_name("bin")), os.environ["PATH"]])
    return shutil.which("llvm-profdata", path=folders) or sys.exit("llvm-profdata is missing; add rustup's llvm-tools")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("built", type=Path)
    parser.add_argument("profile", type=Path)
    options = parser.parse_args()
    library = next(options.built / name for name in LIBRARIES if (options.built / name).exists())
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        jobs, lines = scratch / "jobs.txt", list(command_lines(scratch))
        jobs.write_text("".join(f"{shlex.join(target + line)}\n" for target in TARGETS for line in lines))
        env = {**os.environ, "LLVM_PROFILE_FILE": str(scratch / "%m.profraw"), "PYTHONPATH": str(ROOT / "tools")}
        # Some tests are for other targets, so the build fails in part.
        build = [options.built / "hlslc", "build", "--jobs-file", jobs, "--out", scratch / "out", "--no-cache", "-j1"]
        subprocess.run(build, env=env, check=False, capture_output=True)
        subprocess.run([sys.executable, "-c", CALLER, library, jobs], env=env, check=True)
        counts = list(scratch.glob("*.profraw"))
        if len(counts) != 2:
            sys.exit("the program and the library must both be built with -Cprofile-generate")
        subprocess.run([merger(), "merge", "-o", options.profile, *counts], check=True)


if __name__ == "__main__":
    main()
