"""In every bundled game, by finger and by mouse, the move that is drawn is the one played."""

import random

import pytest

from rules_engine.interaction.offer import Offer

import support
from pages import PHONE, Finger, Mouse, slide

pytestmark = pytest.mark.browser

TURNS = 2  # with each device
WAYS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


class Person:
    """Each gesture makes for a legal move, and returns it unless only the ghost can tell."""

    def __init__(self, page, pointer, game, chance):
        self.page, self.pointer, self.game, self.chance = page, pointer, game, chance
        self.locate = page.locator(game.player if len(game.boards) > 1 else 0)
        self.ghosts = None

    def near(self, x, y, spread=0.25):
        (left, top), size = self.locate(x, y), self.locate(1, 0)[0] - self.locate(0, 0)[0]
        return [at + size * self.chance.uniform(-spread, spread) for at in (left, top)]

    def look(self):
        self.ghosts = self.page.tiles("ghost", self.game.player * (len(self.game.boards) > 1))

    def outlines(self, cells):
        """Whether the line on the board is the one round these cells."""
        self.page.settle()
        return self.page.tab.evaluate(
            """async ([rules, cells]) => {
                const { Geometry } = await import("./geometry.js");
                const edges = (d) => String(d.split("M").sort());
                const drawn = document.querySelector(".aim .outline")?.getAttribute("d") ?? "";
                return edges(drawn) === edges(new Geometry(rules).border(cells));
            }""",
            [{"width": 1, "height": 1, "hex": self.game.board.grid.hex}, [*map(list, cells)]],
        )

    def drag(self, start, end):
        self.pointer.down(start)
        slide(self.pointer, start, end)

    def point(self, kind, move):
        self.pointer.down(self.near(*move[:2]))
        self.look()
        assert self.ghosts or self.outlines(self.game.cells(move))
        return [move]

    def link(self, kind, move):
        start, end = self.near(*move[:2]), self.near(*move[2:])
        if kind["ways"]:  # only half of the way, or it would be played already
            way = [
                b - a for a, b in zip(self.locate(*move[:2]), self.locate(*move[2:]), strict=True)
            ]
            end = [at + along / 2 for at, along in zip(start, way, strict=True)]
        self.drag(start, end)
        self.look()
        assert [*self.ghosts] == [move[2:]] if self.ghosts else self.outlines([move[:2], move[2:]])
        self.ghosts = None
        return [move]

    def swipe(self, kind, move):
        (dx, dy), x, y = WAYS[move[0]], self.chance.uniform(1, 2), self.chance.uniform(1, 2)
        start, bend = self.near(x, y), self.near(x + 0.3 * dy, y + 0.3 * dx, 0)
        self.drag(start, bend)  # it sets off the wrong way
        slide(self.pointer, bend, self.near(x + 1.3 * dx, y + 1.3 * dy))
        self.page.settle()
        shaft = self.page[".arrows path"].first.get_attribute("d").split("M")[1]
        tail, tip = ([*map(float, end.split(","))] for end in shaft.split("L"))
        assert ((tip[0] - tail[0]) / 120, (tip[1] - tail[1]) / 120) == (dx, dy)
        return [move]

    def slide(self, kind, move):
        axis, index, steps = move
        ends = [(index, along) if axis else (along, index) for along in (0, steps)]
        self.drag(*(self.near(*end, 0.15) for end in ends))
        moved = self.game.copy().play(move).opening
        board = self.game.board
        for event in moved:
            board.apply(event)
        assert all(board[cell] == tile for cell, tile in self.page.tiles("tiles").items())
        return [move]

    def choose(self, kind, move):
        cells = self.game.cells(move)
        middle = [
            sum(along) / len(cells) for along in zip(*(self.locate(*c) for c in cells), strict=True)
        ]
        self.pointer.down(middle)
        self.pointer.up()
        assert self.outlines(cells)
        self.pointer.down(middle)
        return [each for each in self.game.legal_moves() if self.game.cells(each) == cells][:1]

    def drop(self, kind, move):
        width, is_finger = self.game.rules.width, isinstance(self.pointer, Finger)
        start, end = (self.near(self.chance.randrange(width), 2) for _ in range(2))
        for _ in range(self.chance.randrange(3) * kind["turns"]):
            if is_finger:
                self.pointer.tap(start)
            else:
                self.pointer.mouse.click(*start, button="right")
        self.drag(start, end)
        if is_finger and kind["turns"]:
            self.pointer.up()
            self.look()
            assert len(self.page.played()) == len(self.game.moves)
            self.pointer.down(end)
            slide(self.pointer, end, (end[0] + 25, end[1] + 90), milliseconds=16)  # it drifts
        else:
            self.look()

    def aim(self, kind, move):
        self.drag(self.near(3, 9), self.near(self.chance.randrange(8), self.chance.randrange(10)))
        self.look()

    def fit(self, kind, move):
        cells, box = self.game.cells(move), self.page[f"[data-slot='{move[0]}']"].bounding_box()
        (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*cells, strict=True))
        lift = ((bottom - top) / 2 + 1.5) * isinstance(self.pointer, Finger)
        end = self.near((left + right) / 2, (top + bottom) / 2 + lift)
        self.drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), end)
        self.look()
        return [move]

    def path(self, kind, move):
        trial = self.game.copy()
        trial.play(move)
        while trial.mid_turn:
            legal, made = trial.legal_moves(), trial.moves[len(self.game.moves) :]
            onward = [each for each in legal if each not in made] if len(made) < 4 else []
            if not onward and made[-1] not in legal:
                return self.path(kind, self.chance.choice(self.game.legal_moves()))
            trial.play(self.chance.choice(onward) if onward else made[-1])
        moves = trial.moves[len(self.game.moves) :]
        self.pointer.down(self.near(*moves[0]))
        for cell in moves[1:]:
            self.pointer.move(self.near(*cell))
        if kind["family"] == "path":
            assert self.outlines(moves[:-1])
        return moves

    carry = path


def landed(game, move):
    """What the move's own events leave in its cells."""
    tiles = {}
    for event in game.copy().play(move).opening:
        if event.type in ("spawn", "create"):
            tiles.setdefault(event.cell, event.tile)
    return {cell: tiles.get(cell) for cell in game.cells(move)}


def test_every_game_by_finger_and_by_mouse(visit, bundled):
    page = visit(bundled, "tictactoe", **PHONE | {"viewport": {"width": 390, "height": 664}})
    pointers = [Finger(page), Mouse(page)]
    for name in support.PLAYABLE:
        game, chance = support.rules(name).new_game(5), random.Random(name)
        kind = Offer(game).kinds[0]
        page.open(name, seed=5)
        for pointer in pointers * TURNS:
            if game.over:
                break
            person = Person(page, pointer, game, chance)
            options = Offer(game).at(game)["options"][0]
            meant = getattr(person, kind["family"])(kind, chance.choice(options)["move"])
            pointer.up()
            played, where = page.played()[len(game.moves) :], (name, pointer, game.moves)
            assert played == meant or (meant is None and len(played) == 1), where
            if person.ghosts or meant is None:
                assert person.ghosts == landed(game, played[0]), where
            for move in played:
                game.play(move)
        assert len(game.moves) >= 2, name
