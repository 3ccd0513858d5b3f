"""The plugins that are installed, as entry points."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING

from rules_engine.loading.plugins.hooks import PROJECT

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def installed_plugins() -> list[EntryPoint]:
    return _listed(tuple(map(_stamp, sys.path)), tuple(map(id, sys.meta_path)))


def _stamp(folder: str) -> object:
    """It changes when a distribution is installed there, or removed."""
    try:
        status = os.stat(folder or ".")
    except (OSError, ValueError):
        return None
    return folder, status.st_ino, status.st_mtime_ns


@lru_cache(maxsize=1)
def _listed(*stamps: object) -> list[EntryPoint]:
    if not _may_be_any():
        return []
    from importlib.metadata import entry_points  # a sixth of a command's start-up

    return list(entry_points(group=PROJECT))


def _may_be_any() -> bool:
    """False only if every distribution is a plain folder, and none names our group."""
    finders = [finder for finder in sys.meta_path if hasattr(finder, "find_distributions")]
    return finders != [PathFinder] or any(
        _may_hold_any(os.fspath(entry) or ".") for entry in sys.path
    )


def _may_hold_any(folder: str) -> bool:
    try:
        names = os.listdir(folder)
    except OSError:  # an archive, perhaps, other than the standard library
        return os.path.exists(folder) and folder != os.path.dirname(os.__file__ or "")
    for name in names:
        if name.lower().endswith(("dist-info", "egg-info")):
            with (
                suppress(OSError),
                open(os.path.join(folder, name, "entry_points.txt"), "rb") as file,
            ):
                if re.search(rb"\[\s*%b\s*\]" % PROJECT.encode(), file.read()):
                    return True
    return False
