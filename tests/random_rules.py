"""Random mixes of the built-in parts, nearly all of which load and can be played."""

import random

YES = [True, False]
DIRECTIONS = [["horizontal"], ["vertical", "diagonal"], ["horizontal", "vertical", "diagonal"]]
ODD_TILES = {
    "*": {"wild": True, "weight": 1}, "#": {"matches": False, "weight": 1}, "_": {"hole": True},
    "X": {"fixed": True, "matches": False, "becomes": "A"}, "!": {"fuse": True, "matches": False},
}  # fmt: skip
FROM_ABOVE = ("drop", "pair", "stack")
ON_A_FULL_BOARD = ("tap", "drag", "swap")


def random_ruleset(seed, small=False):
    return Designer(random.Random(seed), small).ruleset()


class Designer:
    """Picks the move first, and then only what can go with it."""

    def __init__(self, rng, small):
        self.rng, self.pick = rng, rng.choice
        self.move_type = self.pick(["place", *FROM_ABOVE, *ON_A_FULL_BOARD, "swap"])
        self.full = self.move_type in ON_A_FULL_BOARD
        self.width, self.height = (3, 4) if small else (rng.randint(3, 7), rng.randint(4, 7))
        odd = {symbol: tile for symbol, tile in ODD_TILES.items() if rng.random() < 0.3}
        self.tiles = {symbol: {"weight": 4} for symbol in "ABCD"} | odd
        self.symbols = list(self.tiles)
        self.kind = {"suffix": "+", **self.maybe(becomes=["plain", self.symbols[-1]], fixed=YES)}

    def maybe(self, **choices):
        return {key: self.pick(each) for key, each in choices.items() if self.rng.random() < 0.5}

    def ruleset(self):
        layout = self.layout()
        jelly = ["".join("." if symbol == "_" else "2" for symbol in row) for row in layout]
        board = {"width": self.width, "height": self.height, **self.maybe(hidden_rows=[0, 1])}
        board |= self.maybe(layout=[[" ".join(row) for row in layout]])
        if self.full:
            board["fill"] = self.pick(
                ["random", "random" if self.move_type == "tap" else "no-match"]
            )
        rules = {
            "tiles": self.tiles,
            "kinds": {"super": self.kind},
            "layers": {"jelly": jelly},
            "board": board,
            "loop": {"max_steps": 200, **self.maybe(scan=["touched"], cascade=YES)},
            "detectors": [self.detector() for _ in range(self.rng.randint(1, 2))],
            "effects": self.effects(),
            "move": self.move(),
            **self.maybe(
                players=[2, "AB", "ABC"],
                gravity=[self.gravity()],
                refill=[{"type": "random" if self.full else "none"}],
                after=[[self.after()]],
                counters=[{"seen": {"step": "seen + cleared"}, "left": self.countdown()}],
                scoring=[
                    {"match": "length * width", "step": "colors * sum(size)", "turn": "-cleared"}
                ],
                endings=[[self.ending()]],
            ),
        }
        if self.rng.random() < 0.5:
            rules["gravity"] = self.gravity()
        return rules

    def layout(self):
        def cell(y):
            crowded = 0.15 if y > 2 or self.move_type not in FROM_ABOVE else 0.02
            return self.pick([*self.symbols, "A+"]) if self.rng.random() < crowded else "."

        return [[cell(y) for _ in range(self.width)] for y in range(self.height)]

    def detector(self):
        sizes = [2, 3] if self.move_type == "tap" else [3, 3, 4]
        line = self.maybe(
            directions=DIRECTIONS, max=[4], overlong=["ignore"], merge=["crossing", "touching"]
        )
        return self.pick(
            [
                {"type": "line", "min": self.pick(sizes), **line},
                {"type": "line", "min": self.pick(sizes), **line, "min_group": 4},
                {
                    "type": "cluster",
                    "min": self.pick(sizes),
                    **self.maybe(diagonals=YES, tiles=["AB"]),
                },
                {"type": "pattern", "shape": "##/#.", **self.maybe(rotations=YES, mirrors=YES)},
            ]
        )

    def area(self):
        named = self.pick(["row", "column", "square", "color", "board"])
        return self.pick(
            [{"area": named, **self.maybe(size=[1, 3])}] * 3 + [{"shape": "#.#/.#./#.#"}]
        )

    def effects(self):
        made = {"when": "size > 2", "kind": "super"}
        others = [
            {"type": "wear", "layer": "jelly"},
            {"type": "guard", "tile": self.pick(self.symbols)},
            {"type": "blast", "tiles": "super", **self.area()},
            {"type": "blast", "tiles": "D", **self.area(), "set_off_by": ["blast", "adjacent"]},
            {
                "type": "clear_adjacent",
                "tiles": self.pick(self.symbols),
                **self.maybe(diagonals=YES, hidden=YES),
            },
            {"type": "create", "rules": [made], **self.maybe(at=["first", "middle", "last"])},
        ]
        effects = self.rng.sample(others, self.rng.randint(0, 4))
        if self.rng.random() < 0.9:
            effects.insert(self.rng.randint(0, len(effects)), {"type": "clear"})
        return effects

    def after(self):
        effect = self.pick([{"type": "spawn", **self.maybe(count=[2])}, {"type": "shuffle"}])
        return effect | self.maybe(when=["stuck", "chain == 0"])

    def gravity(self):
        sides = ["down"] if self.move_type in FROM_ABOVE else ["down", "up", "left", "right"]
        options = [self.maybe(direction=sides, slide=YES, through_holes=YES)]
        if not (self.kind.get("fixed") or {"X", "_"} & set(self.symbols)):
            options.append({"close": self.pick(["left", "right"])})
        return {"type": "fall", **self.pick(options)}

    def move(self):
        blast = self.pick([{}, self.area(), {"area": "color", "spread": True}])
        pair = {
            "first": self.pick(["super", "C"]),
            **self.maybe(second=["super", "B"], becomes=["A"]),
        }
        options = {
            "drag": {"max_path": 2},
            "pair": self.maybe(travel=YES, overflow=["refuse"], entry=[0]),
            "stack": {"magic_every": 3, **self.maybe(size=[1, 2], magic=self.symbols)},
            "swap": self.maybe(free=YES, directions=DIRECTIONS, pairs=[[pair | blast]]),
        }
        return {"type": self.move_type, **options.get(self.move_type, {})}

    def countdown(self):
        return {"start": 9, "turn": "left - played"}

    def ending(self):
        outcome = self.pick(["win", "lose", "draw", "highest", "owner"])
        return {"when": self.pick(["score > 40", "stuck", "chain > 2"]), "outcome": outcome}
