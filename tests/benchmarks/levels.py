"""How well bots play for a goal, and what tuning costs."""

from timing import report, side_by_side

import rules_engine
from rules_engine.simulation import simulate
from rules_engine.simulation.tuning import tune_budget

from support import EXAMPLES

rules = rules_engine.load(EXAMPLES / "pack" / "12-far-corners.toml", overrides={"level.moves": 25})
blind = rules_engine.load(rules.as_dict(), overrides={"search.value": "score"})


def run(rules, games=1000):
    return simulate(rules, games, bots="greedy", seed=0, jobs=1)


ours, theirs = run(rules, 4000).wins[0], run(blind, 4000).wins[0]
figures = f"{ours}; playing for points, {theirs}"
report("`greedy`, jelly in two corners", figures, f"{ours.rate:.0%}", "≥ 55%", ours.rate >= 0.55)
tuning, once = side_by_side(lambda: tune_budget(rules, 0.35, run), lambda: run(rules), rounds=3)
figures = f"{tuning:.1f} s; `simulate` {once:.1f} s"
report("`tune`, 1,000 games", figures, f"{tuning / once:.2f}× the time", "≤ 3×", tuning <= 3 * once)
