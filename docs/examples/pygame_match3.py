"""An animated match-3 that knows no rules: it reads the board once, and then only events.

    python pygame_match3.py [RULESET]    # any game of swaps: match3, candy, level-2-jelly.toml

Click two neighbours, or drag one onto the other. Space lets a bot move.
"""

import sys
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

import pygame

import rules_engine

CELL, HEADER, FPS = 64, 48, 60
PAPER, GROUND, INK = "#16171d", pygame.Color("#282a33"), "#f2f2f5"
# Neighbouring events of one phase play at the same time.
PHASES = {"swap": "swap", "move": "fall", "spawn": "fall"}
FRAMES = {"swap": 9, "fall": 18, "pop": 12}


@dataclass
class Sprite:
    symbol: str
    place: pygame.Vector2
    size: float = 1.0


class Match3:
    def __init__(self, rules, seed=None):
        self.game = rules.new_game(seed)
        self.tiles = {tile.symbol: tile for tile in rules.tiles}
        self.screen = pygame.display.set_mode((rules.width * CELL, rules.height * CELL + HEADER))
        self.font = pygame.font.Font(None, 30)
        board = self.game.board
        self.cells = [(x, y) for y in range(board.height) for x in range(board.width)]
        self.sprites = {
            cell: Sprite(board[cell], pygame.Vector2(cell))
            for cell in self.cells
            if board[cell] != "."
        }
        self.layers = board.layers
        self.leaving = []  # cleared, but still shrinking
        self.score, self.chain = 0, 0
        self.picked = None
        self.animation = None  # a generator that yields once a frame

    def handle(self, event):
        if self.animation or self.game.over:
            return
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.play(self.game.suggest("greedy"))
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == 1:
            cell = (event.pos[0] // CELL, (event.pos[1] - HEADER) // CELL)
            if self.picked and pygame.Vector2(cell).distance_to(self.picked) == 1:
                self.play((*self.picked, *cell))
            elif event.type == pygame.MOUSEBUTTONDOWN:
                self.picked = cell

    def play(self, move):
        self.picked = None
        try:
            self.animation = self.show(self.game.play(move))
        except rules_engine.IllegalMoveError as error:
            pygame.display.set_caption(str(error))
        else:
            pygame.display.set_caption(self.game.rules.name)

    def show(self, result):
        """The engine has finished the whole turn. Catch up with it, a step at a time."""
        final_score = self.score + result.score  # a turn can score more than its steps
        yield from self.animate(result.opening)
        for step in result.steps:
            self.score, self.chain = self.score + step.points, self.chain + 1
            yield from self.animate(step.events)
        self.score, self.chain, self.animation = final_score, 0, None

    def animate(self, events):
        for phase, group in groupby(events, lambda event: PHASES.get(event.type, "pop")):
            together = list(group)
            arrivals = Counter(event.cell[0] for event in together if event.type == "spawn")
            for event in together:
                self.apply(event, arrivals)
            for frames_left in range(FRAMES[phase], 0, -1):
                share = 2 / (
                    frames_left + 1
                )  # of the way that remains: it eases out, and ends on 1
                for cell, sprite in self.sprites.items():
                    sprite.place = sprite.place.lerp(cell, share)
                    sprite.size += (1 - sprite.size) * share
                for sprite in self.leaving:
                    sprite.size *= 1 - share
                yield
            self.leaving.clear()

    def apply(self, event, arrivals):
        sprites, cell, (x, y) = self.sprites, event.cell, event.cell
        match event.type:
            case "clear":
                self.leaving.append(sprites.pop(cell))
            case "create":
                sprites[cell] = Sprite(event.tile, pygame.Vector2(cell), size=0)
            case "spawn":
                sprites[cell] = Sprite(event.tile, pygame.Vector2(x, y - arrivals[x]))
            case "move":
                sprites[event.to] = sprites.pop(cell)
            case "swap":
                sprites[cell], sprites[event.to] = sprites[event.to], sprites[cell]
            case "layer":
                self.layers[event.layer][y][x] = event.value

    def draw(self):
        self.screen.fill(PAPER)
        for x, y in self.cells:
            depth = sum(layer[y][x] for layer in self.layers.values())
            ground = INK if (x, y) == self.picked else GROUND.lerp("pink", min(1, depth / 3))
            pygame.draw.rect(self.screen, ground, square((x, y), 0.96), border_radius=6)
        for sprite in [*self.leaving, *self.sprites.values()]:
            tile, box = self.tiles[sprite.symbol], square(sprite.place, 0.8 * sprite.size)
            pygame.draw.rect(self.screen, tile.color, box, border_radius=4 if tile.fixed else 16)
            if sprite.size > 0.5:
                self.write(tile.symbol, PAPER, center=box.center)
        header = self.screen.fill(PAPER, (0, 0, self.screen.get_width(), HEADER))
        self.write(f"{self.score:,}", INK, midleft=header.move(12, 0).midleft)
        status = f"chain {self.chain}" if self.chain > 1 else ""
        if self.game.over and not self.animation:
            status = self.game.reason
        self.write(status, INK, midright=header.move(-12, 0).midright)

    def write(self, text, color, **where):
        image = self.font.render(text, True, color)
        self.screen.blit(image, image.get_rect(**where))

    def frame(self):
        """Take input, advance and draw. Returns whether the window is still open."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            self.handle(event)
        if self.animation:
            next(self.animation, None)
        self.draw()
        pygame.display.flip()
        return True


def square(place, size):
    box = pygame.Rect(0, 0, CELL * size, CELL * size)
    box.center = (CELL * (place[0] + 0.5), CELL * (place[1] + 0.5) + HEADER)
    return box


if __name__ == "__main__":
    pygame.init()
    window = Match3(rules_engine.load(sys.argv[1] if sys.argv[1:] else "match3"))
    clock = pygame.time.Clock()
    while window.frame():
        clock.tick(FPS)
