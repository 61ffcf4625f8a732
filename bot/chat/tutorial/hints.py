"""Point at the button that leads on towards a lesson's goal."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.messages.controls import COMMIT, HOME, Control, Menu, Route, Row
from bot.chat.tutorial.lessons import Lesson, Taps
from bot.games.types import Progress

POINTER = "👉"


def next_taps(lesson: Lesson, progress: Progress) -> Taps | None:
    """Find the taps of the solution's next order, or None if the learner's orders have left the solution."""
    given = [one.button for one in progress.given]
    on_course = given == [taps[-1].arg for taps in lesson.solution[: len(given)]]
    return next(iter(lesson.solution[len(given) :]), None) if on_course else None


def way_on(rows: Sequence[Row], here: Route, taps: Taps) -> Control | None:
    """Find the button that gets furthest along these taps. On a screen that lies off them, it leads back."""
    controls = [one for row in rows for one in (row.entries if isinstance(row, Menu) else row)]
    by_route = {_bare(one.route): one for one in controls}
    onward = taps[taps.index(_bare(here)) + 1 :] if _bare(here) in taps else taps
    back = Route("pick", here.arg.rpartition(".")[0])
    return next((by_route[route] for route in (*reversed(onward), back, HOME) if route in by_route), None)


def pointing_at(rows: Sequence[Row], target: Control | None) -> list[Row]:
    """Mark one control, and the menu that holds it if it is in one."""

    def marked(control: Control) -> Control:
        return replace(control, label=f"{POINTER} {control.label}", style=COMMIT) if control is target else control

    def marked_menu(menu: Menu) -> Menu:
        holds_it = any(one is target for one in menu.entries)
        return Menu(f"{POINTER} " * holds_it + menu.placeholder, list(map(marked, menu.entries)))

    return [marked_menu(row) if isinstance(row, Menu) else list(map(marked, row)) for row in rows]


def _bare(route: Route) -> Route:
    return Route(route.screen, route.arg)
