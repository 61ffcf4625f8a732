"""Print a series' figures as sentences and tables."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console
from rich.table import Table

from bot.cli.simulate.figures import Figures
from bot.cli.simulate.games import LAST_ROUND
from bot.cli.simulate.halves import Halves
from rules import HouseRules
from rules.core.phrases import count

_CALIBRATION = ("Forecasts", "Mean stated", "Won")
_GAME = {Halves.WAR: "war", Halves.STANDARD: "standard game", Halves.BOTH: "whole game"}


def print_report(figures: Figures) -> None:
    console = Console(highlight=False, markup=False)
    for line in _summary(figures):
        console.print(line)
    for table in _tables(figures):
        console.print()
        console.print(table)


def _summary(figures: Figures) -> Iterator[str]:
    halves, usual = Halves(figures["halves"]), HouseRules().model_dump()
    deal = f"; {figures['deal']} deal" if figures["deal"] else ""
    yield f"{count(figures['games'], _GAME[halves])}: {', '.join(figures['players'])}{deal}."
    if halves is not Halves.WAR:
        yield _median("Rounds of the first half", figures["standard_rounds"])
        yield _median("Winning score", figures["winning_score"])
    if halves is not Halves.STANDARD:
        changed = [f"{name}={value}".lower() for name, value in figures["house_rules"].items() if value != usual[name]]
        yield f"House rules: {', '.join(changed) or 'the defaults'}."
        yield _median("Rounds of the war", figures["rounds"])
        yield _share(f"Over within {LAST_ROUND} rounds", figures["within_40_rounds"])
        yield _share("Won before any round limit", figures["decided_before_limit"])
        yield _share("Players out of the war", figures["out_of_the_war"])
        yield _share("Players out before their fourth turn", figures["out_before_fourth_turn"])
    if halves is Halves.BOTH:
        yield f"Won by the winner of the first half: {figures['complete_victories']['count']}."
    yield f"Draws: {figures['draws']}. Unfinished: {figures['unfinished']}."


def _share(subject: str, found: Figures) -> str:
    return f"{subject}: {found['rate']:.1%} (95% interval {_interval(found)})."


def _median(subject: str, found: Figures) -> str:
    if found["median"] is None:
        return f"{subject}: none, since no first half ended."
    interval, middle = _span(found["interval"]), _span(found["quartiles"])
    return f"{subject}: median {found['median']} (95% interval {interval}), middle half {middle}."


def _tables(figures: Figures) -> Iterator[Table]:
    yield _rate_table("Ending", "Games", figures["endings"])
    yield _rate_table("Player", "Wins", figures["by_player"])
    for name in ("place", "faction"):
        yield _rate_table(name.capitalize(), "Wins", figures[f"by_{name}"], seats=len(figures["players"]))
    if figures["halves"] == Halves.BOTH:
        yield _rate_table("Player", "First halves won", figures["standard_by_player"])
    times = ((name, *map(str, found.values())) for name, found in figures["cpu_ms"].items())
    yield _table(("CPU time, ms", "Calls", "Median", "99%", "Longest"), times)
    if figures.get("odds"):
        yield _table(("Stated odds", *_CALIBRATION), map(_calibration, figures["odds"]))
    for half, title in (("standard", "Plan, first half"), ("war", "Plan, war")):
        plans = [plan for plan in figures.get("plan_odds", ()) if plan["half"] == half]
        rows = [row for plan in plans for row in (_calibration(plan), *map(_calibration, plan["bands"]))]
        yield from [_table((title, *_CALIBRATION), rows)] if rows else ()


def _calibration(one: Figures) -> tuple[str, ...]:
    name = one.get("plan") or _span(f"{edge:.0%}" for edge in one["band"])
    return name, str(one["count"]), f"{one['stated']:.1%}", f"{one['won']:.1%}"


def _rate_table(subject: str, counted: str, rates: Figures, seats: int = 0) -> Table:
    """Tabulate rates. Given the `seats` of a game, a last column has each as a multiple of one seat's fair share."""
    rows = (
        (str(name).replace("_", " "), f"{one['count']} of {one['of']}", f"{one['rate']:.1%}", _interval(one))
        + (f"{one['rate'] * seats:.2f}",) * bool(seats)
        for name, one in rates.items()
    )
    return _table((subject, counted, "Rate", "95% interval") + ("Of a fair share",) * bool(seats), rows)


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
