"""The folder that MkDocs builds: every page and asset of a site, a game at a time."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from kb.base.cache import digest
from kb.base.folders import shipped
from kb.base.text import fold
from kb.publish import pages
from kb.publish.assets import Assets, Files, shared_assets
from kb.publish.edition import Worked
from kb.publish.plan import Box, Plan
from kb.publish.templates import Words, render
from kb.publish.volume import Volume


@dataclass(frozen=True)
class Spine:
    """A game as the list of games shows it. `saved` is what a visit keeps offline, and `stamp` its state."""

    id: str
    title: str
    counts: tuple[int, ...]
    saved: tuple[str, ...]
    stamp: str

    @property
    def hue(self) -> int:
        return int(digest(self.id)[:4], 16) % 360


# A game's files, and its spine in each language.
Written = tuple[Files, dict[str, Spine]]


class Sources:
    """With `remember`, a game whose files are as they were is not written again for the next plan."""

    def __init__(self, remember: bool = False) -> None:
        self._remember = remember
        self._known: dict[str, tuple[object, Written]] = {}

    def files(self, plan: Plan) -> Iterator[tuple[str, bytes]]:
        """A path may come twice, with the same content."""
        shared = shared_assets()
        shelves: dict[str, list[Spine]] = {lang: [] for lang in plan.languages}
        for box in plan.boxes:
            files, spines = self._game(plan, shared, box)
            yield from files.items()
            for lang, spine in spines.items():
                shelves[lang].append(spine)
        yield from shared.files.items()
        entrance = _entrance(plan, shared)
        yield from entrance.items()
        for lang, shelf in shelves.items():
            yield from _shelf(plan, shared, lang, shelf, digest(shared.stamp, *entrance.values())).items()

    def _game(self, plan: Plan, shared: Assets, box: Box) -> Written:
        if not self._remember:
            return _write_game(plan, shared, box)
        key = (plan.title, plan.url, plan.languages, box, state(shipped("site"), *watched(box)))
        if box.id not in self._known or self._known[box.id][0] != key:
            self._known[box.id] = key, _write_game(plan, shared, box)
        return self._known[box.id][1]


def watched(box: Box) -> list[str]:
    """Where a game's files can be: its folder, and beside each house rule that is kept elsewhere."""
    beside = {os.path.dirname(path) or "." for path in box.house_rules.values()}
    names = (os.path.join(folder, name) for folder in sorted(beside) for name in sorted(os.listdir(folder)))
    return [box.folder, *(name for name in names if name.endswith(".rules"))]


def state(*places: str) -> list[tuple[str, int, int]]:
    """The size and time of each file in these places. Hidden ones, such as an editor's, do not count."""
    found = []
    for place in places:
        paths = [place]
        for folder, folders, names in os.walk(place):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            paths += [os.path.join(folder, name) for name in sorted(names) if not name.startswith(".")]
        for path in filter(os.path.isfile, paths):
            try:
                status = os.stat(path)
            except OSError:
                continue
            found.append((path, status.st_size, status.st_mtime_ns))
    return found


def _write_game(plan: Plan, shared: Assets, box: Box) -> Written:
    games = {name: Worked(game, plan.languages) for name, game in box.editions().items()}
    game = games[""].game
    files: Files = {}
    spines = {}
    for lang in plan.languages:
        volume = Volume(plan, shared, box.id, games, lang)
        files |= volume.files
        counts, stamp = game.counts if game.counted else (), digest(*volume.files.values())
        spines[lang] = Spine(box.id, game.title.plain(lang), counts, tuple(volume.paths), stamp)
    return files, spines


def _page(plan: Plan, shared: Assets, say: Words, name: str, root: str, **context: object) -> bytes:
    languages = [Words(lang) for lang in plan.languages]
    blocks = pages.blocks(name, say=say, plan=plan, languages=languages, **context)
    frame = {"assets": shared.paths, "root": root, "place": "", "name": name, "game": None}
    return pages.source(say, plan=plan, languages=languages, blocks=blocks, **frame)


def _entrance(plan: Plan, shared: Assets) -> Files:
    """The pages that have no language of their own."""
    languages = [Words(lang) for lang in plan.languages]

    def notice(phrase: str, root: str) -> bytes:
        return render("notice.html", plan=plan, languages=languages, phrase=phrase, root=root).encode()

    return {
        "index.md": _page(plan, shared, languages[0], "entrance", "./"),
        "app.webmanifest": pages.manifest(plan.title, plan.languages[0], ""),
        "404.html": notice("missing", urlsplit(plan.url).path or "/"),
        "offline.html": notice("offline", "./"),
        # GitHub Pages is to serve the files as they are.
        ".nojekyll": b"",
    }


def _shelf(plan: Plan, shared: Assets, lang: str, spines: list[Spine], stamp: str) -> Files:
    """A language's list of games, and for each game the list that the service worker saves."""
    spines = sorted(spines, key=lambda spine: fold(spine.title))
    listing = _page(plan, shared, Words(lang), "games", "../", spines=spines)
    files = {f"{lang}/index.md": listing}
    stamp = digest(stamp, listing)
    common = ["./", "app.webmanifest", "offline.html", f"{lang}/", *shared.everything]
    for spine in spines:
        saved = {"version": digest(stamp, spine.stamp), "files": [*map(quote, (*common, *spine.saved))]}
        files[f"{lang}/{spine.id}/offline.json"] = json.dumps(saved, indent=0).encode()
    return files
