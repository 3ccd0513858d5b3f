"""Writing a site.

Its folders are named by their contents, and `index.html`, which names them, is replaced last and
in one step. So a failure leaves the old site whole, and no browser mixes two versions.
"""

from __future__ import annotations

import hashlib
import html
import json
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from string import Template

from rules_engine import RulesEngineError, Ruleset
from rules_engine.protocol.page import drawable
from rules_engine.publishing.bundle import bundle
from rules_engine.publishing.runtime import runtime_files
from rules_engine.toolkit import MOVES_LEFT, is_read_only, source_of, write_text

Files = dict[str, bytes]

_STATIC = Path(__file__).parent / "static"
_STUDIO = Path(__file__).parents[1] / "studio" / "static"
_FROM_THE_STUDIO = "animate board dom geometry icon keys queue tiles".split()
_MARK = '<meta name="generator" content="rules-engine publish">'
_OUR_FOLDER = re.compile(r"(game|runtime)-[0-9a-f]{16}")


def publish(levels: Mapping[str, Ruleset], title: str, destination: str) -> None:
    """`levels` go by the names that links will use."""
    folder = Path(destination)
    try:
        _check_is_ours(folder)
        _check_is_writable(folder)
        for rules in levels.values():
            drawable(rules, "a web page").new_game(seed=0)
        runtime = runtime_files()
        game = {"engine.zip": bundle(levels, runtime)} | _scripts()
        runtime_name = _name_for("runtime", runtime)
        game["site.json"] = _listing(levels, runtime_name, runtime | game)
        game_name = _name_for("game", game)
        page = Template((_STATIC / "index.html").read_text("utf-8"))
        about = next(iter(levels.values())).description if len(levels) == 1 else ""
        words = {"title": html.escape(title), "description": html.escape(about)}
        parts = {runtime_name: runtime, game_name: game}
        _write(folder, parts, page.substitute(words, game=game_name))
    except OSError as error:
        raise RulesEngineError(f"{destination}: cannot write the site: {error.strerror}") from None


def _check_is_ours(folder: Path) -> None:
    nearest = _nearest(folder)
    if not nearest.is_dir():
        raise RulesEngineError(f"{nearest}: this is not a folder; name a new or empty one")
    page, names = folder / "index.html", os.listdir(folder) if nearest == folder else []
    is_site = page.is_file() and _MARK.encode() in page.read_bytes()
    if not (is_site or all(_OUR_FOLDER.fullmatch(name) or name.startswith(".") for name in names)):
        raise RulesEngineError(
            f"{folder}: this holds files that `publish` did not make; name a new or empty folder"
        )


def _check_is_writable(folder: Path) -> None:
    inside = [path for part in _parts_in(folder) for path in (part, *part.rglob("*"))]
    for path in (_nearest(folder), folder / "index.html", *inside):
        if path in inside and path.is_symlink():  # a write would go through it
            raise RulesEngineError(f"{path}: cannot write the site: this is a link")
        # Windows marks any folder that has its own icon as read-only.
        if is_read_only(path) and not (os.name == "nt" and path.is_dir()):
            raise RulesEngineError(f"{path}: cannot write the site: this is read-only")


def _nearest(folder: Path) -> Path:
    """The folder if it exists, or else the one that it would be made in."""
    return next(filter(os.path.lexists, (folder, *folder.parents)), folder)


def _parts_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if _OUR_FOLDER.fullmatch(path.name) and path.is_dir()]


def _scripts() -> Files:
    shared = [path for path in _STUDIO.iterdir() if path.stem in _FROM_THE_STUDIO]
    player = [path for path in _STUDIO.glob("player/**/*") if path.is_file()]
    files = {path.relative_to(_STUDIO).as_posix(): path for path in [*shared, *player]}
    files |= {path.name: path for path in _STATIC.iterdir() if path.suffix in (".js", ".css")}
    return {name: path.read_bytes() for name, path in files.items()}


def _listing(levels: Mapping[str, Ruleset], runtime: str, files: Files) -> bytes:
    """What the page shows before Python is up, and what it must fetch."""
    entries = []
    for name, rules in levels.items():
        level = source_of(rules).profile.level
        entry = {"id": name, "name": rules.name, "stars": len(level.stars) if level else 0}
        # A budget of moves was set for a player who can take their time.
        is_live = rules.live and not (level and level.counter == MOVES_LEFT)
        entries.append(entry | {"gate": bool(level), "players": rules.players, "live": is_live})
    sizes = {n: len(data) for n, data in files.items() if n.endswith((".zip", ".whl", ".wasm"))}
    return json.dumps({"levels": entries, "runtime": runtime, "sizes": sizes}).encode()


def _name_for(kind: str, files: Files) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return f"{kind}-{digest.hexdigest()[:16]}"


def _name_of(part: Path) -> str:
    """But for hidden files, which file managers leave about."""
    paths = [path for path in part.rglob("[!.]*") if path.is_file()]
    files = {path.relative_to(part).as_posix(): path.read_bytes() for path in paths}
    return _name_for(part.name.partition("-")[0], files)


def _write(folder: Path, parts: dict[str, Files], page: str) -> None:
    added = [folder / name for name in parts if not (folder / name).exists()]
    is_new = not folder.exists()
    try:
        for name, files in parts.items():
            for file, data in files.items():
                path = folder / name / file
                path.parent.mkdir(parents=True, exist_ok=True)
                if not path.is_file() or path.read_bytes() != data:
                    path.write_bytes(data)
        write_text(folder / "index.html", page)
    except BaseException:
        for path in added:
            shutil.rmtree(path, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise
    for path in _parts_in(folder):
        with suppress(OSError):
            # One that no longer fits its name holds somebody's work.
            if path.name not in parts and path.name == _name_of(path):
                shutil.rmtree(path)
