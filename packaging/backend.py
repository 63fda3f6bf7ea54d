"""The wheel's build backend. Maturin builds one crate, the program, so this adds the libraries first."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

import maturin

from layout import ROOT, install

PACKAGE = ROOT / "packaging/python/hlslc"

# A Rust that maturin installed for itself would not build the libraries, so a missing one is an error.
os.environ.update(MATURIN_NO_INSTALL_RUST="1", MATURIN_NO_MISSING_BUILD_BACKEND_WARNING="1")

build_sdist = maturin.build_sdist
prepare_metadata_for_build_wheel = maturin.prepare_metadata_for_build_wheel


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    built = build_libraries(maturin.get_maturin_pep517_args(config_settings))
    try:
        # Windows counts DLLs among the programs.
        install(built, PACKAGE, ["library", "dxcompiler"], programs="lib")
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    finally:
        for folder in ("lib", "include"):
            shutil.rmtree(PACKAGE / folder, ignore_errors=True)


def build_libraries(maturin_arguments: list[str]) -> Path:
    """Builds them as maturin builds the program, and gives their folder. A release's archive takes them from there."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    chosen = vars(parser.parse_known_args(maturin_arguments)[0])
    command = ["cargo", "build", "--locked", "-phlslc-c", "-phlslc-dxcompiler", "-phlslc-d3dcompiler"]
    command += [f"--{name}={value}" for name, value in chosen.items() if value]
    lines = subprocess.check_output([*command, "--message-format=json-render-diagnostics"], cwd=ROOT).splitlines()
    artifacts = [message for message in map(json.loads, lines) if message["reason"] == "compiler-artifact"]
    return next(Path(it["filenames"][0]).parent for it in artifacts if it["target"]["name"] == "dxcompiler")
