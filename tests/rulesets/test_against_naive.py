"""Whole games, on random play, against plain statements of their rules."""

import math
from collections import Counter

import pytest
from naive import GAMES, SIDES, cells_of, flood, hex_around, holding, turns

import rules_engine

from support import rules


def drawn(text):
    return [(x, y) for y, row in enumerate(text.split("/")) for x, c in enumerate(row) if c == "#"]


def turned(cells):
    bottom = max(y for _, y in cells)
    return sorted((bottom - y, x) for x, y in cells)


TETROMINOES = {
    "I": "####", "O": "##/##", "T": ".#./###", "S": ".##/##.", "Z": "##./.##", "J": "#../###",
    "L": "..#/###",
}  # fmt: skip


@pytest.mark.parametrize("seed", GAMES)
def test_dropped_tetrominoes(seed):
    dealt = []
    drop = rules_engine.load("tetrominoes", overrides={"move.how": "drop"})
    for before, (left, turn), result, game in turns(drop, seed, 200, "beam" * (seed < 2)):
        piece, cells = before.preview[0], cells_of(before.board)
        dealt.append(piece)
        assert len(before.legal_moves()) == {"O": 9, "I": 17, "S": 17, "Z": 17}.get(piece, 34)
        shape, top = drawn(TETROMINOES[piece]), -4
        for _ in range(turn):
            shape = turned(shape)
        while all(top + y < -1 or cells.get((left + x, top + y + 1)) == "." for x, y in shape):
            top += 1
        if top < 0:
            assert (game.reason, result.score) == ("topped out", 0)
            break
        cells |= {(left + x, top + y): piece for x, y in shape}
        rows = [row for y in range(20) if "." in (row := "".join(cells[x, y] for x in range(10)))]
        assert result.board.rows() == ["." * 10] * (20 - len(rows)) + rows
        assert (result.score, game.over) == (20 - len(rows), False)
    assert all(len(set(bag)) == 7 for bag in zip(*[iter(dealt)] * 7, strict=False))


@pytest.mark.parametrize("seed", GAMES)
def test_blocks(seed):
    listed = rules("blocks").as_dict()["pieces"]["shapes"]
    shapes = {tile: drawn(s if isinstance(s, str) else s["shape"]) for tile, s in listed.items()}
    weights = [1 if isinstance(s, str) else s["weight"] for s in listed.values()]
    assert len({tuple(shape) for shape in shapes.values()}) == 19
    assert Counter(weights) == {6: 1, 3: 4, 2: 10, 1: 4}
    for before, move, result, game in turns("blocks", seed, bot="greedy"):
        hand, cells = before.preview, cells_of(before.board)
        places = {
            (slot, x, y): [(x + dx, y + dy) for dx, dy in shapes[piece]]
            for slot, piece in enumerate(hand) if piece != "."
            for x, y in cells
        }  # fmt: skip
        fitting = {m for m, at in places.items() if all(cells.get(cell) == "." for cell in at)}
        assert set(before.legal_moves()) == fitting
        cells |= dict.fromkeys(places[move], hand[move[0]])
        lines = [[c for c in cells if c[axis] == i] for axis in (0, 1) for i in range(10)]
        full = [line for line in lines if all(cells[cell] != "." for cell in line)]
        assert cells_of(result.board) == cells | {cell: "." for line in full for cell in line}
        assert result.score == len(places[move]) + 5 * len(full) * (len(full) + 1)
        hand[move[0]] = "."
        assert game.preview == hand if set(hand) != {"."} else "." not in game.preview


PARTNER = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}


def capsule_rests(cells, colours):
    """Each resting capsule, as its two halves. A state is its lower left cell and its turn."""

    def halves(x, y, r):
        first, second = colours if r < 2 else colours[::-1]
        if r % 2:
            return {(x, y): first + ">", (x + 1, y): second + "<"}
        return {(x, y): first + "^", (x, y - 1): second + "v"}

    def free(*state):
        return all(cells.get(cell) == "." for cell in halves(*state))

    states = [(3, 0, 1)]
    for x, y, r in states:
        onward = [(x - 1, y, r), (x + 1, y, r), (x, y + 1, r)]
        for to in ((r + 1) % 4, (r - 1) % 4):
            onward.append((x - (to % 2 and not free(x, y, to)), y, to))
        states += [state for state in onward if free(*state) and state not in states]
    return {frozenset(halves(x, y, r).items()) for x, y, r in states if not free(x, y + 1, r)}


def resolve_pills(cells):
    viruses = 0
    while True:
        runs = [[(x + i * dx, y + i * dy) for i in range(4)] for x, y in cells for dx, dy in SIDES]
        alike = (run for run in runs if len({cells.get(cell, "?")[0] for cell in run}) == 1)
        gone = {cell for run in alike for cell in run if cells[cell] != "."}
        if not gone:
            return cells, sum(100 * 2 ** min(k, 5) for k in range(viruses))
        viruses += sum("*" in cells[cell] for cell in gone)
        cells |= dict.fromkeys(gone, ".")
        for (x, y), tile in cells.items():
            dx, dy = PARTNER.get(tile[1:], (0, 0))
            cells[x, y] = tile[0] if (x + dx, y + dy) in gone else tile
        for x, y in sorted(cells, key=lambda cell: -cell[1]) * 16:
            unit = [(x, y), (x + 1, y)] if ">" in cells[x, y] else [(x, y)]
            loose = cells[x, y][-1] not in ".*<"
            if loose and all(cells.get((across, y + 1)) == "." for across, _ in unit):
                for across, _ in unit:
                    cells[across, y + 1], cells[across, y] = cells[across, y], "."


@pytest.mark.parametrize("seed", GAMES)
def test_pills(seed):
    start = cells_of(rules("pills").new_game(seed).board)
    viruses = {cell: tile for cell, tile in start.items() if tile != "."}
    assert Counter(viruses.values()) == {"R*": 8, "Y*": 8, "B*": 8}
    assert min(y for _, y in viruses) >= 6
    for (x, y), tile in viruses.items():
        assert not any(
            tile == start.get((x + a, y + b)) == start.get((x - a, y - b)) for a, b in SIDES
        )
    for before, move, result, _ in turns("pills", seed, 25, "greedy"):
        cells, (first, second) = cells_of(before.board), before.preview[0]

        def capsule(x, y, r, first=first, second=second):
            dx, dy = PARTNER["^>v<"[r]]
            return {(x, y): first + "^>v<"[r], (x + dx, y + dy): second + "v<^>"[r]}

        listed = Counter(frozenset(capsule(*legal).items()) for legal in before.legal_moves())
        assert listed == Counter(capsule_rests(cells, (first, second)))
        assert (cells_of(result.board), result.score) == resolve_pills(cells | capsule(*move))


def shot_ends(cells):
    """By taking small steps."""
    centres = {(x, y): (x + 0.5 + y % 2 / 2, 0.5 + y * 0.75**0.5) for x, y in cells}
    bubbles, ends = [centres[cell] for cell in holding(cells, "RGBY")], set()
    for i in range(101):
        angle = math.radians(10 + 1.6 * i)

        def at(distance, angle=angle):
            unfolded = (3.5 + distance * math.cos(angle)) % 14
            return 0.5 + min(unfolded, 14 - unfolded), centres[0, 11][
                1
            ] + 0.5 - distance * math.sin(angle)

        distance = 0
        while (
            room := min(
                at(distance)[1] - 0.5, *(math.dist(at(distance), b) - 0.82 for b in bubbles), 9
            )
        ) > 1e-11:
            distance += room
        point = at(distance)
        ends.add(
            min((round(math.dist(centres[x, y], point), 7), y, x) for x, y in holding(cells, "."))[
                :0:-1
            ]
        )
    return ends


@pytest.mark.parametrize("seed", GAMES[:3])
def test_bubbles(seed):
    for number, (before, move, result, game) in enumerate(turns("bubbles", seed, 18, "greedy"), 1):
        cells, colour = cells_of(before.board), before.preview[0]
        if number % 4 == 1:
            assert set(before.legal_moves()) == shot_ends(cells)
        cells[move] = colour
        group = flood([move], holding(cells, colour), hex_around)
        cells |= dict.fromkeys(group, ".") if len(group) >= 3 else {}
        bubbles = holding(cells, "RGBY")
        loose = set(bubbles) - flood([cell for cell in bubbles if not cell[1]], bubbles, hex_around)
        cells |= dict.fromkeys(loose, ".")
        assert result.score == 10 * len(group) * (len(group) >= 3) + 10 * 2 ** min(
            len(loose), 17
        ) * bool(loose)
        pushed = 2 * (number == 16)
        assert all(result.board[x, y + pushed] == cells[x, y] for x, y in cells if y < 12 - pushed)
        is_clear, is_low = not holding(cells, "RGBY"), set(result.board.rows()[11]) - set("._")
        assert game.over == bool(is_clear or is_low) or pushed


@pytest.mark.parametrize("seed", GAMES)
def test_puyo_versus(seed):
    owed, kept, pairs = [0, 0], [None, None], [[], []]
    for before, move, result, game in turns(
        "puyo-versus", seed, 120, "beam" * (seed < 2) or "greedy"
    ):
        me = before.player
        pairs[me].append(before.preview[0])
        alone = rules("puyo").new_game(board=before.board.rows(), pieces=before.preview[:1])
        landed = {e.cell: e.tile for e in alone.play(move).opening}
        alone = rules("puyo").resolve(before.board.rows(), counters=kept[me], put=landed)
        kept[me], nuisance = alone.counters, alone.counters["nuisance"]
        owed[1 - me] += max(0, nuisance - owed[me])
        owed[me] = max(0, owed[me] - nuisance)
        falling = min(30, owed[me])
        owed[me] -= falling
        assert [game.counters["owed.0"], game.counters["owed.1"]] == owed
        changed = cells_of(result.board).items() - cells_of(alone.board).items()
        columns = Counter(x for (x, _), tile in changed if tile == "#")
        assert columns.total() == len(changed) and result.score == alone.score
        assert max(columns.values(), default=0) <= -(-falling // 6)
        assert len(changed) == falling or result.board.rows()[0] != "......"
        assert game.boards[1 - me] == before.boards[1 - me]
        assert game.winner == (1 - me if result.board[2, 1] != "." else None)
        assert {event.player for event in result.opening} == {me}
    assert pairs[0][: len(pairs[1])] == pairs[1]


@pytest.mark.parametrize("mover", [0, 1])
@pytest.mark.parametrize(
    ("owed", "falls", "left", "passed"), [(2, 0, 0, 3), (5, 0, 0, 0), (9, 4, 0, 0), (40, 30, 5, 0)]
)
def test_a_chain_worth_five_offsets_what_is_owed(mover, owed, falls, left, passed):
    start = {"counters.owed.start": f"{owed} * (player == {mover})"}
    boards = ["G...../RRR.../GGGB..", "......"][:: 1 - 2 * mover]
    game = rules_engine.load("puyo-versus", overrides=start).new_game(1, boards, ["RB", "YY"])
    for move in [(3, 0)] * (mover + 1):
        game.play(move)
    assert str(game.boards[mover]).count("#") == falls
    assert (game.counters[f"owed.{mover}"], game.counters[f"owed.{1 - mover}"]) == (left, passed)
