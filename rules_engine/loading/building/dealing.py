"""From `[[deal]]` to the odds of the game's tiles and pieces."""

from __future__ import annotations

from rules_engine.core.resolution.odds import Rule, RuledOdds
from rules_engine.core.resolution.ruled_pieces import RuledPieces
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.spec import DealSpec, RulesetSpec, ShapeSpec
from rules_engine.support.integers import LARGEST


def build_rules(spec: RulesetSpec, workshop: Workshop) -> list[Rule]:
    """Before the parts, which draw by them."""
    if spec.pieces is not None and spec.pieces.bag:
        _give_way_to_the_bag(spec, workshop)
    rules = [_rule(each, index, spec, workshop) for index, each in enumerate(spec.deal)]
    if general := [rule for rule in rules if not rule.first]:
        workshop.book.odds = RuledOdds(general, workshop.book.odds)
    return rules


def rule_pieces(rules: list[Rule], workshop: Workshop) -> None:
    """After the parts, one of which may have brought pieces."""
    dealer = workshop.book.dealer
    if dealer is not None and rules and not dealer.bagful:
        dealer.ruled = max(rule.first or LARGEST for rule in rules)
        dealer.deal_by_rule = RuledPieces(rules, dealer).deal


def _give_way_to_the_bag(spec: RulesetSpec, workshop: Workshop) -> None:
    """A rule just for pieces is dropped if it was inherited, and else refused."""
    origins = workshop.origins
    for index in reversed([index for index, rule in enumerate(spec.deal) if rule.first]):
        if origins.knows_of(("deal", index), ("pieces", "bag")):
            workshop.report(("deal", index), "pieces.bag deals the pieces: use bag = true here")
        else:
            del spec.deal[index], origins.data["deal"][index]


def _rule(spec: DealSpec, index: int, ruleset: RulesetSpec, workshop: Workshop) -> Rule:
    setup, memory = PartSetup(workshop, ("deal", index), "deal"), workshop.book.memory
    shapes = ruleset.pieces.shapes if ruleset.pieces else {}
    own = {t: s.weight if isinstance(s, ShapeSpec) else 1 for t, s in shapes.items()}
    if isinstance(spec.weights, str):
        colours = [t for t in setup.tiles if t.matches == t.symbol and not (t.wild or t.fixed)]
        codes = sorted(setup.code(symbol) for symbol in own or map(str, colours))
        formulas = [setup.formula(spec.weights, "tile", "weights")] * len(codes)
    else:
        weights = spec.weights or own or {t.symbol: t.weight for t in setup.tiles if t.weight}
        codes, formulas = setup.weights(weights, "tile", "weights")
        for symbol in sorted(weights.keys() - own.keys() if own else ()):
            setup.refuse("this tile has no shape in [pieces]", f"weights.{symbol}")
    if not codes:
        setup.refuse("there is no tile to deal", "weights")
    if ruleset.deal[index + 1 :] and (spec.when, spec.first, spec.weights) == (None, None, None):
        setup.refuse("this rule always serves, so no later one would: give it `when` or `first`")
    names = [f"#deal.{index}.{setup.tiles[code - 1]}" for code in codes]
    slots = [memory.reserve(name, 0) for name in names if spec.bag or spec.colors]
    rule = Rule(codes, formulas, slots[0] if slots else -1)
    rule.when = None if spec.when is None else setup.formula(spec.when, "turn", "when")
    rule.first, rule.is_a_bag, rule.colors = spec.first or 0, spec.bag, spec.colors or len(codes)
    return rule
