"""Where the real puzzles are kept, beside the checkout."""

import os
from pathlib import Path

SHARED = Path(os.environ.get("STEPSOLVER_SHARED", Path(__file__).parents[2] / "shared"))
