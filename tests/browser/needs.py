import os

import pytest


def go_without(what):
    """Skips the test, except in CI."""
    if os.environ.get("STEPSOLVER_REQUIRE_BROWSER"):
        pytest.fail(f"STEPSOLVER_REQUIRE_BROWSER is set, but {what}")
    pytest.skip(what)
