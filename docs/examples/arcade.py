"""Any live ruleset in a window, for one or two on a keyboard. It holds no rule of any game.

Run it as `python arcade.py puyo-versus`, with pygame-ce installed. P pauses, and N starts again.
"""

import sys

import pygame

import rules_engine
from rules_engine import Button

CELL, SIDE, SKY = 28, 6, 2
ARROWS = {
    "left": Button.LEFT, "right": Button.RIGHT, "up": Button.UP | Button.CW, "down": Button.DOWN,
    ".": Button.CCW, "return": Button.DROP | Button.ACT, "/": Button.HOLD | Button.RAISE,
}  # fmt: skip
LETTERS = {
    "a": Button.LEFT, "d": Button.RIGHT, "w": Button.UP | Button.CW, "s": Button.DOWN,
    "q": Button.CCW, "space": Button.DROP | Button.ACT, "e": Button.HOLD | Button.RAISE,
}  # fmt: skip


def buttons_held(down, players):
    """A lone player has both sets of keys."""
    held = [sum(keys[name] for name in keys if name in down) for keys in (LETTERS, ARROWS)]
    return held if players > 1 else [held[0] | held[1]]


def draw(screen, font, live):
    rules, colors = live.rules, {tile.symbol: tile.color for tile in live.rules.tiles}
    screen.fill("#14161f")

    def tile(left, x, y, symbol, border=0, color=None):
        box = pygame.Rect(left + x * CELL, (y + SKY) * CELL, CELL, CELL).inflate(-2, -2)
        pygame.draw.rect(screen, color or colors.get(symbol, "#232736"), box, border, 6)
        if len(symbol) > 1 and not border:  # a kind, such as a virus
            screen.blit(font.render(symbol[1:], True, "black"), box.move(8, 5))

    for player in range(len(live.boards)):
        seen, left = live.view(player), CELL // 2 + player * (rules.width + SIDE) * CELL
        for y, row in enumerate(seen["grid"]):
            for x, symbol in enumerate(row):
                tile(left, x, y, symbol)
        for key, border, color in (
            ("ghost", 2, None),
            ("piece", 0, None),
            ("clearing", 0, "white"),
        ):
            for x, y, symbol in seen[key]:
                tile(left, x, y, symbol, border, color)
        for x, y in seen["cursor"] + seen["marked"]:
            tile(left, x, y, ".", 2, "white")
        for slot, piece in enumerate(seen["next"][:2] + [seen["held"]] * bool(seen["held"])):
            shape = rules.shape(" ".join(piece))
            for i, (x, y) in enumerate(shape.cells(0, 1, shape.entry[2]) if shape else []):
                tile(left, rules.width + 1 + x, 4 * slot + y, piece[i % len(piece)])
        own = {k.removesuffix(f".{player}"): v for k, v in seen["counters"].items()}
        facts = [f"{name} {value}" for name, value in own.items() if "." not in name]
        end = [f"{live.outcome.kind}: {live.outcome.reason}"] if live.over else []
        for line, text in enumerate([f"score {seen['scores'][player]}", *facts, *end][::-1]):
            place = (left + rules.width * CELL + 8, (rules.height + SKY) * CELL - 20 * (line + 1))
            screen.blit(font.render(text, True, "white"), place)


def main(name):
    rules = rules_engine.load(name)
    live, paused, down = rules.new_live_game(), False, set()
    pygame.init()
    size = (len(live.boards) * (rules.width + SIDE) * CELL, (rules.height + SKY + 1) * CELL)
    screen, font, clock = pygame.display.set_mode(size), pygame.font.Font(None, 22), pygame.Clock()
    while True:
        tapped = set()  # a key may come and go between two frames
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return live
            if event.type == pygame.KEYDOWN:
                tapped.add(pygame.key.name(event.key))
                down.add(pygame.key.name(event.key))
            elif event.type == pygame.KEYUP:
                down.discard(pygame.key.name(event.key))
        paused ^= "p" in tapped
        if "n" in tapped:
            live = rules.new_live_game()
        if not paused:
            live.tick(*buttons_held(down | tapped, rules.players))
        draw(screen, font, live)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "puyo")
