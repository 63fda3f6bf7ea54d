"""The ways in which a check or a run can end early, each with its exit status."""

import struct
import sys
from collections.abc import Callable


class Stop(Exception):
    status = 1


class Failed(Stop):
    """The shader is invalid, or its results are wrong."""


class Missing(Stop):
    """An outside tool is not installed."""

    status = 2


class Unsupported(Stop):
    """The pipeline needs something that the runner lacks."""

    status = 3


def report(work: Callable[[], None]) -> int:
    """Does the work, and turns its outcome into an exit status."""
    try:
        work()
    except Stop as stop:
        print(stop, file=sys.stderr)
        return stop.status
    except (LookupError, ValueError, TypeError, AttributeError, StopIteration, OSError, struct.error) as error:
        print(f"the runner cannot follow this input: {error!r}", file=sys.stderr)
        return Unsupported.status
    return 0
