"""Whole validators: the runtime and a game's program in one file that needs nothing else."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Literal

from kb.backends import runtime
from kb.backends.dialects import JAVASCRIPT, PYTHON
from kb.backends.program import program
from kb.base import __version__
from kb.base.files import read_text
from kb.model.game import Game

_ABOUT = """The rules of {game}, made by Ludex {version}. Edit the rules, not this file.

evaluate(name, input, lang = "en", explain = false) gives what `ludex eval` would write.
Run as a program, this reads lines such as {{"name": "…", "input": {{…}}}}."""
_OWN_IMPORT = re.compile(r"^from kb\.[\w.]+ import (?:\([^)]*\)|.*)\n", re.MULTILINE)
_IMPORT = re.compile(r"^(?:import \w+|from [\w.]+ import .*)\n", re.MULTILINE)

_PYTHON_END = """
REFEREE = Referee(GAME)
evaluate = REFEREE.evaluate
__all__ = ["evaluate"]

if __name__ == "__main__":
    serve(REFEREE)
"""
_JAVASCRIPT_END = """
const referee = new Referee(GAME);
const evaluate = referee.evaluate.bind(referee);
"""
_AS_MODULE = """export { evaluate };
export default { evaluate };

if (typeof process === "object" && process.argv?.[1]) {
  Promise.all([import("node:fs"), import("node:url")]).then(([fs, url]) => {
    const run = fs.existsSync(process.argv[1]) && fs.realpathSync(process.argv[1]);
    if (run === url.fileURLToPath(import.meta.url)) serve(referee);
  });
}
"""
_AS_SCRIPT = """if (typeof module === "object" && module.exports) {{
  module.exports = {{ evaluate }};
  if (require.main === module) serve(referee);
}} else {{
  (globalThis.ludex ??= Object.create(null))["{game}"] = {{ evaluate }};
}}
}})();
"""


def _about(game: Game) -> str:
    name = " with ".join([game.id, *([", ".join(v.id for v in game.variants)] if game.variants else [])])
    return _ABOUT.format(game=name, version=__version__)


def _runtime(suffix: str, parts: Sequence[str] = runtime.PARTS) -> list[str]:
    return [read_text(os.path.join(os.path.dirname(runtime.__file__), part + suffix)) for part in parts]


def python_source(game: Game, languages: Sequence[str] | None = None) -> str:
    parts = [_OWN_IMPORT.sub("", part) for part in _runtime(".py")]
    wanted: dict[str, set[str]] = {}
    for line in (line.strip() for part in parts for line in _IMPORT.findall(part)):
        module, _, names = line.partition(" import ")
        wanted.setdefault(module, set()).update(names.split(", "))
    order = sorted(wanted, key=lambda module: ("__future__" not in module, module.startswith("from"), module))
    imports = [f"{m} import {', '.join(sorted(wanted[m]))}" if m.startswith("from") else m for m in order]
    bodies = [re.sub(r"\n{4,}", "\n\n\n", _as_comment(_IMPORT.sub("", part))) for part in parts]
    head = '"""' + _about(game).replace("false", "False") + '\n"""\n\n' + "\n".join(imports) + "\n"
    return "\n\n".join([head, *bodies, "# ---- The game\n", program(game, PYTHON, languages)]) + _PYTHON_END


def _as_comment(module: str) -> str:
    _, about, rest = module.split('"""', 2)
    return "# ---- " + about.strip().replace("\n", "\n# ").replace("# \n", "#\n") + rest


def javascript_runtime() -> str:
    """`Referee` and all that it needs, for a page that loads several programs."""
    return "\n".join(_runtime(".js", [part for part in runtime.PARTS if part != "script"]))


def javascript_source(
    game: Game, languages: Sequence[str] | None = None, form: Literal["script", "module"] = "script"
) -> str:
    """A script serves CommonJS and, as `ludex[GAME]`, a page. A module is an ES module."""
    head = "".join(f"// {line}".rstrip() + "\n" for line in _about(game).splitlines())
    body = (
        "\n".join([*_runtime(".js"), "// ---- The game\n", program(game, JAVASCRIPT, languages)])
        + _JAVASCRIPT_END
    )
    if form == "module":
        return f"{head}\n{body}{_AS_MODULE}"
    return f'{head}\n(() => {{\n"use strict";\n\n{body}{_AS_SCRIPT.format(game=game.id)}'
