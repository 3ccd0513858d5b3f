"""Checking tables against dataclasses.

msgspec judges each value. This walks the tables round them, because msgspec stops at the
first fault and ignores a dataclass's unknown keys.
"""

from __future__ import annotations

import dataclasses
import enum
import re
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec

from rules_engine.support.blame import blame
from rules_engine.support.wording import quote, unknown

Key = tuple[str | int, ...]
Report = Callable[[Key, str], None]

INVALID: Any = object()
_COLLECTIONS: dict[Any, Any] = {
    list: list, Sequence: list, tuple: tuple, set: set, frozenset: frozenset,
}  # fmt: skip


@dataclass(frozen=True)
class Option:
    name: str
    annotation: Any
    field: dataclasses.Field[Any]

    @property
    def required(self) -> bool:
        return self.field.default is self.field.default_factory is dataclasses.MISSING

    @property
    def default(self) -> Any:
        factory = self.field.default_factory
        return self.field.default if factory is dataclasses.MISSING else factory()


@lru_cache(maxsize=256)
def options_of(cls: type) -> dict[str, Option]:
    if not dataclasses.is_dataclass(cls):
        return {}
    try:
        hints = typing.get_type_hints(cls, include_extras=True)
    except Exception as error:
        raise blame(error, f"reading the options of {cls.__name__}") from error
    fields = [field for field in dataclasses.fields(cls) if field.init]
    options = [Option(f.metadata.get("ruleset_key", f.name), hints[f.name], f) for f in fields]
    return {option.name: option for option in options}


def check_table(
    table: Mapping[str, Any], options: Mapping[str, Option], key: Key, report: Report
) -> Any:
    """The valid values of a table; INVALID if a required one is not among them."""
    values = {}
    for name, value in table.items():
        if name not in options:
            report((*key, name), unknown("key", name, options))
        elif (
            checked := check(value, options[name].annotation, (*key, name), report)
        ) is not INVALID:
            values[name] = checked
    missing = [
        option for option in options.values() if option.required and option.name not in values
    ]
    for option in missing:
        if option.name not in table:
            report((*key, option.name), f"this key is missing; it is {describe(option.annotation)}")
    return INVALID if missing else values


def check(value: Any, annotation: Any, key: Key, report: Report) -> Any:
    """`value` as `annotation` has it, or INVALID."""
    choices = alternatives(annotation)
    refusals = []
    for choice in choices:
        checked, faults = _attempt(value, choice, key)
        if checked is not None and not faults:
            return checked
        if checked is not None:
            refusals.append((checked, faults))
    if refusals:  # tell of the choice that came nearest
        checked, faults = min(refusals, key=lambda refusal: len(refusal[1]))
        for fault in faults:
            report(*fault)
        return checked
    # A number stands for its digits where only text will do: a tile called 1, a row 123.
    spellings = [value, str(value)] if type(value) in (int, float) else [value]
    takes_numbers = any(bare(choice) in (int, float) for choice in choices)
    for spelling in spellings[: 1 if takes_numbers else 2]:
        for choice in choices:
            try:
                return msgspec.convert(spelling, choice)
            except (msgspec.ValidationError, OverflowError):
                continue
            except TypeError as error:
                raise blame(error, f"the option {'.'.join(map(str, key))}") from error
    report(key, _mismatch(value, annotation))
    return INVALID


def _attempt(value: Any, choice: Any, key: Key) -> tuple[Any, list[tuple[Key, str]]]:
    faults: list[tuple[Key, str]] = []
    return _check_container(value, choice, key, lambda *fault: faults.append(fault)), faults


def _check_container(value: Any, choice: Any, key: Key, report: Report) -> Any:
    """None unless `value` is the sort of container that `choice` asks for."""
    plain = bare(choice)
    origin, args = typing.get_origin(plain), typing.get_args(plain)
    if isinstance(value, dict) and isinstance(plain, type) and dataclasses.is_dataclass(plain):
        values = check_table(value, options_of(plain), key, report)
        return INVALID if values is INVALID else construct(plain, values, key, report)
    if isinstance(value, dict) and origin in (dict, Mapping) and args:
        names = [n if args[0] is str else _check_name(n, args[0], key, report) for n in value]
        items = [check(item, args[1], (*key, name), report) for name, item in value.items()]
        if any(each is INVALID for each in names + items):
            return INVALID
        return dict(zip(names, items, strict=True))
    if isinstance(value, list) and origin in _COLLECTIONS and args and _length_fits(value, choice):
        kinds = args if origin is tuple and args[-1] is not ... else [args[0]] * len(value)
        if len(kinds) == len(value):
            items = [check(item, kinds[i], (*key, i), report) for i, item in enumerate(value)]
            return (
                INVALID if any(item is INVALID for item in items) else _COLLECTIONS[origin](items)
            )
    return None


def _check_name(name: str, annotation: Any, key: Key, report: Report) -> Any:
    """A table's keys are text, even where they stand for numbers."""
    try:
        return msgspec.convert(name, annotation, strict=False)
    except msgspec.ValidationError:
        report((*key, name), _mismatch(name, annotation))
        return INVALID


def _length_fits(value: list[Any], choice: Any) -> bool:
    meta = _meta(choice)
    return (meta.min_length or 0) <= len(value) <= (meta.max_length or len(value))


def construct(cls: type, values: dict[str, Any], key: Key, report: Report) -> Any:
    """A ValueError from `__post_init__` is the ruleset's fault, not the plugin's."""
    try:
        return cls(**{options_of(cls)[name].field.name: value for name, value in values.items()})
    except ValueError as error:
        report(key, str(error))
        return INVALID


def alternatives(annotation: Any) -> list[Any]:
    """The members of a union, less None, which no ruleset can spell."""
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        members = [arg for arg in typing.get_args(annotation) if arg is not type(None)]
        return [each for member in members for each in alternatives(member)]
    if bare(annotation) is not annotation and len(members := alternatives(bare(annotation))) > 1:
        return members
    return [annotation]


def bare(annotation: Any) -> Any:
    return (
        typing.get_args(annotation)[0] if typing.get_origin(annotation) is Annotated else annotation
    )


def _meta(annotation: Any) -> msgspec.Meta:
    extras = getattr(annotation, "__metadata__", ())
    return next((extra for extra in extras if isinstance(extra, msgspec.Meta)), msgspec.Meta())


def _words(annotation: Any) -> list[Any]:
    """The values of a `Literal` or an enum."""
    if isinstance(annotation, type) and issubclass(annotation, enum.Enum):
        return [member.value for member in annotation]
    return list(typing.get_args(annotation)) if typing.get_origin(annotation) is Literal else []


def _mismatch(value: Any, annotation: Any) -> str:
    choices = alternatives(annotation)
    words = [word for choice in choices for word in _words(bare(choice))]
    if isinstance(value, str) and words and not any(bare(c) in (int, bool) for c in choices):
        return unknown("value", value, map(str, words))
    shown = "a table" if isinstance(value, dict) else quote(value)
    shown = f"the text {shown}" if isinstance(value, str) else shown
    shown = shown.lower() if isinstance(value, bool) else shown
    return f"expected {describe(annotation)}, not {shown}"


_WORDS = {
    int: "a whole number", float: "a number", str: "text", bool: "true or false", Any: "anything",
}  # fmt: skip


def describe(annotation: Any) -> str:
    """What an option accepts, in a designer's words."""
    choices = alternatives(annotation)
    if len(choices) > 1:
        return " or ".join(dict.fromkeys(map(describe, choices)))
    plain, meta = bare(choices[0]), _meta(choices[0])
    origin, args = typing.get_origin(plain) or plain, typing.get_args(plain)
    if words := _words(plain):
        *most, last = (f'"{word}"' if isinstance(word, str) else str(word) for word in words)
        return f"{', '.join(most)} or {last}" if most else last
    if origin is tuple and args and args[-1] is not ...:
        return f"a list of {len(args)}: {', '.join(map(describe, args))}"
    if origin in _COLLECTIONS:
        item = describe(args[0]) if args else "anything"
        items = " of " + re.sub(r"^a (whole number|number|table|list)", r"\1s", item)
        return f"a {'non-empty ' if meta.min_length else ''}list{items}"
    if origin in (dict, Mapping) or dataclasses.is_dataclass(plain):
        return "a table"
    return _WORDS.get(plain, getattr(plain, "__name__", str(plain))) + _describe_range(meta)


def _describe_range(meta: msgspec.Meta) -> str:
    if meta.ge is not None and meta.le is not None:
        return " of 64 bits" if meta.ge < -(2**62) else f" from {meta.ge:,} to {meta.le:,}"
    bounds = {"at least": meta.ge, "above": meta.gt, "at most": meta.le, "below": meta.lt}
    return "".join(f", {word} {bound:,}" for word, bound in bounds.items() if bound is not None)
