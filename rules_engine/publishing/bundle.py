"""The browser's Python: the runtime with the engine, and the levels with their plugins."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path

from rules_engine import PluginError, Ruleset
from rules_engine.publishing.archives import Files, squeezed, unzipped
from rules_engine.publishing.imports import check_imports, imported_by, modules_in
from rules_engine.publishing.precompiling import precompiled
from rules_engine.toolkit import PluginFile, source_of, without_looks

_PACKAGES = ["rules_engine", "rules_engine.plugins", "rules_engine.rulesets"]
_NEEDLESS = {"authoring", "cli", "freezing", "rl", "solver", "studio", "terminal"}
_IN_PYODIDE = ("__init__", "compiler", "guest")  # of this folder
_LIBRARY, _LOCK = "python_stdlib.zip", "pyodide-lock.json"
# Left out unless a plugin may come to need them. They pay for the size of compiled modules.
_SELDOM_USED = """
    rules_engine/simulation/ rules_engine/testing/ _pydatetime.py _pyio.py _pyrepl/ argparse.py
    bdb.py ctypes/ doctest.py email/ ftplib.py html/ http/ imaplib.py logging/config.py
    logging/handlers.py mailbox.py multiprocessing/ optparse.py pdb.py pickletools.py plistlib.py
    poplib.py pydoc.py smtplib.py sqlite3/ tarfile.py unittest/ urllib/ wsgiref/ xml/ xmlrpc/
    calendar.py configparser.py dbm/ ipaddress.py profile.py pstats.py statistics.py trace.py
    zoneinfo/ wcwidth/table_grapheme_overrides/_known
""".split()
_CODE_PAGES = ("encodings/cp", "encodings/iso", "encodings/mac_", "encodings/koi")


def levels_archive(levels: Mapping[str, Ruleset]) -> bytes:
    """`guest.py` opens it."""
    plugins = _plugins_of(levels)
    rules = {name: without_looks(each.as_dict()) for name, each in levels.items()}
    contents = json.dumps({"levels": rules, "plugins": list(plugins)}).encode()
    return squeezed({path: file.source for path, file in plugins.items()} | {"game.json": contents})


def runtime_for(levels: Mapping[str, Ruleset], runtime: Files) -> Files:
    """The wheels are unpacked beside the engine, and what is used of them all is compiled."""
    library, engine = unzipped(runtime[_LIBRARY]), engine_files()
    wheels = [unzipped(data) for name, data in runtime.items() if name.endswith(".whl")]
    packages = engine | {name: data for wheel in wheels for name, data in wheel.items()}
    plugins = _plugins_of(levels).values()
    for file in plugins:
        check_imports(file, [*packages, *library], [f"rules_engine.{name}" for name in _NEEDLESS])
    compiled = precompiled(runtime, engine)
    usual = modules_in(n[:-1] for n in compiled if not n.startswith((*_SELDOM_USED, "importlib")))
    left_out: tuple[str, ...] = ()
    if compiled and all(imported_by(file) <= usual for file in plugins):
        left_out = (*_SELDOM_USED, *_CODE_PAGES * (not plugins))
    packages = {name: data for name, data in packages.items() if not name.startswith(left_out)}
    packages |= {name: data for name, data in compiled.items() if name.endswith(".marshal")}
    return {name: data for name, data in runtime.items() if not name.endswith((".whl", ".zip"))} | {
        "packages.zip.deflated": squeezed(_swapped(packages, compiled, ())),
        f"{_LIBRARY}.deflated": squeezed(_swapped(library, compiled, left_out)),
        _LOCK: json.dumps(json.loads(runtime[_LOCK]) | {"packages": {}}).encode(),
    }


def engine_files() -> Files:
    """A compiled installation has its source too."""
    files = {"head_start.py": Path(__file__).with_name("head_start.py").read_bytes()}
    for package in _PACKAGES:
        folder = Path(next(iter(import_module(package).__path__)))
        for path in sorted(folder.rglob("*")):
            inner = path.relative_to(folder)
            is_ours = inner.parts[0] == "publishing" and inner.stem not in _IN_PYODIDE
            if path.suffix in (".py", ".toml") and not (is_ours or inner.parts[0] in _NEEDLESS):
                files[Path(*package.split("."), inner).as_posix()] = path.read_bytes()
    return files


def _swapped(sources: Files, compiled: Files, left_out: tuple[str, ...]) -> Files:
    files = {}
    for name, source in sources.items():
        if f"{name}c" in compiled:
            files[f"{name}c"] = compiled[f"{name}c"]
        elif not name.startswith(left_out):
            files[name] = source
    return files


def _plugins_of(levels: Mapping[str, Ruleset]) -> dict[str, PluginFile]:
    return {path: file for rules in levels.values() for path, file in _plugins(rules)}


def _plugins(rules: Ruleset) -> Iterator[tuple[str, PluginFile]]:
    files = [each for each in source_of(rules).catalog.given if isinstance(each, PluginFile)]
    for name in sorted(set(rules.plugins) - {Path(file.path).stem for file in files}):
        raise PluginError(
            f"{rules.name} uses the installed plugin {name!r}, but a site can hold only "
            "single files: give the plugin's Python file with --plugin"
        )
    for index, file in enumerate(files):
        yield f"given/{index}/{Path(file.path).name}", file
