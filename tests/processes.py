"""Stepsolver in a process of its own."""

import os
import sys
from pathlib import Path

ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1] / "src")}
STEPSOLVER = (sys.executable, "-m", "stepsolver")
