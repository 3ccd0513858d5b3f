"""Runs in Pyodide as a top-level module, before the engine is imported.

Making a dataclass compiles its methods from text. `compiler.py` has done so once for all of the
engine's, and this hands out the results.
"""

import dataclasses
import marshal
from pathlib import Path
from types import CodeType
from typing import Any

KEPT = Path(__file__).with_suffix(".marshal")

compiled: dict[str, CodeType] = marshal.loads(KEPT.read_bytes()) if KEPT.exists() else {}


def _exec(text: str, *scopes: Any) -> None:
    if text not in compiled:
        compiled[text] = compile(text, "<string>", "exec", dont_inherit=True)
    exec(compiled[text], *scopes)


vars(dataclasses)["exec"] = _exec
