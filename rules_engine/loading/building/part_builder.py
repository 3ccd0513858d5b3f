"""From a table with a `type` to a part."""

from __future__ import annotations

import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules_engine.core.resolution.parts import Part
from rules_engine.core.resolution.setup import Setup
from rules_engine.loading.formats.options import (
    INVALID,
    Key,
    Report,
    check_table,
    construct,
    options_of,
)
from rules_engine.loading.formats.sections import Section
from rules_engine.loading.plugins import hooks
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog, Offer
from rules_engine.support.blame import blame
from rules_engine.support.errors import PluginError


@dataclass
class Chosen:
    """A part with valid options, yet to be bound."""

    part: Part
    offer: Offer
    key: Key
    shared: dict[str, Any]  # the values of its section's shared keys


def choose(
    table: Mapping[str, Any], section: Section, key: Key, catalog: Catalog, report: Report,
    leftovers: Collection[Key] = (), needs: Sequence[str] | None = None,
    within: Collection[Offer] = (),
) -> Chosen | None:  # fmt: skip
    """The part that a table describes, or None with its faults reported.

    `within` are the parts that it is being built for.
    """
    name = table.get("type", section.default_type)
    if name is None:
        report(key, f"the key 'type' is missing. Allowed: {', '.join(catalog.names(section.kind))}")
        return None
    offer = catalog.find(section.kind, name, needs) if isinstance(name, str) else None
    if offer is not None and offer in within:  # it wraps the part whose name it took
        offer = catalog.built_in(section.kind, name)
    if offer is None:
        report((*key, "type"), catalog.explain_missing(section.kind, name))
        return None
    own = options_of(offer.value)
    shared = options_of(section.shared_keys) if section.shared_keys else {}
    shared = {k: option for k, option in shared.items() if k not in own}
    given = {
        option: value
        for option, value in table.items()
        if option != "type"
        and (option in own or option in shared or (*key, option) not in leftovers)
    }
    values = check_table(given, own | shared, key, report)
    if values is INVALID:
        return None
    try:
        part = construct(offer.value, {k: v for k, v in values.items() if k in own}, key, report)
    except Exception as error:
        raise blame(error, offer.label) from error
    if part is INVALID:
        return None
    return Chosen(part, offer, key, {k: v for k, v in values.items() if k in shared})


def bind(chosen: Chosen, setup: Setup) -> Any:
    offer = chosen.offer
    if setup.grid.hex and "hex" not in (chosen.part.grids or ()) and offer.kind != "board reader":
        name, how = offer.label, '; one that does has grids = ("square", "hex")'
        if offer.plugin == BUILT_IN:
            name, how = repr(offer.name), ""
        setup.refuse(f"{name} does not work on a hex grid{how}", "type")
    try:
        worker = chosen.part.bind(setup)
    except Exception as error:
        raise blame(error, offer.label) from error
    base = hooks.KINDS[offer.kind][1]
    if base is None or not isinstance(worker, base):
        raise PluginError(f"{offer.label}: bind() must return a {offer.kind}, such as self")
    return worker


def missing_plugins(needed: Mapping[str, str] | list[str], catalog: Catalog) -> list[str]:
    """What to say of each plugin that is needed and absent."""
    present = {_canonical(name) for name in (*catalog.plugin_names, *catalog.broken)}
    sources = needed if isinstance(needed, Mapping) else dict.fromkeys(needed, "")
    return [
        f"this needs the plugin {name!r}, which is not installed. Install it with: pip install "
        f"{shlex.quote(source) if source else 'PATH_OR_GIT_URL'} (or give its file with --plugin)"
        for name, source in sources.items()
        if _canonical(name) not in present
    ]


def _canonical(name: str) -> str:
    return name.lower().replace("-", "_")
