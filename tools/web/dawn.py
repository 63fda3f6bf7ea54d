"""Keeps a Node process with Dawn on lavapipe, or on the driver whose manifest HLSLC_DRIVER names."""

import functools
import json
import os
import platform
import shutil
import subprocess
from pathlib import Path

from pipeline.buffers import Node
from pipeline.errors import Failed, Missing
from pipeline.tools import HOME

LAVAPIPE = HOME / f"share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"
SETTINGS = {
    "VK_DRIVER_FILES": os.environ.get("HLSLC_DRIVER", str(LAVAPIPE)),
    "LD_LIBRARY_PATH": os.pathsep.join(filter(None, [str(HOME / "lib"), os.environ.get("LD_LIBRARY_PATH")])),
    "MESA_SHADER_CACHE_DISABLE": "true",
    # 256 bits make waves of 8 lanes on any processor.
    "LP_NATIVE_VECTOR_WIDTH": "256",
}


def ask(request: Node) -> Node:
    node = _start()
    assert node.stdin and node.stdout, "both are pipes"
    print(json.dumps(request), file=node.stdin, flush=True)
    # Dawn prints notes of its own.
    line = next((line for line in node.stdout if line.startswith('{"')), None)
    if not line:
        _start.cache_clear()
        raise Failed(f"Dawn or the driver crashed ({node.wait()})")
    answer: Node = json.loads(line)
    return answer


@functools.cache
def _start() -> "subprocess.Popen[str]":
    package = HOME / "dawn/node_modules/webgpu/index.js"
    if not shutil.which("node") or not package.exists():
        raise Missing("Node or Dawn is missing; run tools/install-test-tools")
    command = ["node", str(Path(__file__).with_name("dawn.mjs")), package.as_uri()]
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet, text=True, env=os.environ | SETTINGS)
