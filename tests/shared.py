"""Where the reference answers are."""

import json
from pathlib import Path

import pytest

REAL = Path(__file__).resolve().parents[2] / "shared" / "reference" / "real"
"""Other people's rows, which are not ours to ship. They are read in place."""

WITHOUT_REAL_DATA = "../shared/reference/real is not beside this checkout"
needs_real_data = pytest.mark.skipif(not REAL.is_dir(), reason=WITHOUT_REAL_DATA)


def reference(name):
    """One of our own files of answers."""
    return json.loads((Path(__file__).parent / "reference" / name).read_text(encoding="utf-8"))
