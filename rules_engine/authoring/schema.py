"""The ruleset format as a draft-07 JSON Schema, with the options of every part on offer.

It is stricter than the loader in one way: text must be quoted, even if it is all digits.
"""

from __future__ import annotations

import dataclasses
import typing
from typing import Any

import msgspec

from rules_engine.authoring.describe import OptionHelp, class_doc, option_help
from rules_engine.toolkit import (
    BUILT_IN,
    FORMAT,
    SECTIONS,
    Catalog,
    Offer,
    RulesetSpec,
    Section,
    alternatives,
    bare,
)

Schema = dict[str, Any]

_ANY_TABLE: Schema = {"type": "object", "additionalProperties": True}


def ruleset_schema(catalog: Catalog) -> Schema:
    whole, partial = (_ruleset(catalog, partial) for partial in (False, True))
    stricter = {
        name: schema
        for name, schema in whole["properties"].items()
        if schema != partial["properties"][name]
    }
    # Editors complete from the outer keys, so those hold for every file.
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Ruleset",
        "description": class_doc(RulesetSpec),
        **partial,
        "if": {**_ANY_TABLE, "required": ["extends"]},
        "else": {**_ANY_TABLE, "required": whole["required"], "properties": stricter},
    }


def _ruleset(catalog: Catalog, partial: bool) -> Schema:
    """With `partial`, tables need no keys: they are merged into inherited ones."""
    options = option_help(RulesetSpec)
    schema = _table(options, partial, ())
    keys = schema["properties"]
    for option in options:
        if option.name in SECTIONS:
            parts = _section(SECTIONS[option.name], catalog, partial)
            keys[option.name] = {"description": option.doc, **parts}
    keys["format"]["enum"] = list(range(1, FORMAT + 1))
    keys["extends"]["examples"] = catalog.names("ruleset")
    return schema


def _section(section: Section, catalog: Catalog, partial: bool) -> Schema:
    partial = partial and not section.many  # an array replaces the inherited one
    part = {"anyOf": [_part(offer, section, partial) for offer in catalog.offers(section.kind)]}
    if section.either:
        whole = {"anyOf": [_part(offer, section, False) for offer in catalog.offers(section.kind)]}
        return {"anyOf": [*part["anyOf"], {"type": "array", "items": whole}]}
    return {"type": "array", "items": part} if section.many else part


def _part(offer: Offer, section: Section, partial: bool) -> Schema:
    source = "" if offer.plugin == BUILT_IN else f"\n\nFrom the plugin {offer.plugin}."
    doc = (class_doc(offer.value) + source).strip()
    own = option_help(offer.value)
    shared = [
        o for o in option_help(section.shared_keys) if o.name not in [each.name for each in own]
    ]
    schema = _table([*shared, *own], partial, ())
    name = {"description": doc, "type": "string", "const": offer.name}
    schema["properties"] = {"type": name, **schema["properties"]}
    if not partial and offer.name != section.default_type:
        schema["required"] = ["type", *schema.get("required", [])]
    return {"title": offer.name, "description": doc, **schema}


def _table(options: list[OptionHelp], partial: bool, within: tuple[type, ...]) -> Schema:
    keys = {}
    for option in options:
        keys[option.name] = key = _value(option.annotation, partial, within)
        if option.doc:
            key["description"] = option.doc
        if option.default is not None and not isinstance(option.default, dict):
            key["default"] = option.default
    schema: Schema = {"type": "object", "properties": keys, "additionalProperties": False}
    required = [option.name for option in options if option.required and not partial]
    return schema | {"required": required} if required else schema


def _value(annotation: Any, partial: bool, within: tuple[type, ...]) -> Schema:
    choices = [_choice(choice, partial, within) for choice in alternatives(annotation)]
    return choices[0] if len(choices) == 1 else {"anyOf": choices}


def _choice(annotation: Any, partial: bool, within: tuple[type, ...]) -> Schema:
    """msgspec knows single values. Its tables allow nulls and unknown keys, so those are ours."""
    plain = bare(annotation)
    origin, args = typing.get_origin(plain) or plain, typing.get_args(plain)
    if isinstance(plain, type) and dataclasses.is_dataclass(plain):
        if plain in within:  # a table that holds its own kind
            return dict(_ANY_TABLE)
        return _table(option_help(plain), partial, (*within, plain))
    if len(alternatives(plain)) > 1:
        return _value(plain, partial, within)
    try:
        (schema,), named = msgspec.json.schema_components([annotation], ref_template="{name}")
    except TypeError:
        schema, named = {}, {}
    schema = dict(named[schema["$ref"]] if "$ref" in schema else schema)
    if origin is dict or schema.get("type") == "object":
        values = _value(args[1], partial, within) if len(args) == 2 else {}
        return _ANY_TABLE | {"additionalProperties": values or True}
    if origin is list or schema.get("type") == "array":
        limits: Schema = {key: schema[key] for key in ("minItems", "maxItems") if key in schema}
        kinds = [_value(arg, False, within) for arg in args if arg is not ...]
        items = kinds if "prefixItems" in schema else kinds[0] if kinds else {}
        return {"type": "array", **limits, **({"items": items} if items else {})}
    return schema
