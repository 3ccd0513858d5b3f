"""Putting a site together.

Its folders are named by their contents, and `index.html`, which names them, is replaced last and
in one step. So a failure leaves the old site whole, and no browser mixes two versions.
"""

from __future__ import annotations

import html
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Any

from rules_engine import RulesEngineError, Ruleset
from rules_engine.authoring.assets import Shelf
from rules_engine.authoring.dress import pack_of
from rules_engine.authoring.pack_file import Pack
from rules_engine.publishing.archives import Files, digest_of
from rules_engine.publishing.bundle import levels_archive, runtime_for
from rules_engine.publishing.destinations import destination_at, signed
from rules_engine.publishing.listing import listing
from rules_engine.publishing.runtime import runtime_files

_STATIC = Path(__file__).parent / "static"
_STUDIO = Path(__file__).parents[1] / "studio" / "static"
_FROM_THE_STUDIO = "animate board dom geometry icon keys queue tiles art player".split()
_AT_THE_TOP = ("index.html", "offline.js")  # a service worker serves only what is under it
_USUAL_PAGE = "#1f2544"


def publish(
    levels: Mapping[str, Ruleset], title: str, destination: str, pack: Pack | None = None
) -> None:
    """`levels` go by the names that links will use."""
    try:
        place, shelf = destination_at(destination), Shelf()
        site = listing(levels, title, pack or _pack_of_one(levels), shelf)
        runtime = runtime_for(levels, runtime_files())
        game = {"levels.zip.deflated": levels_archive(levels)} | _scripts() | shelf.files
        icon = site["theme"].get("icon", "icon.svg")
        game["manifest.json"] = _manifest(site, icon)
        runtime_name = f"runtime-{digest_of(runtime)}"
        site |= {"runtime": runtime_name, "sizes": _sizes(runtime), "files": _sizes(game)}
        game["site.json"] = json.dumps(site).encode()
        game_name = f"game-{digest_of(game)}"
        words = {
            "title": title, "description": site["description"], "color": _color(site),
            "icon": icon if icon.startswith("data:") else f"{game_name}/{icon}", "game": game_name,
        }  # fmt: skip
        page = Template((_STATIC / "index.html").read_text("utf-8"))
        text = page.substitute({key: html.escape(word) for key, word in words.items()})
        parts = {runtime_name: runtime, game_name: game}
        files = {f"{part}/{name}": data for part in parts for name, data in parts[part].items()}
        place.write(files | {"offline.js": (_STATIC / "offline.js").read_bytes()}, signed(text))
    except OSError as error:
        raise RulesEngineError(f"{destination}: cannot write the site: {error.strerror}") from None


def _pack_of_one(levels: Mapping[str, Ruleset]) -> Pack:
    """A level has the looks and choices of any pack that it is in, but is a game of its own."""
    rules = next(iter(levels.values()))
    pack = pack_of(rules)
    return replace(pack, spec=replace(pack.spec, id=rules.as_dict().get("id"), description=None))


def _scripts() -> Files:
    found = {path.relative_to(_STUDIO): path for path in _STUDIO.rglob("*") if path.is_file()}
    paths = {name: path for name, path in found.items() if _is_shared(name)}
    paths |= {Path(path.name): path for path in _STATIC.iterdir() if path.name not in _AT_THE_TOP}
    return {name.as_posix(): path.read_bytes() for name, path in sorted(paths.items())}


def _is_shared(name: Path) -> bool:
    return Path(name.parts[0]).stem in _FROM_THE_STUDIO


def _sizes(files: Files) -> dict[str, int]:
    return {name: len(data) for name, data in files.items()}


def _color(site: dict[str, Any]) -> str:
    return str(site["theme"].get("colors", {}).get("page", _USUAL_PAGE))


def _manifest(site: dict[str, Any], icon: str) -> bytes:
    """It lets a browser install the game."""
    colors = {"theme_color": _color(site), "background_color": _color(site)}
    icons = [{"src": each, "sizes": "any"} for each in dict.fromkeys([icon, "icon.svg"])]
    app = {"name": site["title"], "start_url": "../", "scope": "../", "display": "standalone"}
    return json.dumps(app | colors | {"icons": icons}).encode()
