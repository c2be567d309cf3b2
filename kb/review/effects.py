"""Lines and whole house rules that change nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kb.base.diagnostics import Diagnostic, Span
from kb.base.locale import say
from kb.model.game import Game
from kb.syntax.tree import Document


def idle_lines(
    game: Game, variants: Sequence[Document], unchanged: set[str], differs: bool, lang: str
) -> Iterator[Diagnostic]:
    """`unchanged` values are proved to be as they were. Unless something `differs`, all of it is idle."""

    def warning(phrase: str, span: Span, rule: str | None, name: str) -> Diagnostic:
        message, hint = (say(lang, f"verify.{key}", name=name) for key in (phrase, phrase + "_hint"))
        return Diagnostic("no-effect", message, span, hint, "warning", rule)

    # A replaced rule may declare a value again, just as it was.
    sets = {line.span for variant in variants for line in variant.sets}
    blamed = set()
    for value in game.values.values():
        for write in value.writes:
            if write.span in sets and (write.idle or (value.name in unchanged and len(value.writes) == 1)):
                blamed.add(write.variant)
                yield warning("idle_set", write.span, value.rule or None, value.name)
    for variant in variants:
        own = variant.headings or variant.sets or variant.drops
        declares = any(h.mode == "new" and h.kind != "extend" for h in variant.headings)
        idle = not (differs or declares) if own else not variant.needs
        if idle and variant.id not in blamed:
            yield warning("idle_variant", variant.header.span, None, variant.id)
