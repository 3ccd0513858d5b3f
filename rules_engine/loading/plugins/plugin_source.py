"""A plugin that the caller gave: a module, any other object, or a Python file."""

from __future__ import annotations

import importlib
import os
import sys
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from rules_engine.support.blame import blame
from rules_engine.support.errors import PluginError


@dataclass(frozen=True)
class PluginFile:
    """It holds the source, so that it can be sent to a worker that lacks the file."""

    path: str
    source: bytes

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> PluginFile:
        try:
            return cls(os.path.abspath(path), Path(path).read_bytes())
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise PluginError(f"plugin file {os.fspath(path)}: {cause}") from None

    def load(self) -> ModuleType:
        # A name of its own, so that a plugin called random.py shadows nothing.
        name = f"_plugin_{zlib.crc32(os.fsencode(self.path)):08x}_{zlib.crc32(self.source):08x}"
        if name in sys.modules:
            return sys.modules[name]
        module = sys.modules[name] = ModuleType(name)  # dataclasses look their module up here
        module.__file__ = self.path
        try:
            exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise blame(error, f"importing plugin {self.path}") from error
        return module


@dataclass(frozen=True)
class PluginModule:
    """Stands for a module in a pickle: by name, else by its source."""

    name: str
    file: PluginFile | None

    def load(self) -> ModuleType:
        try:
            return importlib.import_module(self.name)
        except ImportError as error:
            if self.file is None:
                raise PluginError(f"plugin {self.name!r} cannot be imported: {error}") from error
            return self.file.load()


def normalise(plugins: object) -> list[object]:
    """The caller's `plugins=` as a list, with files read."""
    given: Iterable[object] = [plugins] if plugins else []
    has_hooks = any(name.startswith("register_") for name in dir(plugins))
    if isinstance(plugins, Iterable) and not (has_hooks or isinstance(plugins, str | bytes)):
        given = plugins
    return [PluginFile.read(p) if isinstance(p, str | os.PathLike) else p for p in given]


def name_and_object(plugin: object) -> tuple[str, object]:
    if isinstance(plugin, PluginFile):
        return Path(plugin.path).stem, plugin.load()
    if isinstance(plugin, PluginModule):
        return plugin.name, plugin.load()
    return getattr(plugin, "__name__", type(plugin).__name__), plugin


def portable(plugin: object) -> object:
    """The plugin in a form that pickles."""
    if not isinstance(plugin, ModuleType):
        return plugin
    path = getattr(plugin, "__file__", None) or ""
    readable = path.endswith(".py") and os.path.isfile(path)
    return PluginModule(plugin.__name__, PluginFile.read(path) if readable else None)
