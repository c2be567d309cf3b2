"""What the authoring commands share: spelling a rules file, and saving it without loss."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping

from kb.base.errors import InputError
from kb.base.files import read_bytes, write_whole
from kb.base.folders import inside, shipped
from kb.base.text import brief, printable, slug

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}")


def is_id(name: str) -> bool:
    return _ID.fullmatch(name) is not None


def checked_id(name: str) -> str:
    """An id that the user chose. It also names a file, so nothing else will do."""
    if not is_id(name):
        raise InputError("authoring.bad_id", name=brief(name), example=slug(name)[:60] or "my-game")
    return name


def title_of(name: str) -> str:
    """A title made from an id or a file's name."""
    words = re.sub(r"[-_\s]+", " ", name).strip() or name
    return words[:1].upper() + words[1:]


def quoted(title: str) -> str:
    """A title or a label, as a rules file spells it."""
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", printable(" ".join(title.split()))) + '"'


def is_shipped(path: str) -> bool:
    """Whether the path is in a game that came with Ludex, where an upgrade would lose what is written."""
    return inside(path, shipped("rulesets"))


def save(path: str, content: str | bytes, beside: Mapping[str, bytes] = {}, force: bool = False) -> None:
    """Writes a new rules file, after the files that go with it. If one is in the way, none is written."""
    in_the_way = [path] if os.path.lexists(path) else []
    changed = {name: data for name, data in beside.items() if not _holds(name, data)}
    in_the_way += [name for name in changed if os.path.lexists(name)]
    if in_the_way and not force:
        raise InputError("authoring.exists", path=in_the_way[0])
    for name, data in changed.items():
        write_whole(name, data)
    write_whole(path, content)


def _holds(path: str, data: bytes) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) == len(data) and read_bytes(path) == data
