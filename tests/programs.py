"""Programs that some tests need besides Python."""

import os
import shutil

import pytest


def needed(*candidates):
    """The first of these that is installed. Without one the test is skipped, but fails in CI."""
    if path := next(filter(None, map(shutil.which, candidates)), None):
        return path
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
        f"{candidates[0]} is not installed"
    )
