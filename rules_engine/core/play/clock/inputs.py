"""All that the players of a live game have done: a chain of changes, the latest first."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rules_engine.core.play.clock.keys import EVERY_BUTTON
from rules_engine.support.errors import RulesEngineError
from rules_engine.support.integers import whole_numbers
from rules_engine.support.wording import quote


@final
class Input:
    """A `player`'s move; or with -1, what each holds from this frame on."""

    def __init__(
        self, earlier: Input | None, frame: i64, player: i64, numbers: tuple[int, ...]
    ) -> None:
        self.earlier: Final = earlier
        self.frame: Final = frame
        self.player: Final = player
        self.numbers: Final = numbers


def oldest_first(latest: Input | None) -> list[Input]:
    inputs: list[Input] = []
    while latest is not None:
        inputs.append(latest)
        latest = latest.earlier
    return inputs[::-1]


def checked_buttons(buttons: tuple[Any, ...], players: i64) -> tuple[int, ...]:
    """Plain numbers, less any zeros at the end."""
    if len(buttons) > players:
        raise RulesEngineError(f"tick takes the buttons of {players} at most, not {len(buttons)}")
    held: tuple[int, ...] = ()
    for player in range(len(buttons) - 1, -1, -1):
        given = buttons[player]
        number = given if isinstance(given, int) else (whole_numbers([given]) or (-1,))[0]
        if not 0 <= number <= EVERY_BUTTON or isinstance(given, bool):
            raise RulesEngineError(f"buttons are like Button.LEFT | Button.CW, not {quote(given)}")
        if number or held:
            held = (int(i64(number)), *held)
    return held
