"""Finds the natural loops of a function."""

from .assembly import Instruction

Blocks = dict[str, list[Instruction]]


def _successors(last: Instruction) -> list[str]:
    if last.op == "br":
        return [label[1:] for _, label in last.operands[-2:]]
    return [last.operands[1][1][1:], *map(str, last.detail.values())] if last.op == "switch" else []


def enclosing(blocks: Blocks) -> dict[str, list[str]]:
    """For each block, the headers of the loops that it is in."""
    after = {label: _successors(block[-1]) for label, block in blocks.items()}
    before: dict[str, list[str]] = {label: [] for label in blocks}
    first = next(iter(blocks))
    path, seen, latches = {first: iter(after[first])}, {first}, dict[str, list[str]]()
    while path:
        label = next(reversed(path))
        target = next(path[label], None)
        if target is None:
            del path[label]
            continue
        before[target].append(label)
        if target in path:
            latches.setdefault(target, []).append(label)
        elif target not in seen:
            seen.add(target)
            path[target] = iter(after[target])
    headers: dict[str, list[str]] = {label: [] for label in blocks}
    for header, pending in latches.items():
        headers[header].append(header)
        while pending:
            if header not in headers[label := pending.pop()]:
                headers[label].append(header)
                pending += before[label]
    return headers
