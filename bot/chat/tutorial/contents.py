"""/tutorial: the list of the tutorials, the way into each lesson, and the offer of a game at the end."""

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.lobby.wording import KINDS
from bot.chat.messages.controls import HOME, PLAIN, PRIMARY, Control, Menu, Route, Row, Screen
from bot.chat.panels.routing import Handler, Tap, open_panel
from bot.chat.tutorial import standard, war
from bot.chat.tutorial.lessons import Course
from bot.chat.tutorial.practice import (
    AGAIN,
    CONTENTS,
    END,
    IN_A_NEW_MESSAGE,
    IN_PLACE,
    OUT_OF_DATE,
    LessonTap,
    going_to,
)
from bot.games.types import LEARNER, GameKind, Practice, Progress, Ticket

COURSES = {course.name: course for course in (standard.COURSE, war.COURSE)}


@app_commands.command()
async def tutorial(interaction: Interaction) -> None:
    """Learn by playing, in private: ten minutes for each half. It goes on where you stopped"""
    await open_panel(interaction, CONTENTS.screen)


async def _tutorial(tap: Tap) -> Screen:
    """List the tutorials. With one's name go on with it, and with a lesson's name too begin that lesson.

    A lesson that is tried again opens on its panel.
    """
    name, _, wanted = tap.route.arg.removesuffix(f".{AGAIN}").partition(".")
    if (course := COURSES.get(name)) is None:
        return await _contents(tap)
    tutorials = tap.services.tutorials
    if wanted == END:
        return _ending(course, await tutorials.go_to(tap.user, name, ""))
    progress = (await tutorials.progress(tap.user)).get(name, Progress())
    if course.find(wanted) or not course.find(progress.lesson):
        unsolved = (lesson for lesson in course.lessons if lesson.name not in progress.solved)
        lesson = course.find(wanted) or next(unsolved, course.lessons[0])
        progress = await tutorials.go_to(tap.user, name, lesson.name)
    in_lesson = _in_lesson(tap, course, progress, HOME)
    assert in_lesson is not None
    begun = in_lesson.practice.progress.given or tap.route.arg.endswith(f".{AGAIN}")
    return await (in_lesson.resume() if begun else in_lesson.briefing())


async def _lesson(tap: Tap) -> Screen:
    """Answer one of a game's buttons in a lesson."""
    name, _, rest = tap.route.arg.partition("/")
    screen, _, arg = rest.partition("/")
    progress, course = (await tap.services.tutorials.progress(tap.user)).get(name), COURSES.get(name)
    if not (course and progress and (in_lesson := _in_lesson(tap, course, progress, Route(screen, arg)))):
        return await _contents(tap, OUT_OF_DATE)
    is_current = tap.route.ticket.step == progress.ticket
    return await (in_lesson.answer() if is_current else in_lesson.resume(OUT_OF_DATE))


def _in_lesson(tap: Tap, course: Course, progress: Progress, route: Route) -> LessonTap | None:
    if (lesson := course.find(progress.lesson)) is None:
        return None
    route = Route(route.screen, route.arg, Ticket(decision=progress.ticket))
    practice = Practice.of(progress, lesson.exercise)
    return LessonTap(tap.interaction, route, course=course, lesson=lesson, practice=practice)


async def _contents(tap: Tap, *notes: str) -> Screen:
    stored = await tap.services.tutorials.progress(tap.user)
    blocks = [*notes, "### Learn by playing", "All Out War has two halves. Each takes about ten minutes to learn."]
    starts: list[Control] = []
    menus: list[Row] = []
    for number, course in enumerate(COURSES.values(), start=1):
        progress = stored.get(course.name, Progress())
        solved, lesson = _solved(course, progress), course.find(progress.lesson)
        done = f" ✅ {solved} of {len(course.lessons)} steps done." * bool(solved)
        blocks.append(f"{number}. **{course.title}:** {course.about}.{done}")
        label = f"{course.title}: go on at step {course.number(lesson)}" if lesson else course.title
        is_finished = solved == len(course.lessons) and lesson is None
        starts.append(Control(label, Route(CONTENTS.screen, course.name), PLAIN if is_finished else PRIMARY))
        steps = [
            Control(f"{course.number(one)}. {one.title}{' ✅' * (one.name in progress.solved)}", going_to(course, one))
            for one in course.lessons
        ]
        menus.append(Menu(f"{course.title}: go to a step", steps))
    blocks.append("-# If you know Scythe, begin with the war. Only you see this, and `/tutorial` brings you back.")
    return Screen(blocks, [starts, *menus])


def _solved(course: Course, progress: Progress) -> int:
    return sum(lesson.name in progress.solved for lesson in course.lessons)


def _ending(course: Course, progress: Progress) -> Screen:
    blocks = [
        f"### {course.title}: {_solved(course, progress)} of {len(course.lessons)} steps done",
        course.summary,
        "\n**Ready for a game against the computer?** It has no clock and no rating, and you can undo any order. "
        "**Ask the computer**, on your panel, says what it would do in your place, and why.",
    ]
    games = [
        Control(f"Play: {KINDS[kind]}", Route("solo", f"{kind}.{LEARNER}"), PRIMARY)
        for kind in (course.kind, GameKind.BOTH)
    ]
    others = [
        Control(f"Next tutorial: {other.title}", Route(CONTENTS.screen, other.name))
        for other in COURSES.values()
        if other is not course
    ]
    return Screen(blocks, [games, [*others, Control("All steps", CONTENTS)]])


SCREENS: dict[str, Handler] = {CONTENTS.screen: _tutorial, IN_PLACE: _lesson, IN_A_NEW_MESSAGE: _lesson}

COMMANDS: list[Command] = [tutorial]
