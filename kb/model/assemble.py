"""Checks everything in a draft, and puts the game together. One run reports every fault."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from kb.base import limits
from kb.base.diagnostics import Diagnostic, Refusal, RulesError, in_order, noting, suggestion
from kb.model import game as g
from kb.model.draft import Draft, DraftRule, Part
from kb.model.entries import Entries, applies, define_record
from kb.model.examples import check_example
from kb.model.expressions import Checker
from kb.model.forms import NUMBERED, misplaced
from kb.model.symbols import Definition, Symbols
from kb.model.tables import Table, key_text
from kb.model.terms import Term
from kb.model.texts import Texts, shown, terms_in
from kb.model.translations import Translations
from kb.model.values import define_value, player_counts
from kb.model.variants import merge
from kb.syntax import tree as t


def assemble(files: Mapping[t.Document, Sequence[t.Document]], problems: list[Diagnostic]) -> g.Game:
    """The game from its files: the game's first, then the variants, each with its translations."""
    for document in (
        *files,
        *(translation for translations in files.values() for translation in translations),
    ):
        problems += misplaced(document)
    base, *variants = files
    languages = tuple(dict.fromkeys([base.language, *(translation.language for translation in files[base])]))
    game = _Assembler(merge(base, variants, problems), Translations(files, problems), problems).game(
        languages
    )
    errors = in_order(problem for problem in problems if _fatal(problem))
    if errors:
        raise RulesError([*errors[: limits.PROBLEMS], *game.warnings])
    return game


def _fatal(problem: Diagnostic) -> bool:
    """A translation whose placeholders differ fails `verify`, but readers just get the base words."""
    return problem.severity == "error" and problem.code != "translation"


class _Assembler:
    def __init__(self, draft: Draft, labels: Translations, problems: list[Diagnostic]) -> None:
        self._draft = draft
        self._labels = labels
        self._problems = problems
        self._logic = Entries()
        definers = {"value": define_value, "record": define_record}
        definers |= dict.fromkeys(("check", "tally"), self._logic.define)
        self._values: dict[str, g.Value] = {}
        counts = None
        if "players" in draft.writes:
            with noting(problems):
                counts, writes = player_counts(Symbols(draft, labels, None, definers, problems))
                self._values["players"] = g.Value("players", "", draft.place("players"), None, writes)
            draft.spoiled.add("players")  # if the line has a fault, its uses have none of their own
        self._symbols = Symbols(draft, labels, counts, definers, problems)
        self._texts = Texts(self._symbols)
        self._entries: dict[str, g.Entry] = {}
        self._uses: dict[str, frozenset[str]] = {}
        self._faqs: dict[str, t.Faq] = {}
        self._clauses_of: dict[str, list[tuple[g.Entry, g.Clause]]] = {}
        self._changers: dict[str, set[str]] = {}

    def game(self, languages: tuple[str, ...]) -> g.Game:
        draft, symbols = self._draft, self._symbols
        self._check_names()
        self._trace_changes()
        header = Part(draft.game.header, draft.game)
        records = {name: d.fields for name, d in symbols.defined.items() if d and d.record}
        options = [(name, node, part) for name in symbols.choices for node, part in draft.fields(name)]
        labels = {
            (c, n.name.text): self._labels.plain(part, ("field", n.name.text)) for c, n, part in options
        }
        return g.Game(
            id=draft.game.id,
            path=draft.game.path,
            title=self._title(header),
            description=self._texts.wording(header, ("words",)),
            languages=languages,
            counts=symbols.build.counts,
            counted=symbols.counted,
            players=symbols.build.players,
            variants=tuple(self._variant(Part(document.header, document)) for document in draft.variants),
            sources={name: self._title(part) for name, part in draft.declared["source"].items()},
            choices=symbols.choices,
            labels={key: label for key, label in labels.items() if label},
            records=records,
            glossary={name: self._headword(part) for name, part in draft.declared["term"].items()},
            teach=self._words(draft.teach),
            sections=tuple(self._section(part, rules) for part, rules in draft.sections),
            rules={name: self._rule(name, rule) for name, rule in draft.rules.items()},
            entries=self._entries,
            values=self._values,
            uses=self._uses,
            images=self._texts.images,
            warnings=in_order(problem for problem in self._problems if not _fatal(problem)),
        )

    # ---- Logic

    def _check_names(self) -> None:
        draft, symbols = self._draft, self._symbols
        for name, blocks in draft.blocks.items():
            if name not in draft.named or draft.named[name].heading.kind not in ("check", "tally"):
                hint = suggestion(
                    name, symbols.names("check", "tally"), "Declare it with `check` or `tally`."
                )
                for block, part in blocks:
                    with noting(self._problems, part.heading.name.text):
                        raise symbols.unknown(block.entry, f"There is no check or tally `{name}`.", hint)
        for name in symbols.names():
            with noting(self._problems):
                symbols.definition(t.Name(draft.place(name), name))
        for name in symbols.names():
            if definition := symbols.defined.get(name):
                self._uses[name] = definition.uses
                if definition.entry:
                    self._add_entry(definition.entry, draft.named[name])
                elif name in draft.writes:
                    self._add_value(name, definition)
        for name, part in draft.declared["always"].items():
            with noting(self._problems, name):
                if name in self._entries:
                    raise Refusal(
                        "conflict", f"`{name}` is already a name.", part.heading.span, "Choose another id."
                    )
                definition = self._logic.check(symbols, part)
                assert definition.entry
                self._uses[name] = definition.uses
                self._add_entry(definition.entry, part)
        for entry in self._entries.values():
            for clause in entry.clauses:
                self._clauses_of.setdefault(clause.rule, []).append((entry, clause))

    def _add_entry(self, entry: g.Entry, part: Part) -> None:
        clauses = []
        for clause in entry.clauses:
            said = self._logic.said.get(clause)
            if words := said and self._texts.wording(said.part, ("says", str(said.number)), said.checker):
                figures = tuple(dict.fromkeys(terms_in(words.base.pieces)))
                clause = replace(clause, words=words, figures=figures)
            clauses.append(clause)
        self._entries[entry.name] = replace(
            entry,
            clauses=tuple(clauses),
            title=self._title(part),
            description=self._texts.wording(part, ("words",)),
            variant=part.document.variant,
        )

    def _add_value(self, name: str, definition: Definition) -> None:
        """A value is an entry too. A function is offered to players if all its fields have labels."""
        first, meaning = self._draft.writes[name][0], definition.meaning
        rule, span = self._draft.rule_of(name) or "", self._draft.place(name)
        self._values[name] = g.Value(
            name, rule, first.node.span, shown(meaning) if meaning else None, definition.writes
        )
        term = definition.function().body if definition.function else meaning
        entry = g.Entry("value", name, definition.fields, (), span, variant=first.document.variant)
        if isinstance(term, Term):
            fields = definition.fields
            listed = (
                all(field.label for field in fields) if fields else self._symbols.build.players in term.free
            )
            clause = g.Clause("value", rule, term, None, span, uses=definition.uses)
            self._entries[name] = replace(entry, clauses=(clause,), listed=listed)
        elif isinstance(term, Table) and all(isinstance(row.value, Term) for row in term.rows):
            rows = [
                g.Clause(
                    "row", rule, row.value, None, span, key=key_text(row.low, row.high, term.site.options)
                )
                for row in term.rows
                if isinstance(row.value, Term)
            ]
            self._entries[name] = replace(entry, kind="table", clauses=tuple(rows), listed=False)

    def _trace_changes(self) -> None:
        """Which variants have changed each name, or something that it uses."""
        users: dict[str, list[str]] = {}
        for name, used in self._uses.items():
            for other in used:
                users.setdefault(other, []).append(name)
        pending = [(v.name, w.variant) for v in self._values.values() for w in v.writes if not w.idle]
        pending += [(name, p.document.id) for name, parts in self._draft.extensions.items() for p in parts
                    if name in self._symbols.choices]  # fmt: skip
        while pending:
            name, variant = pending.pop()
            if variant not in self._changers.setdefault(name, set()):
                self._changers[name].add(variant)
                pending += [(user, variant) for user in users.get(name, ()) if user in self._values]

    # ---- Words

    def _title(self, part: Part) -> g.Wording:
        name, lang = part.heading.name, part.document.language
        return self._labels.plain(part, ("title",)) or g.Wording(
            {lang: g.Text(lang, (), name.text, name.span)}
        )

    def _words(self, parts: Iterable[Part]) -> tuple[g.Wording, ...]:
        return tuple(filter(None, (self._texts.wording(part, ("words",)) for part in parts)))

    def _variant(self, part: Part) -> g.Variant:
        document = part.document
        needs = tuple(name.text for name in document.needs)
        return g.Variant(
            document.id, self._title(part), self._texts.wording(part, ("words",)), needs, document.path
        )

    def _headword(self, part: Part) -> g.Headword:
        renditions = self._labels.renditions(part)
        written = {r.lang: r.heading.forms for r in renditions if r.heading.forms[0][1]}
        forms = {lang: tuple(form for form in own if form[0] != NUMBERED) for lang, own in written.items()}
        numbered = {lang: word for lang, own in written.items() for kind, word in own if kind == NUMBERED}
        synonyms = {r.lang: r.heading.synonyms for r in renditions}
        definition = self._texts.wording(part, ("words",))
        return g.Headword(part.heading.name.text, forms, synonyms, definition, numbered)

    def _section(self, part: Part | None, rules: list[str]) -> g.Section:
        if part is None:
            return g.Section("", None, None, tuple(rules))
        return g.Section(
            part.heading.name.text, self._title(part), self._texts.wording(part, ("words",)), (*rules,)
        )

    def _rule(self, name: str, draft: DraftRule) -> g.Rule:
        symbols, parts = self._symbols, draft.parts
        counts = symbols.build.counts
        with noting(self._problems, name):
            if only := applies(symbols, name):
                holds = Checker(symbols, name).fixed(only, parts[0].heading.span, "`only`")
                counts = tuple(count for count in counts if holds[count])
        asks: dict[str, tuple[str, ...]] = {}
        for rendition in (r for part in (*draft.replaced, *parts) for r in self._labels.renditions(part)):
            lines = [line for ask in rendition.heading.asks for line in ask.lines]
            asks[rendition.lang] = (*asks.get(rendition.lang, ()), *lines)
        clauses = self._clauses_of.get(name, [])
        rule = g.Rule(
            id=name,
            title=self._title(parts[0]),
            words=self._words(parts),
            counts=counts,
            notes=tuple(note for part in parts for note in self._notes(part)),
            faqs=tuple(faq for part in parts for faq in self._faq_entries(part)),
            asks=asks,
            citations=tuple(self._citations(parts)),
            examples=tuple(example for part in parts for example in self._examples(part)),
            entries=tuple(dict.fromkeys(entry.name for entry, _ in clauses if entry.listed)),
            span=parts[0].heading.span,
            variant=draft.first.document.variant,
            changed_by=(),
        )
        used = {name for wording in rule.wordings() for name in wording.uses}
        used.update(*(c.uses | {e.name} if c.kind in ("value", "row") else c.uses for e, c in clauses))
        changers = set(draft.changed_by).union(*(self._changers.get(name, ()) for name in used))
        return replace(rule, changed_by=tuple(v.id for v in self._draft.variants if v.id in changers))

    def _notes(self, part: Part) -> Iterator[g.Note]:
        for kind, *number in self._labels.renditions(part)[0].passages:
            if kind in ("corrected", "added", "open", "mistake") and (
                words := self._texts.wording(part, (kind, *number))
            ):
                yield g.Note(kind, words)

    def _faq_entries(self, part: Part) -> Iterator[g.Faq]:
        for faq in (faq for faq in part.heading.faqs if faq.span not in self._draft.dropped_faqs):
            name = faq.name.text
            if (first := self._faqs.setdefault(name, faq)) is not faq:
                message = f"There is already a FAQ entry `{name}`."
                self._problems.append(
                    Refusal("conflict", message, faq.span, "Give it another id.", first.span).problem
                )
            question, answer = (self._texts.wording(part, (side, name)) for side in ("question", "answer"))
            if question and answer:
                yield g.Faq(name, question, answer)

    def _citations(self, parts: list[Part]) -> Iterator[tuple[str, str]]:
        sources, own = self._draft.declared["source"], parts[0]
        if not own.heading.citations and not own.document.variant:
            yield from [(name, "") for name, part in sources.items() if part.document is own.document][:1]
        for citation in (citation for part in parts for citation in part.heading.citations):
            name = citation.source.text
            with noting(self._problems, own.heading.name.text):
                if name not in sources:
                    hint = suggestion(name, sources, f'Declare it at the top: source {name} "…"')
                    raise self._symbols.unknown(citation.source, f"There is no source `{name}`.", hint)
                yield name, citation.place.source if citation.place else ""

    def _examples(self, part: Part) -> Iterator[g.Example]:
        """Away from home, an example that no longer makes sense is left out."""
        rule = part.heading.name.text
        home = all(self._draft.builds_on(part.document, variant) for variant in self._draft.variants)
        for node in part.heading.examples:
            with noting(self._problems if home else [], rule):
                yield check_example(Checker(self._symbols, rule), node, self._entries, home)
