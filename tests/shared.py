"""Real puzzles kept beside the checkout. Tests that read them skip when they are absent."""

import pytest

from bench.shared import SHARED

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared folder is absent")
