"""The tutorials, played by buttons alone."""

from random import Random

import pytest

from bot.chat.tutorial.contents import COURSES
from bot.chat.tutorial.hints import POINTER
from bot.games.types import LEARNER, Verdict
from rules.core.tree import draw_order
from tests.bot.chat.commands.test_privacy import chores_after, forget, rows, traces
from tests.bot.driver import DAY
from tests.bot.wars import FRONT

LESSONS = [
    pytest.param(course, lesson, id=f"{course.name}-{lesson.name}")
    for course in COURSES.values()
    for lesson in course.lessons
]
WELL_DONE, MISSED, EARLIER = "✅ **Well done.**", "That was legal, but it missed the goal.", "from an earlier moment"
NOT_ON_THE_PANEL = ("truce", "stalemate", "veto", "resign", "give", "forgo")


class Learner:
    def __init__(self, server, channel=None, member=None):
        self.server, self.channel = server, channel or server.channel
        self.member = member or server.member("Learner")

    async def open(self, *labels):
        self.seen = await self.server.use(self.member, self.channel, "tutorial")
        return await self.tap(*labels)

    async def tap(self, *labels):
        for label in labels:
            self.seen = await self.server.tap(self.member, self.seen, label)
        return self.seen.text

    async def go_to(self, course, name):
        lesson = COURSES[course].find(name)
        return await self.open(f"{COURSES[course].number(lesson)}. {lesson.title}", "Try it")

    async def follow_the_hint(self):
        """Tap only what is pointed at, until the goal is met. Returns the number of taps."""
        for taps in range(20):
            if WELL_DONE in self.seen.text:
                return taps
            await self.tap(POINTER)
            assert not any(fault in self.seen.text for fault in ("🚫", MISSED, EARLIER)), self.seen.text
        pytest.fail(f"The hint does not lead to the goal: {self.seen.text}")


@pytest.fixture
def learner(server):
    return Learner(server)


@pytest.mark.parametrize("course", COURSES.values(), ids=COURSES)
async def test_each_hint_solves_its_step_and_the_end_begins_a_solo_game(server, learner, fakes, course):
    await learner.open(course.title)
    for lesson in course.lessons:
        assert all(part in learner.seen.text for part in (course.place(lesson), lesson.teaches, lesson.goal))
        assert learner.seen.pictures
        assert lesson.hint in await learner.tap("Try it", "💡 Hint")
        assert await learner.follow_the_hint() <= 10
        assert lesson.reason in learner.seen.text
        assert learner.seen.pictures
        await learner.tap("Next" if course.after(lesson) else "Finish")

    assert "10 of 10 steps done" in learner.seen.text
    assert rows(server, "SELECT count(*) FROM games") == rows(server, "SELECT count(*) FROM placings") == [(0,)]
    assert not server.posts(server.channel)
    assert not server.channel.threads

    fakes.play_passively()
    assert "You play **Saxony" in await learner.tap(learner.seen.labels[0])
    ((setup,),) = rows(server, "SELECT setup FROM games")
    assert f'"kind":"{course.kind}"' in setup
    assert '"solo":true' in setup


def test_the_lesson_on_gates_names_the_round_from_which_the_rules_make_a_faction_surrender():
    lesson = COURSES["war"].find("gates")
    assert f"from round {lesson.exercise.start.public.house_rules.grace_rounds + 1}," in lesson.teaches


async def test_a_step_goes_on_after_a_restart_from_its_buttons_and_from_a_new_command(server, learner):
    await learner.go_to("war", "tunnels")
    await learner.tap("Move", "Divisions F3", "G3", "2")
    await server.restart()
    await learner.tap("Move", "Divisions F3")

    again = Learner(server, server.guild.create_text_channel("elsewhere"), learner.member)
    assert "G3" in await again.open("The war: go on at step 3")
    assert WELL_DONE in await learner.tap("F6", "1")
    assert EARLIER in await again.tap("Move")
    assert WELL_DONE in again.seen.text
    assert "1 of 10 steps done" in await again.open()


async def test_a_legal_order_that_misses_the_goal_gets_a_kind_word_and_another_try(learner):
    await learner.go_to("war", "gates")
    text = await learner.tap("Deploy", "G1", "All 10", "Seal it")
    assert f"{MISSED}** Your gate H2 has only 1 division." in text
    assert "Deploy 10 divisions" in await learner.tap("Try again")
    await learner.tap("Deploy", "F4", "All 10", "Seal it", "Show me how")
    await learner.follow_the_hint()


async def test_a_hint_leads_back_from_a_wrong_question_and_from_a_wrong_order(learner):
    await learner.go_to("war", "tunnels")
    await learner.tap("Move", "Divisions G1", "H2", "💡 Hint")
    assert learner.seen.find(POINTER)[0] == f"{POINTER} Back"
    await learner.tap("1")
    assert learner.seen.find(POINTER)[0] == f"{POINTER} Start over"
    await learner.follow_the_hint()


async def test_a_battle_of_several_rounds_is_told_in_full_and_a_lost_one_can_be_tried_again(learner):
    await learner.go_to("war", "defence")
    text = await learner.tap("Plan: Thrifty", "Use this plan")
    assert "Crimea bid 4 power + card 3 = 7" in text
    assert MISSED in text
    await learner.tap("Try again", "Bid by hand", "4", "4", "Seal the bid")
    assert "Round 2 at H2" in learner.seen.text
    assert "post" not in await learner.tap("Plan: All in", "Use this plan")
    assert WELL_DONE in learner.seen.text


async def test_a_double_tap_plays_once(server, learner):
    await learner.go_to("war", "tunnels")
    await learner.tap("Move", "Divisions F3", "G3")
    _, custom_id, _ = learner.seen.find("2")
    await learner.tap("2")
    twice = await server.forge(learner.member, server.channel, learner.seen, custom_id)
    assert EARLIER in twice.text
    assert rows(server, "SELECT json_array_length(progress, '$.given') FROM tutorials") == [(1,)]


async def test_it_leaves_the_channels_game_alone_and_needs_no_right_to_post(server):
    table = await server.table(FRONT)
    before, posts = await table.state(), table.posts()
    player = next(iter(table.players.values()))
    for channel in (table.channel, server.channel_denying("send_messages", "create_public_threads")):
        learner = Learner(server, channel, player)
        await learner.go_to("war", "points")
        panel = learner.seen
        await learner.tap("Map", "Zoom")
        assert learner.seen.id != panel.id
        learner.seen = panel
        assert WELL_DONE in await learner.tap("Move", "Divisions F4", "E4", "1", "End turn", "End turn")
    assert (await table.state(), table.posts()) == (before, posts)
    assert "🚫" in await learner.tap("All steps", "10. Win on points", "Skip", "Play: The war alone")


async def test_forgetting_erases_the_progress_and_so_does_time(server, learner):
    other = Learner(server, member=server.member("Other"))
    for one in (learner, other):
        await one.open("Scythe", "Try it")
    assert traces(server, learner.member.id)
    await forget(server, learner.member)
    assert not traces(server, learner.member.id)
    assert "Learn by playing" in await learner.tap("Produce")
    assert not traces(server, learner.member.id)

    await chores_after(server, 90 * DAY - 1)
    assert rows(server, "SELECT user_id FROM tutorials") == [(other.member.id,)]
    await chores_after(server, 1)
    assert not rows(server, "SELECT user_id FROM tutorials")


@pytest.mark.parametrize(
    "stored",
    ["{", '{"lesson": "gone"}', '{"lesson": "gates", "given": [{"button": "", "orders": ["corps 9 A1 B2"]}]}'],
)
async def test_progress_that_no_longer_fits_begins_anew(server, learner, stored):
    await learner.open("The war")
    async with server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE tutorials SET progress = ?", (stored,))
    assert "1 of 10" in await learner.open("The war")
    await learner.tap("Try it", "💡 Hint")
    await learner.follow_the_hint()


@pytest.mark.parametrize(("course", "lesson"), LESSONS)
def test_any_legal_orders_come_to_a_verdict_and_some_miss(course, lesson, depth):
    verdicts = set()
    for seed in range(depth(6, 200)):
        attempt, random = lesson.exercise.start, Random(seed)
        assert not lesson.exercise.goal(attempt)
        for _ in range(60):
            menu = attempt.engine.choices(attempt.view)
            kinds = [kind for kind in menu.options if kind.verb.split()[0] not in NOT_ON_THE_PANEL]
            attempt = attempt.following([draw_order(menu.then(random.choice(kinds)), random)])
            if attempt.verdict is not Verdict.OPEN:
                break
            assert LEARNER in attempt.engine.pending(attempt.public)
        assert attempt.verdict is Verdict.MET or (attempt.verdict is Verdict.MISSED and lesson.missed(attempt))
        verdicts.add(attempt.verdict)
    assert Verdict.MISSED in verdicts


@pytest.mark.slow
@pytest.mark.parametrize(("course", "lesson"), LESSONS)
async def test_after_any_taps_the_hint_still_leads_to_the_goal(learner, course, lesson):
    random, leaving = Random(lesson.name), ("Skip", "Read again", "Map", "💡 Hint", "Show me how")
    for taps in (2, 5, 9):
        await learner.server.bot.services.tutorials.go_to(learner.member.id, course.name, "")  # turns the hint off
        await learner.go_to(course.name, lesson.name)
        for _ in range(taps):
            if WELL_DONE not in learner.seen.text:
                await learner.tap(random.choice([one for one in learner.seen.controls if one[0] not in leaving]))
                assert EARLIER not in learner.seen.text
        if WELL_DONE not in learner.seen.text:
            await learner.tap("Show me how" if MISSED in learner.seen.text else "💡 Hint")
            await learner.follow_the_hint()
