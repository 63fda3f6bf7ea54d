"""A runner's command line."""

import contextlib
import io
import sys
from collections.abc import Callable
from pathlib import Path

from .errors import report

Runner = Callable[[list[Path]], None]


def main(run: Runner, usage: str | None) -> int:
    if sys.argv[1:] == ["--serve"]:
        return _serve(run)
    if len(sys.argv) < 3:
        print(usage, file=sys.stderr)
        return 2
    return report(lambda: run([Path(word) for word in sys.argv[1:]]))


def _serve(run: Runner) -> int:
    """Answers many commands in one process, because a driver takes longer to load than most shaders take to run.

    Each message follows its length in eight bytes. A request is the arguments, one to a line. An answer is the exit
    status in a byte, then the standard output if that is 0 and else the standard error.
    """
    while header := sys.stdin.buffer.read(8):
        words = sys.stdin.buffer.read(int.from_bytes(header, "little")).decode().splitlines()
        answer = _answer(run, [Path(word) for word in words])
        sys.stdout.buffer.write(len(answer).to_bytes(8, "little") + answer)
        sys.stdout.buffer.flush()
    return 0


def _answer(run: Runner, arguments: list[Path]) -> bytes:
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.redirect_stderr(io.StringIO()) as errors:
        status = report(lambda: run(arguments))
    return bytes([status]) + (errors if status else output).getvalue().encode()
