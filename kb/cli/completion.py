"""`ludex completion`: a script for bash, zsh or fish.

Each script completes the commands itself, and asks `ludex completion --next` for anything after
them. The answer comes from the commands' own parsers and from the installed games, so a script
never goes out of date. No answer means that a file's name is wanted.
"""

from __future__ import annotations

import re
import sys
from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from kb.base.errors import LudexError
from kb.base.library import Library, game_file, translations_of, variant_files
from kb.cli.main import COMMANDS, parser_for
from kb.cli.printer import Printer

if TYPE_CHECKING:
    from kb.model.game import Game

_SCRIPTS = {
    "bash": """\
# Ludex completion for bash. In ~/.bashrc: eval "$(ludex completion bash)"
_ludex() {
    local word
    COMPREPLY=()
    if [ "$COMP_CWORD" -eq 1 ]; then
        COMPREPLY=($(compgen -W "@COMMANDS@" -- "${COMP_WORDS[1]}"))
        return
    fi
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
        printf '%s\\n' "${COMP_WORDS[@]:1:COMP_CWORD}" | "${COMP_WORDS[0]}" completion --next 2>/dev/null)
    case "${COMPREPLY[0]-}" in *=) compopt -o nospace 2>/dev/null ;; esac
    return 0
}
complete -o default -F _ludex ludex""",
    "zsh": """\
#compdef ludex
# Ludex completion for zsh. In ~/.zshrc, after compinit: eval "$(ludex completion zsh)"
_ludex() {
    local -a found
    if (( CURRENT == 2 )); then
        compadd -- @COMMANDS@
        return
    fi
    found=(${(f)"$(print -rl -- "${(@Q)words[2,CURRENT]}" | "$words[1]" completion --next 2>/dev/null)"})
    if [[ $PREFIX == --*=* ]]; then compset -P 1 '*='; fi
    if (( ! $#found )); then
        _files
    elif [[ $found[1] == *= ]]; then
        compadd -Q -S '' -a found
    else
        compadd -a found
    fi
}
if [[ $funcstack[1] == _ludex ]]; then _ludex "$@"; else compdef _ludex ludex; fi""",
    "fish": """\
# Ludex completion for fish. Save it as ~/.config/fish/completions/ludex.fish
function __ludex_next
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l found (printf '%s\\n' $words[2..] "$current" | $words[1] completion --next 2>/dev/null)
    set -l option (string match -r -- '^--[^=]*=' "$current")
    if set -q found[1]
        printf '%s\\n' "$option"$found
    else
        __fish_complete_path "$current"
    end
end
complete -c ludex -f -n __fish_is_first_token -a '@COMMANDS@'
complete -c ludex -f -n 'not __fish_is_first_token' -a '(__ludex_next)'""",
}
# A game may come from a stranger, and a shell must be offered nothing that it would obey.
_PLAIN = re.compile(r"[\w.-]+=?")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", nargs="?", choices=list(_SCRIPTS), help="the shell that you use")
    parser.add_argument("--next", action="store_true", help=SUPPRESS)


def run(args: Namespace) -> int:
    out = Printer()
    if args.next:
        for word in candidates(sys.stdin.buffer.read(100_000).decode(errors="replace").splitlines()):
            out.line(word, wrap=False)
    elif args.shell:
        out.line(_SCRIPTS[args.shell].replace("@COMMANDS@", " ".join(COMMANDS)), wrap=False)
    else:
        parser_for("completion").error(f"name a shell: {', '.join(_SCRIPTS)}")
    return 0


def candidates(words: Sequence[str]) -> list[str]:
    """What the last of the words after `ludex` could become."""
    parted = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    command, *typed = parted or [""]
    if not typed or (command not in COMMANDS and command != "help"):
        return []
    *before, current = typed
    try:
        found = list(COMMANDS if command == "help" else _Line(command, before).next(current))
    except LudexError:
        return []
    start = "" if current == "=" else current  # bash makes a word of the sign
    return [word for word in dict.fromkeys(found) if word.startswith(start) and _PLAIN.fullmatch(word)]


class _Line:
    """The words before the one that is being typed, as the command's parser would take them."""

    def __init__(self, command: str, words: Sequence[str]) -> None:
        self._command = command
        actions = [action for action in parser_for(command)._actions if action.help != SUPPRESS]
        self._options = {flag: action for action in actions for flag in action.option_strings}
        self._positions = [action for action in actions if not action.option_strings]
        self._given: dict[str, list[str]] = {}
        self._waiting: Action | None = None
        for word in (word for word in words if word != "="):
            self._take(word)

    def _take(self, word: str) -> None:
        if word == "--game" and word not in self._options and self._positions:  # the game, given by name
            self._waiting = self._positions.pop(0)
        elif word.startswith("-"):
            action = self._options.get(word)
            self._waiting = action if action and action.nargs != 0 else None
        elif action := self._waiting or next(iter(self._positions), None):
            self._given.setdefault(action.dest, []).append(word)
            if action.nargs not in ("*", "+"):
                self._waiting = None
                self._positions = [other for other in self._positions if other is not action]

    def next(self, current: str) -> Iterable[str]:
        if current.startswith("-"):
            return self._options
        action = self._waiting or next(iter(self._positions), None)
        if action is None:
            return [] if current else [flag for flag in self._options if flag.startswith("--")]
        return list(map(str, action.choices or ())) or self._values(action.dest)

    def _values(self, name: str) -> Iterable[str]:
        library = Library(self._last("rulesets"))
        if name in ("game", "games", "of") and self._command != "import":
            return library.folders
        chosen = self._last("game") or self._last("of")
        if name in ("variants", "lang", "languages"):
            folders = (
                [library.find(chosen)] if chosen and self._command != "import" else library.folders.values()
            )
            if name == "variants":
                return [variant for folder in folders for variant in variant_files(folder)]
            files = (path for folder in folders for path in translations_of(game_file(folder)))
            return ["en", *(path.rsplit(".", 2)[1] for path in files)]
        if (
            chosen
            and name in ("id", "accept", "name", "tally", "fields", "players")
            and self._command != "new"
        ):
            from kb.model.loading import load_named

            return self._in_game(load_named(library, chosen, self._given.get("variants", [])), name)
        return []

    def _in_game(self, game: Game, name: str) -> Iterable[str]:
        if name == "players":
            return map(str, game.counts if game.counted else ())
        if name in ("id", "accept"):
            return [*game.rules, *(section.id for section in game.sections)]
        if name == "fields":
            entry = game.entries.get(self._last("name") or "")
            return [f"{field.name}=" for field in entry.fields] if entry else []
        kinds = ("sheet",) if name == "tally" else ("check", "tally", "sheet", "value")
        return [entry.name for entry in game.entries.values() if entry.listed and entry.kind in kinds]

    def _last(self, name: str) -> str | None:
        return self._given[name][-1] if name in self._given else None
