"""Puzzles, built backwards: first a board that meets the goal by itself, then a move at a time.

The rest of a sound puzzle, after its first move, is sound too. So each step back is proved
before the next is tried, while proofs are still cheap.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from rules_engine import Board, LimitError, Random, RulesEngineError, Ruleset
from rules_engine.authoring.editing import drawing
from rules_engine.authoring.furniture import if_allowed
from rules_engine.generation.goal import Goal, advice_for, goal_of
from rules_engine.generation.judge import SEED, Draft, Judge
from rules_engine.generation.order import Made, Miss
from rules_engine.generation.workers.edits import Edits, Piece, Tiles
from rules_engine.toolkit import book_of, quote, source_of, vary, with_codes

_GAP = "gap_to_the_goal"
_CLIMBS = 600  # edits, towards the goal
# For each try at taking back a move, its edits. A piece can be lifted off in only a few ways.
_EDITS, _EDITS_WITH_PIECES = [1, 1, 1, 2, 3] * 12, [0, 1, 0, 2] * 4 + [1, 2] * 11
_RETREATS = 30  # in one attempt
_LEAST_ODDS, _LEAST_ODDS_WITH_PIECES = 2, 20  # games of random play, for one that wins
_MOST_MOVES = 50
_EVERY = 2**60


class PuzzleMaker:
    noun = "puzzle"
    patience = 200

    def __init__(self, rules: Ruleset, moves: int, goal: str | None, unique: bool) -> None:
        if not rules.playable or rules.players > 1:
            raise RulesEngineError(
                f"a puzzle is of a game with a move and one player, unlike {quote(rules.name)}"
            )
        if not 1 <= moves <= _MOST_MOVES:
            raise RulesEngineError(f"a puzzle takes from 1 to {_MOST_MOVES} moves, not {moves:,}")
        self._recipe = rules, moves, goal, unique
        self._moves, self._unique, self._goal = moves, unique, goal_of(rules, goal)
        blank = rules.board()
        for cell in range(blank.size):
            tile = blank.tile(*blank.grid.xy(cell))
            blank[cell] = tile.symbol if tile and tile.hole else "."
        self._changes = _as_a_puzzle(rules, moves, self._goal)
        self._rules = vary(rules, self._changes | {"board.layout": blank.rows()})
        self._gauge = vary(self._rules, {f"counters.{_GAP}.turn": self._goal.gap})
        self._edits = Edits(rules, self._rules.board(), self._goal.when or "")
        self._gauge_blank = self._gauge.board()
        self._edit_counts = _EDITS_WITH_PIECES if rules.piece_size else _EDITS
        advice = advice_for(self._goal, rules, self._edits.least_match)
        self._judge = Judge(self._rules, self._edits, unique, advice)

    def __reduce__(self) -> tuple[Any, ...]:
        return PuzzleMaker, self._recipe

    def attempt(self, slot: int, seed: int) -> Made | Miss:
        random, ladder, reach = Random(seed), list[Draft](), -1
        tried: set[object] = set()
        easy: Made | None = None  # the best of those that are too easy, in case there is no other
        unlosable: Made | None = None
        least = _LEAST_ODDS_WITH_PIECES if self._rules.piece_size else _LEAST_ODDS
        for _ in range(_RETREATS):
            if not ladder and (finale := self._finale(slot, random)):
                ladder = [finale]
            while 0 < len(ladder) <= self._moves:
                if not (earlier := self._before(ladder[-1], tried, random)):
                    break
                ladder.append(earlier)
            reach = max(reach, len(ladder) - 1)
            if not ladder:
                break
            if len(ladder) > self._moves:
                made = self._finished(last := ladder.pop())
                if made.hardness[0] >= least or self._moves == 1:
                    return made
                if last.lines.chance == 1:
                    unlosable = made
                elif not (easy and easy.hardness >= made.hardness):
                    easy = made
            del ladder[-1 - random.below(2) :]
        return easy or Miss(reach, self._why_not(reach), unlosable)

    def likeness_of(self, level: Ruleset) -> str:
        board, profile = level.board(), source_of(level).profile.level
        return _likeness(board, (profile and profile.pieces) or [])

    def _finale(self, slot: int, random: Random) -> Draft | None:
        """Where a bare board will do, later slots get more to clear."""
        tiles = self._edits.bare
        gap, steps = self._measure(tiles)
        wanted = 0 if gap else random.below(2 + min(slot, 5) // 2) + random.below(2)
        for _ in range(_CLIMBS):
            if not gap and steps >= wanted:
                break
            change = self._edits.with_group if random.below(4) else self._edits.any_change
            if edited := self._judge.settled(change(tiles, random), [], must_wait=False):
                its_gap, its_steps = self._measure(edited)
                if (its_gap, -its_steps) < (gap, -steps):
                    tiles, gap, steps = edited, its_gap, its_steps
        return None if gap else self._judge.finale(tiles)

    def _measure(self, tiles: Tiles) -> tuple[int, int]:
        """How far short of the goal a board falls when it is left to itself, and in what chain."""
        with suppress(LimitError):
            result = self._gauge.resolve(with_codes(self._gauge_blank, tiles), SEED, False)
            return result.counters[_GAP], result.chains
        return _EVERY, 0

    def _before(self, later: Draft, tried: set[object], random: Random) -> Draft | None:
        """A sound draft with one more move in front. The last of them is lean too."""
        for edits in self._edit_counts:
            tiles, pieces = self._undone(later, edits, random)
            key = tiles, len(later.answer), *later.pieces, *sorted(pieces[0] if pieces else ())
            draft = self._judge.draft(tiles, pieces) if tiles and key not in tried else None
            tried.add(key)
            if draft and self._judge.leads_to(draft, later):
                if len(draft.answer) < self._moves and self._judge.is_sound(draft):
                    return draft
                if len(draft.answer) == self._moves and (lean := self._judge.lean(draft)):
                    return lean
        return None

    def _undone(self, later: Draft, edits: int, random: Random) -> tuple[Tiles | None, list[Piece]]:
        """A guess at the position before: a few edits away, and less what a piece has added."""
        tiles, pieces = later.tiles, later.pieces
        for _ in range(edits):
            tiles = self._edits.any_change(tiles, random)
        if self._rules.piece_size:
            tiles, piece = self._edits.lifted(tiles, random, self._unique)
            pieces = [piece, *pieces]
        return self._judge.settled(tiles, pieces), pieces

    def _finished(self, draft: Draft) -> Made:
        lines = draft.lines  # a unique one's proof has counted them all
        ways = 1 if self._unique else lines.count(self._moves, _EVERY)
        odds, board = 1 / lines.chance, with_codes(self._rules.board(), draft.tiles)
        rows = [[board[x, y] for x in range(board.width)] for y in range(board.height)]
        changes: dict[str, Any] = {"board.layout": drawing(rows)}
        pieces = [book_of(self._rules).tiles.spell(piece) for piece in draft.pieces]
        changes |= {"level.pieces": pieces} if pieces else {}
        solutions = "One solution" if ways == 1 else f"{ways:,} solutions"
        rate = f"1 game in {odds:,.0f}" if odds >= _LEAST_ODDS else f"{lines.chance:.0%} of games"
        note = f"{solutions}. Random play wins {rate}."
        likeness = _likeness(board, pieces)
        hardness = round(odds), len(self._edits.filled(draft.tiles))
        return Made(self._changes | changes, likeness, note, hardness, lines.first)

    def _why_not(self, reach: int) -> str:
        if reach < 0:
            return "no board that it tried met the goal"
        if reach == self._moves:
            return "each that it found was won by any moves at all"
        kind = " with one solution" * self._unique
        return f"it found none{kind} of {reach + 1} move{'s' * (reach > 0)}"


def _as_a_puzzle(rules: Ruleset, moves: int, goal: Goal) -> dict[str, Any]:
    """Nothing is dealt, and every piece is in view."""
    data = source_of(rules).data
    changes: dict[str, Any] = {"level.moves": moves, "level.seed": SEED}
    if goal.when is not None:
        changes["level.goals"] = [{"when": goal.when}]
        changes["level.tip"] = goal.label[:1].upper() + goal.label[1:]
    undone: dict[str, object] = {"board.fill": "none", "refill.type": "none", "level.stars": []}
    undone |= {"search.hopeless": 0, "search.least_chain": 0}
    for key, value in undone.items():
        section, name = key.split(".")
        if data.get(section, {}).get(name, value) != value:
            changes[key] = value
    changes |= {"start": []} if data.get("start") else {}
    if rules.piece_size and len(rules.new_game(SEED).preview) < moves:
        changes |= if_allowed(
            rules, {"pieces.preview" if "pieces" in data else "move.preview": moves - 1}
        )
    return changes


def _likeness(board: Board, pieces: list[str]) -> str:
    """The same for a puzzle that is mirrored, moved along or given other colours."""
    tiles = {(x, y): board.tile(x, y) for y in range(board.height) for x in range(board.width)}
    forms = []
    for mirror in (1, -1):
        cells = sorted(((mirror * x, y), t) for (x, y), t in tiles.items() if t and not t.hole)
        left, top = (min((cell[axis] for cell, _ in cells), default=0) for axis in (0, 1))
        colours: dict[str, int] = {}
        form: list[object] = [
            (
                x - left,
                y - top,
                tile.kind,
                colours.setdefault(tile.base, len(colours)) if tile.matches else tile.symbol,
            )
            for (x, y), tile in cells
        ]
        for piece in pieces:
            form.append(
                sorted(
                    colours.setdefault(s, len(colours))
                    for s in (piece.split() if " " in piece else piece)
                )
            )
        forms.append(str(form))
    return min(forms)
