"""A simulation in the terminal: the progress bar, the tables and the histograms."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules_engine.cli.paint import text_width
from rules_engine.simulation import Distribution, tables

_BINS = 12
_LONGEST_BAR = 40


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], object] | None]:
    """A function to call with the games done, if anyone is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would keep the pool from forking
    with tqdm(total=total, unit=" games", leave=False, delay=0.2, miniters=0) as bar:
        yield lambda done: bar.update(done - bar.n)


def print_report(variants: tables.Variants) -> None:
    blocks = [[tables.title(variants), *tables.facts(variants)]]
    blocks += [_table(table) for table in tables.tables(variants)]
    for name, group in tables.measures(variants).items():
        for variant, values in group.items():
            if values.min != values.max:
                blocks.append([f"{name}, with {variant}" if variant else name, *_bars(values)])
    print("\n\n".join("\n".join(block) for block in blocks))


def _table(table: tables.Table) -> list[str]:
    rows = [table.header, *table.rows]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]

    def pad(column: int, cell: str) -> str:
        gap = " " * (widths[column] - text_width(cell))
        return cell + gap if column < table.labels else gap + cell

    return ["  ".join(pad(column, cell) for column, cell in enumerate(row)) for row in rows]


def _bars(values: Distribution) -> Iterator[str]:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    counts = {
        f"{low:,}" if low == high else f"{low:,} to {high:,}": count
        for low, high, count in values.histogram(_BINS)
    }
    width, tallest = max(map(len, counts)), max(counts.values())
    for label, count in counts.items():
        bar = block * round(_LONGEST_BAR * count / tallest)
        yield f"  {label:>{width}}  {bar:<{_LONGEST_BAR}}  {count:,}"
