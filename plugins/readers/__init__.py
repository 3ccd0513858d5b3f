"""Board readers: other notations for boards."""

from rules_engine import BoardReader, hookimpl

from .puyo_links import PuyoLinks


@hookimpl
def register_board_readers() -> dict[str, type[BoardReader]]:
    return {"puyo_links": PuyoLinks}
