"""Rulesets with every cache and fast path off, to compare the usual ones with.

Each part is cut down to the methods that it must have, as if a newcomer had written it.
"""

import dataclasses

import rules_engine
from rules_engine import Detector, Gravity, Move, hookimpl
from rules_engine.core.play.ruleset import book_of

GENERAL = {"line": "skip-scan", "cluster": "union-find"}
NEEDED = {
    Detector: ["detect"],
    Gravity: ["apply", "feeds"],
    Move: ["all_moves", "is_legal", "cells", "apply", "spelling", "deal_piece"],
}
SAID = ["values", "direction", "preview", "takes_matches", "handles_matches", "gesture"]


def plain(name, part, kind):
    def bind(self, setup):
        if kind is Detector and name in GENERAL:
            self.method = GENERAL[name]
        worker = part.bind(self, setup)
        if type(worker) is kind:
            return worker
        members = {each: staticmethod(getattr(worker, each)) for each in NEEDED[kind]}
        members |= {each: getattr(worker, each) for each in SAID if hasattr(worker, each)}
        return type("Plain", (kind,), members)()

    return dataclasses.dataclass(type(name, (part,), {"bind": bind, "__module__": part.__module__}))


def cutting(kind):
    def hook():
        (parts,) = yield
        return [{name: plain(name, part, kind) for name, part in parts.items()}]

    return staticmethod(hookimpl(wrapper=True)(hook))


class PlainParts:
    register_detectors = cutting(Detector)
    register_gravity = cutting(Gravity)
    register_moves = cutting(Move)


def without_shortcuts(rules):
    slow = rules_engine.load(rules.as_dict(), plugins=[PlainParts()])
    book_of(slow).shortcuts = False
    return slow
