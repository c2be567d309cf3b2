import shutil
from pathlib import Path

import pytest

import kb
from kb.model.loading import load


@pytest.fixture
def example(tmp_path):
    """A copy of the language's example game."""
    return Path(shutil.copytree(Path(__file__).parents[1] / "data/example/basari", tmp_path / "basari"))


@pytest.fixture
def game(write):
    """Loads a game from the lines after its first."""

    def make(lines, **options):
        path = write("g/g.rules", lines)
        path.write_bytes(b'game g "G"\n' + path.read_bytes())
        return kb.load(path.parent, **options)

    return make


@pytest.fixture
def house(example, write):
    """Gives the checked example with house rules, each given as the lines after its first."""

    def make(*bodies, names="abc"):
        paths = [
            str(write(f"{name}.rules", f'variant {name} "{name}" of basari\n{body}\n'))
            for name, body in zip(names, bodies, strict=False)
        ]
        return load(str(example / "basari.rules"), paths)

    return make
