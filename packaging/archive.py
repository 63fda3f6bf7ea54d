"""Makes a release's archive, laid out as DXC's is, and prints its path.

usage: archive.py TARGET BUILT OUT

TARGET is Rust's name for the platform. BUILT holds Cargo's output. The archive goes into the folder OUT.
"""

import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from layout import ROOT, install

COMPONENTS = ["program", "library", "dxcompiler", "dxc", "fxc"]
WINDOWS_FOLDERS = {"x86_64": "x64", "aarch64": "arm64"}
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]


def main(target: str, built: str, out: str) -> None:
    is_windows = "windows" in target
    with tempfile.TemporaryDirectory() as scratch:
        if is_windows:
            folder = WINDOWS_FOLDERS[target.split("-")[0]]
            install(Path(built), Path(scratch), COMPONENTS, f"bin/{folder}", f"lib/{folder}", "inc")
        else:
            install(Path(built), Path(scratch), COMPONENTS)
        for name in ("LICENSE-APACHE", "LICENSE-MIT"):
            shutil.copy(ROOT / name, Path(scratch, f"{name}.hlslc.txt"))
        stem = Path(out).resolve() / f"hlslc-{VERSION}-{target}"
        # Unpacking gives this mode to the folder that receives the files.
        Path(scratch).chmod(0o755)
        print(shutil.make_archive(str(stem), "zip" if is_windows else "gztar", scratch))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
