"""The option that the searching bots share."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from rules_engine import Bot

from .workers.erring import Erring


@dataclass
class Skill:
    skill: Annotated[float, Meta(ge=0, le=1)] = field(default=1, kw_only=True)
    """The share of its moves that it thinks about. The rest are random."""

    def with_mistakes(self, bot: Bot) -> Bot:
        return bot if self.skill == 1 else Erring(bot, float(self.skill))
