"""A store for what is slow to compute. It can be missing, torn or read-only, but never wrong.

An entry has a name, so that a newer one replaces it, and a key made from the content it was
computed from. The key and a checksum are stored with it, and any mismatch is a miss.
"""

from __future__ import annotations

import contextlib
import os
import sys
import zlib
from functools import cache

from kb.base import __version__
from kb.base.errors import InputError
from kb.base.files import write_whole
from kb.base.folders import PACKAGE, shipped

try:  # hashlib has the same one, but loads OpenSSL first
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b

_HEAD = 36


def cache_folder() -> str:
    """`LUDEX_CACHE`, or the platform's usual place."""
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return os.environ.get("LUDEX_CACHE") or os.path.join(usual or os.path.expanduser("~/.cache"), "ludex")


@cache
def code_stamp() -> str:
    """Changes whenever Ludex does: by an upgrade, or by an edit in a checkout."""
    found = [__version__, sys.version]
    folders = [PACKAGE, shipped("grammar")]
    while folders:
        for entry in os.scandir(folders.pop()):
            if not entry.is_dir():
                status = entry.stat()
                found.append(f"{entry.name} {status.st_size} {status.st_mtime_ns}")
            elif entry.name not in ("__pycache__", "_data", "cli", "review", "publish", "authoring"):
                folders.append(entry.path)
    return digest(*sorted(found))


def digest(*parts: bytes | str) -> str:
    """32 hexadecimal digits that stand for these parts, in this order."""
    whole = blake2b(digest_size=16)
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        whole.update(len(data).to_bytes(8, "big"))
        whole.update(data)
    return whole.hexdigest()


def fetch(name: str, key: str) -> bytes | None:
    """What was stored under this name for this key by this Ludex, if it is still whole."""
    try:
        with open(_path(name), "rb") as file:
            head, data = file.read(_HEAD), file.read()
    except OSError:
        return None
    return data if head == _head(key, data) else None


def store(name: str, key: str, data: bytes) -> None:
    """Keeps the data, if there is anywhere to keep it."""
    with contextlib.suppress(InputError, OSError):
        os.makedirs(cache_folder(), mode=0o700, exist_ok=True)
        write_whole(_path(name), _head(key, data) + data)


def _path(name: str) -> str:
    return os.path.join(cache_folder(), digest(PACKAGE, name))


def _head(key: str, data: bytes) -> bytes:
    return digest(code_stamp(), key).encode() + zlib.crc32(data).to_bytes(4, "big")
