"""`Int` is a machine integer to the compiler, and a plain int to a user's type checker.

To mypy an `i64` does not mix with floats, which would fail `board.width * 1.5` in a renderer.
"""

from typing import TypeAlias

import mypy_extensions

COMPILING = False  # setup.py tells mypyc that this is true

if not COMPILING:
    Int: TypeAlias = int
else:
    Int: TypeAlias = mypy_extensions.i64  # type: ignore[misc, no-redef]
