"""Pairs each passage with its translations, and reports those that are missing, astray or out of date."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kb.base.diagnostics import Diagnostic, Span, suggestion
from kb.model.draft import Part
from kb.model.game import Text, Wording
from kb.syntax import tree as t
from kb.syntax.passages import HeadingKey, PassageKey, keyed_headings, passages, stamp


@dataclass(frozen=True)
class Rendition:
    """One heading in one language."""

    lang: str
    heading: t.Heading
    passages: Mapping[PassageKey, t.Words]
    stale: bool = False


class Translations:
    def __init__(self, files: Mapping[t.Document, Sequence[t.Document]], problems: list[Diagnostic]) -> None:
        self._problems = problems
        self._renditions: dict[int, list[Rendition]] = {}
        for base, translations in files.items():
            ours = keyed_headings(base)
            for heading in (base.header, *base.headings):
                self._renditions[id(heading)] = [Rendition(base.language, heading, passages(heading))]
            for translation in translations:
                self._pair(ours, translation)

    def renditions(self, part: Part) -> list[Rendition]:
        """The heading as its author wrote it, and then in each other language."""
        return self._renditions[id(part.heading)]

    def versions(self, part: Part, key: PassageKey) -> Iterator[tuple[Rendition, t.Words]]:
        renditions = self.renditions(part)
        if key in renditions[0].passages:
            yield from ((r, r.passages[key]) for r in renditions if key in r.passages)

    def plain(self, part: Part, key: PassageKey) -> Wording | None:
        """A title or a label."""
        texts = {
            r.lang: Text(r.lang, (w.source,), w.source, w.span, r.stale) for r, w in self.versions(part, key)
        }
        return Wording(texts, variant=part.document.variant) if texts else None

    def _warn(self, message: str, span: Span, hint: str, heading: t.Heading, *also: Span) -> None:
        rule = heading.name.text if heading.kind == "rule" else None
        self._problems.append(Diagnostic("translation", message, span, hint, "warning", rule, also))

    def _pair(self, ours: Mapping[HeadingKey, t.Heading], translation: t.Document) -> None:
        lang, theirs = translation.language, keyed_headings(translation)
        hint = f"`ludex translate` with `--lang {lang}` adds what is missing, for you to fill in."
        for key, heading in theirs.items():
            if key not in ours:
                near = suggestion(key[1], (name for kind, name in ours if kind == key[0]), "Remove it.")
                self._warn(
                    f"The base text has no {_name(heading)}, or has it once.", heading.span, near, heading
                )
        for key, base in ours.items():
            wanted = self._renditions[id(base)][0].passages
            if key not in theirs:
                if wanted or base.forms:
                    self._warn(
                        f"The {_name(base)} has no `{lang}` text.", translation.header.span, hint, base
                    )
                continue
            heading = theirs[key]
            given = passages(heading)
            stale = heading.stamp is not None and heading.stamp != stamp(base)
            self._renditions[id(base)].append(Rendition(lang, heading, given, stale))
            if stale:
                message = f"The base words of the {_name(base)} have changed since this translation was made."
                advice = (
                    f"Bring it up to date, and then change @{heading.stamp} to @{stamp(base)}, "
                    f"or run `ludex translate` with `--lang {lang} --accept`."
                )
                self._warn(message, heading.span, advice, base, base.span)
            missing = [_passage(passage) for passage in wanted if passage not in given]
            missing += ["its name"] if base.forms and not any(word for _, word in heading.forms) else []
            if missing:
                self._warn(
                    f"The {_name(base)} has no `{lang}` for: {', '.join(missing)}.", heading.span, hint, base
                )
            for passage in given.keys() - wanted.keys():
                message = f"The base text of the {_name(base)} does not have {_passage(passage)}."
                self._warn(message, given[passage].span, "Remove it.", base, base.span)


def _name(heading: t.Heading) -> str:
    kind = "extension of" if heading.kind == "extend" else heading.kind
    return f"{kind} `{heading.name.text}`" if heading.name.text else f"`{kind}`"


def _passage(key: PassageKey) -> str:
    if len(key) == 1:
        return f"its {key[0]}"
    if key[0] in ("field", "value"):
        return f"the label of `{key[-1]}`"
    if key[0] in ("question", "answer"):
        return f"the {key[0]} `{key[1]}`"
    return f"`{key[0]}` line {int(key[1]) + 1}"
