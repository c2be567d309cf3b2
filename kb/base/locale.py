"""The interface's own words: `kb/locales/LANG/AREA.json`, with English behind every language.

A folder named by `LUDEX_LOCALES`, laid out the same way, adds a language or rewords one.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping
from functools import cache

from kb.base.folders import PACKAGE

_SHIPPED = os.path.join(PACKAGE, "locales", "{lang}", "{area}.json")
_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,4}")


def language_tag(text: str) -> str | None:
    """The usual spelling of a BCP 47 tag (`pt_br` is `pt-BR`), or None if the text is not one."""
    if not _TAG.fullmatch(text):
        return None
    first, *rest = text.replace("_", "-").lower().split("-")
    return "-".join([first, *(p.upper() if len(p) == 2 else p.title() if len(p) == 4 else p for p in rest)])


def fallbacks(lang: str) -> list[str]:
    """A tag and the shorter ones behind it: `pt-BR`, then `pt`."""
    parts = lang.split("-")
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]


def best_language(wanted: str, offered: Iterable[str]) -> str | None:
    """The offered tag that serves the wanted one. A reader of `pt` is also served by `pt-BR`."""
    tags = list(offered)
    chain = fallbacks(wanted)
    kin = [tag for tag in chain if tag in tags] or [tag for tag in tags if tag.split("-")[0] == chain[-1]]
    return kin[0] if kin else None


def user_language() -> str | None:
    """The language of the user's environment, if it names one."""
    for variable in ("LUDEX_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(variable):
            return language_tag(re.split(r"[.@]", setting)[0])
    return None


def catalog(lang: str, area: str, shipped: str = _SHIPPED) -> Mapping[str, str]:
    """Every phrase of one area. `shipped` is a path with `{lang}` and perhaps `{area}` in it."""
    return _catalog(language_tag(lang) or "en", area, shipped, os.environ.get("LUDEX_LOCALES", ""))


@cache
def _catalog(lang: str, area: str, shipped: str, own: str) -> Mapping[str, str]:
    phrases: dict[str, str] = {}
    for tag in dict.fromkeys(["en", *reversed(fallbacks(lang))]):
        phrases.update(_read(shipped.replace("{lang}", tag).replace("{area}", area)))
        if own:
            phrases.update(_read(os.path.join(own, tag, area + ".json")))
    return phrases


def _read(path: str) -> dict[str, str]:
    try:
        with open(path, "rb") as file:
            phrases = json.loads(file.read())
        if not isinstance(phrases, dict) or not all(isinstance(p, str) for p in phrases.values()):
            raise ValueError("expected an object of phrases")
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, RecursionError) as cause:
        raise BadCatalogError(f"{path}: {cause}") from None
    return phrases


class BadCatalogError(Exception):
    """A file of interface words cannot be read, so not even this can be said through `say`."""


def say(lang: str, key: str, /, **details: object) -> str:
    """The phrase `AREA.NAME`, with each `{detail}` filled in."""
    area, name = key.split(".", 1)
    return re.sub(r"\{(\w+)\}", lambda m: str(details.get(m[1], m[0])), catalog(lang, area)[name])
