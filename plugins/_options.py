"""The types of options that parts of several kinds have."""

from typing import Annotated, Literal

from msgspec import Meta

ANY_GRID = ("square", "hex")

Count = Annotated[int, Meta(ge=1, le=1_000_000)]
Weight = Annotated[int, Meta(ge=0, le=1_000_000)]
Rule = str | int  # a formula
Weights = dict[str, Weight | str]
Tiles = str | list[str]
Direction = Literal["horizontal", "vertical", "diagonal"]
Directions = Annotated[list[Direction], Meta(min_length=1)]


def sideways_and_down() -> list[Direction]:
    return ["horizontal", "vertical"]
