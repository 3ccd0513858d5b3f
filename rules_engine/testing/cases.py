"""Random cases to try a part on, and the ways to make one simpler."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from rules_engine import Board, Ruleset

_MOVES = 4


@dataclass(frozen=True)
class Case:
    codes: tuple[int, ...]  # the board, by cell id
    seed: int
    picks: tuple[float, ...]  # for each move to play, how far down the list of all moves it is
    text: str | None  # for a board reader; None stands for the board's own text
    intact: bool  # whether `text` is one of the author's samples, unchanged

    def board(self, rules: Ruleset) -> Board:
        starts = range(0, len(self.codes), rules.width)
        symbols = dict(enumerate([".", *(tile.symbol for tile in rules.tiles)]))
        return rules.board([self.codes[start : start + rules.width] for start in starts], symbols)

    def text_for(self, rules: Ruleset) -> str:
        return "/".join(self.board(rules).rows()) if self.text is None else self.text


def random_case(rules: Ruleset, random: Random, samples: list[str]) -> Case:
    """Boards range from sparse to full and from one tile to all, so that rare matches occur."""
    tiles = [tile.code for tile in rules.tiles if not tile.links]  # which would lack partners
    colours = [tile.code for tile in rules.tiles if tile.weight] or tiles
    few = random.sample(colours, min(len(colours), random.randint(1, 3)))
    palette = random.choice([few, few * 4 + [random.choice(tiles)], colours, colours * 2 + tiles])
    density = random.choice([0.3, 0.6, 0.9, 1, 1])
    if random.random() < 0.4:  # piles on the floor, as in a game with gravity
        tops = [rules.height * (1 - density * random.random()) for _ in range(rules.width)]
        filled = [y + 1 > top for y in range(rules.height) for top in tops]
    else:
        filled = [random.random() < density for _ in range(rules.width * rules.height)]
    codes = tuple(random.choice(palette) if full else 0 for full in filled)
    picks = tuple(random.random() for _ in range(_MOVES))
    text = random.choice([None, *samples * 4])
    if text and random.random() < 0.7:
        cut = random.randrange(len(text))
        noise = random.choice(["", random.choice(text), *"0z?=/ \né"])
        text = text[:cut] + noise + random.choice(["", text[cut:], text[cut + 1 :]])
    return Case(codes, random.randrange(1000), picks, text, text in samples)


def simplifications(case: Case, rules: Ruleset) -> Iterator[Callable[[Case], Case]]:
    """Changes to try, the boldest first. Each can only make a case simpler, so shrinking ends."""
    for index in reversed(range(len(case.picks))):
        yield partial(_without_move, index)
    size = span = len(case.codes)
    while span:
        for start in range(0, size, span):
            yield partial(_emptied, range(start, start + span))
        span //= 2
    for x in range(rules.width):
        yield partial(_emptied, range(x, size, rules.width))
    for code in sorted(set(case.codes) - {0, 1}):
        yield partial(_recoloured, code)
    if case.text and not case.intact:
        for index in reversed(range(len(case.text))):
            yield partial(_without_character, index)


def _without_move(index: int, case: Case) -> Case:
    return replace(case, picks=case.picks[:index] + case.picks[index + 1 :])


def _emptied(cells: Collection[int], case: Case) -> Case:
    return replace(case, codes=tuple(0 if i in cells else c for i, c in enumerate(case.codes)))


def _recoloured(code: int, case: Case) -> Case:
    return replace(case, codes=tuple(1 if each == code else each for each in case.codes))


def _without_character(index: int, case: Case) -> Case:
    return replace(case, text=case.text and case.text[:index] + case.text[index + 1 :])
