"""No post, mention, flag or delay tells another seat what a plan holds, or that a sealed bid came from one."""

import re
from itertools import repeat

import pytest

from bot.games.session.deadlines import PLAN_DELAY
from bot.store import timers
from tests.bot.chat.battles.positions import TWO_DEFENDERS, WAR_MOVES, begin, bids_of


class Watcher:
    """All that some seats and the channel are shown of one game, with times and people made comparable."""

    def __init__(self, server, table, *seats):
        self.server, self.table, self.seats, self.began, self.seen = server, table, seats, server.clock.now, []

    async def look(self, after=0):
        await self.server.pass_time(after)
        table, names = self.table, {member.id: name for name, member in self.table.players.items()}
        for post in table.posts()[1:]:
            flags = self.server._env.backend.get_message(table.channel.id, post.id).flags
            self._note(post.text, post.labels, sorted(map(names.get, post.pinged)), flags, len(post.pictures))
        for seat in self.seats:
            panel = await table.panel(seat)
            self._note(panel.text, panel.labels, await table.say(seat, "status"), await table.say(seat, "log"))
            self._note(await table.details(seat))

    def _note(self, *facts):
        text = re.sub(r"(?<=<t:)\d+", lambda time: str(int(time[0]) - self.began), repr(facts))
        self.seen.append(re.sub(r"<[@#]\d+>", "@", text))


@pytest.fixture(autouse=True)
def _same_luck(server):
    server.fakes.seeds = repeat(4)


async def test_an_attack_looks_alike_by_hand_and_by_any_plan_until_the_bids_are_shown(server, half):
    seen = []
    for plans in (None, {"plan": "all in", "raze": "all", "end": True}, {"plan": "1 power", "at": "F6: sure"}):
        table, moves = await begin(server, half)
        watcher = Watcher(server, table, "saxony", "polania")
        await table.play(*moves)
        if plans:
            await table.say("rusviet", "battle attack", **plans)
        else:
            await table.play("rusviet: fight E4", "rusviet: bid 3")
        await watcher.look(PLAN_DELAY[1])
        assert len(await bids_of(table, "rusviet")) == 1
        seen.append(watcher.seen)
    assert seen[0] == seen[1] == seen[2]


async def test_a_defence_looks_alike_by_hand_and_by_any_standing_plan(server, half):
    seen = []
    for standing in (None, {"rest": "all in", "always": True}, {"factory": "0 power", "rest": "call me"}):
        table, moves = await begin(server, half)
        watcher = Watcher(server, table, "rusviet", "polania")
        if standing:
            await table.say("saxony", "battle standing", **standing)
        await table.play(*moves, "rusviet: fight E4")
        await watcher.look(PLAN_DELAY[0] - 1)
        await server.pass_time(PLAN_DELAY[1])
        if not standing:
            await table.play("saxony: bid 2")
        await watcher.look()
        assert len(await bids_of(table, "saxony")) == 1
        seen.append(watcher.seen)
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.slow
async def test_the_delay_of_a_plan_does_not_depend_on_what_it_holds(server, half):
    due = set()
    for plan in ("all in", "0 power", "just enough, reserve 2"):
        table, moves = await begin(server, half)
        await table.say("saxony", "battle standing", rest=plan)
        await table.play(*moves, "rusviet: fight E4")
        game, reader = await table.game(), server.bot.services.database.reader
        due.add((await timers.of_game(reader, game.id))["saxony", "plan"].due_at - server.clock.now)
    (delay,) = due
    assert PLAN_DELAY[0] <= delay <= PLAN_DELAY[1]


@pytest.mark.slow
async def test_an_answer_to_a_battle_that_has_not_opened_leaves_no_trace(server):
    seen = []
    for answer in (None, "battle standing", "battle defend"):
        table = await server.table(TWO_DEFENDERS, channel=server.guild.create_text_channel("front"), bid_once=True)
        watcher = Watcher(server, table, "rusviet", "saxony")
        if answer == "battle standing":
            await table.say("polania", answer, rest="all in")
        await table.play(*WAR_MOVES)
        await table.say("rusviet", "battle attack", plan="steady")
        if answer == "battle defend":
            assert "🚫" not in await table.say("polania", answer, plan="thrifty")
        await watcher.look(PLAN_DELAY[1])
        seen.append(watcher.seen)
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.slow
async def test_a_seats_next_holder_finds_no_standing_defence(server, half):
    table, _ = await begin(server, half)
    await table.say("saxony", "battle standing", rest="all in", always=True)
    await table.tap("saxony", None, "More…", "Hand over to the computer", "Hand over")
    await table.say(guest := server.member("guest"), "game join")
    assert "**Anything else:** you are called." in await table.say(guest, "battle standing")
