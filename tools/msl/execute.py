"""Runs what a pipeline file describes, prints its buffers and checks its results."""

from pathlib import Path

import yaml

from . import draw, pipeline
from .errors import Unsupported
from .pipeline import Buffer
from .program import Program


def run(pipeline_file: Path, shader_files: list[Path]) -> None:
    # Every scalar stays text, because its meaning depends on its buffer's format.
    try:
        description = yaml.load(pipeline_file.read_text(), yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise Unsupported(f"a pipeline file that is not YAML: {error}") from error
    buffers = {node["Name"]: Buffer(node) for node in description.get("Buffers", [])}
    shaders = zip(shader_files, description["Shaders"], strict=True)
    programs = [Program(path, shader, description, buffers) for path, shader in shaders]
    groups = [int(it) for it in description.get("DispatchParameters", {}).get("DispatchGroupCount", [1, 1, 1])]
    if "Draw" in description and programs[-1].kind == "fragment":
        draw.draw(programs, description, buffers, groups)
    elif [program.kind for program in programs] == ["kernel"]:
        programs[0].dispatch(groups, {})
    else:
        raise Unsupported("a pipeline that is neither one kernel nor a 'Draw' that ends in a fragment function")
    print("---\nBuffers:\n" + "".join(map(str, buffers.values())) + "...")
    for buffer in buffers.values():
        buffer.check_end()
    for result in description.get("Results", []):
        pipeline.check(result, buffers)
