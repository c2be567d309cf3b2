"""Serves the lines of `ludex eval`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from kb.backends.runtime.script import KEYS, respond
from kb.backends.validator import Validator
from kb.base.errors import InputError, LudexError, UnknownNameError, checked_language
from kb.base.library import Library
from kb.base.text import nearest
from kb.model.loading import load_named

EXAMPLE = '{"game": "…", "name": "…", "input": {…}, "variants": […]}'


class Evaluator:
    """`defaults` and `players` stand in for what a line leaves out."""

    def __init__(self, library: Library, defaults: Mapping[str, Any], players: int | None = None) -> None:
        self._library = library
        self._defaults = {**defaults, "players": players}
        self._validator = lru_cache(maxsize=64)(self._load)

    def _load(self, game: str, variants: tuple[str, ...]) -> Validator:
        return Validator(load_named(self._library, game, variants))

    def line(self, request: Mapping[str, Any]) -> dict[str, Any]:
        asked = {**self._defaults, **{key: value for key, value in request.items() if value is not None}}
        lang = "en"
        try:
            lang = checked_language(asked["lang"])
            return self._answer(asked, lang)
        except LudexError as error:
            return {"error": error.message(lang)}

    def _answer(self, asked: Mapping[str, Any], lang: str) -> dict[str, Any]:
        # A misspelt `variants` must not pass for a key of the caller's own.
        for key in asked:
            if key not in KEYS and nearest(key, ("input", "variants", "players"), at_least=0.75):
                raise UnknownNameError("library.request_key", key, KEYS)
        variants = asked["variants"]
        if not isinstance(asked["game"], str) or "name" not in asked:
            raise InputError("input.request", example=EXAMPLE)
        if not isinstance(variants, list) or not all(isinstance(variant, str) for variant in variants):
            raise InputError("library.key", name="variants", example='["…", …]')
        return respond(self._validator(asked["game"], tuple(variants)).referee, asked, lang)
