"""Adding what was made to a folder, as small rulesets that extend the one that they came from."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from rules_engine import RulesEngineError, Ruleset
from rules_engine.authoring.creating import write_new
from rules_engine.authoring.describe import as_toml, toml_key
from rules_engine.authoring.editing import toml_value
from rules_engine.authoring.numbering import names_after
from rules_engine.authoring.pack_file import PACK_FILE
from rules_engine.authoring.packs import levels_of
from rules_engine.generation.order import Made, Order
from rules_engine.toolkit import check_writable, load_document, read_document, source_of


class Packer:
    """`parent` is what `rules` were loaded from, with those `overrides`."""

    def __init__(
        self, folder: str, rules: Ruleset, parent: str, overrides: Mapping[str, Any], order: Order
    ) -> None:
        self._folder, self._rules, self._order = Path(folder), rules, order
        self._overrides, catalog = overrides, source_of(rules).catalog
        is_bundled = catalog.find("ruleset", parent) is not None
        self.parent = parent if is_bundled else _path_from(folder, parent)
        self._check_folder()
        for level in self._levels():
            with suppress(RulesEngineError):
                order.taken.add(
                    order.maker.likeness_of(load_document(read_document(level), catalog))
                )

    def write(self) -> list[tuple[Path, Made]]:
        """After any levels that are there."""
        noun, levels, written = self._order.maker.noun, self._levels(), []
        for made, (place, stem) in zip(
            self._order.in_order(), names_after(levels, noun), strict=False
        ):
            self._folder.mkdir(parents=True, exist_ok=True)
            written.append((self._folder / f"{stem}.toml", made))
            write_new(written[-1][0], self._text(made, f"{noun.capitalize()} {place}"))
        if written and not levels and not os.path.lexists(self._folder / PACK_FILE):
            title = as_toml(f"{self._rules.name} {noun}s")
            write_new(self._folder / PACK_FILE, f"title = {title}\n")
        return written

    def _levels(self) -> list[str]:
        return levels_of(str(self._folder)) if self._folder.is_dir() else []

    def _check_folder(self) -> None:
        places = self._folder, *self._folder.absolute().parents
        nearest = next(filter(os.path.lexists, places))
        if not nearest.is_dir():
            raise RulesEngineError(f"{nearest}: this is not a folder")
        try:
            check_writable(nearest / ".level")
        except OSError:
            raise RulesEngineError(f"{nearest}: cannot write: it is read-only") from None

    def _text(self, made: Made, name: str) -> str:
        identity = hashlib.sha256(made.likeness.encode()).hexdigest()[:12]
        tables: dict[str, dict[str, Any]] = {
            "": {"name": name, "extends": self.parent, "id": identity}
        }
        for key, value in sorted(made.changes.items(), key=lambda item: item[0][:5] != "level"):
            section, _, own = key.rpartition(".")
            tables.setdefault(section, {})[own] = value
        # These come last of all, so leave out any that would undo a change.
        tables["overrides"] = {
            key: value for key, value in self._overrides.items()
            if not any(f"{key}.".startswith(f"{changed}.") for changed in made.changes)
        }  # fmt: skip
        blocks = [
            f"[{section}]\n" * bool(section)
            + "".join(f"{toml_key(key)} = {toml_value(value)}\n" for key, value in table.items())
            for section, table in tables.items() if table
        ]  # fmt: skip
        if made.answer:
            moves = as_toml(list(map(list, made.answer)))
            blocks.append(f'[[examples]]\nname = "the answer"\nmoves = {moves}\nwinner = 0\n')
        return f"# {made.note}\n" + "\n".join(blocks)


def _path_from(folder: str, file: str) -> str:
    with suppress(ValueError):  # it may be on another drive
        return Path(os.path.relpath(os.path.realpath(file), os.path.realpath(folder))).as_posix()
    return os.path.realpath(file)
