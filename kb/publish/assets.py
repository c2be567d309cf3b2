"""Styles, scripts, data and images. Each is named for its content, so a cached one is never stale.

Scripts and data are classic scripts, not modules or JSON, because only those load from `file://`.
"""

from __future__ import annotations

import base64
import json
import os
import re
from dataclasses import dataclass
from importlib.resources import files

from kb.backends.source import javascript_runtime
from kb.base.cache import digest
from kb.base.files import read_bytes, read_text
from kb.base.folders import shipped

# What MkDocs is to be given, by path.
Files = dict[str, bytes]

# One scope holds them all, in this order.
_SCRIPTS = (
    "context", "dom", "table", "frame", "terms", "checklist", "ask", "fields", "controls", "verdicts",
    "referee", "pad-store", "pad-scores", "pad-results", "pad-csv", "pad", "main",
)  # fmt: skip
_STYLES = ("base", "frame", "home", "book", "pages", "ask", "forms", "pad", "aid")
_SVG_TAG = re.compile(r"<svg\s[^<>]{0,5000}>")
_NUMBER = r"\d{1,6}(?:\.\d{1,20})?"
_LENGTH = re.compile(rf"""\s(width|height)\s*=\s*["']\s*({_NUMBER}(?:px|pt|pc|mm|cm|in|em)?)\s*["']""")
_VIEW = re.compile(rf"""\sviewBox\s*=\s*["']\s*(?:[-\d.]+[\s,]+){{2}}({_NUMBER})[\s,]+({_NUMBER})""")


def add(into: Files, stem: str, suffix: str, content: bytes | str) -> str:
    """Keeps the content under a path of its own, and gives that path."""
    data = content.encode() if isinstance(content, str) else content
    path = f"{stem}.{digest(data)[:12]}{suffix}"
    into[path] = data
    return path


@dataclass(frozen=True)
class Assets:
    """What all pages share. `paths` has each file by its job; `everything` is what a page may fetch."""

    files: Files
    paths: dict[str, str]
    everything: tuple[str, ...]
    # Changes with any source of the site.
    stamp: str


def shared_assets() -> Assets:
    def joined(folder: str, suffix: str, *names: str) -> str:
        return "\n".join(read_text(shipped("site", folder, name + suffix)) for name in names)

    sources = {
        "ludex.css": joined("styles", ".css", *_STYLES),
        "dark.css": joined("styles", ".css", "dark"),
        "early.js": _scoped(joined("scripts", ".js", "context", "early")),
        "ludex.js": _scoped(joined("scripts", ".js", *_SCRIPTS)),
        "ranking.js": joined("assets", ".js", "ranking"),
        "runtime.js": '"use strict";\n' + javascript_runtime(),
    }
    made: Files = {}
    paths = {name: add(made, *os.path.splitext(f"assets/{name}"), text) for name, text in sources.items()}
    static, theme = folder_files(shipped("site", "static")), folder_files(shipped("site", "theme"))
    sheets = files("material").joinpath("templates", "assets", "stylesheets").iterdir()
    material = [f"assets/stylesheets/{s.name}" for s in sheets if re.fullmatch(r"main\..*\.css", s.name)]
    everything = (*made, *material, *(path for path in static if path.startswith("assets/")))
    return Assets(made, paths, everything, digest(*everything, *static.values(), *theme.values()))


def folder_files(folder: str) -> Files:
    paths = sorted(os.path.join(place, name) for place, _, names in os.walk(folder) for name in names)
    return {os.path.relpath(path, folder).replace(os.sep, "/"): read_bytes(path) for path in paths}


def _scoped(source: str) -> str:
    return f'(() => {{\n"use strict";\n\n{source}}})();\n'


def data_script(data: object) -> str:
    """A script that hands its data to whoever loaded it."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    quoted = text.replace("\\", "\\\\").replace("'", "\\'")
    return f"document.currentScript.ludex = JSON.parse('{quoted}');\n"


def program_script(program: str) -> str:
    return _scoped(f"{program}\ndocument.currentScript.ludex = GAME;\n")


def image(into: Files, path: str) -> str:
    suffix, data = os.path.splitext(path)[1].lower(), read_bytes(path)
    return add(into, "assets/images/image", suffix, _framed(data) if suffix == ".svg" else data)


def _framed(svg: bytes) -> str:
    """An SVG opened at its own address would run its scripts. As an image inside another, it cannot."""
    tag = _SVG_TAG.search(svg[:100_000].decode(errors="replace"))
    size = dict(_LENGTH.findall(tag[0])) if tag else {}
    if tag and (view := _VIEW.search(tag[0])):
        size = {**(size or {"width": view[1]}), "viewBox": f"0 0 {view[1]} {view[2]}"}
    attributes = "".join(f' {name}="{value}"' for name, value in size.items())
    inner = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg"{attributes}>'
        f'<image width="100%" height="100%" href="{inner}"/></svg>\n'
    )
