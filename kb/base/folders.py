"""Where the shipped grammar, games and site sources are."""

import os

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def shipped(*parts: str) -> str:
    """A path in the shipped data: the checkout's own folders, or their copy inside a wheel."""
    packaged = os.path.join(PACKAGE, "_data")
    return os.path.join(packaged if os.path.isdir(packaged) else os.path.dirname(PACKAGE), *parts)


def inside(path: str, folder: str) -> bool:
    """Whether the path is still in the folder once links are followed."""
    root = os.path.realpath(folder)
    return os.path.realpath(path).startswith(root.rstrip(os.sep) + os.sep)
