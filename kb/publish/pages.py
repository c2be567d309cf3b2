"""Which pages a game has, and how a page is handed to MkDocs.

A page is Markdown with front matter and no body. Its HTML travels in the front matter, where
MkDocs takes it for data, and site/theme/main.html puts each part in its place.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import yaml
from markupsafe import Markup

from kb.publish.edition import Edition
from kb.publish.templates import Words, macros, render

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_PARTS = ("head", "header", "sidebar", "content", "footer")
# Templates put this between the elements that a house rule may replace one by one.
_CUT = "<!--cut-->"


@dataclass(frozen=True)
class Page:
    """`name` is its folder, its template and the key of its title. A `tab` is in the bar under the thumb."""

    name: str
    icon: str
    has_content: Callable[[Edition], object]
    tab: bool = False

    @property
    def path(self) -> str:
        return "" if self.name == "home" else f"{self.name}/"


PAGES = (
    Page("home", "magnify", lambda edition: True, tab=True),
    Page("teach", "school-outline", lambda edition: edition.teach),
    Page("setup", "checkbox-marked-circle-outline", lambda edition: edition.section("setup"), tab=True),
    Page("rules", "book-open-page-variant-outline", lambda edition: True, tab=True),
    Page("faq", "help-circle-outline", lambda edition: any(rule.faqs for rule in edition.rules.values())),
    Page("glossary", "book-alphabet", lambda edition: edition.terms),
    Page("referee", "gavel", lambda edition: edition.entries("check", "tally", "value"), tab=True),
    Page("score", "trophy-outline", lambda edition: edition.entries("sheet"), tab=True),
    Page("house-rules", "home-edit-outline", lambda edition: edition.id),
    Page("aid", "printer-outline", lambda e: e.teach or e.quick_reference or e.mistakes),
)


def blocks(template: str, /, **context: object) -> list[Markup]:
    """A page's content, as a list of single elements."""
    cut = (block.strip() for block in str(render(f"pages/{template}.html", **context)).split(_CUT))
    return [Markup(block) for block in cut if block]


def patch(standard: Sequence[str], wanted: Sequence[str]) -> list[str | list[int]]:
    """The wanted blocks, with each run of standard ones as its start and end."""
    places: dict[str, list[int]] = {}
    for at in reversed(range(len(standard))):
        places.setdefault(standard[at], []).append(at)
    steps: list[str | list[int]] = []
    for block in wanted:
        if not places.get(block):
            steps.append(block)
            continue
        at = places[block].pop()
        if steps and isinstance(run := steps[-1], list) and run[1] == at:
            run[1] = at + 1
        else:
            steps.append([at, at + 1])
    return steps


def source(say: Words, **context: object) -> bytes:
    frame = macros("frame.html", say=say, **context)
    parts = {part: str(getattr(frame, part)()) for part in _PARTS}
    meta = {"title": "-", "language": say.lang, "direction": say.direction, **parts}
    front = yaml.dump(meta, Dumper=_DUMPER, allow_unicode=True, default_style='"')
    return f"---\n{front}---\n".encode()


def manifest(name: str, lang: str, root: str) -> bytes:
    """What makes a folder's page an app. `root` leads from there to the site's root."""
    icons = [
        {
            "src": f"{root}assets/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size, use in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    app = {
        "name": name,
        "short_name": name,
        "lang": lang,
        "start_url": "./",
        "scope": root or "./",
        "display": "standalone",
        "theme_color": "#14504a",
        "background_color": "#14504a",
        "icons": icons,
    }
    return json.dumps(app, ensure_ascii=False, indent=1).encode()
