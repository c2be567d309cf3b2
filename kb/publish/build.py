"""Runs MkDocs. It empties the folder that it builds in, so it only ever gets a temporary one."""

from __future__ import annotations

import os
import shutil
import tempfile

from mkdocs.commands.build import build as run_mkdocs
from mkdocs.config import load_config

from kb.base.errors import InputError
from kb.base.folders import inside, shipped
from kb.publish.output import deliver
from kb.publish.plan import Plan
from kb.publish.sources import Sources


def build(plan: Plan, output: str, force: bool = False, sources: Sources | None = None) -> None:
    """Puts the site in `output`. `force` lets it replace files that it did not write."""
    if inside(os.path.join(output, "index.html"), shipped("site")):
        raise InputError("publish.sources", path=output)
    with tempfile.TemporaryDirectory(prefix="ludex-") as work:
        docs, built = os.path.join(work, "docs"), os.path.join(work, "site")
        shutil.copytree(shipped("site", "static"), docs, copy_function=shutil.copyfile)
        for path, content in (sources or Sources()).files(plan):
            # MkDocs leaves out hidden files, so those go round it.
            _write(os.path.join(built if path.startswith(".") else docs, path), content)
        settings = {"docs_dir": docs, "site_dir": built, "site_url": plan.url or None}
        run_mkdocs(load_config(shipped("mkdocs.yml"), hooks=[], strict=True, **settings))
        deliver(built, output, force)


def _write(path: str, content: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(content)
