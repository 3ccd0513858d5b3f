"""The reader `puyo_links`."""

import re
from dataclasses import dataclass

from rules_engine import BoardReader, Puzzle, Setup

_PUYO_LINK = re.compile(
    r"\s*(?:https?://)?(?:www\.)?(puyop\.com|ips\.karou\.jp|ishikawapuyo\.net|puyonexus\.com"
    r"|pndsng\.com|24ik\.github\.io)"
    r"(?![\w.-])",
    re.IGNORECASE | re.ASCII,
)


@dataclass
class PuyoLinks(BoardReader):
    """Links to Puyo editors such as puyop.com and ishikawapuyo.net, never fetched."""

    def bind(self, setup: Setup) -> BoardReader:
        self._size = setup.width, setup.height - setup.hidden_rows
        return self

    def read(self, text: str) -> Puzzle | None:
        site = _PUYO_LINK.match(text)
        if site is None:
            return None
        from .puyo_decoding import decode  # every load imports this file, and few see a link

        return decode(site[1].lower(), text[site.end() :].rstrip(), self._size)
