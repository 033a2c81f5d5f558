"""The data lab in Python: `from selection_lab.analysis import fit_counts, read_table`.

The app's own package has the everyday name `lessons`. It is on the path only while it loads, so
that it neither hides a package of yours nor is hidden by one.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

__all__ = [
    "Result",
    "fit_counts",
    "fit_dropout",
    "fit_histories",
    "fit_participants",
    "fit_selected",
    "read_table",
]


def _set_lessons_aside() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == "lessons"]
    return {name: sys.modules.pop(name) for name in names}


@contextmanager
def _our_lessons() -> Iterator[None]:
    root, yours = str(Path(__file__).parent), _set_lessons_aside()
    sys.path.insert(0, root)
    try:
        yield
    finally:
        sys.path.remove(root)
        _set_lessons_aside()
        sys.modules.update(yours)


with _our_lessons():
    from lessons.lab.analyses import (
        fit_counts,
        fit_dropout,
        fit_histories,
        fit_participants,
        fit_selected,
    )
    from lessons.lab.request import read_table
    from lessons.lab.result import Result
