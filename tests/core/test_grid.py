import pickle

from support import rules


def test_cells_and_steps():
    grid = pickle.loads(pickle.dumps(rules("connect-four").board().grid))
    assert (grid.width, grid.height, grid.size) == (7, 6, 42)
    assert [grid.cell(2, 1), grid.cell(7, 0), grid.cell(0, -1), grid.xy(9)] == [9, -1, -1, (2, 1)]
    assert [grid.step(6, *way) for way in grid.directions()] == [-1, 13, 5, -1]
    assert len(set(grid.directions(diagonals=True))) == 8
    assert grid.axes(["diagonal", "horizontal"]) == [(1, 0), (-1, 1), (1, 1)]
