"""A folder of levels."""

from __future__ import annotations

import os
import re

from rules_engine import RulesetError
from rules_engine.toolkit import Catalog


def levels_in(argument: str, plugins: object = ()) -> list[str] | None:
    """The files of a folder in order, with 2 before 10; None if the argument names no folder.

    A name that starts with `_` is left out, so that levels can extend it.
    """
    if not os.path.isdir(argument) or argument in Catalog(plugins).names("ruleset"):
        return None
    try:
        names = [n for n in os.listdir(argument) if re.fullmatch(r"(?is)[^._].*\.(toml|ya?ml)", n)]
    except OSError as error:
        raise RulesetError(f"{argument}: {error.strerror}") from None
    if not names:
        raise RulesetError(f"{argument}: this folder has no TOML or YAML file")
    names.sort(key=lambda name: (re.sub(r"[0-9]+", lambda n: n[0].zfill(20), name.lower()), name))
    return [os.path.join(argument, name) for name in names]
