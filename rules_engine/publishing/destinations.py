"""Where a site goes: a folder or an archive. Neither loses what `publish` did not write."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

from rules_engine import RulesEngineError
from rules_engine.publishing.archives import Files, digest_of, unzipped, zipped
from rules_engine.toolkit import check_writable, is_read_only, replacing, write_text

_PAGE = "index.html"
_MARK = b'<meta name="generator" content="rules-engine publish">'
_CHECKSUM = re.compile(rb'(?<=<meta name="checksum" content=")\w*')
_PART = re.compile(r"(game|runtime)-[0-9a-f]{16}")
_EDITED = (
    "it has been edited, and publishing would discard that. Move the changes into the theme, "
    "which takes a `stylesheet`, and delete it"
)


def destination_at(name: str) -> Folder | Archive:
    """It is checked now, before the work."""
    is_archive = name.lower().endswith(".zip") and not os.path.isdir(name)
    return Archive(Path(name)) if is_archive else Folder(Path(name))


def signed(page: str) -> str:
    """With a checksum, by which an edit will show."""
    return _signed(page.encode()).decode()


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path
        check_writable(path)
        if path.exists() and path.stat().st_size and not self._is_as_published():
            raise RulesEngineError(
                f"{path}: this is not an archive as `publish` left it; choose another name"
            )

    def write(self, files: Files, page: str) -> None:
        with replacing(self._path) as file:
            file.buffer.write(zipped({_PAGE: page.encode()} | files))

    def _is_as_published(self) -> bool:
        try:
            files = unzipped(self._path.read_bytes())
        except (zipfile.BadZipFile, RuntimeError):
            return False
        page, tops = files.get(_PAGE, b""), {name.partition("/")[0] for name in files}
        parts = {top: _under(top, files) for top in tops - {_PAGE, "offline.js"}}
        is_whole = all(top.endswith(f"-{digest_of(part)}") for top, part in parts.items())
        return _MARK in page and page == _signed(page) and is_whole


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._page = (path / _PAGE).read_bytes() if (path / _PAGE).is_file() else b""
        self._check_is_ours()
        self._check_is_writable()
        self._check_is_unedited()

    def write(self, files: Files, page: str) -> None:
        folder, tops = self._path, {name.partition("/")[0] for name in files}
        added = [folder / top for top in tops if not (folder / top).exists()]
        is_new = not folder.exists()
        try:
            for name, data in files.items():
                path = folder / name
                path.parent.mkdir(parents=True, exist_ok=True)
                if not path.is_file() or path.read_bytes() != data:
                    path.write_bytes(data)
            if self._page and not _CHECKSUM.search(self._page):  # it cannot tell of any edits
                (folder / f"index-{digest_of({'': self._page})}.txt").write_bytes(self._page)
            write_text(folder / _PAGE, page)
        except BaseException:
            for path in added:
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink(True)
            if is_new:
                with suppress(OSError):
                    folder.rmdir()
            raise
        for part in self._parts():
            with suppress(OSError):
                if part.name not in tops and _is_whole(part):
                    shutil.rmtree(part)

    def _parts(self) -> list[Path]:
        return [
            each for each in self._path.glob("*") if _PART.fullmatch(each.name) and each.is_dir()
        ]

    def _nearest(self) -> Path:
        """The folder if it exists, or else the one that it would be made in."""
        return next(filter(os.path.lexists, (self._path, *self._path.parents)), self._path)

    def _check_is_ours(self) -> None:
        nearest = self._nearest()
        if not nearest.is_dir():
            raise RulesEngineError(f"{nearest}: this is not a folder; name a new or empty one")
        names = os.listdir(nearest) if nearest == self._path else []
        has_parts = bool(self._parts()) and _PAGE not in names  # its page may have been deleted
        if _MARK not in self._page and not has_parts and any(name[0] != "." for name in names):
            why = "this holds files that `publish` did not make"
            raise RulesEngineError(f"{nearest}: {why}; name a new or empty folder")

    def _check_is_writable(self) -> None:
        inside = [path for part in self._parts() for path in (part, *part.rglob("*"))]
        inside.append(self._path / "offline.js")
        for path in (self._nearest(), self._path / _PAGE, *inside):
            if path in inside and path.is_symlink():  # a write would go through it
                raise RulesEngineError(f"{path}: cannot write the site: this is a link")
            # Windows marks any folder that has its own icon as read-only.
            if is_read_only(path) and not (os.name == "nt" and path.is_dir()):
                raise RulesEngineError(f"{path}: cannot write the site: this is read-only")

    def _check_is_unedited(self) -> None:
        page = self._page.replace(b"\r\n", b"\n")  # as git may check it out
        if page != _signed(page):
            raise RulesEngineError(f"{self._path / _PAGE}: {_EDITED}")
        for part in self._parts():
            if part.name.encode() in page and not _is_whole(part):
                raise RulesEngineError(f"{part}: {_EDITED}")
        worker = self._path / "offline.js"
        if worker.is_file() and b"rules-engine publish" not in worker.read_bytes():
            raise RulesEngineError(f"{worker}: `publish` needs this name; rename the file")


def _signed(page: bytes) -> bytes:
    checksum = hashlib.sha256(_CHECKSUM.sub(b"", page)).hexdigest()[:16]
    return _CHECKSUM.sub(checksum.encode(), page)


def _under(top: str, files: Files) -> Files:
    prefix = f"{top}/"
    return {
        name.removeprefix(prefix): data for name, data in files.items() if name.startswith(prefix)
    }


def _is_whole(part: Path) -> bool:
    """Whether it still fits its name, but for hidden files, which file managers leave about."""
    paths = [path for path in part.rglob("[!.]*") if path.is_file()]
    files = {path.relative_to(part).as_posix(): path.read_bytes() for path in paths}
    texts = {
        n: d.replace(b"\r\n", b"\n")
        for n, d in files.items()
        if n.endswith((".js", ".css", ".svg"))
    }
    return part.name.partition("-")[2] in (digest_of(files), digest_of(files | texts))
