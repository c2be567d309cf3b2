"""Gives plain `mkdocs build` and `mkdocs serve` the pages of every game, as `ludex site` would."""

from __future__ import annotations

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files

from kb.base.errors import LudexError
from kb.base.folders import shipped
from kb.base.library import Library
from kb.publish.plan import Order
from kb.publish.sources import Sources

_sources = Sources(remember=True)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    try:
        config.watch += [*Library().roots, shipped("site")]
        plan = Order(title=config.site_name, url=config.site_url or "").plan()
        written = dict(_sources.files(plan))
    except LudexError as error:
        raise PluginError(str(error)) from None
    for path, content in written.items():
        files.append(File.generated(config, path, content=content))
    return files
