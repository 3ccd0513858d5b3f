"""Random mixes of the built-in parts, nearly all of which load and can be played."""

import random

YES = [True, False]
DIRECTIONS = [["horizontal"], ["vertical", "diagonal"], ["horizontal", "vertical", "diagonal"]]
ODD_TILES = {
    "*": {"wild": True, "weight": 1}, "#": {"matches": False, "weight": 1}, "_": {"hole": True},
    "X": {"fixed": True, "matches": False, "becomes": "A"}, "!": {"fuse": True, "matches": False},
    "&": {"matches": False, "becomes": "?", "weight": 1},
}  # fmt: skip
FROM_ABOVE = ("drop", "pair", "stack", "piece")
ON_A_FULL_BOARD = ("tap", "drag", "swap", "path", "shift")
WITH_GAPS = ("place", "walk", "act", "shoot")
WHERE = [
    "y > 0", "x % 2 == 0 or empty", 'not tile("B")', 'beside("A") < 3', "not hanging or x",
    'layer("jelly")', "origin or beside(origin, diagonals=true)", "not hanging",
    'in_row("A") < 2', "in_column(not empty, unbroken=true) != 2", 'not joined(matchable, "B")',
    "goal or x < most(x * empty)", 'above("A") != 1', "not alike(1, -1)",
]  # fmt: skip


def random_ruleset(seed, small=False):
    return Designer(random.Random(seed), small).ruleset()


class Designer:
    """Picks the move first, and then only what can go with it."""

    def __init__(self, rng, small):
        self.rng, self.pick = rng, rng.choice
        self.move_type = self.pick([*WITH_GAPS, *FROM_ABOVE, *ON_A_FULL_BOARD, "swap"])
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
            "loop": {
                "max_steps": 200,
                **self.maybe(scan=["touched", "board"], cascade=YES, clear=YES),
            },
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
        return rules | self.rarer_sections(rules)

    def rarely(self, **choices):
        return {key: self.pick(each) for key, each in choices.items() if self.rng.random() < 0.2}

    def rarer_sections(self, rules):
        scatter = {"type": "spawn", "count": 5, **self.maybe(avoid=[True])}
        spell = {"type": "act", "number": 9, "effects": [self.free_effect()], "when": "score < 9"}
        exits = {"type": "hit", "where": f'tile("D") and y == {self.height - 1}'}
        sections = self.rarely(
            start=[[scatter, self.free_effect(where=WHERE[:6])]],
            settle=[
                [exits],
                [exits | {"when": "score % 2"}],
                [{"type": "spawn", "when": "count() < 4"}],
                [{"type": "mark", "kind": "super", "match": {"type": "line", "min": 2}}],
            ],
            move=[[rules["move"], spell], [rules["move"], {"type": "pass", "number": 9}]],
            deal=[
                [{"first": 2, "colors": 2}, {"when": "random(3) == 0", "weights": "on_board > 1"}],
                [{"weights": {"A": 2, "B": 1, "C": "1 + on_board % 2"}, "bag": True}],
            ],
        )
        if self.move_type == "walk":
            sections["start"] = [scatter]
        if self.move_type == "piece":
            shapes = {"A": "##/#.", "B": {"shape": "###", "weight": 2}, "C": "#"}
            drawn = self.pick([{"shape": "12"}, {"shapes": shapes, **self.maybe(bag=YES)}])
            sections["pieces"] = drawn | self.maybe(rotations=YES, hand=[2], preview=[0])
            if rules["move"].get("how") == "steer" and self.pick(YES):
                self.add_kicks(rules["move"], sections)
            halves = {"a": {"suffix": ">", "links": "right"}, "b": {"suffix": "<", "links": "left"}}
            sections |= self.maybe(kinds=[rules["kinds"] | halves])
        elif rules["move"].get("unit") == "ring":
            rules["board"] |= self.maybe(grid=["hex"])
        elif self.move_type not in ("pair", "stack", "shift"):
            rules["board"] |= self.rarely(grid=["hex"])
        if "players" in rules:
            rules["board"] |= self.maybe(each=YES)
            own = {"each": True, "start": "count()", "rest": "own + placed", "others": "rival(own)"}
            turns = self.maybe(again=["matches", "sum(size > 3)"], skip_stuck=YES)
            die = {"turn": "random(1 + total(x))"}
            most = {"when": "stuck", "outcome": "highest", "by": "count()"}
            most |= {} if rules["players"] == 2 else {"by": "count(mine)"}
            sections |= self.maybe(turns=[turns], counters=[{"own": own, "die": die}])
            sections |= self.rarely(endings=[[most]])
        if self.rng.random() < 0.2:
            named = {"floats": "not (empty or filled(x, y + 1))", "odd": "row(chain) % 2"}
            sections["formulas"] = named | {"bonus": "count(floats) + odd"}
            sections["scoring"] = {"match": "size + odd", "turn": "bonus"}
        return sections

    def add_kicks(self, move, sections):
        shifts = [[0, 0], *([self.rng.randint(-2, 2) for _ in "xy"] for _ in range(3))]
        move |= {"hold": self.pick(YES), "kicks": {"AB": dict.fromkeys(["0R", "R2", "0L"], shifts)}}
        sections["pieces"] = {
            "shapes": {"A": "##/#.", "B": ".../###/...", "C": "#"},
            "rotations": True,
        }
        sections["counters"] = {"spun": {"move": "spun + spin * count(touched)"}}

    def free_effect(self, varying="count()", where=WHERE):
        """One that needs no matches. Not every word can stand in every place."""
        chosen = self.maybe(where=where, count=[1, f"1 + {varying} % 2"])
        weights = self.maybe(weights=[{"A": 1, "B": "x", "C": f"{varying} % 2"}])
        drawings = self.pick([("ab", "ba"), ("a_", "_a"), ("aa/?_", "a_/?a"), ("aba", "aga")])
        rewrite = {"type": "rewrite", "from": drawings[0], "to": drawings[1], "legend": {"g": "D"}}
        return self.pick([
            {"type": "hit", "count": 1, **chosen, **self.pick([{}, {"remove": True}, self.area()])},
            {"type": "spawn", **chosen, **weights, **self.maybe(avoid=[True, {"type": "line"}])},
            {"type": "spawn", "count": 4, "even": True},
            {"type": "push", **weights, **self.maybe(edge=["top", "left", "right"], rows=[2])},
            rewrite | self.maybe(rotations=YES, mirrors=YES) | self.pick([chosen, {"each": True}]),
        ])  # fmt: skip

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
                    **self.rarely(holding=["A"]),
                },
                {"type": "pattern", "shape": "##/#.", **self.maybe(rotations=YES, mirrors=YES)},
                {"type": "pattern", "shape": "##/#.", "merge": self.pick(["crossing", "touching"])},
                {
                    "type": "line",
                    "min": self.pick(sizes),
                    "where": self.pick(WHERE[:4] + WHERE[8:11]),
                },
                {"type": "pattern", "shape": self.pick(["aab/..b", "aaa/?_."]), "mirrors": True},
            ]
        )

    def area(self):
        named = self.pick(["row", "column", "square", "color", "own_color", "board"])
        return self.pick(
            [{"area": named, **self.maybe(size=[1, 3]), **self.rarely(target=["y", 'tile("B")'])}]
            * 3
            + [{"shape": "#.#/.#./#.#"}]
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
            {
                "type": "create",
                "rules": [made],
                **self.maybe(at=["first", "middle", "last", "origin"], replace=YES, joined=YES),
            },
            {"type": "create", "rules": [made], "where": self.made_where()},
            self.free_effect("chain") | {"when": "chain == 1"},
        ]
        effects = self.rng.sample(others, self.rng.randint(0, 4))
        if self.rng.random() < 0.9:
            effects.insert(self.rng.randint(0, len(effects)), {"type": "clear"})
        return effects

    def made_where(self):
        return "enclosed" if self.move_type == "path" else "beside(in_match) > 2"

    def after(self):
        shuffle = {"type": "shuffle", **self.maybe(where=WHERE)}
        effect = self.pick(
            [{"type": "spawn"}, shuffle, *map(self.free_effect, ["played", "cleared"])]
        )
        return effect | self.maybe(when=["stuck", "chain == 0"], cascade=YES)

    def gravity(self):
        sides = ["down"] if self.move_type in FROM_ABOVE else ["down", "up", "left", "right"]
        options = [self.maybe(direction=sides, slide=YES, through_holes=YES)]
        options[0] |= self.rarely(portals=[[[0, self.height - 1, 2, 0]], [[2, 1, 1, 2]]])
        if not (self.kind.get("fixed") or {"X", "_"} & set(self.symbols)):
            options.append({"close": self.pick(["left", "right", "middle"])})
        return {"type": "fall", **self.pick([*options * 3, {"unit": "linked"}])}

    def move(self):
        blast = self.pick([{}, self.area(), {"area": "color", "spread": True}])
        pair = {
            "first": self.pick(["super", "C"]),
            **self.maybe(second=["super", "B"], becomes=["A"]),
        }
        specials = self.pick([{}, {"specials": "super C", "pairs": [pair | blast]}])
        sliding = {"wrap": False, "merges": {"A": "B", "B C": "D"}}
        options = {
            "drag": {"max_path": 2},
            "pair": self.maybe(travel=YES, overflow=["refuse"], entry=[0]),
            "stack": {"magic_every": 3, **self.maybe(size=[1, 2], magic=self.symbols)},
            "swap": self.maybe(free=YES, directions=DIRECTIONS, pairs=[[pair | blast]], gaps=YES),
            "tap": self.maybe(remember=YES) | specials,
            "path": self.maybe(min=[3], loops=YES, diagonals=YES),
            "walk": self.maybe(max_path=[1, 2], directions=DIRECTIONS, jumps=YES),
            "piece": self.maybe(how=["place", "steer"]),
            "act": {"effects": [self.free_effect()]},
            "shift": self.maybe(distance=[1, 2]) | self.pick([
                {}, {"unit": "ring"}, {"unit": "board"}, sliding, sliding | {"unit": "board"},
            ]),
        }  # fmt: skip
        shared = self.rarely(
            where=WHERE, when=["score < 30"], effects=[[self.free_effect()]],
            requires=["changed or placed", "matches", "not matches", "count() > 1"],
        )  # fmt: skip
        return {"type": self.move_type, **shared, **options.get(self.move_type, {})}

    def countdown(self):
        return {"start": 9, "turn": "left - played"}

    def ending(self):
        outcome = self.pick(["win", "lose", "draw", "highest", "owner"])
        return {"when": self.pick(["score > 40", "stuck", "chain > 2"]), "outcome": outcome}
