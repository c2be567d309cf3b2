"""The site's templates and its own words. They escape everything that is not already `Markup`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from babel import Locale, UnknownLocaleError
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from kb.base.folders import shipped
from kb.base.locale import best_language, catalog, fallbacks, say
from kb.prose.figures import counts_in_words

_LIVE = "live."


class Words:
    """One language's interface. A key is the site's own, or `book.KEY` for those that the command shares."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._phrases = _catalog(lang)
        locale = _locale(lang)
        self.direction = locale.text_direction if locale else "ltr"
        name = _name(lang, lang)
        self.own_name = name[:1].upper() + name[1:]

    def __call__(self, key: str, **details: object) -> str:
        if key.startswith("book."):
            return say(self.lang, key, **details)
        phrase = self._phrases[key]
        for name, detail in details.items():
            phrase = phrase.replace(f"{{{name}}}", str(detail))
        return phrase

    def players(self, *counts: int) -> str:
        return counts_in_words(counts, self.lang)

    def language(self, tag: str) -> str:
        """What that language is called in the interface, which is English if it has no words of its own."""
        return _name(tag, "en" if self._phrases == _catalog("en") else self.lang)

    def foreign(self, tag: str) -> bool:
        """Whether words in that language are a fallback for this reader."""
        return not best_language(self.lang, [tag])

    def for_scripts(self) -> Mapping[str, str]:
        """The phrases that the browser fills in."""
        live = {key.removeprefix(_LIVE): text for key, text in self._phrases.items() if key.startswith(_LIVE)}
        return {**live, "seat": self("book.seat"), "for_players": self("book.players")}


def _catalog(lang: str) -> Mapping[str, str]:
    return catalog(lang, "site", os.path.join(shipped("site", "words"), "{lang}.json"))


def _name(tag: str, lang: str) -> str:
    named = _locale(tag)
    return (named and named.get_display_name(_locale(lang) or "en")) or tag


@cache
def _locale(tag: str) -> Locale | None:
    for shorter in fallbacks(tag):
        try:
            return Locale.parse(shorter, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


@cache
def icon(name: str) -> Markup:
    """One of the icons that come with Material."""
    svg = files("material").joinpath("templates", ".icons", "material", f"{name}.svg").read_text("utf-8")
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{svg.strip().partition(">")[2]}')


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(shipped("site", "templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["icon"] = icon
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def render(template: str, /, **context: object) -> Markup:
    return Markup(_environment().get_template(template).render(context))


def macros(template: str, /, **context: object) -> Any:
    """A template's macros, as attributes that can be called."""
    return _environment().get_template(template).make_module(dict(context))
