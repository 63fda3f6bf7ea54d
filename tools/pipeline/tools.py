"""Where tools/install-test-tools puts things."""

import os
from pathlib import Path

HOME = Path(os.environ.get("HLSLC_TOOLS", Path.home() / ".cache" / "hlslc-tools"))
