"""Reading text as people save it, and writing it so that an interruption loses nothing."""

from __future__ import annotations

import codecs
import contextlib
import os
import stat
import unicodedata

from kb.base import limits
from kb.base.errors import InputError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def read_bytes(path: str, limit: int = limits.FILE_BYTES) -> bytes:
    """A file's bytes. One that is missing, unreadable or past the limit is refused."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("files.missing", path=path) from None
    except (OSError, ValueError) as cause:
        raise InputError("files.unreadable", path=path, cause=getattr(cause, "strerror", cause)) from None
    if len(data) > limit:
        raise too_big(path, limit)
    return data


def too_big(path: str, limit: int = limits.FILE_BYTES) -> InputError:
    return InputError("files.too_big", path=path, limit=f"{limit / 1e6:g}")


def unicode_encoding(start: bytes) -> str:
    """Which Unicode encoding a text that starts with these bytes is in."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    head = start[:200]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be"
    return "utf-8"


def decode(data: bytes, path: str, *legacy: str) -> str:
    """Composed text with plain newlines. The `legacy` encodings are tried if it is not Unicode."""
    encodings = [unicode_encoding(data), *legacy]
    line = 1
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as cause:
            line = data.count(b"\n", 0, cause.start) + 1
            continue
        text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
        return unicodedata.normalize("NFC", text)
    raise InputError("files.encoding", path=path, line=line)


def read_text(path: str, limit: int = limits.FILE_BYTES) -> str:
    """A Unicode text file, whatever its byte order mark and line endings."""
    return decode(read_bytes(path, limit), path)


def write_whole(path: str, data: bytes | str) -> None:
    """Replaces a file in one step: a reader, or a crash, sees the old one or the new one."""
    content = data.encode() if isinstance(data, str) else data
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(6).hex()}.tmp"
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
            with open(path, "wb") as file:
                file.write(content)
            return
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with open(draft, "xb") as file:
            file.write(content)
        if os.path.exists(target):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    except OSError as cause:
        raise InputError("files.unwritable", path=path, cause=cause.strerror) from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
