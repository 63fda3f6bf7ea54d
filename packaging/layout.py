"""Puts Cargo's output into a folder, by the rules in crates/capi/CMakeLists.txt."""

import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def install(
    built: Path, prefix: Path, components: list[str], programs: str = "bin", lib: str = "lib", include: str = "include"
) -> None:
    settings = {
        "HLSLC_BUILT": built.resolve().as_posix(),
        "HLSLC_PACKAGE_DIR": "lib/cmake/hlslc",
        "CMAKE_INSTALL_BINDIR": programs,
        "CMAKE_INSTALL_LIBDIR": lib,
        "CMAKE_INSTALL_INCLUDEDIR": include,
    }
    with tempfile.TemporaryDirectory() as scratch:
        defines = [f"-D{name}={value}" for name, value in settings.items()]
        subprocess.check_call(["cmake", "-S", ROOT / "crates/capi", "-B", scratch, *defines])
        for component in components:
            subprocess.check_call(["cmake", "--install", scratch, "--prefix", prefix, "--component", component])
