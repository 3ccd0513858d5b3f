"""From `[[deal]]` to the odds of the game's tiles and pieces."""

from __future__ import annotations

from rules_engine.core.resolution.odds import DealRule, RuledOdds
from rules_engine.core.resolution.ruled_pieces import RuledPieces
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.spec import DealSpec, RulesetSpec, ShapeSpec
from rules_engine.support.integers import LARGEST


def build_rules(spec: RulesetSpec, workshop: Workshop) -> list[DealRule]:
    """Before the parts, which draw by them."""
    rules = [_rule(each, index, spec, workshop) for index, each in enumerate(spec.deal)]
    if general := [rule for rule in rules if not rule.first]:
        workshop.book.odds = RuledOdds(general, workshop.book.odds)
    for tile in workshop.book.tiles.tiles:
        if tile.becomes == "?" and "?" not in workshop.book.tiles.codes:
            key = ("tiles", tile.symbol) if tile.kind is None else ("kinds", tile.kind)
            PartSetup(workshop, key, "tiles").odds(None, "becomes")
    return rules


def rule_pieces(rules: list[DealRule], workshop: Workshop) -> None:
    """After the parts, one of which may have brought pieces."""
    book, dealer = workshop.book, workshop.book.dealer
    if rules and dealer is not None and not dealer.bagful and not workshop.has_own_queue:
        shaped = workshop.profile.pieces
        plain = [*book.bag.codes] if shaped is None else [*shaped.shapes]
        dealer.ruled = max(rule.first or LARGEST for rule in rules)
        dealer.deal_by_rule = RuledPieces(rules, dealer, plain).deal
        return
    why = "pieces.bag deals the pieces" if dealer and dealer.bagful else "no piece follows [[deal]]"
    for index, rule in enumerate(rules):
        if rule.first or not workshop.has_drawn:
            workshop.find_idle(("deal", index), f"this rule would deal nothing: {why}")


def _rule(spec: DealSpec, index: int, ruleset: RulesetSpec, workshop: Workshop) -> DealRule:
    setup, memory = PartSetup(workshop, ("deal", index), "deal"), workshop.book.memory
    shapes = ruleset.pieces.shapes if ruleset.pieces else {}
    own = {t: s.weight if isinstance(s, ShapeSpec) else 1 for t, s in shapes.items()}
    if isinstance(spec.weights, str):
        colours = [t for t in setup.tiles if t.matches == t.symbol and not (t.wild or t.fixed)]
        codes = sorted(setup.code(symbol) for symbol in own or map(str, colours))
        formulas, always = [setup.formula(spec.weights, "tile", "weights")] * len(codes), False
    else:
        weights = spec.weights or own or {t.symbol: t.weight for t in setup.tiles if t.weight}
        codes, formulas = setup.weights(weights, "tile", "weights")
        always = any(isinstance(weight, int) and weight for weight in weights.values())
        for symbol in sorted(weights.keys() - own.keys() if own else ()):
            setup.refuse("this tile has no shape in [pieces]", f"weights.{symbol}")
    if not codes:
        setup.refuse("there is no tile to deal", "weights")
    if always and spec.when is None and spec.first is None and ruleset.deal[index + 1 :]:
        setup.refuse("this rule always serves, so no later one would: give it `when` or `first`")
    if spec.bag and spec.colors:
        setup.refuse("give either `bag` or `colors`", "colors")
    names = [f"#deal.{index}.{setup.tiles[code - 1]}" for code in codes]
    slots = [memory.reserve(name, 0) for name in names if spec.bag or spec.colors]
    when = None if spec.when is None else setup.formula(spec.when, "turn", "when")
    return DealRule(codes, formulas, when, spec.first or 0, spec.colors or 0, slots)
