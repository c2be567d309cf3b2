"""JSON Lines as programs and people save them. Each line is answered before the next is read."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from kb.base import limits
from kb.base.errors import InputError
from kb.base.files import unicode_encoding
from kb.base.text import brief

_ENDS = re.compile(r"\r\n|\r|\n")
# What a byte that is not in the stream's encoding is read as.
_BAD_BYTE = "\udc80"
codecs.register_error("ludex-mark", lambda fault: (_BAD_BYTE, getattr(fault, "end", 0)))


def json_lines(stream: BinaryIO, example: str) -> Iterator[dict[str, Any] | InputError]:
    """An object, or what is wrong with it, for each line that is not blank. `example` shows a good one."""
    for line in text_lines(stream):
        if isinstance(line, InputError):
            yield line
            continue
        try:
            request = parse_json(line)
        except InputError as fault:
            yield fault
        else:
            yield request if isinstance(request, dict) else InputError("input.request", example=example)


def text_lines(stream: BinaryIO) -> Iterator[str | InputError]:
    """Each line that is not blank, or why it cannot be read."""
    for number, line in enumerate(_lines(stream), 1):
        if line is None:
            yield InputError("input.long", limit=limits.INPUT_LINE_BYTES)
        elif _BAD_BYTE in line:
            yield InputError("files.encoding", path="stdin", line=number)
        elif line := line.strip().lstrip("\ufeff").removesuffix("\x1a"):
            yield line


def parse_json(text: str) -> Any:
    """Strict JSON: a repeated key would lose a value, and NaN is no number."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as cause:
        raise InputError("input.json", cause=f"{cause.msg}, column {cause.pos + 1}") from None
    except RecursionError:
        raise InputError("input.json", cause="it is nested too deeply") from None
    except ValueError:
        raise InputError("input.json", cause="a number has too many digits") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError("input.twice", name=brief(key))
        found[key] = value
    return found


def _constant(name: str) -> Any:
    raise InputError("input.json", cause=name)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)


def _lines(stream: BinaryIO) -> Iterator[str | None]:
    """None stands for a line past the limit, which is never held whole."""
    read = getattr(stream, "read1", stream.read)
    data = read(65536)
    while 0 < len(data) < 4 and b"\n" not in data and (more := read(65536)):
        data += more
    decoder = codecs.getincrementaldecoder(unicode_encoding(data))("ludex-mark")
    pending, long = "", False
    while True:
        *lines, pending = _ENDS.split(pending + decoder.decode(data, final=not data) + ("" if data else "\n"))
        for line in lines:
            yield None if long or len(line) > limits.INPUT_LINE_BYTES else line
            long = False
        if len(pending) > limits.INPUT_LINE_BYTES:
            pending, long = "", True
        if not data:
            return
        data = read(65536)
