"""Whether this installation was compiled."""

from __future__ import annotations

import sys

from rules_engine.support import chance
from rules_engine.support.extras import requirement

COMPILED = not chance.__file__.endswith(".py")


def warn_if_slow() -> None:
    """For the commands that do long work."""
    if not COMPILED:
        print(
            "note: the engine is not compiled, so it runs about 100 times slower. Install a C "
            "compiler, then: pip install --force-reinstall --no-deps --no-cache-dir "
            f'"{requirement()}"',
            file=sys.stderr,
        )
