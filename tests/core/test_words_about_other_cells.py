"""Cell formulas that look along a line, through a group or round a loop, against plain searches."""

from itertools import combinations_with_replacement, groupby

import pytest
from naive import CORNERS, SIDES, TILES, cells_of, flood, holding, random_rows

import rules_engine
from rules_engine import RulesetError
from rules_engine.toolkit import Explorer

from support import text, tiny


def holds_at(rows, formula):
    move = {"type": "act", "where": formula}
    loaded, board = tiny(rows, tiles=TILES, move=move, detectors=[])
    return set(loaded.new_game(0, board).legal_moves()), cells_of(board)


@pytest.mark.parametrize(("word", "axis"), [("in_row", 1), ("in_column", 0)])
def test_a_line_is_counted_whole_or_as_far_as_it_is_unbroken(word, axis):
    steps = [step for step in SIDES if not step[axis]]
    for rows, rng in random_rows("AAAB._", 30):
        n = rng.randint(0, 3)
        found, cells = holds_at(rows, f'{word}("A") == {n}')
        alike, open_cells = holding(cells, "A"), holding(cells, "AB.")
        assert found == {c for c in open_cells if sum(a[axis] == c[axis] for a in alike) == n}
        found, _ = holds_at(rows, f'{word}("A", unbroken=true) == {n}')
        assert found == {c for c in open_cells if len(flood([c], alike, steps)) * (c in alike) == n}


@pytest.mark.parametrize("diagonals", ["false", "true"])
def test_joined_is_a_flood(diagonals):
    for rows, _ in random_rows("AAB..._", 40):
        found, cells = holds_at(rows, f'joined("AB", "B", diagonals={diagonals})')
        steps = SIDES + CORNERS * (diagonals == "true")
        assert found == flood(holding(cells, "B"), holding(cells, "AB"), steps)


def test_most_and_matchable():
    for rows, _ in random_rows("A#.._", 30):
        turn = "100 * most(x + y if matchable else -1) + count(matchable)"
        loaded, board = tiny(rows, tiles=TILES, scoring={"turn": turn}, detectors=[])
        alike = holding(cells_of(board), "A")
        if set(rows) - set("_/"):
            assert loaded.resolve(board).score == 100 * max(map(sum, alike), default=-1) + len(
                alike
            )


def test_a_detector_keeps_the_matches_that_lie_within_its_where():
    for rows, _ in random_rows("AAB.", 40):
        free, board = tiny(rows, {"type": "line", "min": 2})
        bound, _ = tiny(rows, {"type": "line", "min": 2, "where": "x + y > 1"})
        kept = [m for m in free.detect(board) if all(x + y > 1 for x, y in m.cells)]
        assert bound.detect(rows) == kept
        assert bound.detect(rows, at=(1, 1)) == [match for match in kept if (1, 1) in match.cells]


def test_a_loop_encloses_what_cannot_get_out_but_its_tail_encloses_nothing():
    def bombs(rows, path):
        size = {"board.width": len(rows[0]), "board.height": len(rows), "refill.type": "none"}
        game = rules_engine.load("dots", overrides=size).new_game(0, rows)
        results = [game.play(cell) for cell in [*path, path[-1]]]
        return {event.cell for event in results[-1].steps[0].events if event.type == "create"}

    ring = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (2, 2), (1, 2), (0, 2), (0, 1)]
    assert bombs(["RRRRB", "RGRRB", "RRRRB"], [*ring, ring[0]]) == {(1, 1), (2, 1)}
    assert bombs(["RRRRB", "RGGRB", "RRRRB"], ring) == set()
    curl = [*ring[4:], (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (5, 1), (4, 1), (4, 0)]
    assert bombs(["RRRRRR", "RGGRRR", "RRRRBB"], curl) == set()


def test_a_bomb_keeps_its_dots_colour_and_a_wall_stays():
    wall = {"matches": False, "fixed": True, "becomes": "#"}
    more = {"board.width": 5, "board.height": 3, "tiles.#": wall, "gravity.type": "none"}
    more["refill.type"] = "none"
    game = rules_engine.load("dots", overrides=more).new_game(0, "RRRRR/RG#.R/RRRRR")
    ring = [*((x, 0) for x in range(5)), (4, 1), *((4 - x, 2) for x in range(5)), (0, 1)]
    events = [game.play(cell) for cell in [*ring, ring[0], ring[0]]][-1].steps[0].events
    assert [event.tile for event in events if event.type == "create"] == ["G*"]
    rosettes = {"board.width": 3, "board.height": 3, "refill.type": "none", "tiles.#": wall}
    assert "#" in text(
        rules_engine.load("rosettes", overrides=rosettes).resolve("GRR/R#R/YRR").board
    )


def test_a_mark_follows_the_matches():
    more = {"kinds": {"big": {"suffix": "+"}}, "move": {"type": "tap"}}
    mark = {"type": "mark", "kind": "big", "match": {"type": "cluster", "min": 3}}
    loaded, board = tiny("A A A B+ C C", {"type": "cluster", "min": 2}, settle=[mark], **more)
    assert text(loaded.new_game(0, board).play((4, 0)).board) == "A+ A+ A+ B . ."


def test_a_counter_may_have_the_name_of_a_cell_word_that_is_not_about_its_place():
    more = {"counters": {"goal": 2}, "move": {"type": "act", "where": "x == goal"}}
    assert tiny("ABCD", **more)[0].new_game(0, "ABCD").legal_moves() == [(2, 0)]


@pytest.mark.parametrize(
    ("name", "overrides", "message"),
    [
        ("match3", {"detectors.0.where": "x < score"}, "sees only the board"),
        ("candy", {"detectors.0.where": "x < moves_left"}, "does not know 'moves_left'"),
        ("match3", {"scoring.turn": "count(in_match)"}, r"only in \[\[effects"),
        ("match3", {"scoring.turn": "count(touched)"}, "only in a move's effects"),
        ("match3", {"scoring.turn": "count(joined(empty))"}, "written like"),
        ("match3", {"scoring.turn": "count(in_row(empty, diagonals=true))"}, "written like"),
        ("match3", {"scoring.turn": "in_row(empty)"}, "about one cell"),
        ("match3", {"counters.n.move": "chain"}, "no step has run"),
        ("rockets", {"effects.5.area": []}, "give the `area`"),
        ("rosettes", {"effects.0.at": "first"}, "either `at` or `where`"),
        ("rosettes", {"move.unit": "line"}, "only rings of three"),
        ("sweep", {"settle.0.kind": "lit"}, "unknown kind 'lit'"),
        ("sweep", {"kinds.marked.matches": False}, "no longer match"),
    ],
)
def test_a_misuse_is_refused(name, overrides, message):
    with pytest.raises(RulesetError, match=message):
        rules_engine.load(name, overrides=overrides)


def test_above_and_alike():
    for rows, rng in random_rows("AAB#._", 30):
        dx, dy = rng.randint(-2, 2), rng.randint(-2, 2)
        found, cells = holds_at(rows, 'above("A") == 1')
        over = [(x, y) for x, top in holding(cells, "A") for y in range(top + 1, 99)]
        assert found == {cell for cell in holding(cells, "AB#.") if over.count(cell) == 1}
        found, _ = holds_at(rows, f"alike({dx}, {dy})")
        assert found == {
            (x, y) for x, y in holding(cells, "AB") if cells.get((x + dx, y + dy)) == cells[x, y]
        }


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_open_lines_are_those_that_the_mover_could_still_fill(grid):
    for rows, rng in random_rows("AAB....", 30):
        length, own = rng.randint(2, 4), rng.randint(0, 2)
        more = {"players": "AB", "move": {"type": "place"}, "board": {"grid": grid}}
        loaded, board = tiny(rows, search={"value": f"open_lines({length}, {own})"}, **more)
        ways, step = board.grid.axes(["horizontal", "vertical", "diagonal"]), board.grid.step
        lines = [
            [step(c, i * x, i * y) for i in range(length)]
            for c in range(board.size)
            for x, y in ways
        ]
        for player, mark in enumerate("AB"):
            wanted = sorted(mark * own + "." * (length - own))
            count = sum(
                min(line) >= 0 and sorted(board[c] for c in line) == wanted for line in lines
            )
            assert loaded.new_game(0, board, player=0).value(player) == count


def test_most_groups_and_stranded_are_the_best_that_any_placing_of_the_pieces_gives():
    def runs(columns, placed):
        counts = [n + placed.count(x) for x, n in enumerate(columns)]
        return [sum(run) for filled, run in groupby(counts, bool) if filled]

    for rows, rng in random_rows("AB....", 80):
        coming, columns = (
            rng.randint(0, 3),
            [c.count("A") for c in zip(*rows.split("/"), strict=True)],
        )
        placings = [
            runs(columns, placed)
            for count in range(coming + 1)
            for placed in combinations_with_replacement(range(len(columns)), count)
        ]
        most = max(sum(run // 3 for run in each) for each in placings)
        stranded = all(min(each, default=3) < 3 for each in placings)
        asked = f'most_groups("A", 3) == {most} and stranded("A", 3) == {int(stranded)}'
        more = {"pieces": {"shape": "1"}, "move": {"type": "piece", "how": "place"}}
        loaded, board = tiny(rows, search={"hopeless": asked}, **more)
        assert Explorer(loaded.new_game(0, board, ["B", *"A" * coming])).is_hopeless()
