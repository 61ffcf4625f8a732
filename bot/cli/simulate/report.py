"""A series' figures as tables for the terminal."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console
from rich.table import Table

from bot.cli.simulate.figures import Figures
from bot.cli.simulate.wars import LAST_ROUND
from rules import HouseRules
from rules.core.phrases import count


def show(figures: Figures) -> None:
    console = Console(highlight=False, markup=False)
    for line in _summary(figures):
        console.print(line)
    for table in _tables(figures):
        console.print()
        console.print(table)


def _summary(figures: Figures) -> Iterator[str]:
    usual, rounds, ended = HouseRules().model_dump(), figures["rounds"], figures["within_40_rounds"]
    changed = [f"{name}={value}".lower() for name, value in figures["house_rules"].items() if value != usual[name]]
    yield f"{count(figures['games'], 'war')}: {', '.join(figures['players'])}; {figures['deal']} deal."
    yield f"House rules: {', '.join(changed) or 'the defaults'}."
    yield (
        f"Rounds: median {rounds['median']} (95% interval {_span(rounds['interval'])}), "
        f"middle half {_span(rounds['quartiles'])}."
    )
    yield f"Over within {LAST_ROUND} rounds: {ended['rate']:.1%} (95% interval {_interval(ended)})."
    yield f"Draws: {figures['draws']}. Unfinished: {figures['unfinished']}."


def _tables(figures: Figures) -> Iterator[Table]:
    yield _rates("Ending", "Wars", figures["endings"])
    for name in ("player", "place", "faction"):
        yield _rates(name.capitalize(), "Wins", figures[f"by_{name}"])
    times = ((name, *map(str, found.values())) for name, found in figures["cpu_ms"].items())
    yield _table(("CPU time, ms", "Calls", "Median", "99%", "Longest"), times)
    if "odds" in figures:
        bands = (
            (
                _span(f"{edge:.0%}" for edge in one["band"]),
                str(one["count"]),
                f"{one['stated']:.1%}",
                f"{one['won']:.1%}",
            )
            for one in figures["odds"]
        )
        yield _table(("Stated odds", "Forecasts", "Mean stated", "Won"), bands)


def _rates(subject: str, counted: str, rates: Figures) -> Table:
    rows = (
        (str(name).replace("_", " "), f"{one['count']} of {one['of']}", f"{one['rate']:.1%}", _interval(one))
        for name, one in rates.items()
    )
    return _table((subject, counted, "Rate", "95% interval"), rows)


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(headings[0], min_width=13)
    for heading in headings[1:]:
        table.add_column(heading, justify="right")
    for row in rows:
        table.add_row(*row)
    return table


def _interval(found: Figures) -> str:
    return _span(f"{bound:.1%}" for bound in found["interval"])


def _span(bounds: Iterable[object]) -> str:
    return " to ".join(map(str, bounds))
