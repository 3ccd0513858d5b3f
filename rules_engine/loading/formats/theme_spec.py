"""How a game looks and sounds on a page. None of it changes a game, a save or a snapshot."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

Look = Literal[
    "shapes", "gems", "blobs", "blocks", "capsules", "bubbles", "discs", "stones", "marks",
    "numbers",
]  # fmt: skip
Special = Literal[
    "row", "column", "burst", "bomb", "rainbow", "propeller", "star", "virus", "skull", "rock",
    "cracked", "wall", "crate", "ice", "lock",
]  # fmt: skip
Colour = Literal["page", "board", "text", "accent"]
Sound = Literal["move", "turn", "match", "refuse", "win", "lose"]
Languages = dict[str, dict[str, str]]


@dataclass
class LayerLook:
    """Under the layer's name, in `layers`."""

    color: str | None = None
    """A CSS colour name or `#rrggbb`."""
    image: str | None = None
    """A picture for each cell that has it."""


@dataclass
class ThemeSpec:
    """For the studio and published sites. Paths count from the file, and stay in its folder."""

    look: Look | None = None
    """How tiles and the board are drawn; by default `shapes`, `blocks` or `discs`, as suits."""
    colors: dict[Colour, str] = field(default_factory=dict)
    """For any of `page`, `board`, `text` and `accent`. The others follow from `page`."""
    background: str | None = None
    """A picture that covers the page."""
    icon: str | None = None
    """A square picture, for the tab and for an installed game."""
    font: str | None = None
    """A WOFF2, WOFF, TrueType or OpenType file."""
    voice: Literal["bell", "pluck", "wood", "chip"] = "bell"
    """What the built-in sounds are played on."""
    sounds: dict[Sound, str] = field(default_factory=dict)
    """A file for any of `move`, `turn`, `match`, `refuse`, `win` and `lose`."""
    music: str | None = None
    """A file that is played in a loop."""
    stylesheet: str | None = None
    """A CSS file, which has the last word."""
    layers: dict[str, LayerLook] = field(default_factory=dict)
    """How layers are drawn."""
