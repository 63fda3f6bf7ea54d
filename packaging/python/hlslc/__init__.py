"""Where the files of hlslc are."""

from importlib.metadata import distribution
from pathlib import Path

PREFIX = Path(__file__).parent
"""For `CMAKE_PREFIX_PATH`."""
INCLUDE = PREFIX / "include"
LIB = PREFIX / "lib"
"""Holds the C libraries and the replacement for DXC's."""


def program() -> Path:
    """The program, even where it is not on the `PATH`."""
    for file in distribution("hlslc").files or []:
        if file.name in ("hlslc", "hlslc.exe"):
            return Path(file.locate()).resolve()
    raise FileNotFoundError("the hlslc package was installed without its program")
