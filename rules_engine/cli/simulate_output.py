"""A simulation in the terminal: the progress bar, the tables and the histograms."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from rules_engine.cli.paint import text_width
from rules_engine.simulation import Distribution, tables
from rules_engine.toolkit import printable

_BINS = 12
_LONGEST_BAR = 40
_WIDEST_MAP = 24


@contextmanager
def progress_bar(
    total: int | None, unit: str = "games"
) -> Iterator[Callable[[int], object] | None]:
    """A function to call with how many are done, if anyone is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would keep the pool from forking
    with tqdm(total=total, unit=f" {unit}", leave=False, delay=0.2, miniters=0) as bar:
        yield lambda done: bar.update(done - bar.n)


def print_report(variants: tables.Variants) -> None:
    blocks = [[tables.title(variants), *tables.facts(variants)]]
    blocks += [table_lines(table) for table in tables.tables(variants)]
    for name, grids in tables.grouped(variants, tables.heat_maps).items():
        for variant, grid in grids.items():
            if max(len(grid), len(grid[0])) <= _WIDEST_MAP:
                rows = ["".join(f"{value:6.2f}" for value in row) for row in grid]
                blocks.append([f"{name}, with {variant}" if variant else name, *rows])
    for name, group in tables.grouped(variants, tables.measures).items():
        for variant, values in group.items():
            if values.min != values.max:
                blocks.append([f"{name}, with {variant}" if variant else name, *_bars(values)])
    print("\n\n".join("\n".join(block) for block in blocks))


def print_pack(levels: tables.Variants, broken: Iterable[str]) -> None:
    table = tables.pack_table(levels)
    table.rows += [[printable(name), "", "cannot be played", "", ""] for name in broken]
    blocks = [tables.facts(levels), table_lines(table)] if levels else [table_lines(table)]
    blocks.append(difficulty_curve({printable(n): run.wins[0].rate for n, run in levels.items()}))
    print("\n\n".join("\n".join(block) for block in blocks))


def table_lines(table: tables.Table) -> list[str]:
    rows = [table.header, *table.rows]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]

    def pad(column: int, cell: str) -> str:
        gap = " " * (widths[column] - text_width(cell))
        return cell + gap if column < table.labels else gap + cell

    return ["  ".join(pad(n, cell) for n, cell in enumerate(row)).rstrip() for row in rows]


def _bars(values: Distribution) -> Iterator[str]:
    counts = {
        f"{low:,}" if low == high else f"{low:,} to {high:,}": count
        for low, high, count in values.histogram(_BINS)
    }
    width, tallest = max(map(len, counts)), max(counts.values())
    for label, count in counts.items():
        yield f"  {label:>{width}}  {_bar(count / tallest)}  {count:,}"


def difficulty_curve(rates: Mapping[str, float]) -> list[str]:
    """The pass rate of each level of a pack."""
    width = max(map(text_width, rates), default=0)
    return ["pass rate, by level"] + [
        f"  {name}{' ' * (width - text_width(name))}  {_bar(rate)}  {rate:4.0%}"
        for name, rate in rates.items()
    ]


def _bar(share: float) -> str:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return f"{block * round(_LONGEST_BAR * share):<{_LONGEST_BAR}}"
