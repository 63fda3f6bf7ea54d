"""Runs a pipeline in Chromium, on a page that is served from loopback: WGSL by WebGPU and GLSL by WebGL 2."""

import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pipeline.buffers import Node
from pipeline.description import Pipeline
from pipeline.errors import Failed, Missing, Unsupported

from . import slots, texels, wgsl

PATIENCE_SECONDS = 90
# The page is the project's own, and the sandbox cannot start in a container.
FLAGS = [
    "--headless", "--no-sandbox", "--no-first-run", "--disable-background-networking", "--disable-component-update",
    "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
]  # fmt: skip
COLOURS = texels.Format("f", 4)


def run(files: list[Path]) -> None:
    sources = [path.read_text() for path in files[1:]]
    if sources[0].startswith("#version"):
        _draw_with_webgl(Pipeline(files[0]), sources)
    else:
        wgsl.run(files, _ask)


def _draw_with_webgl(pipeline: Pipeline, sources: list[str]) -> None:
    if [shader["Stage"] for shader in pipeline.node["Shaders"]] != ["Vertex", "Pixel"]:
        raise Unsupported("WebGL 2 has only vertex and pixel shaders")
    job, bindings = wgsl.Job(pipeline), []
    attributes, targets = (slots.draw_buffers(pipeline, key).values() for key in ("Attributes", "Targets"))
    if any(texels.own_format(it).scalar != "f" for it in attributes) or list(map(texels.own_format, targets)) != [
        COLOURS
    ]:
        raise Unsupported("attributes that are not floats, or anything but one target of four floats")
    for slot in (slot for source in sources for slot in job.binder.slots(source)):
        assert slot.memory, "GLSL has no sampler alone"
        binding: Node = {"name": slot.name, "slot": slot.place[0]}
        if slot.kind == "uniform_block":
            binding["resource"] = job.add_buffer(slot.memory.read(), wgsl.UNIFORM_BYTES)
        elif f"sampler2D {slot.name};" in "".join(sources):
            binding["resource"] = job.add_texture(slot.memory, COLOURS, "2d", "sampled")
            binding["sampler"] = wgsl.sampler_of(slot.sampler or {}, False)
        else:
            raise Unsupported(f"{slot.name}, which is neither a uniform block nor a 2D texture of floats")
        bindings.append(binding)
    work = {"draw": job.draw(sources[-1]), "resources": job.resources, "bindings": bindings}
    job.finish(_ask({"sources": sources, "webgl": work}))


def _ask(request: Node) -> Node:
    chromium = shutil.which("chromium")
    if not chromium:
        raise Missing("chromium is missing")
    pages = {f"/{path.name}": ("text/javascript", path.read_bytes()) for path in Path(__file__).parent.glob("*.mjs")}
    pages["/"] = ("text/html", b'<script type="module" src="page.mjs"></script>')
    pages["/request"] = ("application/json", json.dumps(request).encode())
    answers: queue.Queue[Node] = queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            kind, body = pages.get(self.path, ("text/plain", b""))
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(body)

        def do_POST(self) -> None:
            answer = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()
            answers.put(answer)

        def log_message(self, format: str, *arguments: object) -> None:
            """Standard error is for the verdict."""

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = [chromium, *FLAGS, f"--user-data-dir={profile}", f"http://127.0.0.1:{server.server_port}/"]
        browser = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0)
        try:
            return answers.get(timeout=PATIENCE_SECONDS)
        except queue.Empty as error:
            raise Failed(f"Chromium gave no answer in {PATIENCE_SECONDS} s") from error
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
            server.shutdown()
