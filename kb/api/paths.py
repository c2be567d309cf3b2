"""Games and files as callers name them."""

from __future__ import annotations

import os
from collections.abc import Iterable

Path = str | os.PathLike[str]


def names_of(paths: Path | Iterable[Path]) -> list[str]:
    """One id or path, or several, as a list."""
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths or ())]
