"""The bundled rulesets."""

from importlib import import_module
from pathlib import Path

from rules_engine import hookimpl


@hookimpl
def register_rulesets() -> dict[str, Path]:
    folders = import_module("rules_engine.rulesets").__path__
    paths = [path for folder in folders for path in Path(folder).glob("*.toml")]
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem)}
