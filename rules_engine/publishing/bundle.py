"""The engine, the plugins and the levels, as one archive for the browser's Python."""

from __future__ import annotations

import ast
import io
import json
import sys
import zipfile
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path

from rules_engine import PluginError, Ruleset
from rules_engine.publishing.runtime import WHEELS
from rules_engine.toolkit import PluginFile, source_of

_PACKAGES = ["rules_engine", "rules_engine.plugins", "rules_engine.rulesets"]
_NEEDLESS = {"authoring", "cli", "freezing", "rl", "studio", "terminal"}
_IMPORTABLE = {*sys.stdlib_module_names, "rules_engine", *(wheel.name for wheel in WHEELS)}


def bundle(levels: Mapping[str, Ruleset]) -> bytes:
    """`guest.py` opens it."""
    plugins = {path: source for rules in levels.values() for path, source in _plugins(rules)}
    contents = {"levels": {name: rules.as_dict() for name, rules in levels.items()}}
    listing = json.dumps(contents | {"plugins": list(plugins)}).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in (dict(_engine()) | plugins | {"game.json": listing}).items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # undated
    return packed.getvalue()


def _engine() -> Iterator[tuple[str, bytes]]:
    """A compiled installation has its source too."""
    for package in _PACKAGES:
        folder = Path(next(iter(import_module(package).__path__)))
        for path in sorted(folder.rglob("*")):
            if (
                path.suffix in (".py", ".toml")
                and path.relative_to(folder).parts[0] not in _NEEDLESS
            ):
                name = Path(*package.split("."), path.relative_to(folder))
                yield name.as_posix(), path.read_bytes()


def _plugins(rules: Ruleset) -> Iterator[tuple[str, bytes]]:
    files = [each for each in source_of(rules).catalog.given if isinstance(each, PluginFile)]
    for name in sorted(set(rules.plugins) - {Path(file.path).stem for file in files}):
        raise PluginError(
            f"{rules.name} uses the installed plugin {name!r}, but a site can hold only "
            "single files: give the plugin's Python file with --plugin"
        )
    for index, file in enumerate(files):
        for module in _imports(ast.parse(file.source)):
            if module.partition(".")[0] not in _IMPORTABLE:
                raise PluginError(
                    f"{file.path} imports {module}, but a site has only the engine and "
                    "Python's standard library"
                )
        yield f"given/{index}/{Path(file.path).name}", file.source


def _imports(node: ast.AST) -> Iterator[str]:
    """But for those under `if` or `try`, which may never be needed."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module or "."
    elif not isinstance(node, ast.If | ast.Try):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)
