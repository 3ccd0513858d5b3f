"""`rules-engine schema`."""

from __future__ import annotations

import argparse
import json

from rules_engine.authoring.schema import ruleset_schema
from rules_engine.cli import common
from rules_engine.toolkit import Catalog


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_plugin(parser)
    parser.epilog = "Save it to a file, and start each ruleset with the line: #:schema ./FILE"


def run(args: argparse.Namespace) -> int:
    catalog = Catalog(args.plugin)
    for why in catalog.broken.values():
        common.complain(why)
    print(json.dumps(ruleset_schema(catalog), indent=2))
    return 0
