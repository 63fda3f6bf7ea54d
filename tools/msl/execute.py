"""Runs what a pipeline file describes, prints its buffers and checks its results."""

from pathlib import Path

from pipeline.description import Pipeline
from pipeline.errors import Unsupported

from . import draw
from .program import Program


def run(pipeline_file: Path, shader_files: list[Path]) -> None:
    pipeline = Pipeline(pipeline_file)
    shaders = zip(shader_files, pipeline.node["Shaders"], strict=True)
    programs = [Program(path, shader, pipeline) for path, shader in shaders]
    if "Draw" in pipeline.node and programs[-1].kind == "fragment":
        draw.draw(programs, pipeline.node, pipeline.buffers, pipeline.groups)
    elif [program.kind for program in programs] == ["kernel"]:
        programs[0].dispatch(pipeline.groups, {})
    else:
        raise Unsupported("a pipeline that is neither one kernel nor a 'Draw' that ends in a fragment function")
    pipeline.finish()
