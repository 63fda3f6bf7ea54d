"""Adds the calls through which the runtime switches threads, and learns where in the program each lane is.

It expects hlslc's formatting: one statement on a line, and a brace at the end of the line that opens a block.
"""

import re
from dataclasses import dataclass, field

LANE_FUNCTIONS = r"\b(?:simd|quad)_\w+\(|\b(?:dfdx|dfdy|fwidth)\("
HEAD = re.compile(r"^(\s*(?:\} else if \(|while \(|for \([^;]*; ))(.*)")
LOOP = re.compile(r"^\s*(?:for|while) \(")


@dataclass
class Block:
    start: int
    is_loop: bool
    needs_lanes: bool = False


@dataclass
class Marker:
    lines: list[str]
    # What a line must mention to need the other lanes, and to touch what other threads do.
    lanes: str = LANE_FUNCTIONS
    shared: str = r"\batomic_"
    blocks: list[Block] = field(default_factory=list)

    def statement(self, at: int) -> None:
        line = self.lines[at]
        if re.search(self.lanes, line):
            for block in self.blocks:
                block.needs_lanes = True
            head = HEAD.match(line)
            self.lines[at] = f"{head[1]}__msl_at({at}), {head[2]}" if head else f"__msl_at({at}); {line}"
        elif re.search(self.shared, line) and not line.lstrip().startswith(("}", "case ", "default:", "threadgroup ")):
            self.lines[at] = f"__msl_yield(); {line}"

    def close(self, at: int) -> None:
        block = self.blocks.pop()
        if block.is_loop:
            self.lines[at] = (f"__msl_end_of_iteration({at}); " if block.needs_lanes else "__msl_yield(); ") + "}"
        elif not self.blocks and block.needs_lanes:
            self.lines[block.start] += " __frame __own;"
            if name := re.match(r"static .*?(\w+)\(", self.lines[block.start]):
                self.lanes += rf"|\b{name[1]}\("


def interleaved(code: str) -> str:
    """Threads take turns before each atomic operation or use of threadgroup memory, and after each trip of a loop."""
    it = Marker(code.split("\n"))
    it.shared += "".join(rf"|\b{name}\b" for name in set(re.findall(r"threadgroup [^(;\n]*?&? (\w+)[;,)]", code)))
    for at, line in enumerate(it.lines):
        opens = line.endswith("{")
        if not it.blocks and not (opens and line.startswith(("static ", "{"))):
            continue
        if line.lstrip().startswith("}"):
            it.close(at)
        if it.blocks:
            it.statement(at)
        if opens:
            is_loop = bool(LOOP.match(line))
            it.blocks.append(Block(at, is_loop, is_loop and bool(re.search(it.lanes, line))))
    return "\n".join(it.lines)
