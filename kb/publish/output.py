"""Moves a built site into the user's folder, which may hold files of their own.

A record in the folder lists what Ludex wrote, with a digest of each file. Only a file that is
still as Ludex left it is ever replaced or deleted. The record is widened before the first write
and narrowed after the last, so an interrupted build can simply be run again.
"""

from __future__ import annotations

import contextlib
import json
import os
from pathlib import Path

from kb.base.cache import digest
from kb.base.errors import InputError
from kb.base.files import read_bytes, write_whole
from kb.base.folders import inside

RECORD = ".ludex-site.json"

# By path, each content that a file may have had from Ludex.
_Record = dict[str, list[str]]


def deliver(built: str, output: str, force: bool) -> None:
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(built) for name in names)
    new = {os.path.relpath(path, built).replace(os.sep, "/"): _digest(path) for path in sorted(paths)}
    old = _read_record(output)
    for path in (RECORD, *new):
        _check_way(output, path)
    present = {path: _digest(os.path.join(output, path)) for path in new}
    for path, found in present.items():
        if found and not force and found not in (new[path], *old.get(path, ())):
            raise InputError("publish.foreign", path=os.path.join(output, path))
    _write_record(output, old | {path: [*old.get(path, ()), stamp] for path, stamp in new.items()})
    # A page goes after what it loads, and a list for offline use after its pages.
    for path in sorted(new, key=lambda path: (path.endswith("offline.json"), path.endswith(".html"))):
        if present[path] != new[path]:
            write_whole(os.path.join(output, path), Path(built, path).read_bytes())
    for path in old.keys() - new.keys():
        _remove(output, path, old[path])
    _write_record(output, {path: [stamp] for path, stamp in new.items()})


def _digest(path: str) -> str:
    return digest(Path(path).read_bytes()) if os.path.isfile(path) else ""


def _check_way(output: str, path: str) -> None:
    """Each folder on the way must be a real one, and the file a real file, if they exist."""
    if os.path.lexists(output) and not os.path.isdir(output):
        raise InputError("publish.in_the_way", path=output)
    place, steps = output, path.split("/")
    for left, step in enumerate(steps, 1 - len(steps)):
        place = os.path.join(place, step)
        if not os.path.lexists(place):
            return
        if os.path.islink(place) or not (os.path.isdir if left else os.path.isfile)(place):
            raise InputError("publish.in_the_way", path=place)


def _remove(output: str, path: str, stamps: list[str]) -> None:
    target = os.path.join(output, path)
    if "\0" in path or os.path.islink(target) or not inside(target, output) or _digest(target) not in stamps:
        return
    with contextlib.suppress(OSError):
        os.remove(target)
        while path := os.path.dirname(path):
            os.rmdir(os.path.join(output, path))


def _read_record(output: str) -> _Record:
    """One that cannot be read vouches for nothing."""
    try:
        files = json.loads(read_bytes(os.path.join(output, RECORD)))["files"]
        return {path: [stamp for stamp in stamps if stamp] for path, stamps in files.items()}
    except (InputError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}


def _write_record(output: str, files: _Record) -> None:
    write_whole(os.path.join(output, RECORD), json.dumps({"version": 1, "files": files}, indent=0) + "\n")
