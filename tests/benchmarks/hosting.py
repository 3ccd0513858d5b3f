"""What a server that keeps no game in memory pays for each request."""

import json

from timing import report, side_by_side

import rules_engine

from support import PLAYABLE, rules

CALLS = 200


def microseconds(*works):
    times = side_by_side(*[lambda work=work: [work() for _ in range(CALLS)] for work in works])
    return [1e6 * time / CALLS for time in times]


def resuming(name, moves):
    game = rules(name).new_game(1)
    game.autoplay(max_moves=moves)
    data = game.snapshot()
    return lambda: game.rules.resume(data), len(json.dumps(data))


costs = {}
for name in PLAYABLE:
    (early, _), (late, size) = resuming(name, 1), resuming(name, 10_000)
    costs[name] = *microseconds(early, late), size
for name in ("connect-four", "candy", max(costs, key=lambda name: costs[name][1])):
    early, late, size = costs[name]
    figures = f"{early:.0f} µs after one move, {late:.0f} µs at the end; {size} bytes"
    report(f"`resume`, `{name}`", figures, f"{late / early:.2f}×", "≤ 50 µs", late <= 50)

for name in ("connect-four", "candy"):
    game = rules(name).new_game(1)
    game.autoplay(max_moves=6)
    save = game.as_dict()
    opening, loading = microseconds(
        lambda s=save: rules_engine.load_game(s), lambda n=name: rules_engine.load(n)
    )
    figures = f"{opening:.0f} µs; `load` {loading:.0f} µs"
    report(
        f"`load_game`, six moves of `{name}`",
        figures,
        f"{opening / loading:.2f}×",
        "< 1 ms",
        opening < 1000,
    )
