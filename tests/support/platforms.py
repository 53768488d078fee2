"""What differs between the systems that the tests run on."""

import stat
import sys

import pytest

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def is_private(path):
    """Windows has no such mode: a file there takes its rights from its folder."""
    return sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
