"""All that lies under LANG/GAME/: the standard pages, and the data that the browser loads on demand.

A house rule has no pages of its own, so that a rule keeps one address. It is a set of data files:
the blocks of each page that differ, the answers that differ, an index and a referee.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import sqrt
from typing import Any
from urllib.parse import quote

import segno
from markupsafe import Markup

from kb.backends.dialects import JAVASCRIPT
from kb.backends.program import program
from kb.base.locale import best_language
from kb.prose.markup import inline_text
from kb.publish import assets, pages
from kb.publish.assets import Assets, Files
from kb.publish.drawing import INNER, Painter
from kb.publish.edition import Edition, Worked
from kb.publish.pages import PAGES, Page
from kb.publish.plan import Plan
from kb.publish.templates import Words, macros

# The player aid's type, in points, shrinks until its characters fit two sheets of A4 or Letter.
_LARGEST_TYPE, _SMALLEST_TYPE = 9.5, 6.0
_AID_CHARACTERS_AT_ONE_POINT = 780_000


class Volume:
    """`files` has paths from the site's root, and `paths` those that a browser asks for."""

    def __init__(self, plan: Plan, shared: Assets, name: str, games: Mapping[str, Worked], lang: str) -> None:
        self._plan, self._shared, self._say = plan, shared, Words(lang)
        self.folder = f"{lang}/{name}/"
        self._name = name
        self.standard = standard = Edition("", games[""], lang)
        self._editions = [standard, *(Edition(key, games[key], lang, standard) for key in games if key)]
        self._pages = [page for page in PAGES if any(map(page.has_content, self._editions))]
        self._translated = bool(best_language(lang, standard.game.languages))
        self.files: Files = {}
        self._painter, self._home_painter = Painter(self.files), Painter(self.files, "")
        self._blocks = {page.name: self._content(page, standard) for page in self._pages}
        self._answers = self._cards(standard)
        data = {edition.id: self._describe(edition) for edition in self._editions}
        self.files[self.folder + "app.webmanifest"] = pages.manifest(standard.book.title, lang, "../../")
        self.paths = [*self.files, *(self.folder + page.path for page in self._pages)]
        for page in self._pages:
            self.files[f"{self.folder}{page.path}index.md"] = self._source(page, data)

    # ---- Content

    def _parts(self, edition: Edition, painter: Painter) -> Any:
        return macros("parts.html", say=self._say, edition=edition, paint=painter, marked=self._translated)

    def _content(self, page: Page, edition: Edition) -> list[Markup]:
        painter = self._painter if page.path else self._home_painter
        listing = page.name == "house-rules"
        edition = self.standard if listing else edition
        return pages.blocks(
            page.name if listing or page.has_content(edition) else "empty",
            say=self._say,
            page=page,
            pages=self._pages,
            edition=edition,
            parts=self._parts(edition, painter),
            paint=painter,
            house_rules=[(other, self._parts(other, painter)) for other in self._editions[1:] if listing],
            aid=self._aid(edition) if page.name == "aid" else None,
        )

    def _aid(self, edition: Edition) -> dict[str, object]:
        rules = [rule for section in edition.quick_reference for rule in section.rules]
        passages = [
            *edition.teach,
            *(p for rule in rules for p in rule.lead),
            *(p for _, p in edition.mistakes),
        ]
        length = sum(60 + sum(len(inline_text(piece)) for piece in passage.pieces) for passage in passages)
        fits = sqrt(_AID_CHARACTERS_AT_ONE_POINT / max(1, length))
        aid: dict[str, object] = {"size": round(max(_SMALLEST_TYPE, min(_LARGEST_TYPE, fits)), 1), "url": ""}
        if self._plan.url:
            url = self._plan.url + quote(self.folder) + (f"?with={quote(edition.id)}" if edition.id else "")
            code = segno.make(url, error="m", micro=False).svg_inline(omitsize=True, light="#fff")
            aid |= {"url": url, "code": Markup(code)}
        return aid

    def _cards(self, edition: Edition) -> dict[str, tuple[str, str]]:
        """Each rule's title, and the rule as an answer."""
        answer = self._parts(edition, self._painter).answer
        return {name: (rule.title, answer(rule)) for name, rule in edition.rules.items()}

    # ---- Data

    def _describe(self, edition: Edition) -> dict[str, Any]:
        """What a page knows of an edition at once, and the files in which it finds the rest."""
        game, say = edition.game, self._say
        answers = self._cards(edition) if edition.id else self._answers
        definition = self._parts(edition, self._painter).definition
        data: dict[str, object] = {
            "answers": {
                k: card for k, card in answers.items() if not edition.id or card != self._answers.get(k)
            },
            "terms": {term.id: definition(term) for term in edition.terms},
        }
        if edition.id:
            data["pages"] = {
                page.name: pages.patch(self._blocks[page.name], self._content(page, edition))
                for page in self._pages
                if page.name != "house-rules"
            }
        scripts = {kind: assets.data_script(value) for kind, value in data.items()}
        scripts["index"] = edition.index_script
        if edition.entries("check", "tally", "value", "sheet"):
            scripts["program"] = assets.program_script(program(game, JAVASCRIPT, [say.lang]))
        counts = game.counts if game.counted else ()
        return {
            "counts": {count: say.players(count) for count in counts},
            "any": say.players(*counts) if counts else "",
            "rounds": edition.rounds(),
            "files": {
                kind: assets.add(self.files, f"{self.folder}data/{kind}", ".js", script).removeprefix(
                    self.folder
                )
                for kind, script in scripts.items()
            },
        }

    # ---- Pages

    def _source(self, page: Page, data: Mapping[str, object]) -> bytes:
        home = INNER if page.path else ""
        return pages.source(
            self._say,
            plan=self._plan,
            assets=self._shared.paths,
            languages=[Words(lang) for lang in self._plan.languages],
            root=home + "../../",
            place=quote(f"{self._name}/{page.path}"),
            name=page.name,
            blocks=self._blocks[page.name],
            game={
                "id": self._name,
                "home": home or "./",
                "pages": self._pages,
                "editions": self._editions,
                "data": data,
                "translated": self._translated,
            },
        )
