"""Applies variants to a game. The order in which they are named never matters.

Everything new is declared first. Replacements, extensions and drops follow, each variant after
those that it needs.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from kb.base.diagnostics import Diagnostic, Refusal, Spoiled, noting, suggestion
from kb.model.draft import Draft, DraftRule, Part, Written
from kb.syntax import tree as t

_NAMED = ("choice", "record", "check", "tally")
_CLASHES = [{"replace"}, {"replace", "drop"}, {"replace", "extend"}, {"drop", "extend"}, {"drop", "after"}]

# What a variant does to a rule: `replace`, `extend`, `drop` or `after`; where; and the line.
_Act = tuple[str, t.Document, t.Node]


def merge(game: t.Document, variants: Sequence[t.Document], problems: list[Diagnostic]) -> Draft:
    """`variants` includes every variant that one of them needs."""
    draft = Draft(game, [], {}, problems)
    with noting(problems):
        _order(draft, {variant.id: variant for variant in variants})
    _Merger(draft).run()
    return draft


def _order(draft: Draft, variants: dict[str, t.Document]) -> None:
    needs = {name: [n.text for n in variants[name].needs if n.text in variants] for name in sorted(variants)}
    sorter = TopologicalSorter(needs)
    try:
        sorter.prepare()
    except CycleError as cycle:
        ring = cycle.args[1]
        first, *also = [variants[name].needs[0].span for name in ring[:-1]]
        message = f"These house rules need each other: {' → '.join(ring)}."
        raise Refusal("cycle", message, first, "Remove one `needs` line.", *also) from None
    while ready := sorted(sorter.get_ready()):
        for name in ready:
            draft.under[name] = set(needs[name]).union(*(draft.under[need] for need in needs[name]))
            draft.variants.append(variants[name])
        sorter.done(*ready)


class _Merger:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._acts: dict[str, list[_Act]] = {}
        self._dropped: set[str] = set()
        # The FAQ entries of rules as first declared, which `drop` may name.
        self._faqs: dict[str, tuple[DraftRule, t.Faq]] = {}
        self._new_rules: list[Part] = []
        self._sections: dict[Part | None, list[str]] = {}
        self._declarations: list[Written] = []
        draft.declared = {kind: {} for kind in ("source", "term", "section", "always")}

    def run(self) -> None:
        draft = self._draft
        documents = [draft.game, *draft.variants]
        draft.spoiled.update(*(document.spoiled for document in documents))
        for document in documents:
            self._declare_all(document)
        for document in draft.variants:
            for heading in document.headings:
                with noting(draft.problems):
                    self._change(Part(heading, document))
            for name in document.drops:
                with noting(draft.problems):
                    self._drop(name, document)
        self._values(documents)
        self._place()
        for rule, acts in self._acts.items():
            with noting(draft.problems, rule):
                self._refuse_conflicts(rule, acts)
        draft.rules = {rule: draft.rules[rule] for _, rules in draft.sections for rule in rules}
        for part in (part for rule in draft.rules.values() for part in rule.parts):
            for block in part.heading.blocks:
                draft.blocks.setdefault(block.entry.text, []).append((block, part))

    def _unknown(self, name: t.Name, what: str, known: Iterable[str]) -> Exception:
        if name.text in self._draft.spoiled or len(self._draft.problems) > 200:
            return Spoiled()
        return Refusal(
            "unknown-name", f"There is no {what} `{name.text}`.", name.span, suggestion(name.text, known)
        )

    # ---- What is new

    def _declare_all(self, document: t.Document) -> None:
        section = Part(document.header, document) if document.variant else None
        for heading in document.headings:
            part = Part(heading, document)
            if heading.mode != "new" or heading.kind == "extend":
                continue
            with noting(self._draft.problems):
                if heading.kind == "teach":
                    self._draft.teach.append(part)
                elif heading.kind == "rule":
                    self._declare_rule(part, section)
                elif heading.kind in _NAMED:
                    self._add(self._draft.named, part)
                else:
                    self._add(self._draft.declared[heading.kind], part)
            if heading.kind == "section":
                section = self._draft.declared["section"][heading.name.text]
                self._sections.setdefault(section, [])

    def _add(self, known: dict[str, Part], part: Part) -> None:
        first = known.setdefault(part.heading.name.text, part)
        if first is not part:
            self._repeated(first, part, "Give it another name.")

    def _repeated(self, first: Part, part: Part, hint: str) -> None:
        """Two variants may declare the very same thing."""
        draft, name = self._draft, part.heading.name
        if not draft.apart(first.document, part.document):
            message = f"There is already a {first.heading.kind} `{name.text}`."
            raise Refusal("conflict", message, name.span, hint, first.heading.name.span)
        if first.heading != part.heading:
            raise draft.conflict(f"`{name.text}`", first.document, first.heading, part.document, part.heading)

    def _declare_rule(self, part: Part, section: Part | None) -> None:
        rule, variant = part.heading.name.text, part.document.variant
        if known := self._draft.rules.get(rule):
            other = known.first.document is not part.document
            self._repeated(
                known.first, part, "To rewrite it, say `replace rule`." if other else "Give it another id."
            )
            return
        self._draft.rules[rule] = DraftRule(part, [part], [], [variant] if variant else [])
        self._faqs.update({faq.name.text: (self._draft.rules[rule], faq) for faq in part.heading.faqs})
        self._declarations += [Written(value, part.document, part) for value in part.heading.values]
        if part.heading.target:
            self._new_rules.append(part)
        else:
            self._sections.setdefault(section, []).append(rule)

    # ---- What is changed

    def _change(self, part: Part) -> None:
        draft, heading = self._draft, part.heading
        name = heading.name.text
        if heading.kind == "extend":
            if name not in draft.named:
                raise self._unknown(heading.name, "record, check, tally or choice", draft.named)
            draft.extensions.setdefault(name, []).append(part)
        if heading.mode == "new":
            return
        if name not in draft.rules:
            raise self._unknown(heading.name, "rule", draft.rules)
        rule, acts = draft.rules[name], self._acts.setdefault(name, [])
        repeated = any(node == heading and draft.apart(document, part.document) for _, document, node in acts)
        acts.append((heading.mode, part.document, heading))
        rule.changed_by.append(part.document.id)
        if repeated:
            return
        self._declarations += [Written(value, part.document, part) for value in heading.values]
        if heading.mode == "extend":
            rule.parts.append(part)
            return
        draft.gone.update({faq.name.text: heading.span for old in rule.parts for faq in old.heading.faqs})
        rule.replaced += rule.parts
        rule.parts = [part]
        self._dropped.discard(name)

    def _drop(self, name: t.Name, document: t.Document) -> None:
        draft = self._draft
        if name.text in draft.rules:
            self._acts.setdefault(name.text, []).append(("drop", document, name))
            self._dropped.add(name.text)
            parts = draft.rules[name.text].parts
            draft.gone.update({faq.name.text: name.span for part in parts for faq in part.heading.faqs})
        elif name.text == "teach":
            draft.teach[:] = [part for part in draft.teach if part.document is not draft.game]
        elif faq := self._faqs.get(name.text):
            rule, node = faq
            draft.dropped_faqs.add(node.span)
            rule.changed_by.append(document.id)
        elif not draft.declared["always"].pop(name.text, None) and name.text not in draft.gone:
            raise self._unknown(name, "rule", [*draft.rules, *self._faqs, *draft.declared["always"]])
        draft.gone[name.text] = name.span

    def _refuse_conflicts(self, rule: str, acts: list[_Act]) -> None:
        draft = self._draft
        overriders = [document for verb, document, _ in acts if verb in ("replace", "drop")]
        once: dict[tuple[str, t.Document], t.Node] = {}
        for verb, document, node in acts:
            if (first := once.setdefault((verb, document), node)) is not node and verb == "replace":
                raise draft.conflict(f"rule `{rule}`", document, first, document, node)
        for ((verb, a), first), ((other, b), second) in combinations(once.items(), 2):
            if {verb, other} not in _CLASHES or (verb == other and first == second):
                continue
            lost = a is b and "after" not in (verb, other) and "drop" in (verb, other)
            if lost or (
                (verb, other) == ("drop", "extend") and not draft.apart(a, b) and rule in self._dropped
            ):
                hint = "Leave one of these lines out."
                raise Refusal(
                    "conflict", f"Rule `{rule}` is both dropped and changed.", second.span, hint, first.span
                )
            if draft.unsettled(a, b, overriders):
                raise draft.conflict(f"rule `{rule}`", a, first, b, second)

    def _values(self, documents: list[t.Document]) -> None:
        """Each value's lines: its declaration, and then what each variant does to it."""
        draft = self._draft
        later: dict[t.Document, list[Written]] = {document: [] for document in documents}
        for written in self._declarations:
            with noting(draft.problems):
                if self._is_first(written):
                    draft.writes[written.node.name.text] = [written]
                else:
                    later[written.document].append(written)
        for document in documents:
            for written in [*later[document], *(Written(line, document) for line in document.sets)]:
                name = written.node.name
                with noting(draft.problems):
                    if name.text not in draft.writes and name.text != "players":
                        raise self._unknown(name, "value", [*draft.writes, "players"])
                    draft.writes.setdefault(name.text, []).append(written)

    def _is_first(self, written: Written) -> bool:
        """False for a value that a variant may declare again: in a replaced rule, or for a dropped one."""
        draft, name = self._draft, written.node.name
        if name.text in ("players", "yes", "no", "open"):
            raise Refusal(
                "conflict", f"`{name.text}` has a meaning of its own.", name.span, "Choose another name."
            )
        if other := draft.named.get(name.text):
            message = f"There is already a {other.heading.kind} `{name.text}`."
            raise Refusal("conflict", message, name.span, "Choose another name.", other.heading.name.span)
        if name.text not in draft.writes:
            return True
        first = draft.writes[name.text][0]
        assert first.part and written.part
        free = written.part.heading.mode == "replace" or first.part.heading.name.text in self._dropped
        if draft.apart(first.document, written.document) or (free and first.document is not written.document):
            return False
        hint = (
            f"To change it, write set {name.text} = …" if written.document.variant else "Choose another name."
        )
        raise Refusal(
            "conflict", f"There is already a value `{name.text}`.", name.span, hint, first.node.name.span
        )

    def _place(self) -> None:
        """Puts each rule that says `after` behind that rule, or at the head of that section."""
        draft = self._draft
        followers: dict[str, list[str]] = {}
        for part in self._new_rules:
            target = part.heading.target
            assert target
            with noting(draft.problems):
                if target.text not in draft.rules and target.text not in draft.declared["section"]:
                    self._sections.setdefault(None, []).append(part.heading.name.text)
                    raise self._unknown(target, "rule", draft.rules)
                followers.setdefault(target.text, []).append(part.heading.name.text)
                self._acts.setdefault(target.text, []).append(("after", part.document, target))
        for section, rules in self._sections.items():
            own = section.heading.name.text if section and section.heading.kind == "section" else ""
            pending = [*(followers.pop(own, []) if own not in draft.rules else []), *rules][::-1]
            ordered = []
            while pending:
                ordered.append(rule := pending.pop())
                pending += followers.pop(rule, [])[::-1]
            draft.sections.append((section, [rule for rule in ordered if rule not in self._dropped]))
        for rule in [rule for rules in followers.values() for rule in rules][:1]:
            message = f"`{rule}` comes after a rule that comes after it."
            hint = "Put one of them after a rule of the game."
            draft.problems.append(Diagnostic("cycle", message, draft.rules[rule].first.heading.span, hint))
