"""Effects: what matches and hits do, and what happens after a turn."""

from rules_engine import Effect, hookimpl

from .blast import Blast
from .clear import Clear
from .clear_adjacent import ClearAdjacent
from .create import Create
from .guard import Guard
from .hit import Hit
from .mark import Mark
from .push import Push
from .rewrite import Rewrite
from .shuffle import Shuffle
from .spawn import Spawn
from .wear import Wear


@hookimpl
def register_effects() -> dict[str, type[Effect]]:
    return {
        "clear": Clear, "clear_adjacent": ClearAdjacent, "guard": Guard, "spawn": Spawn,
        "shuffle": Shuffle, "create": Create, "blast": Blast, "wear": Wear, "hit": Hit,
        "push": Push, "rewrite": Rewrite, "mark": Mark,
    }  # fmt: skip
