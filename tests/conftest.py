"""Every test runs with a cache of its own run, in English, and with none of the user's settings."""

import io
import os
import sys
from dataclasses import dataclass
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

from kb.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share one worker, so that it builds their site or their indexes once."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("LUDEX_", "LC_", "LANG", "NO_COLOR"))]:
            patch.delenv(name)
        patch.setenv("LANG", "C.UTF-8")
        patch.setenv("LUDEX_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@dataclass
class Run:
    status: int
    out: str
    err: str


@pytest.fixture
def ludex(capsys, monkeypatch):
    """Runs the command in this process: `ludex("show", "lorenzo", stdin="…")`."""

    def run(*words, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = main([str(word) for word in words])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    """Writes a file under the test's folder, without its common indentation, and gives its path."""

    def to(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return path

    return to
