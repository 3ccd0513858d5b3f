"""Types that mean one thing to a user's type checker and another to the compiler.

`Int` compiles to a machine integer, which to mypy would not mix with floats in a renderer's
`board.width * 1.5`. `Symbol` compiles to no check, so that a wrong value gets our own error.
"""

from typing import TypeAlias

import mypy_extensions

COMPILING = False  # setup.py tells mypyc that this is true

if not COMPILING:
    Int: TypeAlias = int
    Symbol: TypeAlias = str
else:
    Int: TypeAlias = mypy_extensions.i64  # type: ignore[misc, no-redef, unused-ignore]
    Symbol: TypeAlias = object  # type: ignore[misc, no-redef, unused-ignore]
