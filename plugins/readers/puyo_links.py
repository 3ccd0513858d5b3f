"""The reader `puyo_links`."""

import re
from dataclasses import dataclass

from rules_engine import BoardReader, Puzzle

_PUYO_LINK = re.compile(
    r"\s*(?:https?://)?(?:www\.)?(puyop\.com|ips\.karou\.jp|ishikawapuyo\.net|puyonexus\.com)"
    r"(?![\w.-])",
    re.IGNORECASE | re.ASCII,
)


@dataclass
class PuyoLinks(BoardReader):
    """Links to puyop.com, ips.karou.jp, ishikawapuyo.net and puyonexus.com, never fetched."""

    def read(self, text: str) -> Puzzle | None:
        site = _PUYO_LINK.match(text)
        if site is None:
            return None
        from .puyo_decoding import decode  # every load imports this file, and few see a link

        return decode(site[1].lower(), text[site.end() :].rstrip())
