"""Tells how a paragraph starts: with a rule's number, a run-in heading, or a word such as "Example".

The words come from the interface's phrases, so that a new language can bring its own.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kb.authoring.importer.blocks import BOLD, BREAK, ITALIC, Block, Run, cut, plain
from kb.base.locale import say
from kb.base.text import fold

_SERIES = r"(?:[A-Z]{1,10}[-.]){0,3}[A-Z]?"
_DOTTED = rf"{_SERIES}[0-9]{{1,4}}(?:\.[0-9]{{1,4}}){{1,7}}(?:\.?[a-z]\b)?"
_END = r"[.:)]?(?:\s+[-–—:]\s|\s|$)\s*"
_RULE_NUMBER = re.compile(rf"\s*(?P<number>(?:§\s?)?{_DOTTED}|§\s?[0-9]{{1,4}}|[0-9]{{1,4}}(?=\.\s)){_END}")
_HEADING_NUMBER = re.compile(
    rf"(?P<number>(?:§\s?)?{_DOTTED}|§\s?[0-9]+|(?:[0-9]+|[IVX]+|[A-Z])(?=[.)])){_END}"
)
CITED_NUMBER = re.compile(rf"(?<![\w.]){_DOTTED}(?![\w%]|\.[0-9])")
_SEPARATOR = re.compile(r" ?(?:[.:]| [-–—]|[–—])\s+|[.:]?\s*$| *[\n\v]\s*")
_LETTERED = re.compile(r"\(?(?:[a-z]|[ivx]{2,4}|[0-9]{1,2})[.)] ")
TITLE_WORDS = 10
# In characters: a paragraph so long that its author must have ended paragraphs with single newlines.
_ENDLESS = 2000


class Vocabulary:
    """The words by which a book in one language, or in English, marks its parts."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._patterns: dict[str, str] = {}

    def _words(self, kind: str) -> str:
        if kind not in self._patterns:
            words = ",".join(say(lang, f"authoring.words_{kind}") for lang in (self.lang, "en"))
            self._patterns[kind] = "|".join(re.escape(_bare(word)) for word in words.split(",") if word)
        return self._patterns[kind]

    def is_all(self, kind: str, text: str) -> bool:
        return re.fullmatch(self._words(kind), _bare(text)) is not None

    def is_in(self, kind: str, text: str) -> bool:
        return re.search(rf"\b({self._words(kind)})\b", _bare(text)) is not None

    def is_aside(self, text: str) -> bool:
        """Whether the text starts as an example, a note, a question or an answer does."""
        opening = re.split(r"[.:(\n\v–—,]|\d| - ", text[:60])[0]
        return self.is_all("aside", opening) or bool(
            self.prefix("question", text) or self.prefix("answer", text)
        )

    def prefix(self, kind: str, text: str) -> int:
        """The length of a mark such as `Q:` or `Rule 12.` at the start of the text, or 0."""
        found = re.match(r"\s*([^\W\d_]{1,12}) ?[0-9]{0,4} ?(?:[:.)]|[-–—] )\s*", text)
        return found.end() if found and self.is_all(kind, found[1]) else 0


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


@dataclass(frozen=True)
class Label:
    """What a paragraph starts with, and the rest of it."""

    number: str
    title: str
    rest: list[Run]


def starts_with_number(text: str) -> bool:
    found = _RULE_NUMBER.match(text)
    return found is not None and not text[found.end() : found.end() + 1].islower()


def split_heading(text: str) -> tuple[str, str]:
    """A heading's number as it is written, if it has one, and its title."""
    found = _HEADING_NUMBER.match(text)
    return (found[0].strip(), text[found.end() :]) if found else ("", text)


def styled_length(runs: Sequence[Run], style: str) -> int:
    """How much of the start of the text is in this style."""
    length = at = 0
    for run in runs:
        at += len(run.text)
        if run.image or (style not in run.styles and run.text.strip()):
            break
        length = at - (len(run.text) - len(run.text.rstrip())) if run.text.strip() else length
    return length


def label_of(block: Block, words: Vocabulary) -> Label | None:
    if block.kind != "paragraph" or any(run.image for run in block.runs[:1]):
        return None
    number, runs = _numbered(block.runs, words)
    title, rest = _run_in(runs, bool(number))
    if title and words.is_aside(plain(runs)):
        title, rest = "", runs
    return Label(number, title, rest) if number or title else None


def headword(block: Block, words: Vocabulary) -> Label | None:
    """A glossary's `Term: definition`, with nothing in bold."""
    found = re.match(r"\s*([^.:\n\v]{1,50}?)(?::| [-–—])\s+(?=\S)", block.text)
    if block.kind != "paragraph" or not found or not is_title(found[1]) or words.is_aside(block.text):
        return None
    return Label("", found[1].strip(), cut(block.runs, found.end()))


def _numbered(runs: list[Run], words: Vocabulary) -> tuple[str, list[Run]]:
    """`1.5 times the cost` starts with no rule's number, unless that is in bold."""
    text = plain(runs)
    named = re.match(rf"\s*(?P<number>(\w+) (?:{_DOTTED}|[0-9]{{1,4}})){_END}", text)
    found = named if named and words.is_all("rule", named[2]) else _RULE_NUMBER.match(text)
    if found and (not text[found.end() : found.end() + 1].islower() or styled_length(runs, BOLD)):
        return found["number"], cut(runs, found.end())
    return "", runs


def _run_in(runs: list[Run], numbered: bool) -> tuple[str, list[Run]]:
    """Bold words are a heading if something parts them from the rest: `**Players** may` has none."""
    text = plain(runs)
    length = styled_length(runs, BOLD) or (styled_length(runs, ITALIC) if numbered else 0)
    title = text[:length].rstrip(" .:–—-")
    gap = _SEPARATOR.match(text, len(title))
    if numbered and not gap and text[length:].lstrip()[:1].isupper():
        gap = re.compile(r"\s*").match(text, length)
    is_sentence = text[len(title) :].strip() == "." or title.endswith(("!", "?"))
    if not gap or is_sentence or not re.search(r"\w", title) or len(title.split()) > TITLE_WORDS:
        return "", runs
    return " ".join(title.split()), cut(runs, gap.end())


def is_title(text: str) -> bool:
    """Whether a line on its own reads as a heading."""
    return 0 < len(text.split()) <= TITLE_WORDS and text.rstrip()[-1] not in ".,;:!?"


def paragraphs(block: Block, words: Vocabulary) -> list[Block]:
    """A paragraph, parted at each line that starts something new. Lettered lines stay lines.

    A label starts something new after a full stop, a short title or another label's short line. Anywhere
    else, it is a sentence that happens to be wrapped there.
    """
    lines = _lines(block.runs) if block.kind == "paragraph" else []
    if len(lines) < 2:
        return [block]
    found = [replace(block, runs=lines[0])]
    is_endless, previous = len(block.text) > _ENDLESS, plain(lines[0])
    was_head = is_title(previous) and len(previous.split()) <= TITLE_WORDS // 2
    was_head = was_head or label_of(found[0], words) is not None
    for at, line in enumerate(lines[1:], 1):
        text = plain(line)
        new = Block("paragraph", replace(block.place, line=block.place.line + at), line)
        ended = previous.endswith(BREAK) or previous.rstrip(' \n"”’)').endswith(tuple(".:;!?"))
        was_head = (ended or (was_head and is_title(previous))) and label_of(new, words) is not None
        if was_head or words.prefix("question", text) or (is_endless and ended):
            found.append(new)
        else:
            found[-1].runs += [Run(BREAK), *line] if _LETTERED.match(text) else line
        previous = text
    return found


def _lines(runs: Sequence[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        for text in [run.text] if run.image else filter(None, re.split(r"(?<=[\n\v])", run.text)):
            lines[-1].append(run if text == run.text else replace(run, text=text))
            if text.endswith(("\n", BREAK)):
                lines.append([])
    return [line for line in lines if line]
