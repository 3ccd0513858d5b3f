"""The HTML report: one file, with its charts inside it and no scripts."""

from __future__ import annotations

import base64
import io
import warnings
from collections.abc import Iterator, Mapping
from html import escape

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rules_engine.simulation import tables
from rules_engine.simulation.stats import Distribution, Rate
from rules_engine.toolkit import printable

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: simulation</title>
<style>
body {{ font: 15px/1.5 system-ui, sans-serif; color: #1c2024; background: white;
  max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }}
table {{ border-collapse: collapse; margin: 1.5rem 0; display: block; overflow-x: auto; }}
th, td {{ padding: .25rem .7rem; border-bottom: 1px solid #dde; text-align: right;
  font-variant-numeric: tabular-nums; white-space: nowrap; }}
.label {{ text-align: left; }}
img {{ width: 34rem; max-width: 100%; margin: 1rem 0; vertical-align: top; }}
</style>
<h1>{title}</h1>
{body}
</html>
"""

_STYLE = {
    "svg.fonttype": "none",  # the browser draws the text, so any script shows
    "svg.hashsalt": "rules-engine",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
}
_WIDTH = 5.5
_LONGEST_LABEL = 40


def render(variants: tables.Variants) -> str:
    facts = tables.facts(variants)
    return _page(tables.title(variants), facts, tables.tables(variants), _charts(variants))


def render_pack(name: str, levels: tables.Variants, faults: list[str]) -> str:
    def charts() -> Iterator[tuple[str, Figure]]:
        if levels:
            yield "pass rate by level, with 95% intervals", _difficulty(levels)
        for label, run in levels.items():
            if run.pass_rate_by_moves:
                yield f"{_short(printable(label))}: pass rate by budget", _curves({"": run})

    lines = [*(tables.facts(levels) if levels else []), *map(printable, faults)]
    return _page(printable(name), lines, [tables.pack_table(levels)], charts())


def _page(
    title: str, lines: list[str], shown: list[tables.Table], charts: Iterator[tuple[str, Figure]]
) -> str:
    parts = [f"<p>{escape(line)}</p>" for line in lines] + [_table(table) for table in shown]
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        parts += [_image(name, figure) for name, figure in charts]
    return _PAGE.format(title=escape(title), body="\n".join(parts))


def _table(table: tables.Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        kinds = [' class="label"'] * table.labels + [""] * (len(cells) - table.labels)
        tagged = (f"<{tag}{k}>{escape(c)}</{tag}>" for k, c in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(tagged)}</tr>"

    rows = [row("th", table.header), *(row("td", cells) for cells in table.rows)]
    return "\n".join(["<table>", *rows, "</table>"])


def _charts(variants: tables.Variants) -> Iterator[tuple[str, Figure]]:
    if outcomes := tables.grouped(variants, tables.outcomes):
        yield "outcomes, with 95% intervals", _rate_chart(outcomes)
    if levels := {label: run for label, run in variants.items() if run.pass_rate_by_moves}:
        yield "pass rate by budget, with 95% intervals", _curves(levels)
    for name, grids in tables.grouped(variants, tables.heat_maps).items():
        for variant, grid in grids.items():
            yield name, _heat_map(grid, variant)
    for name, group in tables.grouped(variants, tables.measures).items():
        yield name, _histograms(group)


def _curves(variants: tables.Variants) -> Figure:
    figure = Figure((_WIDTH, 3.4))
    axes = figure.subplots()
    for index, (variant, run) in enumerate(variants.items()):
        rates, colour = tables.curve(run), f"C{index}"
        budgets, (lows, highs) = range(len(rates)), zip(*(r.interval for r in rates), strict=True)
        axes.plot(budgets, run.pass_rate_by_moves, color=colour, label=_short(printable(variant)))
        axes.fill_between(budgets, lows, highs, color=colour, alpha=0.2, linewidth=0)
        axes.axvline(len(rates) // 2, color=colour, linestyle=":")
    axes.set(xlabel="moves", ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if any(variants):
        axes.legend(frameon=False)
    return figure


def _heat_map(grid: list[list[float]], variant: str) -> Figure:
    figure = Figure((_WIDTH, 4))
    axes = figure.subplots()
    figure.colorbar(axes.imshow(grid, cmap="YlOrRd", vmin=0, interpolation="none"))
    axes.set_title(_short(variant))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    return figure


def _difficulty(levels: tables.Variants) -> Figure:
    figure = Figure((2 * _WIDTH, 4))
    axes, rates = figure.subplots(), [run.wins[0] for run in levels.values()]
    reach = [[r.rate - r.interval[0] for r in rates], [r.interval[1] - r.rate for r in rates]]
    axes.errorbar(range(len(rates)), [rate.rate for rate in rates], reach, marker="o")
    names = [_short(printable(name)) for name in levels]
    axes.set_xticks(range(len(rates)), names, rotation=40, ha="right")
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _rate_chart(outcomes: tables.Grouped[Rate]) -> Figure:
    variants = list(dict.fromkeys(variant for group in outcomes.values() for variant in group))
    figure = Figure((_WIDTH, max(3, 1 + 0.3 * (len(outcomes) + 1) * len(variants))))
    axes, thickness = figure.subplots(), 0.8 / len(variants)
    for row, group in enumerate(outcomes.values()):
        for variant, rate in group.items():
            index, (low, high) = variants.index(variant), rate.interval
            middle = row - 0.4 + (index + 0.5) * thickness
            reach = [[rate.rate - low], [high - rate.rate]]
            axes.barh(middle, rate.rate, thickness, xerr=reach, color=f"C{index}")
    axes.set_yticks(range(len(outcomes)), list(outcomes))
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if any(variants):
        swatches = [Patch(color=f"C{index}") for index in range(len(variants))]
        figure.legend(swatches, [*map(_short, variants)], loc="outside lower center", frameon=False)
    return figure


def _histograms(group: Mapping[str, Distribution]) -> Figure:
    """One under another, on the same scale."""
    figure = Figure((_WIDTH, 1.6 + 1.4 * len(group)))
    column = figure.subplots(len(group), sharex=True, squeeze=False)[:, 0]
    for index, (variant, values) in enumerate(group.items()):
        bins, axes = values.histogram(40), column[index]
        middles = [(low + high) / 2 for low, high, _ in bins]
        shares = [count / values.count for _, _, count in bins]
        axes.bar(middles, shares, 0.9 * (bins[0][1] - bins[0][0] + 1), color=f"C{index}")
        axes.set_title(_short(variant))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else "…" + label[1 - _LONGEST_LABEL :]


def _image(name: str, figure: Figure) -> str:
    figure.suptitle(name, fontweight="bold")
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    data = base64.b64encode(svg.getvalue()).decode()
    return f'<img alt="chart: {escape(name)}" src="data:image/svg+xml;base64,{data}">'
