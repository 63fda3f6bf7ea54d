"""Installs archives and wheels for this platform outside the checkout, and uses what is in them.

usage: check.py FILE...
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from archive import VERSION
from layout import ROOT

IS_WINDOWS = sys.platform == "win32"
SHARED = {"win32": "{}.dll", "darwin": "lib{}.dylib"}.get(sys.platform, "lib{}.so")


def check_archive(archive: Path, scratch: Path) -> None:
    prefix = scratch / "unpacked"
    shutil.unpack_archive(archive, prefix)
    program = prefix / program_for_binstall(archive.name)
    libraries = program.parent if IS_WINDOWS else prefix / "lib"
    for name in ("hlslc", "dxc"):
        compile_shader([program.with_stem(name)], scratch)
    for name in ("dxcompiler", "dxil"):
        load(libraries / SHARED.format(name))
    load(prefix / "fxc" / SHARED.format("d3dcompiler_47"), "D3DCompile")
    compile_shader([prefix / "fxc" / program.with_stem("fxc").name], scratch, "cs_5_0")
    build_example(prefix, libraries, scratch)


def program_for_binstall(name: str) -> str:
    """Also checks that `cargo binstall` would ask for an archive of that name."""
    target = name.removeprefix(f"hlslc-{VERSION}-").removesuffix(".zip").removesuffix(".tar.gz")
    settings = tomllib.loads((ROOT / "crates/cli/Cargo.toml").read_text())["package"]["metadata"]["binstall"]
    settings |= settings["overrides"].get(target, {})
    assert settings["pkg-url"].replace("{ version }", VERSION).replace("{ target }", target).endswith(f"/{name}")
    return str(settings["bin-dir"]).replace("{ bin }", "hlslc")


def check_wheel(wheel: Path, scratch: Path) -> None:
    venv.create(scratch / "env", with_pip=True)
    scripts = scratch / "env" / ("Scripts" if IS_WINDOWS else "bin")
    python = scripts / "python"
    subprocess.check_call([python, "-m", "pip", "install", "--quiet", "--no-index", wheel])
    compile_shader([scripts / "hlslc"], scratch)
    compile_shader([python, "-m", "hlslc"], scratch)
    question = "import hlslc; print(hlslc.PREFIX, hlslc.LIB, hlslc.INCLUDE, sep='\\n')"
    prefix, libraries, include = map(Path, subprocess.check_output([python, "-c", question], text=True).splitlines())
    assert (include / "hlslc.h").is_file()
    load(libraries / SHARED.format("dxcompiler"))
    build_example(prefix, libraries, scratch)


def compile_shader(command: list[Path | str], scratch: Path, profile: str = "cs_6_0") -> None:
    shutil.copy(ROOT / "examples/blur.hlsl", scratch)
    subprocess.check_call([*command, f"-T{profile}", "blur.hlsl", "-Fo", "blur.dxil"], cwd=scratch)
    assert (scratch / "blur.dxil").read_bytes().startswith(b"DXBC")
    (scratch / "blur.dxil").unlink()


def load(library: Path, function: str = "DxcCreateInstance") -> None:
    """In another process, since Windows cannot delete a library that is loaded."""
    subprocess.check_call([sys.executable, "-c", f"import ctypes; ctypes.CDLL({str(library)!r}).{function}"])


def build_example(prefix: Path, libraries: Path, scratch: Path) -> None:
    build = scratch / "example"
    settings = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:{build.as_posix()}>"]
    subprocess.check_call(["cmake", "-S", ROOT / "crates/capi/example", "-B", build, *settings])
    subprocess.check_call(["cmake", "--build", build, "--config", "Release"])
    assert (build / "blur.spv").stat().st_size > 0
    environment = os.environ | {"PATH": f"{libraries}{os.pathsep}{os.environ['PATH']}"}
    for kind in ("shared", "static"):
        subprocess.check_call([build / f"compile_{kind}"], env=environment)


if __name__ == "__main__":
    for file in sys.argv[1:] or sys.exit(__doc__):
        with tempfile.TemporaryDirectory() as folder:
            (check_wheel if file.endswith(".whl") else check_archive)(Path(file).resolve(), Path(folder))
