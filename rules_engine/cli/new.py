"""`rules-engine new`."""

from __future__ import annotations

import argparse
import os
import shlex
from pathlib import Path

from rules_engine.authoring import scaffold
from rules_engine.cli import common
from rules_engine.toolkit import Catalog, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Nothing is ever overwritten."
    things = parser.add_subparsers(dest="thing", required=True)
    ruleset = things.add_parser("ruleset", help="write a commented ruleset", allow_abbrev=False)
    ruleset.add_argument("name", metavar="NAME", help="it is written to NAME.toml")
    ruleset.add_argument(
        "--from", dest="source", metavar="GAME", help="start from a copy of this ruleset"
    )
    common.add_plugin(ruleset)
    plugin = things.add_parser(
        "plugin", help="write a package with a detector, a game and tests", allow_abbrev=False
    )
    plugin.add_argument("name", metavar="NAME", help="it is written to the folder NAME")


def run(args: argparse.Namespace) -> int:
    if args.thing == "ruleset":
        path = scaffold.new_ruleset(args.name, args.source, args.plugin)
        target = _argument(path) + "".join(f" --plugin {shlex.quote(p)}" for p in args.plugin)
        commands = [f"rules-engine {verb} {target}" for verb in ("check", "play")]
    else:
        path = scaffold.new_plugin(args.name, Catalog())
        folder = _argument(path)
        commands = [
            f"pip install pytest -e {folder}",
            f"pytest {folder}",
            f"rules-engine play {path.name}",
        ]
    print(printable(f"Wrote {path}. Next:"))
    for command in commands:
        print(printable(f"  {command}"))
    return 0


def _argument(path: Path) -> str:
    """With `./`, so that pip takes it for no package's name, and no command for an option."""
    return shlex.quote(os.path.join(os.curdir, path))
