"""A maker's pictures, sounds, fonts and stylesheets: found, checked, and given addresses."""

from __future__ import annotations

import base64
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from rules_engine.toolkit import decode, quote

Kind = Literal["picture", "sound", "font"]

MOST_BYTES = 20_000_000
# By what the contents turn out to be, never by the name: the kind, and the media type.
FORMATS: dict[str, tuple[Kind, str]] = {
    "png": ("picture", "image/png"), "jpg": ("picture", "image/jpeg"),
    "gif": ("picture", "image/gif"), "webp": ("picture", "image/webp"),
    "avif": ("picture", "image/avif"), "svg": ("picture", "image/svg+xml"),
    "mp3": ("sound", "audio/mpeg"), "ogg": ("sound", "audio/ogg"), "wav": ("sound", "audio/wav"),
    "m4a": ("sound", "audio/mp4"), "flac": ("sound", "audio/flac"),
    "woff2": ("font", "font/woff2"), "woff": ("font", "font/woff"), "ttf": ("font", "font/ttf"),
    "otf": ("font", "font/otf"),
}  # fmt: skip
_SVG = "{http://www.w3.org/2000/svg}svg"


class AssetError(Exception):
    pass


class Shelf:
    """`files` are by their addresses, which `salt` makes hard to guess. `paths` were looked for."""

    def __init__(self, salt: bytes = b"") -> None:
        self.files: dict[str, bytes] = {}
        self.paths: set[str] = set()
        self._salt = salt

    def address(self, folder: Path, name: str, kinds: Iterable[Kind], start: Path | None) -> str:
        """`name` counts from `start`, or else from the folder that it must stay in."""
        data = self._read(folder, name, start)
        wanted = [suffix for suffix, (kind, _) in FORMATS.items() if kind in kinds]
        suffix = _format_of(data)
        if suffix not in wanted:
            formats = ", ".join(wanted).upper()
            raise AssetError(f"{quote(name)} is damaged, or is none of these: {formats}")
        if suffix == "svg":  # as a file of the site, it could be opened and run its scripts
            return f"data:image/svg+xml;base64,{base64.b64encode(data).decode()}"
        address = f"assets/{hashlib.sha256(self._salt + data).hexdigest()[:32]}.{suffix}"
        self.files[address] = data
        return address

    def stylesheet(self, folder: Path, name: str) -> str:
        """Its text, with the address of each file that it names."""
        import tinycss2

        try:
            rules = tinycss2.parse_stylesheet(decode(self._read(folder, name, None)), True)
        except ValueError as error:
            raise AssetError(f"{quote(name)}: {error}") from None
        self._readdress(rules, folder, name)
        return str(tinycss2.serialize(rules))

    def _readdress(self, nodes: list[Any], folder: Path, sheet: str) -> None:
        import tinycss2

        for index, node in enumerate(nodes):
            where = f"{quote(sheet)}, line {node.source_line}"
            if node.type == "error":
                raise AssetError(f"{where}: not valid CSS: {node.message}")
            if node.type == "at-rule" and node.lower_at_keyword == "import":
                raise AssetError(f"{where}: a stylesheet cannot @import another")
            is_quoted = node.type == "function" and node.lower_name == "url"
            if node.type == "url" or is_quoted:
                tokens = node.arguments if is_quoted else [node]
                name = "".join(each.value for each in tokens if each.type in ("url", "string"))
                if name.startswith(("data:", "#")):
                    continue
                try:
                    address = self.address(folder, name, ("picture", "font"), Path(sheet).parent)
                except AssetError as error:
                    raise AssetError(f"{where}: {error}") from None
                nodes[index] = tinycss2.parse_one_component_value(f'url("{address}")')
            else:
                for inner in ("prelude", "content", "arguments"):
                    self._readdress(getattr(node, inner, None) or [], folder, sheet)

    def _read(self, folder: Path, name: str, start: Path | None) -> bytes:
        try:
            given = folder / (start or "") / name.replace("\\", "/")
            path = Path(os.path.realpath(given))
            if "://" in name or not path.is_relative_to(os.path.realpath(folder)):
                raise AssetError(f"{quote(name)} is not in this file's folder; copy it there")
            self.paths.add(str(given))
            if not path.is_file():
                raise AssetError(f"there is no file {quote(name)} in this file's folder")
            if path.stat().st_size > MOST_BYTES:
                raise AssetError(f"{quote(name)} is larger than the limit of {MOST_BYTES:,} bytes")
            return path.read_bytes()
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise AssetError(f"cannot read {quote(name)}: {cause}") from None


def _format_of(data: bytes) -> str | None:
    from xml.etree import ElementTree

    import filetype

    if found := filetype.guess_extension(data):
        return {"apng": "png"}.get(found, str(found))
    try:
        return "svg" if ElementTree.fromstring(data).tag == _SVG else None
    except (ElementTree.ParseError, ValueError, LookupError):
        return None
