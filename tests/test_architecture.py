import re

from support import ROOT


def test_the_core_and_the_loader_name_no_game():
    games = re.compile(r"puyo|gomoku|samegame|candy|tic.?tac|connect.?four|match.?3|jewel", re.I)
    files = [
        f for d in ("support", "core", "loading") for f in ROOT.glob(f"rules_engine/{d}/**/*.py")
    ]
    assert files
    assert [path.name for path in files if games.search(path.read_text("utf-8"))] == []
