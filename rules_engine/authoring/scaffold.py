"""Writing a first ruleset or plugin package. Nothing is overwritten or left half-written."""

from __future__ import annotations

import keyword
import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import resources, util
from pathlib import Path
from string import Template

from rules_engine import RulesEngineError, Ruleset, load
from rules_engine.authoring.creating import create, explained, write_new
from rules_engine.authoring.describe import as_toml
from rules_engine.toolkit import (
    Catalog,
    export,
    extras,
    limits,
    load_document,
    parse_document,
    printable,
    quote,
    read_text,
    source_of,
    vary,
)

_PACKAGE = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "src/$module/__init__.py": "plugin.py",
    "src/$module/$name.toml": "plugin-game.toml",
    "tests/test_$module.py": "plugin-test.py",
}


def new_ruleset(name: str, source: str | None = None, plugins: Sequence[str] = ()) -> Path:
    """Write `name`.toml: the starter game, or a copy of `source`."""
    stem = name.removesuffix(".toml")
    title = os.path.basename(stem)
    if not title.strip(". ") or printable(name) != name:
        raise RulesEngineError(f"{quote(name)} cannot name a ruleset: try my-game")
    if title.lower().endswith((".yaml", ".yml", ".json")):
        raise RulesEngineError(f"{name}: a new ruleset is TOML; `export` can convert it")
    path = Path(f"{stem}.toml")
    if source is None:
        text = _fill("ruleset.toml", name=as_toml(title))
    else:
        text = _copy(load(source, plugins), source, path)
    write_new(path, text)
    return path


def new_plugin(name: str, catalog: Catalog) -> Path:
    """Write an installable package in the new folder `name`."""
    folder = Path(name)
    module = folder.name.lower().replace("-", "_")
    with explained(folder):
        if name and os.path.lexists(folder):
            raise FileExistsError
        _check_plugin_name(folder.name, module, catalog)
        words = {"name": folder.name, "module": module, "engine": as_toml(extras.requirement())}
        folder.mkdir()
        try:
            for target, template in _PACKAGE.items():
                path = folder / Template(target).substitute(words)
                path.parent.mkdir(parents=True, exist_ok=True)
                create(path, _fill(template, **words))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return folder


def _check_plugin_name(name: str, module: str, catalog: Catalog) -> None:
    clashes = [kind for kind in ("detector", "ruleset") if name in catalog.names(kind)]
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name):
        why = "use ASCII letters and digits, joined by - or _, and start with a letter"
    elif clashes:
        why = f"there is already a {clashes[0]} of that name"
    elif module == "grid_match_engine":
        why = "installing it would replace the engine"
    elif keyword.iskeyword(module) or module in sys.stdlib_module_names or _is_installed(module):
        why = f"Python already has a meaning for {module!r}"
    else:
        return
    raise RulesEngineError(f"{quote(name)} cannot name a plugin: {why}")


def _is_installed(module: str) -> bool:
    spec = util.find_spec(module)
    return spec is not None and spec.origin is not None  # any plain folder has a spec


def _copy(rules: Ruleset, source: str, path: Path) -> str:
    """The source's own text, comments and all, if it means the same in its new place."""
    catalog = source_of(rules).catalog
    offer = catalog.find("ruleset", source)
    original = read_text(offer.value if offer else source, limits.MAX_FILE_BYTES, RulesEngineError)
    with suppress(RulesEngineError):
        text = _renamed(original, path)
        copy = load_document(parse_document(text, str(path)), catalog)
        if copy.as_dict() == rules.as_dict() | {"name": path.stem}:
            return text
    return _renamed(export(vary(rules, {"name": path.stem})), path)


def _renamed(text: str, path: Path) -> str:
    lines = text.split("\n")
    line = parse_document(text, str(path)).lines.get(("name",))
    if line is not None:
        del lines[line - 1]
    if lines[0].startswith("#:schema"):  # a path from the source's folder
        del lines[0]
    return _fill("copy.toml", name=as_toml(path.stem), rules="\n".join(lines).rstrip("\n"))


def _fill(template: str, /, **words: str) -> str:
    file = resources.files(__package__) / "templates" / f"{template}.in"
    return Template(file.read_text("utf-8")).substitute(words)
