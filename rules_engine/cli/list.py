"""`rules-engine list`."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator
from typing import Any

from rules_engine import RulesEngineError
from rules_engine.authoring.describe import as_toml, class_doc, option_help, tables_in
from rules_engine.cli import common
from rules_engine.toolkit import Catalog, Offer, hooks, printable, read_document, unknown

Entry = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?",
        help="a part, a ruleset, a kind or a plugin to show in full, like line or detector",
    )  # fmt: skip
    common.add_plugin(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    catalog = Catalog(args.plugin)
    for why in catalog.broken.values():
        common.complain(why)
    kinds: dict[str, list[Entry]] = {kind: [] for kind in hooks.KINDS}
    for offer in _offers(catalog, args.name):
        kinds[offer.kind].append(_describe(offer))
    if args.json:
        common.print_json(kinds)
    else:
        lines = _overview(kinds) if args.name is None else _in_full(kinds)
        print("\n".join(printable(line).rstrip() for line in lines).rstrip())
    return 0


def _offers(catalog: Catalog, name: str | None) -> list[Offer]:
    offers = [offer for kind in hooks.KINDS for offer in catalog.offers(kind)]
    chosen = [o for o in offers if name in (None, o.name, o.kind, f"{o.kind}s", o.plugin)]
    if not chosen:
        known = [word for o in offers for word in (o.kind, o.plugin, o.name)]
        raise RulesEngineError(unknown("name", name, dict.fromkeys(known)))
    return chosen


def _describe(offer: Offer) -> Entry:
    options: list[Entry] = []
    try:
        if offer.kind == "ruleset":
            file = os.fspath(offer.value)
            doc = str(read_document(file).data.get("description", ""))
        else:
            file = getattr(sys.modules.get(offer.value.__module__), "__file__", None)
            doc, options = class_doc(offer.value), _options(offer.value, ())
    except RulesEngineError as error:  # one bad offer should not hide the others
        doc = f"cannot be read: {error}"
    entry = {"name": offer.name, "plugin": offer.plugin, "file": file}
    return entry | {"summary": doc.split("\n")[0], "doc": doc, "options": options}


def _options(cls: type, within: tuple[type, ...]) -> list[Entry]:
    within = (*within, cls)
    return [
        {
            "name": option.name,
            "type": option.accepts,
            "required": option.required,
            "default": option.default,
            "doc": option.doc,
            "options": [
                inner
                for table in tables_in(option.annotation)
                if table not in within
                for inner in _options(table, within)
            ],
        }
        for option in option_help(cls)
    ]


def _overview(kinds: dict[str, list[Entry]]) -> Iterator[str]:
    everything = [entry for entries in kinds.values() for entry in entries]
    names, plugins = (max(len(entry[key]) for entry in everything) for key in ("name", "plugin"))
    for kind, entries in kinds.items():
        if entries:
            yield f"{kind}:"
        for entry in entries:
            start = f"  {entry['name']:<{names}}  {entry['plugin']:<{plugins}}  "
            yield start + entry["summary"]
            if entry["options"]:
                yield f"{' ' * len(start)}  ({', '.join(o['name'] for o in entry['options'])})"
    yield ""
    yield "For options in full: rules-engine list NAME"


def _in_full(kinds: dict[str, list[Entry]]) -> Iterator[str]:
    for kind, entries in kinds.items():
        for entry in entries:
            yield f"{kind} {entry['name']} ({entry['plugin']}: {entry['file'] or 'no file'})"
            yield from (f"  {line}" for line in entry["doc"].splitlines() if line)
            yield from _option_lines(entry["options"], "  ")
            yield ""


def _option_lines(options: list[Entry], indent: str) -> Iterator[str]:
    for option in options:
        default = "" if option["default"] is None else f" = {as_toml(option['default'])}"
        required = "required; " if option["required"] else ""
        yield f"{indent}- {option['name']}{default}  ({required}{option['type']})"
        if option["doc"]:
            yield f"{indent}    {option['doc']}"
        yield from _option_lines(option["options"], indent + "    ")
