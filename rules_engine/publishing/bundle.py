"""The engine, the plugins and the levels, as one archive for the browser's Python."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path

from rules_engine import PluginError, Ruleset
from rules_engine.publishing.imports import check_imports
from rules_engine.toolkit import PluginFile, source_of

_PACKAGES = ["rules_engine", "rules_engine.plugins", "rules_engine.rulesets"]
_NEEDLESS = {"authoring", "cli", "freezing", "rl", "solver", "studio", "terminal"}


def bundle(levels: Mapping[str, Ruleset], runtime: Mapping[str, bytes]) -> bytes:
    """`guest.py` opens it."""
    plugins = {path: file for rules in levels.values() for path, file in _plugins(rules)}
    contents = {"levels": {name: rules.as_dict() for name, rules in levels.items()}}
    files = dict(_engine()) | {path: file.source for path, file in plugins.items()}
    files["game.json"] = json.dumps(contents | {"plugins": list(plugins)}).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # undated
    libraries = [data for name, data in runtime.items() if name.endswith((".zip", ".whl"))]
    left_out = [f"rules_engine.{name}" for name in _NEEDLESS]
    for file in plugins.values():
        check_imports(file, [*libraries, packed.getvalue()], left_out)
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


def _plugins(rules: Ruleset) -> Iterator[tuple[str, PluginFile]]:
    files = [each for each in source_of(rules).catalog.given if isinstance(each, PluginFile)]
    for name in sorted(set(rules.plugins) - {Path(file.path).stem for file in files}):
        raise PluginError(
            f"{rules.name} uses the installed plugin {name!r}, but a site can hold only "
            "single files: give the plugin's Python file with --plugin"
        )
    for index, file in enumerate(files):
        yield f"given/{index}/{Path(file.path).name}", file
