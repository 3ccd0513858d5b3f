"""The public surface, against the snapshot in fixtures/surface.txt.

A line of the snapshot is a promise: none may go or change. To add the lines of something new,
run this file with PYTHONPATH=.:tests.
"""

import argparse
import dataclasses
import importlib
import inspect
import re
import typing

import pytest

from rules_engine.cli.main import VERBS, build_parser
from rules_engine.core.formulas import vocabulary
from rules_engine.core.grid import events
from rules_engine.loading.formats import sections, spec
from rules_engine.loading.formats.options import options_of
from rules_engine.loading.plugins import hooks
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog
from rules_engine.protocol.session import Session

from outputs import outputs
from support import COMPILED, ROOT

SNAPSHOT = ROOT / "tests" / "fixtures" / "surface.txt"
MODULES = ["", ".rl", ".simulation", ".solver", ".testing"]


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature(
        [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    )


def members(cls):
    attributes = set(vars(cls)) | set(getattr(cls, "_fields", ()))
    if dataclasses.is_dataclass(cls):
        attributes |= {field.name for field in dataclasses.fields(cls)}
    elif inspect.isfunction(cls.__init__):
        attributes |= set(
            re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(cls.__init__))
        )
    for name in sorted(name for name in attributes if not name.startswith("_")):
        value = inspect.getattr_static(cls, name, None)
        yield f"{name}{signature(value)}" if inspect.isfunction(value) else name


def python_names():
    for suffix in MODULES:
        module = importlib.import_module(f"rules_engine{suffix}")
        for name in module.__all__:
            value, path = getattr(module, name), f"python {module.__name__}.{name}"
            yield f"{path}{signature(value)}" if inspect.isfunction(value) else path
            if inspect.isclass(value):
                yield from (f"{path}.{member}" for member in members(value))
    yield from (f"hook {hook}" for hook, _ in hooks.KINDS.values())


def command_line():
    for verb in VERBS:
        (verbs,) = [
            a for a in build_parser(verb)._actions if isinstance(a, argparse._SubParsersAction)
        ]
        yield from arguments(f"command {verb}", verbs.choices[verb])


def arguments(prefix, parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, sub in action.choices.items():
                yield from arguments(f"{prefix} {name}", sub)
        elif action.dest != "help":
            yield f"{prefix} {(action.option_strings or [action.dest.upper()])[-1]}"


def keys(prefix, cls):
    for option in options_of(cls).values():
        path = f"{prefix}.{option.name}"
        plain = not option.required and not dataclasses.is_dataclass(option.default)
        yield f"{path} = {option.default!r}" if plain else path
        yield from inner_keys(path, option.annotation)


def inner_keys(path, annotation):
    if typing.get_origin(annotation) is typing.Literal:
        yield from (f"{path} can be {word!r}" for word in typing.get_args(annotation))
    elif isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        yield from keys(path, annotation)
    else:
        for argument in typing.get_args(annotation):
            yield from inner_keys(path, argument)


def ruleset_format():
    yield from keys("key ruleset", spec.RulesetSpec)
    yield from keys("key detectors", sections.DetectorKeys)
    yield from keys("key after", sections.AfterKeys)
    yield from keys("key effects", sections.EffectKeys)
    yield from keys("key move", sections.MoveKeys)
    catalog = Catalog()
    for offer in (o for kind in hooks.KINDS for o in catalog.offers(kind) if o.plugin == BUILT_IN):
        yield f"{offer.kind} {offer.name}"
        if offer.kind != "ruleset":
            yield from keys(f"{offer.kind} {offer.name}", offer.value)
    yield from (f"formula {name}" for name in vocabulary.NAMES)
    yield from (f"formula {name}()" for name in vocabulary.USAGE)
    yield from (f"cause {name}" for name in events.CAUSES[1:])


def protocol():
    for name, method in Session(Catalog()).methods().items():
        yield f"serve {name}{signature(method)}"


def surface():
    return {*python_names(), *command_line(), *ruleset_format(), *protocol(), *outputs()}


def shortenings(line):
    """The line, and the calls that it still serves: those without its last optional arguments."""
    yield line
    while shorter := re.fullmatch(r"(.*?\(.*?)(?:, )?(?:\*, )?\w+=(?:\(\)|[^,()]+)\)", line):
        line = f"{shorter[1]})"
        yield line


@pytest.mark.skipif(COMPILED, reason="attributes are read from the source")
def test_the_surface_is_the_promised_one():
    promised, offered = set(SNAPSHOT.read_text("utf-8").splitlines()), surface()
    served = {each for line in offered for each in shortenings(line)}
    assert sorted(promised - served) == [], "these were promised"
    assert sorted(offered - promised) == [], "these are new: record them, or make them private"


def test_a_signature_may_only_gain_optional_arguments_at_its_end():
    assert [*shortenings("f(a, b=(), *, c=1)")] == ["f(a, b=(), *, c=1)", "f(a, b=())", "f(a)"]
    assert [*shortenings("f(a=1, *, b)")] == ["f(a=1, *, b)"]


if __name__ == "__main__":
    known = SNAPSHOT.read_text("utf-8").splitlines()
    SNAPSHOT.write_text("\n".join(sorted({*known, *surface()})) + "\n", "utf-8")
