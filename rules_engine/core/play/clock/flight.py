"""A piece in the air."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.shape import Place
from rules_engine.core.grid.steering import Steering
from rules_engine.core.play.clock.keys import CCW, CW, DOWN, DROP, LEFT, RIGHT, Keys
from rules_engine.core.resolution.timings import Timings

_TWICE: Final = 20  # frames, within which a second turn that fails is a half turn


@final
@mypyc_attr(acyclic=True)
class Speeds:
    """The clock's formulas, as they stood when the piece entered."""

    def __init__(self, fall: i64, soft: i64, lock: i64) -> None:
        self.fall: Final = max(fall, i64(1))
        self.soft: Final = min(max(soft, i64(1)), self.fall)
        self.lock: Final = lock


@final
@mypyc_attr(acyclic=True)
class Flight:
    def __init__(self, steering: Steering, speeds: Speeds, x: i64, y: i64, turn: i64) -> None:
        self.steering = steering
        self.speeds = speeds
        self.x = x
        self.y = y
        self.turn = turn
        self.spin: i64 = 0  # the kick, if the last thing that it did was to turn
        self.sunk: i64 = 0  # towards the next row
        self.lowest = y
        self.on_the_ground = False
        self.lain: i64 = 0  # frames on the ground
        self.resets: i64 = 0
        self.landings: i64 = 0
        self.may_flip: i64 = 0  # for so many frames
        self.route: list[Place] | None = None  # the places to come, if it steers itself
        self.pause: i64 = 0  # until the next of those

    def copy(self) -> Flight:
        copy = Flight(self.steering, self.speeds, self.x, self.y, self.turn)
        copy.spin, copy.sunk, copy.lowest = self.spin, self.sunk, self.lowest
        copy.on_the_ground, copy.lain, copy.resets = self.on_the_ground, self.lain, self.resets
        copy.landings, copy.may_flip = self.landings, self.may_flip
        copy.route, copy.pause = self.route, self.pause
        return copy

    def saved(self) -> list[Any]:
        speeds = self.speeds
        return [
            [speeds.fall, speeds.soft, speeds.lock], [self.x, self.y, self.turn], self.route,
            self.spin, self.sunk, self.lowest, self.on_the_ground, self.lain, self.resets,
            self.landings, self.may_flip, self.pause,
        ]  # fmt: skip

    def place(self) -> Place:
        return int(self.x), int(self.y), int(self.turn)

    def landing(self) -> i64:
        y = self.y
        while self.steering.fits(self.x, y + 1, self.turn):
            y += 1
        return y

    def share_of_a_row(self, keys: Keys) -> float:
        """How far it has come towards the next."""
        period = self._period(keys)
        return int(min(self.sunk, period - 1)) / int(period) if self.route is None else 0.0

    def tick(self, keys: Keys, timings: Timings) -> bool:
        """True if it locks."""
        if self.route is not None:
            return self._follow(self.route, timings)
        self.may_flip -= i64(self.may_flip > 0)
        if keys.fired:
            x = self.x + i64(keys.fired == RIGHT) - i64(keys.fired == LEFT)
            if self.steering.fits(x, self.y, self.turn):
                self.x, self.spin = x, 0
                self._restart_the_lock(timings)
        if keys.pressed & (CW | CCW):
            self._turn(i64(1) if keys.pressed & CW else i64(-1), timings)
        if keys.pressed & DROP and timings.hard_drop:
            self._sink_to(self.landing(), timings)
            return True
        return self._fall(keys, timings)

    def _turn(self, way: i64, timings: Timings) -> None:
        place = self.steering.turned(self.x, self.y, self.turn, way)
        if place is None and self.may_flip:
            place = self.steering.turned(self.x, self.y, self.turn, 2)
        self.may_flip = i64(_TWICE + 1) if place is None else i64(0)
        if place is not None:
            self._go_to(place)
            self._restart_the_lock(timings)

    def _go_to(self, place: Place) -> None:
        x, y, turn = place
        shifts = self.steering.shape.kicks.get((int(self.turn), turn), [])
        shift = (x - int(self.x), y - int(self.y))
        self.spin = shifts.index(shift) + 1 if shift in shifts else 0
        self.x, self.y, self.turn = x, y, turn

    def _restart_the_lock(self, timings: Timings) -> None:
        if self.lain and self.resets < timings.resets:
            self.lain, self.resets = 0, self.resets + 1

    def _sink_to(self, y: i64, timings: Timings) -> None:
        if y > self.y:
            self.y, self.spin = y, 0
        if y > self.lowest:
            self.lowest, self.resets = y, 0
            self.lain *= i64(not timings.resets)

    def _period(self, keys: Keys) -> i64:
        return self.speeds.soft if keys.held & DOWN else self.speeds.fall

    def _fall(self, keys: Keys, timings: Timings) -> bool:
        speeds, rests = self.speeds, not self.steering.fits(self.x, self.y + 1, self.turn)
        if rests and keys.pressed & DOWN and not timings.hard_drop:
            return True
        period = self._period(keys)
        self.sunk = period - 1 if keys.pressed & DOWN else min(self.sunk, period - 1)
        self.sunk += timings.rows
        if rests:
            self.lain += 1
            if self.lain >= speeds.lock if speeds.lock else self.sunk >= period:
                return True
            self.sunk *= i64(not speeds.lock)
        elif self.sunk >= period:
            self._sink_to(min(self.y + self.sunk // period, self.landing()), timings)
            self.sunk %= period
            rests = not self.steering.fits(self.x, self.y + 1, self.turn)
        self.landings += i64(rests and not self.on_the_ground)
        self.on_the_ground = rests
        return self.landings == timings.landings > 0

    def _follow(self, route: list[Place], timings: Timings) -> bool:
        """Gravity waits meanwhile, so that a move is made however fast the game."""
        self.pause -= 1
        if self.pause > 0:
            return False
        if not route:
            return True
        if timings.hard_drop and all(self._is_below(place) for place in route):
            self._sink_to(route[-1][1], timings)
            return True
        sinks = self._is_below(route[0])
        self.pause = self.speeds.soft // timings.rows if sinks else timings.pace
        self._go_to(route[0])
        self.route = route[1:]
        return False

    def _is_below(self, place: Place) -> bool:
        return place[0] == self.x and place[2] == self.turn


def restored_flight(steering: Steering, saved: list[Any]) -> Flight:
    (fall, soft, lock), (x, y, turn), route = saved[:3]
    flight = Flight(steering, Speeds(fall, soft, lock), x, y, turn)
    flight.route = None if route is None else [(x, y, turn) for x, y, turn in route]
    flight.spin, flight.sunk, flight.lowest, flight.on_the_ground, flight.lain = saved[3:8]
    flight.resets, flight.landings, flight.may_flip, flight.pause = saved[8:]
    if not steering.fits(flight.x, flight.y, flight.turn):
        raise ValueError("its piece has no room")
    return flight
