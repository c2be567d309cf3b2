"""Whether what was computed from a game's files still holds.

What is stored is keyed by the files' content. Their sizes and times only say when that need not be read
again, and they are not trusted for a file so new that a second edit could leave them as they are.
"""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Sequence

from kb.base import cache
from kb.base.errors import InputError
from kb.base.files import read_bytes
from kb.base.library import SUFFIX

# The coarsest clock of any common file system.
_SETTLED_NS = 2_000_000_000


def sources(folder: str, variants: Sequence[str] = ()) -> list[str]:
    """Every file that compiling may read. A house rule may need any of the game's, or any beside it."""
    places = [folder]
    if variants:
        places += [os.path.join(folder, "variants"), *(os.path.dirname(path) or "." for path in variants)]
    found = [path for place in dict.fromkeys(places) for path in _listed(place, SUFFIX)]
    if own := os.environ.get("LUDEX_LOCALES"):
        found += [path for place in _listed(own, "") for path in _listed(place, ".json")]
    return [*found, *variants]


def _listed(folder: str, suffix: str) -> list[str]:
    try:
        return [folder + os.sep + name for name in sorted(os.listdir(folder)) if name.endswith(suffix)]
    except OSError:
        return []


def stamp(paths: Sequence[str]) -> int | None:
    """Changes whenever one of the files does. It is None while that cannot be promised."""
    settled, found = time.time_ns() - _SETTLED_NS, [len(paths)]
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        if status.st_ctime_ns > settled or settled < status.st_mtime_ns < settled + 2 * _SETTLED_NS:
            return None
        found += (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns, len(path))
    return hash(tuple(found))


def content(paths: Sequence[str]) -> str:
    parts: list[bytes | str] = []
    for path in paths:
        with contextlib.suppress(InputError):
            parts += [os.path.basename(path), os.path.realpath(path)]
            parts.append(read_bytes(path) if os.path.isfile(path) else b"")
    return cache.digest(*parts)
