"""The exceptions that reach a caller. Anything else that escapes is a bug."""

from __future__ import annotations

from collections.abc import Iterable

from kb.base.locale import language_tag, say
from kb.base.text import brief, nearest


class LudexError(Exception):
    """The base of every error that Ludex raises."""

    def message(self, lang: str) -> str:
        """The error in that language, where it has been translated."""
        return str(self)


class InputError(LudexError):
    """Bad usage or input, described by a phrase of the interface."""

    def __init__(self, phrase: str, /, **details: object) -> None:
        super().__init__(phrase)
        self.phrase = phrase
        self.details = details

    def __str__(self) -> str:
        return self.message("en")

    def message(self, lang: str) -> str:
        return say(lang, self.phrase, **self.details)


class UnknownNameError(InputError):
    """A name that does not exist. The message offers the nearest, or else some that do."""

    def __init__(self, phrase: str, name: str, known: Iterable[str] = (), /, **details: object) -> None:
        super().__init__(phrase, name=brief(name), **details)
        self.known = sorted(known)
        self.nearest = nearest(name, self.known)

    def message(self, lang: str) -> str:
        text = super().message(lang)
        if self.nearest:
            return f"{text} {say(lang, 'input.nearest', name=self.nearest)}"
        if self.known:
            names = ", ".join(self.known[:12]) + (", …" if len(self.known) > 12 else "")
            return f"{text} {say(lang, 'input.known', names=names)}"
        return text


class GapError(LudexError):
    """The rules have no answer for this input: a missing table row, a division by zero."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


def checked_language(text: object) -> str:
    """The usual spelling of a language tag that a user gave."""
    if isinstance(text, str) and (tag := language_tag(text)):
        return tag
    raise InputError("library.language", name=brief(str(text)))
