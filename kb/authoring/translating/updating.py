"""Works out what one translation should become, and how complete it is. Nothing is written here.

Only the syntax of the files is needed, so a translation whose placeholders no longer match its
base can still be brought up to date.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from kb.authoring.translating.editing import HEADER, Editor
from kb.authoring.translating.saved import Saved
from kb.authoring.translating.slots import filled, slots
from kb.base import limits
from kb.base.diagnostics import Diagnostic, Refusal, RulesError
from kb.base.errors import InputError, UnknownNameError
from kb.base.files import read_bytes, too_big
from kb.base.folders import inside
from kb.base.library import SUFFIX, translations_of
from kb.base.locale import language_tag, say
from kb.model.forms import misplaced
from kb.syntax.parser import parse
from kb.syntax.passages import HeadingKey, keyed_headings, stamp
from kb.syntax.tree import Document


@dataclass(frozen=True)
class Coverage:
    """Passages `done` of the `total`; the headings that are out of date; those that the base lacks."""

    done: int
    total: int
    stale: tuple[str, ...]
    astray: tuple[str, ...]

    @property
    def is_complete(self) -> bool:
        return self.done == self.total and not self.stale and not self.astray


@dataclass(frozen=True)
class Update:
    """A translation as it should be. `content` is None if that is how it is."""

    path: str
    content: bytes | None
    coverage: Coverage
    added: int
    stamped: int


def translation_file(base: str, lang: str) -> str:
    """The translation's file, however its name spells the tag."""
    named = (path for path in translations_of(base) if language_tag(path.rsplit(".", 2)[1]) == lang)
    return next(named, f"{base.removesuffix(SUFFIX)}.{lang}{SUFFIX}")


def check_names(documents: Sequence[Document], names: Collection[str]) -> None:
    known = {_name(key, document) for document in documents for key in keyed_headings(document)}
    for name in names:
        if name not in known:
            raise UnknownNameError("authoring.no_heading", name, known)


def _name(key: HeadingKey, document: Document) -> str:
    return document.id if key == HEADER else key[1].partition("#")[0] or key[0]


def updated(
    base: Document, lang: str, interface: str, accept: Collection[str] | None = None, only_stamp: bool = False
) -> Update:
    """`accept` names the headings that are up to date again; none named means all."""
    if lang == base.language:
        raise InputError("authoring.same_language", path=base.path, language=lang)
    path = translation_file(base.path, lang)
    if not os.path.lexists(path) and (only_stamp or accept is not None):
        raise InputError("files.missing", path=path)
    if os.path.lexists(path) and not (inside(path, os.path.dirname(path) or ".") and os.path.isfile(path)):
        raise InputError("authoring.not_own_file", path=path)
    old = read_bytes(path) if os.path.exists(path) else b""
    source = old if old.strip() else _started(base, lang, interface).encode()
    translation, saved = _translation(source, path, base, lang), Saved.of(source)
    editor = Editor(base, translation, saved.rows)
    if only_stamp:
        editor.stamp_unstamped()
    else:
        keys = keyed_headings(base) if accept is not None else {}
        editor.update({key for key in keys if not accept or _name(key, base) in accept})
    new = saved.encoded(editor.result())
    coverage = _coverage(base, _translation(new, path, base, lang))
    is_new = source is not old
    added, stamped = (coverage.total, 0) if is_new else (editor.added, editor.stamped)
    return Update(path, None if new == old else new, coverage, added, stamped)


def _started(base: Document, lang: str, interface: str) -> str:
    advice = [f"# {line}" for line in say(interface, "authoring.how_to_translate").split("\n")]
    return "\n".join([*advice, "", slots(base.header)[0].blank, f"language {lang}", ""])


def _translation(source: bytes, path: str, base: Document, lang: str) -> Document:
    problems: list[Diagnostic] = []
    document = parse(source, path, problems) if len(source) <= limits.FILE_BYTES else None
    if document is None and not problems:
        raise too_big(path)
    if document is None or (problems := problems + misplaced(document)):
        raise RulesError(problems)
    if (document.header.kind, document.id, document.language) != ("translation", base.id, lang):
        message = f"By its name, this file translates `{base.id}` into `{lang}`."
        raise RulesError([Refusal("syntax", message, document.header.span, "Check its first lines.").problem])
    return document


def _coverage(base: Document, translation: Document) -> Coverage:
    ours, theirs = keyed_headings(base), keyed_headings(translation)
    pairs = {key: (heading, theirs[key]) for key, heading in ours.items() if key in theirs}
    return Coverage(
        done=sum(len(filled(heading) & filled(other)) for heading, other in pairs.values()),
        total=sum(len(filled(heading)) for heading in ours.values()),
        stale=tuple(
            _name(key, base) for key, (h, other) in pairs.items() if other.stamp not in (None, stamp(h))
        ),
        astray=tuple(_name(key, base) for key in theirs if key not in ours),
    )
