"""Reading a part's documentation and options from its class."""

from __future__ import annotations

import ast
import inspect
import json
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec

from rules_engine.toolkit import Option, blame, describe, options_of


@dataclass(frozen=True)
class OptionHelp:
    name: str
    annotation: Any
    required: bool
    default: Any  # as ruleset data; None if there is none that a ruleset could spell
    doc: str

    @property
    def accepts(self) -> str:
        return describe(self.annotation)


def class_doc(cls: type) -> str:
    """A class's own docstring, and not the signature that `dataclass` writes in place of one."""
    doc = cls.__doc__ or ""
    return "" if doc.startswith(f"{cls.__name__}(") else inspect.cleandoc(doc)


def option_help(cls: type | None) -> list[OptionHelp]:
    """A dataclass's options, the required ones first."""
    if cls is None:
        return []
    docs = {name: doc for base in reversed(cls.__mro__) for name, doc in _field_docs(base).items()}
    options = sorted(options_of(cls).values(), key=lambda option: not option.required)
    return [
        OptionHelp(o.name, o.annotation, o.required, _default(o), docs.get(o.field.name, ""))
        for o in options
    ]


def tables_in(annotation: Any) -> list[type]:
    """The dataclasses that an annotation holds, such as the entries of a list."""
    if isinstance(annotation, type) and hasattr(annotation, "__dataclass_fields__"):
        return [annotation]
    return [table for arg in getattr(annotation, "__args__", ()) for table in tables_in(arg)]


def as_toml(value: Any) -> str:
    """Ruleset data on one line."""
    if isinstance(value, dict):
        pairs = [
            f"{toml_key(key)} = {as_toml(item)}" for key, item in value.items() if item is not None
        ]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def toml_key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else as_toml(name)


def _default(option: Option) -> Any:
    if option.required:
        return None
    try:
        default = option.default
    except Exception as error:
        raise blame(error, f"the default of the option {option.name!r}") from error
    try:
        # Sorted, a set reads the same in every run.
        return json.loads(msgspec.json.encode(default, order="deterministic"))
    except (TypeError, ValueError):
        return None


@lru_cache(maxsize=256)
def _field_docs(cls: type) -> dict[str, str]:
    """The string under each field. Python discards these, so they come from the source."""
    if "__dataclass_fields__" not in vars(cls):
        return {}
    try:
        source = inspect.getsource(cls)
        tree = ast.parse(f"if True:\n{source}" if source[0].isspace() else source)
    except (OSError, TypeError, SyntaxError, ValueError):
        return {}
    docs = {}
    body = next((node.body for node in ast.walk(tree) if isinstance(node, ast.ClassDef)), [])
    for pair in pairwise(body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str() as doc)):
                docs[name] = " ".join(doc.split())
    return docs
