"""Every public name has help text. mypyc drops it, and setup.py must put it all back."""

import ast
import inspect
import pydoc
from pathlib import Path

import pytest

import rules_engine
import rules_engine.rl

PUBLIC = {
    name: getattr(package, name)
    for package in (rules_engine, rules_engine.rl)
    for name in package.__all__
}
PUBLIC |= {type(env).__name__: type(env) for env in (
    rules_engine.rl.gymnasium_env("puyo"), rules_engine.rl.pettingzoo_env("puyo"),
)}  # fmt: skip
CLASSES = [name for name, thing in PUBLIC.items() if inspect.isclass(thing)]
FUNCTIONS = [name for name, thing in PUBLIC.items() if inspect.isroutine(thing)]


def definition(cls):
    """From the source, since a compiled class cannot tell a property from an attribute."""
    file = Path(rules_engine.__file__).parent.parent / f"{cls.__module__.replace('.', '/')}.py"
    tree = ast.parse(file.read_text("utf-8"))
    return next(n for n in tree.body if isinstance(n, ast.ClassDef) and n.name == cls.__name__)


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_and_its_members_have_their_help(name):
    cls = PUBLIC[name]
    written = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("rules_engine."):
            methods = [node for node in definition(base).body if isinstance(node, ast.FunctionDef)]
            for method in reversed(methods):  # so a getter wins over its setter
                if not method.name.startswith("_"):
                    written[method.name] = ast.get_docstring(method)
    assert [member for member, text in written.items() if not text] == []
    assert {member: inspect.getdoc(getattr(cls, member)) for member in written} == written
    assert inspect.cleandoc(cls.__doc__ or "") == ast.get_docstring(definition(cls))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_has_help(name):
    assert inspect.getdoc(PUBLIC[name])


def test_help_shows_arguments_and_text():
    page = pydoc.plain(pydoc.render_doc(rules_engine.Ruleset))
    assert "new_game(self" in page
    assert inspect.getdoc(rules_engine.Ruleset.new_game).splitlines()[0] in page
    parameters = inspect.signature(rules_engine.Ruleset.resolve).parameters
    assert list(parameters)[:7] == ["self", "board", "seed", "events", "counters", "put", "hit"]
