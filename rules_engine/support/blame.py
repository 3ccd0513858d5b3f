"""Naming the part behind an exception."""

from __future__ import annotations

import traceback

from rules_engine.support.errors import IllegalMoveError, LimitError, PluginError, RulesetError


def blame(error: BaseException, culprit: str) -> Exception:
    """The error to raise in place of one that escaped from a plugin's code."""
    if isinstance(error, IllegalMoveError | LimitError | PluginError | RulesetError):
        return error
    frames = traceback.extract_tb(error.__traceback__)
    outside = [f for f in frames if "rules_engine" not in f.filename.replace("\\", "/").split("/")]
    outside = [frame for frame in outside if not frame.filename.startswith("<")]
    place = f" ({outside[-1].filename}:{outside[-1].lineno})" if outside else ""
    cause = str(error).replace("i64 object", "a whole number (such as a cell id or a tile code) is")
    failure = PluginError(f"{culprit} failed: {type(error).__name__}: {cause}{place}")
    failure.__cause__ = error
    return failure
