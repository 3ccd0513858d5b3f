"""Tile colours. They always end up as `#rrggbb`, so they are safe in a page or a terminal."""

from __future__ import annotations

import re

from rules_engine.support.wording import quote

_BY_INITIAL = {
    "R": "#e5484d", "G": "#30a46c", "B": "#3e7bfa", "Y": "#f5d02e", "P": "#a05ce6", "O": "#f7862b",
}  # fmt: skip
_PALETTE = [
    *(_BY_INITIAL[initial] for initial in "RBGYPO"),
    "#22b8cf", "#f06fb0", "#9bc53d", "#a9744f", "#5f5fc4", "#14866d",
]  # fmt: skip
_GREY = "#8b8d98"


def default_color(symbol: str, is_colour: bool, used: set[str]) -> str:
    if not is_colour:
        return _GREY
    wishes = [_BY_INITIAL.get(symbol, _PALETTE[0]), *_PALETTE]
    unused = [color for color in wishes if color not in used]
    return unused[0] if unused else _PALETTE[sum(symbol.encode()) % len(_PALETTE)]


def parse_color(text: str) -> str:
    if re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        return text.lower()
    import webcolors  # only rulesets that name colours pay for this import

    try:
        code = (
            webcolors.normalize_hex(text) if text.startswith("#") else webcolors.name_to_hex(text)
        )
    except ValueError:
        raise ValueError(f'{quote(text)} is not a CSS colour name or "#rrggbb"') from None
    return str(code).strip()
