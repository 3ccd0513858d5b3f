"""What each phase of the loop does."""

from __future__ import annotations

from mypy_extensions import i64

from rules_engine.core.events import Cause
from rules_engine.core.match import Match
from rules_engine.core.parts import Effect
from rules_engine.core.rulebook import CounterUpdate
from rules_engine.core.signals import allow_interrupt
from rules_engine.core.tally import BY_CAUSE, BY_TILE, CLEARED, MATCHED, MATCHES, POINTS, add
from rules_engine.core.tileset import NOBODY
from rules_engine.core.turn import Turn


def detect(turn: Turn, detecting: bool) -> bool:
    """Find the next step's matches and burning fuses. True if there is a step to run."""
    if turn._supplied:
        turn.matches = list(turn._supplied)
        turn._supplied.clear()
    else:
        turn.matches = _scan(turn) if detecting else _nothing(turn)
    turn._touched, turn._scanned = turn._scanned, turn._touched
    turn._touched.clear()
    turn._tracking = turn._book.scan_touched
    turn._watched = turn._tracking or turn._journal is not None
    if turn._tiles.has_fuses:
        cell = turn.board.find(turn._tiles.fuses)
        while cell < turn.board.size:
            turn.hit(cell, Cause.FUSE)
            cell = turn.board.find(turn._tiles.fuses, cell + 1)
    return len(turn.matches) > 0 or turn._hits.count > 0


def _scan(turn: Turn) -> list[Match]:
    book, touched = turn._book, turn._touched
    if not book.scan_touched or not turn._tracking:
        return book.detect(turn.board)
    if touched.count == 1:  # most moves match nothing, and this finds that out fastest
        y = touched.cells[0] // turn.board.width
        if not book.has_match_at(turn.board, touched.cells[0] - y * turn.board.width, y):
            return _nothing(turn)
    if touched.count <= 8:
        return book.detect_through(turn.board, touched.cells, touched.count)
    # Many single-cell checks would each walk the same large group.
    return [m for m in book.detect(turn.board) if any(touched.marks[cell] for cell in m.ids)]


def _nothing(turn: Turn) -> list[Match]:
    """No matches, without making a new list for each quiet move."""
    return [] if turn.matches else turn.matches


def begin_step(turn: Turn) -> None:
    turn.chain += 1
    if turn.chain % 32 == 0:
        allow_interrupt()
    turn._tally.begin_step()
    if turn.first_match is None and turn.matches:
        turn.first_match = turn.matches[0]
    matched = turn._matched
    for match in turn.matches:
        before = matched.count
        for cell in match.ids:
            matched.add(cell, 1)
        match._unique = matched.count - before
    turn._tally.counts[MATCHES] += len(turn.matches)
    turn._tally.counts[MATCHED] += matched.count
    if turn._journal is not None:
        turn._journal.begin_step(turn.matches)


def apply_effects(turn: Turn) -> None:
    """Let effects queue hits, and react to each. A cell is queued once, so this always ends."""
    for effect in turn._book.effects:
        turn._running = effect
        effect.apply(turn)
    hits = turn._hits
    done: i64 = 0
    while turn._book.reactions and done < hits.count:
        cell = hits.cells[done]
        for effect in turn._book.reactions:
            turn._running = effect
            effect.on_hit(turn, cell, i64(hits.marks[cell]))
        done += 1


def commit(turn: Turn) -> None:
    """Carry out the queued hits, then the queued creations."""
    hits, counts, becomes = turn._hits, turn._tally.counts, turn._tiles.becomes
    for i in range(hits.count):
        cell = hits.cells[i]
        code = turn.board.code(cell)
        left = i64(0) if hits.marks[cell] == Cause.SPENT else becomes[code]
        if left != code:
            cause = i64(Cause.MATCH) if turn._matched.marks[cell] else i64(hits.marks[cell])
            counts[CLEARED] += 1
            counts[BY_CAUSE + cause] += 1
            counts[BY_TILE + code] += 1
            turn._write(cell, left, "create", cause)
    hits.clear()
    turn._matched.clear()
    _create(turn)


def create_unless_waiting(turn: Turn) -> None:
    """Outside a step, creations happen at once, unless there are hits for them to follow."""
    if not turn._hits.count and not turn._supplied:
        _create(turn)


def _create(turn: Turn) -> None:
    if turn._creations:
        for cell, code in turn._creations.items():
            turn.put(cell, code)
        turn._creations.clear()


def apply_after(turn: Turn, effect: Effect) -> bool:
    """Run an after-effect. True if it left anything for the loop to do."""
    changes = turn._changes
    turn.matches = []
    turn._running = effect
    effect.apply(turn)
    create_unless_waiting(turn)
    turn._watched = turn._watched or turn._hits.count > 0
    return turn._changes != changes or turn._hits.count > 0


def score_step(turn: Turn) -> None:
    scoring = turn._book.scoring
    turn._running = scoring
    for match in turn.matches:
        match.points = _whole(scoring.match_points(turn, match))
        if match.points:
            owner = turn._tiles.owners[match.code]
            _award(turn, turn.player if owner == NOBODY else owner, match.points)
    _award(turn, turn.player, _whole(scoring.step_points(turn)))
    _update(turn, turn._book.step_updates)
    if turn._journal is not None:
        turn._journal.steps[-1].points = turn._tally.count(POINTS, False)


def score_turn(turn: Turn) -> None:
    turn._running = turn._book.scoring
    _award(turn, turn.player, _whole(turn._book.scoring.turn_points(turn)))
    _update(turn, turn._book.turn_updates)


def _whole(points: i64) -> i64:
    """Interpreted, this refuses a float and converts a NumPy integer, as compiled code does."""
    return i64(points | 0)


def _award(turn: Turn, player: i64, points: i64) -> None:
    if points:
        turn.position.memory[player] = add(turn.position.memory[player], points)
        turn._tally.counts[POINTS] = add(turn._tally.counts[POINTS], points)


def _update(turn: Turn, updates: list[CounterUpdate]) -> None:
    for update in updates:
        turn.position.memory[update.slot] = update.formula.value(turn)
