"""`rules-engine export`."""

from __future__ import annotations

import argparse
import sys

from rules_engine.cli import common
from rules_engine.toolkit import export, printable


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_ruleset(parser)
    languages = parser.add_mutually_exclusive_group()
    languages.add_argument("--yaml", action="store_true", help="print YAML instead of TOML")
    languages.add_argument("--json", action="store_true", help="print JSON instead of TOML")


def run(args: argparse.Namespace) -> int:
    rules = common.load_rules(args)
    if args.json:
        common.print_json(rules.as_dict())
        return 0
    text = export(rules, "yaml" if args.yaml else "toml")
    # Both languages have these escapes in quoted text, the only place for such characters.
    safe = "".join(c if c in "\n\t" or printable(c) == c else f"\\U{ord(c):08x}" for c in text)
    sys.stdout.buffer.write(safe.encode())  # UTF-8, whatever the terminal's encoding
    return 0
