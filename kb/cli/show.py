"""`ludex show`: a rule, a section or the whole book."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from kb.base.locale import say
from kb.base.text import fold
from kb.cli import options
from kb.cli.pages import Pages
from kb.prose.markup import text
from kb.prose.passages import RulePage
from kb.prose.related import related_rules


def configure(parser: ArgumentParser) -> None:
    options.add(parser, "game", *options.READING)
    parser.add_argument("id", metavar="ID", nargs="?", help="a rule, a FAQ entry or a section (default: all)")


def run(args: Namespace) -> int:
    pages = Pages(args)
    game, book = pages.game, pages.book
    named = [section for section in game.sections if section.id and section.id == args.id]
    rule = book.rule(args.id) if args.id in game.rules or (args.id and not named) else None
    if rule and args.json:
        pages.as_json([rule])
    elif rule:
        _one_rule(pages, rule)
    else:
        sections = [book.section(named[0])] if named else book.book()
        rules = [rule for section in sections for rule in section.rules]
        if args.json:
            pages.as_json(rules)
            return 0
        pages.heading()
        if game.description and not named:
            pages.out.text(text(book.passage(game.description)))
        for section in sections:
            pages.section(section)
        if not named:
            _glossary(pages)
        _sources(pages, rules)
    return 0


def _one_rule(pages: Pages, rule: RulePage) -> None:
    pages.heading()
    pages.out.line()
    pages.rule(rule)
    for source in rule.sources:
        pages.note("source", (source, "dim"))
    if related := related_rules(pages.game)[rule.id]:
        titles = (f"{pages.game.rules[name].title.plain(pages.lang)} [{name}]" for name in related)
        pages.note("related", ", ".join(titles))


def _glossary(pages: Pages) -> None:
    terms = [term for term in map(pages.book.term, pages.game.glossary) if term.definition]
    if terms:
        pages.out.line()
        pages.out.line((f"== {say(pages.lang, 'book.glossary')} ==", "cyan"))
        pages.out.line()
    for term in sorted(terms, key=lambda term: fold(term.name)):
        assert term.definition
        pages.out.line((term.name, "bold"), ": ", text(term.definition), hang=2)


def _sources(pages: Pages, rules: Sequence[RulePage]) -> None:
    cited = dict.fromkeys(source for rule in rules for source, _ in pages.game.rules[rule.id].citations)
    if cited:
        pages.out.line()
    for source in cited:
        words = f"{say(pages.lang, 'book.source')}: {pages.game.sources[source].plain(pages.lang)}"
        pages.out.line((words, "dim"), hang=2)
