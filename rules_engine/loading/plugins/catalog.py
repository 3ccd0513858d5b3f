"""All that the built-in, installed and given plugins offer. Each load has its own."""

from __future__ import annotations

import importlib
import os
import pkgutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import SimpleNamespace
from typing import Any

import pluggy

from rules_engine.loading.formats.document import Document, read_document
from rules_engine.loading.plugins import hooks, plugin_source
from rules_engine.loading.plugins.installed import installed_plugins
from rules_engine.support.blame import blame
from rules_engine.support.errors import PluginError
from rules_engine.support.wording import quote, unknown

BUILT_IN = "built-in"
_HOOK_NAMES = [hook for hook, _ in hooks.KINDS.values()]
_Wrapper = tuple[str, str, pluggy.PluginManager]  # a plugin's name, and the kind that it wraps


@dataclass(frozen=True)
class Offer:
    kind: str
    name: str
    plugin: str
    value: Any  # a part's class, or a ruleset's path

    @property
    def label(self) -> str:
        return f"{self.kind} {self.name!r} of plugin {self.plugin!r}"

    def read(self) -> Document:
        """The ruleset on offer."""
        return replace(read_document(self.value), needs=() if self.plugin == BUILT_IN else None)


class Catalog:
    def __init__(self, plugins: object = ()) -> None:
        self.given = plugin_source.normalise(plugins)
        self.plugin_names = {BUILT_IN}
        self.broken: dict[str, str] = {}  # installed plugins that failed, and why
        self._installed: set[str] = set()
        self._wrappers: list[_Wrapper] = []
        self._offers = {(offer.kind, offer.name): [offer] for offer in _built_in_offers()}
        for entry in installed_plugins():
            # One at a time: pluggy's own loader would stop at the first failure.
            try:
                self._add(entry.name, entry.load())
                self._installed.add(entry.name)
            except (Exception, SystemExit) as error:
                self.broken[entry.name] = str(blame(error, f"importing plugin {entry.name!r}"))
        for plugin in self.given:
            for offer in self._add(*plugin_source.name_and_object(plugin)):
                self._installed.discard(offer.plugin)
                self.find(offer.kind, offer.name)  # a clash raises now
        for name, kind, manager in self._wrappers:
            try:
                self._wrap(name, kind, manager)
            except PluginError as error:
                if name not in self._installed:
                    raise
                self.broken[name] = str(error)

    def offers(self, kind: str) -> list[Offer]:
        """All of a kind, but for the built-in ones whose names a plugin has taken."""
        return [o for name in self.names(kind) for o in self._contenders(kind, name, None)]

    def names(self, kind: str) -> list[str]:
        return [name for each, name in self._offers if each == kind]

    def built_in(self, kind: str, name: str) -> Offer | None:
        return next((o for o in self._offers.get((kind, name), []) if o.plugin == BUILT_IN), None)

    def find(self, kind: str, name: str, needs: Sequence[str] | None = None) -> Offer | None:
        """The one offer of that name. A clash between installed plugins shows only here.

        A plugin's wins over a built-in one. But rules that are known to need only certain plugins,
        as bundled and saved ones are, do not change because another happens to be installed.
        """
        found = self._contenders(kind, name, needs)
        if len(found) > 1:
            plugins = " and ".join(repr(offer.plugin) for offer in found)
            raise PluginError(f"plugins {plugins} both offer the {kind} {name!r}")
        return found[0] if found else None

    def explain_missing(self, kind: str, name: object) -> str:
        return unknown(kind, name, self.names(kind))

    def _contenders(self, kind: str, name: str, needs: Sequence[str] | None) -> list[Offer]:
        found, built_in = self._offers.get((kind, name), []), self.built_in(kind, name)
        if built_in is None:
            return found
        unwanted = {BUILT_IN}
        if needs is not None and self.plugin_names.issuperset(needs):
            unwanted |= self._installed.difference(needs)
        return [offer for offer in found if offer.plugin not in unwanted] or [built_in]

    def _add(self, name: str, plugin: object) -> list[Offer]:
        offers, wrappers = _ask(name, plugin)
        self._wrappers += wrappers
        self.plugin_names.add(name)
        for offer in offers:
            rivals = self._offers.setdefault((offer.kind, offer.name), [])
            if not any(_same_source(rival.value, offer.value) for rival in rivals):
                rivals.append(offer)
        return offers

    def _wrap(self, name: str, kind: str, manager: pluggy.PluginManager) -> None:
        """Show a wrapper all that the others offer, and take what it makes of that."""
        before = {offer.name: offer.value for offer in self.offers(kind)}
        others = {hooks.KINDS[kind][0]: hooks.hookimpl(lambda: dict(before))}
        manager.register(SimpleNamespace(**others))
        after = {offer.name: offer for offer in _offers_of(name, kind, manager)}
        for gone in before.keys() - after.keys():
            del self._offers[kind, gone]
        for offer in after.values():
            if before.get(offer.name) != offer.value:
                built_in = self.built_in(kind, offer.name)
                self._offers[kind, offer.name] = [offer] if built_in is None else [built_in, offer]


@cache  # asking takes milliseconds
def _built_in_offers() -> list[Offer]:
    package, manager = importlib.import_module("rules_engine.plugins"), _manager()
    for module in pkgutil.iter_modules(package.__path__):
        if not module.name.startswith("_") and module.name != "workers":
            manager.register(importlib.import_module(f"{package.__name__}.{module.name}"))
    return [offer for kind in hooks.KINDS for offer in _offers_of(BUILT_IN, kind, manager)]


def _ask(name: str, plugin: object) -> tuple[list[Offer], list[_Wrapper]]:
    manager, wrappers = _register(name, plugin), []
    offers: list[Offer] = []
    for kind, (hook, _) in hooks.KINDS.items():
        implementations = getattr(manager.hook, hook).get_hookimpls()
        if any(each.wrapper or each.hookwrapper for each in implementations):
            wrappers.append((name, kind, manager))
        elif implementations:
            offers += _offers_of(name, kind, manager)
    return offers, wrappers


def _offers_of(name: str, kind: str, manager: pluggy.PluginManager) -> Iterator[Offer]:
    hook, base = hooks.KINDS[kind]
    try:
        answers = getattr(manager.hook, hook)()
    except Exception as error:
        raise blame(error, f"{hook}() of plugin {name!r}") from error
    # pluggy leaves out each None, its "no result". Only a wrapper can give other than a list.
    for answer in answers if isinstance(answers, list) else [answers]:
        if not isinstance(answer, Mapping):
            raise PluginError(f"plugin {name!r}: {hook}() must return a dict, not {quote(answer)}")
        for key, value in answer.items():
            fits = isinstance(value, type) and base and issubclass(value, base)
            if not isinstance(key, str) or not (
                fits if base else isinstance(value, str | os.PathLike)
            ):
                wanted = f"a subclass of {base.__name__}" if base else "a path"
                raise PluginError(
                    f"plugin {name!r}: {hook}() must map a name to {wanted}, "
                    f"not {quote(key)} to {quote(value)}"
                )
            yield Offer(kind, key, name, value)


def _manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    return manager


def _register(name: str, plugin: object) -> pluggy.PluginManager:
    """A manager with just this plugin, which tells whose each answer and each fault is."""
    manager = _manager()
    try:
        manager.register(plugin)
    except Exception as error:
        raise PluginError(f"plugin {name!r}: {error}") from error
    implemented = {caller.name: caller for caller in manager.get_hookcallers(plugin) or []}
    for hook, caller in implemented.items():
        if hook not in _HOOK_NAMES and not caller.get_hookimpls()[0].optionalhook:
            raise PluginError(f"plugin {name!r}: {unknown('hook', hook, _HOOK_NAMES)}")
    for hook in _HOOK_NAMES:
        if hook not in implemented and hasattr(plugin, hook):
            raise PluginError(f"plugin {name!r}: {hook}() lacks the @hookimpl decorator")
    if not implemented:
        raise PluginError(f"plugin {name!r} implements no hook, such as register_detectors()")
    return manager


def _same_source(a: object, b: object) -> bool:
    """True when an installed plugin is given again, as a module or as its file."""
    if not (isinstance(a, type) and isinstance(b, type)) or a.__module__ == b.__module__:
        return a == b
    paths = [getattr(sys.modules.get(each.__module__), "__file__", None) for each in (a, b)]
    if paths[0] is None or paths[1] is None or a.__qualname__ != b.__qualname__:
        return False
    return os.path.realpath(str(paths[0])) == os.path.realpath(str(paths[1]))
