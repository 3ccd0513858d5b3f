"""What each phase of the loop does."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.board import Board
from rules_engine.core.grid.events import Cause
from rules_engine.core.grid.geometry import NOWHERE
from rules_engine.core.grid.links import Links
from rules_engine.core.grid.match import Match, set_unique
from rules_engine.core.grid.tileset import NOBODY
from rules_engine.core.resolution.changes import Changes
from rules_engine.core.resolution.claims import Claims
from rules_engine.core.resolution.parts import Gravity, Move, Part
from rules_engine.core.resolution.rulebook import Timed
from rules_engine.core.resolution.runaway import Watchdog
from rules_engine.core.resolution.state import AT_REST, CALM, UNKNOWN, State
from rules_engine.core.resolution.tally import CLEARED, CREATED, POINTS, Tally
from rules_engine.core.resolution.turn import Inlets, Turn, fix_origin
from rules_engine.core.resolution.updates import Update
from rules_engine.support.integers import add, as_vector, native

_FEW: Final = 3  # touched cells


@final
class Phases:
    """The working space for one turn at a time. `running` is the part to blame for a fault."""

    def __init__(self, state: State) -> None:
        book = state.book
        self.book: Final = book
        self.claims: Final = Claims(book.grid.size)
        self.changes: Final = Changes(state.board, self.claims)
        self.tally: Final = Tally(len(book.tiles.keys))
        inlets = _Fed(book.gravity)
        self.turn: Final = Turn(state, book.players, inlets, self.changes, self.claims, self.tally)
        self.running: Part | None = None
        self.last_step: i64 = -1  # the turn pauses before any later one; -1 for never
        self.paused: tuple[i64, bool] | None = None  # where in the loop it did
        self._was_calm = False  # before the touched cells were filled
        self._calm_at: i64 = -1  # `changes.to_tiles` when a scan of the whole board found nothing
        self._watchdog: Final = Watchdog(book.grid.size, book.max_steps)

    def begin_turn(self, state: State, played: bool, tracking: bool) -> None:
        turn = self.turn
        if self.tally.used:
            self.tally.reset()
            turn.matches = []
            turn.first_match = None
        turn.chain = 0
        turn.played = played
        turn.origin = NOWHERE
        self.tally.move = 0 if played else i64(-1)
        self.tally.placed = 0
        turn.player = state.player
        if turn.board is not state.board:  # each player has their own
            turn.board = self.changes.board = state.board
        self.changes.owner = state.player if len(state.sides) else i64(NOBODY)
        self.changes.begin_turn(tracking, state.known != UNKNOWN)
        self._was_calm, self._calm_at = state.known == CALM, -1
        self.claims.forget()
        self.tally.moments += 1
        self._watchdog.note_round()

    def move(self, part: Move, move: tuple[int, ...]) -> None:
        self.running = part
        self.tally.numbers = move
        self.claims.may_hold = True
        part.apply(self.turn, move)
        self.claims.may_hold = False
        fix_origin(self.turn)
        if not self.claims.holds:
            self._create_unless_waiting()
        elif self.claims.any_on_cells():
            raise ValueError("a move that holds the turn cannot also hit, create or supply")

    def fall(self) -> None:
        gravity, links = self.book.gravity, self.book.links
        self.running = gravity
        if links is not None:
            self._mend(links)
        gravity.apply(self.turn)
        if links is not None:
            self._mend(links)
        self.changes.note_rest()
        self._watchdog.note_round()

    def sweep(self, effects: list[Timed]) -> bool:
        """Run effects whose hits remove tiles at once, in no step. True if anything changed."""
        before, hits = self.changes.count, self.claims.hits
        for timed in effects:
            waiting = hits.count
            if timed.is_due(self.turn):
                self.running = timed.effect
                timed.effect.apply(self.turn)
                for index in range(waiting, hits.count):
                    self.turn.remove(hits.cells[index])
                while hits.count > waiting:
                    hits.pop()
                self._create_unless_waiting()
        return self.changes.count != before

    def refill(self) -> None:
        refill = self.book.refill
        self.running = refill
        refill.apply(self.turn)

    def pauses(self, stage: i64, detecting: bool) -> bool:
        """Whether to stop here: another step is due, and the host has asked for no more."""
        if self.turn.chain != self.last_step:
            return False
        board, claims = self.turn.board, self.claims
        matches = detecting and not claims.is_supplied and len(self._scan()) > 0
        if matches or claims.need_a_step() or board.find(self.book.tiles.fuses) < board.size:
            self.paused = stage, detecting
        return self.paused is not None

    def detect(self, detecting: bool) -> bool:
        """Find the next step's matches and burning fuses. True if there is a step to run."""
        turn = self.turn
        scans_all = detecting and not self.claims.is_supplied and not self.book.scan_touched
        if self.claims.is_supplied:
            turn.matches = list(self.claims.supplied)
            self.claims.forget_supplied()
        elif detecting and self._may_match():
            turn.matches = self._scan()
        elif turn.matches:  # else it would be a new list for each quiet move
            turn.matches = []
        if scans_all and not turn.matches and self.book.detectors.self_contained:
            self._calm_at = self.changes.to_tiles()
        self._was_calm = False
        self.changes.note_scan(self.book.scan_touched)
        if self.book.tiles.has_fuses:
            self._burn_fuses()
        return len(turn.matches) > 0 or self.claims.hits.count > 0

    def begin_step(self) -> None:
        turn, matched = self.turn, self.claims.matched
        self._watchdog.before_step(turn.chain, self.tally.count(CLEARED, True))
        turn.chain += 1
        if turn.first_match is None and turn.matches:
            turn.first_match = turn.matches[0]
        for match in turn.matches:
            set_unique(match, matched.add_all(match.ids, 1))
        self.tally.begin_step(len(turn.matches), matched.count)
        if self.book.keeps_matches:
            self.tally.matches.extend(turn.matches)
        journal = self.changes.journal
        if journal is not None:
            journal.begin_step(turn.matches)

    def apply_effects(self) -> None:
        """Let effects queue hits, and react to each. A cell is queued once, so this ends."""
        turn, hits = self.turn, self.claims.hits
        for effect in self.book.effects:
            self.running = effect
            effect.apply(turn)
        done: i64 = 0
        while self.book.reactions and done < hits.count:
            cell = hits.cells[done]
            for effect in self.book.reactions:
                self.running = effect
                effect.on_hit(turn, cell, i64(hits.marks[cell]))
            done += 1

    def commit(self) -> None:
        """Carry out the queued hits, then the queued creations."""
        hits, matched, board = self.claims.hits, self.claims.matched, self.turn.board
        for i in range(hits.count):
            cell = hits.cells[i]
            code = board.code(cell)
            left = i64(0) if hits.marks[cell] == Cause.SPENT else self.book.tiles.becomes[code]
            if left != code:
                cause = i64(Cause.MATCH) if matched.marks[cell] else i64(hits.marks[cell])
                self.tally.note_cleared(code, cause)
                self.changes.write(cell, left, "create", cause)
        self.claims.end_step()
        self.tally.counts[CREATED] += len(self.claims.creations)
        self._create()

    def score_step(self) -> None:
        turn, scoring = self.turn, self.book.scoring
        self.running = scoring
        for match in turn.matches:
            match.points = native(scoring.match_points(turn, match))
            if match.points:
                owner = self.book.tiles.owners[match.code]
                self._award(turn.player if owner == NOBODY else owner, match.points)
        self._award(turn.player, native(scoring.step_points(turn)))
        self.update(self.book.step_updates)
        journal = self.changes.journal
        if journal is not None:
            journal.end_step(self.tally.count(POINTS, False))

    def apply_after(self, after: Timed) -> bool:
        """Run an after-effect, if it is due. True if it left anything for the loop to do."""
        if not after.is_due(self.turn):
            return False
        before = self.changes.count
        self.turn.matches = []
        self.running = after.effect
        after.effect.apply(self.turn)
        self._create_unless_waiting()
        return self.changes.count != before or self.claims.hits.count > 0

    def score_turn(self) -> None:
        scoring = self.book.scoring
        self.running = scoring
        self._award(self.turn.player, native(scoring.turn_points(self.turn)))
        self.update(self.book.turn_updates)

    def update(self, updates: list[Update]) -> None:
        for update in updates:
            update.apply(self.turn)

    def judge(self) -> None:
        """Ask each ending, until one ends the game."""
        for ending in self.book.endings:
            if self.claims.outcome is None:
                self.running = ending
                ending.judge(self.turn)

    def known(self) -> i64:
        """What the next turn may assume of the board."""
        if not self.changes.at_rest():
            return UNKNOWN
        return CALM if self._calm_at == self.changes.to_tiles() else AT_REST

    def _may_match(self) -> bool:
        """Most moves fill a cell or two and match nothing, and this finds that out fastest."""
        touched, width = self.changes.touched, self.book.grid.width
        enough = self.changes.tracking and (self.book.scan_touched or self._was_calm)
        if not enough or touched.count > _FEW:
            return True
        for i in range(touched.count):
            y = touched.cells[i] // width
            if self.book.detectors.has_match_at(self.turn.board, touched.cells[i] - y * width, y):
                return True
        return False

    def _scan(self) -> list[Match]:
        if self.book.scan_touched and self.changes.tracking:
            return self.book.detectors.touching(self.turn.board, self.changes.touched)
        return self.book.detectors.everywhere(self.turn.board)

    def _mend(self, links: Links) -> None:
        board, before = self.turn.board, self.changes.count - 1
        while self.changes.count != before:  # a tile with no kind to become drops its other links
            before = self.changes.count
            cell = board.find(links.linked)
            while cell < board.size:
                if (code := links.mended(board, cell)) != board.code(cell):
                    self.turn.put(cell, code)
                cell = board.find(links.linked, cell + 1)

    def _burn_fuses(self) -> None:
        board, fuses = self.turn.board, self.book.tiles.fuses
        cell = board.find(fuses)
        while cell < board.size:
            self.turn.hit(cell, Cause.FUSE)
            cell = board.find(fuses, cell + 1)

    def _create_unless_waiting(self) -> None:
        """Outside a step, creations happen at once, unless there are hits for them to follow."""
        if not self.claims.need_a_step():
            self._create()

    def _create(self) -> None:
        creations = self.claims.creations
        if creations:
            for cell, code in creations.items():
                self.turn.put(cell, code)
            creations.clear()

    def _award(self, player: i64, points: i64) -> None:
        if points:
            memory = self.turn.position.memory
            memory[player] = add(memory[player], points)
            self.tally.note_points(points)


@final
class _Fed(Inlets):
    def __init__(self, gravity: Gravity) -> None:
        self._gravity: Final = gravity

    def of(self, board: Board) -> vec[i64]:
        return as_vector(self._gravity.fed_cells(board))
