"""Lines typed at the prompt, with history and completion. prompt_toolkit is slow to import, so it is here."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from kb.base.text import printable
from kb.search.conversation import Conversation, state_file


class _Completer(Completer):
    def __init__(self, talk: Conversation) -> None:
        self._talk = talk

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        for replaced, words in self._talk.completions(document.text_before_cursor):
            yield Completion(printable(words), -replaced)


class _History(FileHistory):
    """With nowhere to keep it, history lasts as long as the prompt."""

    def load_history_strings(self) -> Iterable[str]:
        try:
            return super().load_history_strings()
        except OSError:
            return []

    def store_string(self, string: str) -> None:
        with contextlib.suppress(OSError):
            os.makedirs(os.path.dirname(self.filename), mode=0o700, exist_ok=True)
            super().store_string(string)


def typed_lines(talk: Conversation) -> Iterator[str]:
    """Ctrl-C drops the line being typed, or leaves if there is none, as Ctrl-D does."""
    session: PromptSession[str] = PromptSession(
        history=_History(state_file("history")), completer=_Completer(talk), complete_while_typing=False
    )
    while True:
        try:
            if line := session.prompt([("bold", printable(talk.summary() or "ludex") + "> ")]).strip():
                yield line
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return
        except EOFError:
            return
