"""`rules-engine publish`."""

from __future__ import annotations

import argparse
import os
import shlex

from rules_engine.authoring.pack_file import pack_in
from rules_engine.authoring.packs import levels_in, named_levels
from rules_engine.cli import common
from rules_engine.publishing.site import publish
from rules_engine.toolkit import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "RULESET may also be a folder of levels."
    common.add_ruleset(parser)
    where = "a new one, or a site to replace; or NAME.zip for an archive"
    parser.add_argument("folder", metavar="FOLDER", help=where)
    parser.add_argument("--title", metavar="TEXT", help="by default the pack's, or the game's name")


def run(args: argparse.Namespace) -> int:
    paths = levels_in(args.ruleset, args.plugin)
    named = named_levels(paths or [args.ruleset])
    levels = {name: common.load_rules(args, path) for name, path in named.items()}
    pack = pack_in(args.ruleset) if paths else None
    name = (
        os.path.basename(os.path.abspath(args.ruleset))
        if paths
        else next(iter(levels.values())).name
    )
    publish(levels, args.title or (pack and pack.spec.title) or name, args.folder, pack)
    if os.path.isfile(args.folder):
        print(printable(f"The site is in {args.folder}, with index.html at its top."))
    else:
        print(printable(f"The site is in {args.folder}. Any file server can serve it. To try it:"))
        print(printable(f"  python3 -m http.server --directory {shlex.quote(args.folder)}"))
    return 0
