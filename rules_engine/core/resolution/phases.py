"""What each phase of the loop does."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from rules_engine.core.grid.board import cells_of
from rules_engine.core.grid.events import Cause, Event
from rules_engine.core.grid.links import Links
from rules_engine.core.grid.tileset import DEALT, NOBODY
from rules_engine.core.resolution.changes import Changes
from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.host_change import HostChange
from rules_engine.core.resolution.journal import Journal
from rules_engine.core.resolution.parts import Part, Refill
from rules_engine.core.resolution.progress import Phase, Progress
from rules_engine.core.resolution.result import Result
from rules_engine.core.resolution.rulebook import Timed
from rules_engine.core.resolution.runaway import Watchdog
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.tally import CLEARED, CREATED, POINTS
from rules_engine.core.resolution.turn import Turn, attend, fix_origin, see_as, subject_of
from rules_engine.core.resolution.updates import Update
from rules_engine.support.chance import draws_of, seek
from rules_engine.support.errors import LimitError
from rules_engine.support.integers import add, native
from rules_engine.support.limits import MAX_TURNS_IN_A_ROW


def begin(
    state: State, move: tuple[int, ...] | None = None, change: HostChange | None = None,
    events: bool = False, phase: i64 = Phase.MOVE,
) -> Phases:  # fmt: skip
    """A turn for `advance` to take on: a player's legal move, or else the host's."""
    phases = _spare(state)
    phases.begin(state, move, change, events, phase)
    return phases


def before_a_move(state: State, which: i64 = 0) -> Phases:
    """A turn in which nothing will happen, for formulas to ask about. The state is left alone."""
    phases = _spare(state)
    phases.progress.begin(Phase.DONE, state.player, (), None)
    phases.progress.which = which
    phases.attend(state, False)
    return phases


def ask(formula: Formula, state: State, player: i64) -> i64:
    """A formula's value between turns, as a player sees it."""
    phases = before_a_move(state)
    see_as(phases.turn, player)
    value = formula.value(phases.turn)
    phases.release()
    return value


def _spare(state: State) -> Phases:
    try:
        return cast(Phases, state.book.spare.pop())
    except KeyError:
        return Phases(state, None)


@final
class Phases:
    """The working space for one turn at a time, which changes a state in place."""

    def __init__(self, state: State, progress: Progress | None) -> None:
        book = state.book
        own = Progress(book.grid.size, len(book.tiles.keys)) if progress is None else progress
        self.progress: Final = own
        self._state = state
        self._book: Final = book
        self._claims: Final = own.claims
        self._refills: Final = type(book.refill) is not Refill
        self._changes: Final = Changes(state.board, own, book.shortcuts)
        self.turn: Final = Turn(state, book.players, self._changes, own)
        self._watchdog: Final = Watchdog(book.grid.size, book.max_steps)
        self._running: Part | None = None  # the part to blame for a fault

    def begin(
        self, state: State, move: tuple[int, ...] | None, change: HostChange | None = None,
        events: bool = False, phase: i64 = Phase.MOVE,
    ) -> None:  # fmt: skip
        self.progress.begin(phase, state.player, move, change)
        state.progress = self.progress
        self.attend(state, events)
        self._changes.begin_turn()
        self._watchdog.note_round()

    def attend(self, state: State, events: bool) -> None:
        self._state, mover = state, self.progress.mover
        attend(self.turn, state, mover)
        self._changes.attend(self.turn.board, mover if len(state.sides) else i64(NOBODY), events)
        seek(self.turn.random, state.future.refill_start, state.draws)

    def stop_at(self, phase: i64) -> None:
        self.progress.phase = phase
        self._state.draws = draws_of(self.progress.random)

    def blame(self, error: Exception) -> Exception:
        return self._book.blame(error, self._running)

    def finish(self, steps_before: i64 = 0, points_before: i64 = 0, pause: object = None) -> Result:
        """What the turn came to, and `release`."""
        journal, progress = self._changes.take_journal(), self.progress
        result = Result(
            progress.chain - steps_before, progress.tally.of_turn(POINTS) - points_before,
            self.turn.board, self._book.memory.named, self._state.memory,
            None if journal is None else journal.opening,
            None if journal is None else journal.steps, pause,
        )  # fmt: skip
        self.release()
        return result

    def take_events(self) -> list[Event]:
        """Those recorded so far, of a turn that goes on."""
        journal = self._changes.take_journal()
        if journal is None:
            return []
        self._changes.journal = Journal()
        return journal.events()

    def write(self, cell: i64, code: i64, cause: i64) -> None:
        """Carry out a hit that a step has already counted."""
        self._changes.write(cell, code, "create", cause)

    def release(self) -> None:
        """Leave the space for another turn, in any thread. After a fault it is just dropped."""
        if self._state.progress is self.progress:
            self._state.progress = None
        if self._book.shortcuts:
            self._book.spare.add(self)

    # The phases, in their order.

    def set_up(self) -> None:
        for timed in self._book.on_start:
            self._sweep([timed])
            self._fall()

    def move(self) -> bool:
        """False if it holds the turn."""
        state, progress, part = self._state, self.progress, self._book.required_moves().part
        if state.unfinished is not None:
            progress.touch(state.unfinished)
            state.unfinished = None
        self._running = part
        part.apply(self.turn, progress.move)
        fix_origin(self.turn)
        if self._claims.holds:
            if self._claims.any_on_cells():
                raise ValueError("a move that holds the turn cannot also hit, create or supply")
            state.unfinished = progress.touched.listed()
            return False
        self._create_unless_waiting()
        if self._book.move_updates:
            self.update(self._book.move_updates)
        if len(state.path) or len(progress.path):
            progress.path, state.path = state.path, ()
        return True

    def change(self) -> bool:
        """False if the host's change leaves nothing to resolve."""
        change = self.progress.change
        if change is None:
            return True
        self._book.memory.write(self._state.memory, change.counters)
        for cell, code in change.put.items():
            self.turn.put(cell, code)
        for cell in change.hit:
            self.turn.hit(cell, Cause.HOST)
        if not self.progress.chain:
            fix_origin(self.turn)
        return change.resolves

    def settle(self) -> None:
        """Gravity, any effects that wait for it, and refill, until nothing moves."""
        book, changes = self._book, self._changes
        before = changes.count()
        for _round in range(2 * book.grid.size + 3):
            self._fall()
            at_rest = changes.count()
            if book.on_settle:
                self._sweep(book.on_settle)
            # A trial gets no new tiles, or it would foretell.
            if self._refills and changes.count() == at_rest and not self._state.on_trial:
                self.refill()
            if changes.count() == at_rest:
                self.progress.idle &= at_rest == before
                return
        raise LimitError("gravity, [[settle]] and refill never came to rest")

    def refill(self) -> None:
        self._running = self._book.refill
        self._book.refill.apply(self.turn)

    def detect(self) -> bool:
        """Find the next step's matches. True if there is a step to run."""
        book, progress, board = self._book, self.progress, self.turn.board
        found = None
        if self._claims.is_supplied:
            found = list(self._claims.supplied)
        elif progress.detecting and not (book.groups_wait and progress.tracking):
            found = book.detectors.scan(board, progress, self._changes.known, book.scan_touched)
        if found is not None or progress.matches:
            progress.matches = [] if found is None else found
        if progress.matches or self._claims.hits.count:
            return True
        if book.tiles.has_fuses and board.find(book.tiles.fuses) < board.size:
            return True
        self._end_scan()
        return False

    def expect_a_match(self) -> None:
        """So that `detect` spares itself the look that most often finds none."""
        self._changes.known.note_scan()

    def finds_a_match(self) -> bool:
        """In place of `detect`, for a trial that needs to know no more."""
        progress, board = self.progress, self.turn.board
        is_plain = not (self._claims.is_supplied or self._book.groups_wait)
        if is_plain and self._changes.known.was_calm():
            return self._book.detectors.any_through(board, progress.touched)
        return self.detect() and len(progress.matches) > 0

    def begin_step(self) -> None:
        progress, journal = self.progress, self._changes.journal
        self._end_scan()
        if self._book.tiles.has_fuses:
            self._burn_fuses()
        self._watchdog.before_step(progress.chain, progress.tally.of_turn(CLEARED))
        progress.begin_step(self._book.cascade, self._book.keeps_matches)
        subject_of(self.turn).forget()
        if journal is not None:
            journal.begin_step(progress.matches)

    def clear(self) -> None:
        before = self._changes.count()
        self._apply_effects()
        self._commit()
        self._score_step()
        self.progress.idle &= self._changes.count() == before

    def apply_after(self) -> bool:
        """Run those of `[[after]]` that are due, up to one that leaves the loop something to do."""
        if not self.progress.afters:
            self.update(self._book.rest_updates)
        return self.progress.afters < len(self._book.after) and self._apply_next_after()

    def _apply_next_after(self) -> bool:
        progress, effects = self.progress, self._book.after
        while progress.afters < len(effects):
            after, before = effects[progress.afters], self._changes.count()
            progress.afters += 1
            if after.is_due(self.turn):
                progress.matches = []
                self._apply(after)
                self._create_unless_waiting()
                if self._changes.count() != before or self._claims.hits.count:
                    progress.detecting, progress.idle = after.detects, False
                    return True
        return False

    def score_turn(self) -> None:
        self._running = self._book.scoring
        self._award(self.turn.player, native(self._book.scoring.turn_points(self.turn)))
        self.update(self._book.turn_updates)

    def hand_over(self) -> None:
        book, state, progress = self._book, self._state, self.progress
        if progress.played:
            if book.dealer is not None and book.dealer.move == progress.which:
                state.take_piece()
            all_at_once = len(state.sides) > 0 and state.moment is not None
            if not all_at_once and not self._grants_another():
                state.pass_turn()
        elif progress.change is not None:
            state.skip_pieces(progress.change.advance)
        if book.skips_stuck:
            state.skip_stuck()

    def judge(self) -> None:
        """Ask each ending, until one ends the game."""
        for ending in self._book.endings:
            if self._claims.outcome is None:
                self._running = ending
                ending.judge(self.turn)

    def end(self) -> None:
        state, outcome = self._state, self._claims.outcome
        if outcome is None and self._book.dealer is not None and not state.piece:
            outcome = self._book.out_of_pieces
        elif outcome is None and not state.can_move():
            outcome = self._book.stuck
        state.outcome, state.progress = outcome, None

    def update(self, updates: list[Update]) -> None:
        for update in updates:
            update.apply(self.turn)

    def _grants_another(self) -> bool:
        again, slot = self._book.again, self._book.streak
        if again is None:
            return False
        streak = self._state.memory[slot] + 1
        granted = streak < MAX_TURNS_IN_A_ROW and again.value(self.turn) != 0
        self._state.memory[slot] = streak if granted else i64(0)
        return granted

    def _fall(self) -> None:
        gravity, links = self._book.gravity, self._book.links
        self._running = gravity
        if links is None:
            gravity.apply(self.turn)
        else:
            self._mend(links)
            mended = self._changes.count()
            gravity.apply(self.turn)
            if self._changes.count() != mended:
                self._mend(links)
        self._watchdog.note_round()

    def _mend(self, links: Links) -> None:
        board, before = self.turn.board, i64(-1)
        is_tracked = self.progress.tracking and self._changes.has_only_added()
        if is_tracked and links.are_whole(board, self.progress.touched):
            return
        while self._changes.count() != before:  # a tile with no kind to become drops its links
            before = self._changes.count()
            cell = board.find(links.linked)
            while cell < board.size:
                if (code := links.mended(board, cell)) != board.code(cell):
                    self.turn.put(cell, code)
                cell = board.find(links.linked, cell + 1)

    def _sweep(self, effects: list[Timed]) -> None:
        """Run effects whose hits remove tiles at once, in no step."""
        for timed in effects:
            waiting = self._claims.hits.count
            if timed.is_due(self.turn):
                self._apply(timed)
                for cell in self._claims.take_hits(waiting):
                    self.turn.remove(cell)
                self._create_unless_waiting()

    def _apply(self, timed: Timed) -> None:
        self._running = timed.effect
        timed.effect.apply(self.turn)

    def _end_scan(self) -> None:
        self.progress.end_scan(self._book.scan_touched)
        self._changes.known.note_scan()

    def _burn_fuses(self) -> None:
        board, fuses = self.turn.board, self._book.tiles.fuses
        cell = board.find(fuses)
        while cell < board.size:
            self.turn.hit(cell, Cause.FUSE)
            cell = board.find(fuses, cell + 1)

    def _apply_effects(self) -> None:
        """Let effects queue hits, and react to each. A cell is queued once, so this ends."""
        turn, hits = self.turn, self._claims.hits
        for effect in self._book.effects:
            self._running = effect
            effect.apply(turn)
        done: i64 = 0
        while self._book.reactions and done < hits.count:
            cell = hits.cells[done]
            for effect in self._book.reactions:
                self._running = effect
                effect.on_hit(turn, cell, i64(hits.marks[cell]))
            done += 1

    def _commit(self) -> None:
        """Carry out the queued hits, then the queued creations."""
        claims, tally = self._claims, self.progress.tally
        if self._book.tiles.all_vanish and self._changes.is_unobserved():
            tally.note_all_cleared(cells_of(self.turn.board), claims.hits, claims.matched)
            self._changes.empty_all(claims.hits)
        else:
            self._hit_one_by_one()
        claims.end_step()
        if claims.has_creations:
            tally.note(CREATED, len(claims.creations))
            self._create_unless_waiting()

    def _hit_one_by_one(self) -> None:
        cells, causes = self._claims.hits.cells, self._claims.hits.marks
        matched, becomes = self._claims.matched.marks, self._book.tiles.becomes
        board, tally, changes = self.turn.board, self.progress.tally, self._changes
        for i in range(self._claims.hits.count):
            cell = cells[i]
            code, cause = board.code(cell), i64(causes[cell])
            left = i64(0) if cause == Cause.SPENT else becomes[code]
            if left == DEALT:
                left = self._book.odds.draw(self.turn, cell)
            elif left == code:
                continue
            cause = i64(Cause.MATCH) if matched[cell] else cause
            tally.note_cleared(code, cause)
            changes.write(cell, left, "create", cause)

    def _create_unless_waiting(self) -> None:
        """Creations happen at once, unless there are hits for them to follow."""
        if self._claims.has_creations and not self._claims.need_a_step():
            self._create()

    def _create(self) -> None:
        for cell, code in self._claims.creations.items():
            self.turn.put(cell, code)
        self._claims.forget_creations()

    def _score_step(self) -> None:
        turn, scoring, journal = self.turn, self._book.scoring, self._changes.journal
        self._running = scoring
        for match in self.progress.matches:
            match.points = native(scoring.match_points(turn, match))
            if match.points:
                owner = self._book.tiles.owners[match.code]
                self._award(turn.player if owner == NOBODY else owner, match.points)
        self._award(turn.player, native(scoring.step_points(turn)))
        self.update(self._book.step_updates)
        if journal is not None:
            journal.end_step(self.progress.tally.of_step(POINTS))

    def _award(self, player: i64, points: i64) -> None:
        if points:
            self._state.memory[player] = add(self._state.memory[player], points)
            self.progress.tally.note(POINTS, points)
