"""`rules-engine list`."""

from __future__ import annotations

import argparse
import inspect
from typing import Any

from rules_engine import RulesEngineError
from rules_engine.cli import common
from rules_engine.core.text import printable
from rules_engine.loading import hooks
from rules_engine.loading.catalog import Catalog, Offer
from rules_engine.loading.document import read_document
from rules_engine.loading.options import options_of


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_plugin(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    catalog = Catalog(args.plugin)
    kinds = {kind: [_describe(offer) for offer in catalog.offers(kind)] for kind in hooks.KINDS}
    for why in catalog.broken.values():
        common.complain(why)
    if args.json:
        common.print_json(kinds)
        return 0
    for kind, entries in kinds.items():
        print(f"{kind}:")
        for entry in entries:
            print(printable(f"  {entry['name']:<16}{entry['plugin']:<10} {entry['summary']}"))
    return 0


def _describe(offer: Offer) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": offer.name, "plugin": offer.plugin}
    if offer.kind != "ruleset":
        summary = (inspect.getdoc(offer.value) or "").split("\n")[0]
        return entry | {"summary": summary, "options": [*options_of(offer.value)]}
    try:
        return entry | {"summary": str(read_document(offer.value).data.get("description", ""))}
    except RulesEngineError as error:
        return entry | {"summary": f"cannot be read: {error}"}
