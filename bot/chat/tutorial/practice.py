"""Play a lesson on the screens of a real game.

Each of their buttons is wrapped, so that it leads back here and can never act on a game. Its argument is the tutorial,
the game's screen and that screen's argument, and its ticket names the lesson's position.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from bot.chat.battles.one_plan import read_plan
from bot.chat.interactions.replies import person_of, refused
from bot.chat.messages.controls import HOME, MAP, PRIMARY, Control, Menu, Route, Row, Screen, in_rows
from bot.chat.messages.pictures import Drawing, Reach
from bot.chat.panels.routing import Tap
from bot.chat.presenter import AnyPresenter
from bot.chat.tutorial import hints
from bot.chat.tutorial.lessons import Course, Lesson
from bot.games.types import (
    Attack,
    Game,
    GameError,
    PlayerView,
    Practice,
    Receipt,
    StaleError,
    Ticket,
    Verdict,
    attack_from,
)
from rules.core.engine import Opaque
from rules.core.errors import OrderError
from rules.core.events import Event, Sealed
from rules.core.orders import Order
from rules.war.engine import WAR

CONTENTS = Route("tutorial")
IN_PLACE, IN_A_NEW_MESSAGE = "lesson", "lessonmap"
END, AGAIN = "end", "again"
OUT_OF_DATE = "-# That button was from an earlier moment. This is where you are now."

_HINT = "hint"
_ALL_STEPS = Control("All steps", CONTENTS)
_ROOM_ABOVE_A_MAP = 200  # characters, on a phone
_ORDERING = (HOME.screen, "pick", "give", "attack", "attacked", "plan", "planned")
_LOOKING = (MAP.route.screen, "board", "atlas", "reach", "threats", "zoom")
"""With `_ORDERING`, the screens of a game that a lesson has. A button to any other is left out."""


def going_to(course: Course, lesson: Lesson | None) -> Route:
    """Build the route that begins a lesson, or with None that ends the tutorial."""
    return Route(CONTENTS.screen, f"{course.name}.{lesson.name if lesson else END}")


@dataclass
class LessonTap(Tap):
    """A tap that sees a lesson in place of the channel's game. `Tap` documents the methods that it overrides."""

    course: Course = field(kw_only=True)
    lesson: Lesson = field(kw_only=True)
    practice: Practice = field(kw_only=True)

    @property
    def presenter(self) -> AnyPresenter:
        return self.bot.frontend.presenters[self.course.name]

    async def game(self) -> Game:
        return (await self.player_view()).game

    async def player_view(self) -> PlayerView:
        title = f"Tutorial, {self.course.place(self.lesson)}"
        return self.services.tutorials.player_view(person_of(self.interaction), title, self.practice)

    async def give(self, compose: Callable[[Opaque], Sequence[Order]], *, repeat: bool = False) -> Screen:
        tutorials, button = self.services.tutorials, self.route.arg
        self.practice = await tutorials.give(self.user, self.course.name, self.practice, button, compose, repeat=repeat)
        return await self.home()

    async def home(self, *told: str, now: PlayerView | None = None, witnessed: Sequence[Event] = ()) -> Screen:
        self.route = replace(self.route, screen=HOME.screen, arg="")
        player = await self.player_view()
        screen = await self._panel(player) if self._is_open else await self._verdict(player)
        return replace(screen, blocks=[*told, *screen.blocks])

    async def briefing(self) -> Screen:
        """Teach what the lesson is about, with a map. The panel is a screen of its own, so that each fits a phone."""
        player, lesson = await self.player_view(), self.lesson
        spotlight = Reach(None, dict(lesson.spotlight)) if lesson.spotlight else None
        picture = await self.bot.render_queue.draw(
            player.game, self.presenter.map(player.game, player.public, spotlight)
        )
        row = [Control("Try it", HOME, PRIMARY), self._skip, _ALL_STEPS]
        return Screen([self._heading, lesson.teaches, f"🎯 **{lesson.goal}**"], self._wrapped([row]), picture)

    @property
    def _heading(self) -> str:
        return f"### {self.course.place(self.lesson)}: {self.lesson.title}"

    @property
    def _skip(self) -> Control:
        return Control("Skip", going_to(self.course, self.course.after(self.lesson)))

    @property
    def _again(self) -> Route:
        return Route(CONTENTS.screen, f"{going_to(self.course, self.lesson).arg}.{AGAIN}")

    @property
    def _is_open(self) -> bool:
        return self.practice.attempt.verdict is Verdict.OPEN

    async def _panel(self, player: PlayerView) -> Screen:
        assert player.seat is not None
        own = await self.presenter.panel(self.services.workers, player, player.view, player.seat)
        blocks = [
            f"🎯 Step {self.course.number(self.lesson)}: **{self.lesson.goal}**",
            *self._hint(),
            "",
            *self._news(),
            *own.blocks,
        ]
        if self.lesson.on_mat and not self.practice.progress.given:
            drawing = self.presenter.panel_picture(player.game, player.view)
        else:
            drawing = self._map(player) if sum(map(len, blocks)) <= _ROOM_ABOVE_A_MAP else None
        return Screen(blocks, own.rows, await self.bot.render_queue.draw(player.game, drawing) if drawing else None)

    async def _verdict(self, player: PlayerView) -> Screen:
        lesson, attempt, later = self.lesson, self.practice.attempt, self.course.after(self.lesson)
        if attempt.verdict is Verdict.MISSED:
            closing = ["", f"🔁 **Good try. That was legal, but it missed the goal.** {lesson.missed(attempt)}"]
            row = [Control("Try again", self._again, PRIMARY), Control("Show me how", Route(_HINT)), self._skip]
        else:
            outcome = lesson.outcome(player.game, attempt) if lesson.outcome else []
            closing = [*outcome, "", f"✅ **Well done.** {lesson.reason}"]
            onward = Control("Next step" if later else "Finish", going_to(self.course, later), PRIMARY)
            row = [onward, Control("Again", self._again), _ALL_STEPS]
        picture = await self.bot.render_queue.draw(player.game, self._map(player))
        return Screen([self._heading, *self._news(), *closing], [row], picture)

    def _hint(self) -> list[str]:
        if not self.practice.progress.hinted:
            return []
        strayed = hints.next_taps(self.lesson, self.practice.progress) is None
        return [f"💡 {self.lesson.hint} {'Start over, and follow' if strayed else 'Follow'} the {hints.POINTER}."]

    def _news(self) -> list[str]:
        """Tell what the last button did. A lesson has no battle post, so each round is told here."""
        attempt, rounds = self.practice.attempt, list[list[Receipt]]([[]])
        for receipt in self.practice.news:
            sealed = attempt.tactics.has_rounds and any(isinstance(event, Sealed) for event in receipt.events)
            rounds += [[]] * sealed
            rounds[-1].append(receipt)
        return [line for some in rounds if some for line in self.presenter.receipt(_joined(some))]

    def _map(self, player: PlayerView) -> Drawing:
        """Describe the map with all that has happened, or that of the war if it has just begun."""
        presenter, game, lesson, attempt = self.presenter, player.game, self.lesson, self.practice.attempt
        if war := attempt.mobilized:
            return self.bot.frontend.presenters[WAR.name].map(game, war)
        before = lesson.exercise.start.public
        return presenter.plan_map(game, player.public, before, [*attempt.prelude, *attempt.events])

    async def answer(self) -> Screen:
        """Build the screen that the route leads to, or the lesson's panel below a refusal."""
        try:
            if self.route.screen == _HINT:
                await self._turn_hint_on()
            if self.route.screen not in (*_LOOKING, *_ORDERING * self._is_open, HOME.screen):
                raise StaleError
            by_plan = self.route.screen in ("attacked", "planned")
            screen = await (self._follow_plan() if by_plan else self.bot.frontend.screens[self.route.screen](self))
        except (GameError, OrderError) as refusal:
            return await self.resume(OUT_OF_DATE if isinstance(refusal, StaleError) else refused(refusal))
        assert screen is not None
        return self._framed(screen)

    async def resume(self, *told: str) -> Screen:
        """Show the lesson as it is stored."""
        stored = (await self.services.tutorials.progress(self.user)).get(self.course.name)
        if stored and stored != self.practice.progress and (lesson := self.course.find(stored.lesson)):
            self.lesson, self.practice = lesson, Practice.of(stored, lesson.exercise)
        return self._framed(await self.home(*told))

    async def _follow_plan(self) -> Screen:
        """Fight by the plan that the route holds. The opponent answers at once, so it need not be kept."""
        tactics = self.practice.attempt.tactics
        if self.route.screen == "attacked":
            attack = attack_from(self.route.arg)
        else:
            _, plan, _ = read_plan(self)
            attack = Attack(plan=plan, end=bool(plan and plan.then_end))

        def next_order(view: Opaque) -> list[Order]:
            if (battle := tactics.battle(view.public)) is None:
                return list(filter(None, [tactics.carry_on(view, attack)]))
            plan = attack.plan if battle.in_air else attack.plan_at(battle.territory)
            return [tactics.answer(view, plan)] if plan else []

        return await self.give(next_order, repeat=True)

    async def _turn_hint_on(self) -> None:
        """Turn the hint on, and go back to the screen that it was asked on. A missed lesson begins anew."""
        tutorials, course = self.services.tutorials, self.course.name
        progress = await tutorials.turn_hint_on(self.user, course, self.practice.progress.ticket)
        if not self._is_open:
            progress = await tutorials.go_to(self.user, course, self.lesson.name)
        self.practice = Practice.of(progress, self.lesson.exercise)
        screen, _, arg = self.route.arg.partition("/")
        self.route = replace(self.route, screen=screen or HOME.screen, arg=arg)

    def _framed(self, screen: Screen) -> Screen:
        """Add the lesson's own lines and buttons to a game's screen, and tie all buttons to the lesson."""
        if self.route.screen in _LOOKING:
            return replace(screen, rows=self._wrapped(screen.rows))
        rows, blocks, progress = [row for row in screen.rows if row], screen.blocks, self.practice.progress
        ask = [Control("💡 Hint", Route(_HINT, f"{self.route.screen}/{self.route.arg}"))] * (not progress.hinted)
        again, at_home = Control("Start over", self._again), self.route.screen == HOME.screen
        if not at_home:
            blocks, rows = [f"-# 🎯 {self.lesson.goal}", *self._hint(), *blocks], _squeezed_in(rows, ask)
        elif self._is_open:
            back = again if progress.given else Control("Read again", going_to(self.course, self.lesson))
            rows.append([*ask, MAP, back, self._skip])
        if progress.hinted and self._is_open:
            taps = hints.next_taps(self.lesson, progress)
            target = again if at_home and taps is None else hints.way_on(rows, self.route, taps or ())
            rows = hints.pointing_at(rows, target)
        return Screen(blocks, self._wrapped(rows), screen.file)

    def _wrapped(self, rows: Sequence[Row]) -> list[Row]:
        ticket = Ticket(step=self.practice.progress.ticket)

        def wrapped(control: Control) -> Control:
            screen, arg = control.route.screen, control.route.arg
            if screen == CONTENTS.screen:
                return control
            outer = IN_A_NEW_MESSAGE if control.route == MAP.route else IN_PLACE
            return replace(control, route=Route(outer, f"{self.course.name}/{screen}/{arg}", ticket))

        def kept(controls: Sequence[Control]) -> list[Control]:
            known = (*_ORDERING, *_LOOKING, _HINT, CONTENTS.screen)
            return [wrapped(one) for one in controls if one.route.screen in known]

        found = [replace(row, entries=kept(row.entries)) if isinstance(row, Menu) else kept(row) for row in rows]
        return [row for row in found if (row.entries if isinstance(row, Menu) else row)]


def _squeezed_in(rows: list[Row], more: list[Control]) -> list[Row]:
    """Add buttons to a screen's last row, if that has room."""
    *above, last = rows
    return rows if isinstance(last, Menu) else [*above, in_rows([*last, *more])[0]]


def _joined(receipts: Sequence[Receipt]) -> Receipt:
    return Receipt(
        tuple(chain.from_iterable(one.events for one in receipts)),
        tuple(chain.from_iterable(one.whispers for one in receipts)),
        tuple(chain.from_iterable(one.forced for one in receipts)),
        receipts[0].engine,
    )
