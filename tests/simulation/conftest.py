import pytest

# Bots that misbehave in one rare position, so that only some games fail.
TROUBLE = """
import os
import time
from dataclasses import dataclass
from pathlib import Path

from rules_engine import Bot, hookimpl


@dataclass
class Trouble(Bot):
    how: str = "none"
    pause: float = 0.0
    trail: str = ""

    def choose(self, game, random):
        if self.trail:
            Path(self.trail, str(os.getpid())).touch()
        time.sleep(self.pause)
        if game.board.rows() == ["X..", "...", "..."]:
            if self.how == "raise":
                raise ZeroDivisionError("cornered")
            if self.how == "exit":
                raise SystemExit(0)
            if self.how == "die":
                os._exit(1)
        return random.choice(game.legal_moves())


@hookimpl
def register_bots():
    return {"trouble": Trouble}
"""


@pytest.fixture
def trouble(tmp_path_factory):
    path = tmp_path_factory.mktemp("plugin") / "trouble.py"
    path.write_text(TROUBLE)
    return path
