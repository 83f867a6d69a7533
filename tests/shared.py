"""Real puzzles kept beside the checkout. Tests that read them skip when they are absent."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("STEPSOLVER_SHARED", Path(__file__).parents[2] / "shared"))

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared folder is absent")
