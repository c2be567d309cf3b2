"""Gives each entry an id that survives edits to the book, since ids become web addresses.

An id is made from words, never from a number or a position. Where the book was imported before,
an entry that can be recognised keeps the id that it had, even under a new title.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from rapidfuzz import fuzz

from kb.authoring.importer.blocks import words_in
from kb.authoring.importer.entries import STEP, Entry
from kb.authoring.importer.labels import split_heading
from kb.base.cache import digest
from kb.base.text import fold, slug
from kb.syntax import tree as t

_LONGEST = 48
_ALIKE = 70
# In written words: the targets of links, and the numbers of list items.
_UNSHOWN = re.compile(r"(?<!\\)\]\([^()\s]*\)|^[ >+-]*[0-9]+[.)] ", re.MULTILINE)


@dataclass(frozen=True)
class _Likeness:
    """What an entry is recognised by. Titles and words are bare letters and digits."""

    kind: str
    section: str
    title: str
    words: str


def name_entries(entries: Sequence[Entry], earlier: t.Document | None) -> None:
    taken: set[str] = set()

    def give(entry: Entry, name: str) -> None:
        if name and not entry.id and name.lower() not in taken:
            entry.id = name
            taken.add(name.lower())

    for entry in entries:
        give(entry, entry.fixed)
    for entry, name in _recognised(entries, earlier) if earlier else ():
        give(entry, name)
    # A heading's own rule comes before its section, so that it keeps its id on gaining subheadings.
    ordered = sorted(entries, key=lambda entry: entry.kind == "section")
    choices = {entry: _choices(entry) for entry in ordered}
    for depth in range(3):
        wanted = {
            entry: names[min(depth, len(names) - 1)] for entry, names in choices.items() if not entry.id
        }
        rivals = Counter((entry.kind == "section", name) for entry, name in wanted.items())
        for entry, name in wanted.items():
            if rivals[entry.kind == "section", name] == 1 or len(choices[entry]) <= depth + 1:
                give(entry, name)
                if not entry.names[1:]:  # a top heading, which is both a section and a rule
                    give(entry, f"{name}-section" if entry.kind == "section" else f"{name}-rules")
    numbers: dict[str, Iterator[int]] = {}
    for entry, names in choices.items():
        if entry.kind == "section":
            give(entry, f"{names[-1]}-section")
        while not entry.id:
            give(entry, f"{names[-1]}-{next(numbers.setdefault(names[-1], count(2)))}")


def _choices(entry: Entry) -> list[str]:
    """Its own name, then with the heading above it, and then with the one above that."""
    slugs = [_slug(name) for name in entry.names[-3:]]
    return ["-".join(slugs[start:]) for start in reversed(range(len(slugs)))]


def _slug(name: str) -> str:
    """A title in another script has too few plain letters to tell it from the next."""
    whole = slug(re.sub("['’]", "", name))
    short = whole if len(whole) <= _LONGEST else whole[: _LONGEST + 1].rsplit("-", 1)[0][:_LONGEST]
    if whole and 2 * len(whole) >= sum(map(str.isalnum, name)):
        return short
    return f"{short or 'rule'}-{digest(fold(name))[:6]}"


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def _recognised(entries: Sequence[Entry], earlier: t.Document) -> Iterator[tuple[Entry, str]]:
    """Pairs entries with their earlier ids, the surest likeness first."""
    old = dict(_earlier(earlier))
    new = dict(_current(entries))
    order, pairs = list(old), dict[Entry, str]()
    tests: list[Callable[[_Likeness], object]] = [
        lambda seen: seen,
        lambda seen: seen.words and (seen.kind, seen.words),
        lambda seen: (seen.kind, seen.section, seen.title),
        lambda seen: (seen.kind, seen.title),
    ]
    for test in tests:
        names: dict[object, list[str]] = {}
        for name, seen in old.items():
            names.setdefault(test(seen), []).append(name)
        rivals = Counter(map(test, new.values()))
        for entry, seen in list(new.items()):
            key = test(seen)
            if key and names.get(key) and (key is seen or rivals[key] == len(names[key]) == 1):
                pairs[entry] = names[key].pop(0)
                del old[pairs[entry]], new[entry]
    following = dict(zip(["", *order], order, strict=False))
    expected = following.get("")
    for entry in entries:  # one that was both renamed and reworded is known by its place
        if entry in new and expected in old and _is_like(new[entry], old[expected]):
            pairs[entry] = expected
        expected = following.get(pairs[entry]) if entry in pairs else expected
    return iter(pairs.items())


def _is_like(new: _Likeness, old: _Likeness) -> bool:
    ours, theirs = ((seen.words or seen.title)[:2000] for seen in (new, old))
    return new.kind == old.kind and fuzz.ratio(ours, theirs) >= _ALIKE


def _current(entries: Sequence[Entry]) -> Iterator[tuple[Entry, _Likeness]]:
    section = ""
    for entry in entries:
        section = _own_title(entry.title) if entry.kind == "section" else section
        words = _letters("".join(words_in(entry.blocks)))
        yield entry, _Likeness(entry.kind, section, _own_title(entry.title), words)


def _earlier(document: t.Document) -> Iterator[tuple[str, _Likeness]]:
    section = ""
    for heading in document.headings:
        if heading.kind in ("section", "rule") and heading.title:
            section = _own_title(heading.title.source) if heading.kind == "section" else section
            title = _own_title(heading.title.source)
            yield heading.name.text, _Likeness(heading.kind, section, title, _shown(heading.words))
        for faq in heading.faqs:
            yield faq.name.text, _Likeness("faq", section, _shown(faq.question), _shown(faq.answer))


def _own_title(title: str) -> str:
    """With the heading next above it, which tells one "Example" from another, but with no numbering."""
    return _letters("".join(split_heading(step)[1] for step in title.split(STEP)[-2:]))


def _shown(words: t.Words | None) -> str:
    return _letters(_UNSHOWN.sub("", words.source)) if words else ""
