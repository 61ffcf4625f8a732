"""Whole games of both halves, from the lobby to the war's end, by buttons and menus alone."""

from collections import Counter
from random import Random

import pytest

from bot.games.session.deadlines import PLAN_DELAY
from bot.store.games import Status
from tests.bot.driver import Table

BESIDE_THE_PANEL = ("Map", "Status", "Log", "Help", "Abilities")
ASIDES = (*BESIDE_THE_PANEL, "More…", "Back", "Start again", "Undo", "Refresh", "Give coins", "Forgo gains")
"""These never bring a game nearer its end, so they are tapped less often."""

NOT_WHILE_WANDERING = ("Resign", "Hand over to the computer", "Quiet hours", "Away days", "Vote to pause", "Forgo them")
FIVE_STARS = """
power = 12
stars = ["combat", "combat", "objective", "popularity", "mechs"]
"""
LATE_GAME = f"""
start = "standard"
[factions.nordic]
mechs = ["B5", "B6", "E5", "E5"]{FIVE_STARS}
[factions.crimea]
mechs = ["H4", "I4", "E4", "F4"]{FIVE_STARS}
"""


async def gather(server, seats, random, **options):
    """From /game new, the one command that is typed, to the first turn."""
    host = server.member("host")
    await server.use(host, server.channel, "game new", **options)
    table = Table(server, server.channel.threads[0])
    members = [host, *(server.member(f"guest {n}") for n in range(1, seats))]
    if "file" not in options:
        await table.tap(host, table.posts()[0], "Both halves")
    for member in members:
        screen = await table.tap(member, table.posts()[0], "Join")
        await table.tap(member, screen, random.choice(screen.labels))
    await table.tap(host, table.posts()[0], "Start", "Start the game")
    by_id = {member.id: member for member in members}
    table.players = {faction: by_id[holder.id] for faction, holder in (await table.game()).seats.items()}
    return table


class Wanderer:
    """Taps at random on what is on screen: more often on the first answers in Scythe, and on attacks in the war."""

    def __init__(self, table, random, restart_every):
        self.table, self.random, self.restart_every = table, random, restart_every
        self.taps, self.restarts = 0, Counter()

    async def play_out(self):
        table, half = self.table, "standard"
        while waiting := await table.waiting():
            await self.visit(self.random.choice(list(waiting)), half)
            if (now := (await table.snapshot()).engine.name) != half:
                half = now
                await self.restart("handover")
            if half == "war" or not self.taps % 5:
                await table.server.pass_time(PLAN_DELAY[1])

    async def restart(self, when):
        await self.table.server.restart()
        self.restarts[when] += 1

    async def visit(self, faction, half):
        """Open the newest prompt for the seat, and tap until it owes nothing more in this half."""
        table, tapped = self.table, []
        posts = reversed(table.server.posts(table.channel, last=20))
        prompt = next(post for post in posts if table.players[faction].mention in post.text and post.labels)
        screen = await table.tap(faction, prompt, prompt.labels[0 if half == "standard" else -1])
        while (latest := await table.snapshot()).engine.name == half and faction in latest.engine.pending(
            latest.public
        ):
            control = self.choose(screen, half, weary=len(tapped) > 100)
            answer = await table.tap(faction, screen, control)
            assert "🚫" not in answer.text, (screen.text, control, answer.text)
            assert "earlier moment" not in answer.text, (screen.text, control)
            if control[0] not in BESIDE_THE_PANEL:
                assert answer.labels, answer.text
                screen = answer
            self.taps += 1
            tapped.append(control[0])
            assert len(tapped) < 500, f"{tapped[:20]} ... {tapped[-60:]} led to {screen.text} {screen.labels}"
            if not self.taps % self.restart_every:
                await self.restart(half)

    def choose(self, screen, half, *, weary):
        """A whole menu is as likely as one button, so that no screen of settings holds the wanderer for long."""
        controls = [control for control in screen.controls if control[0] not in NOT_WHILE_WANDERING]
        entries = Counter(custom_id for _, custom_id, _ in controls)
        in_order = half == "standard" and "Choose a column" not in screen.text and len(entries) == len(controls)

        def weight(at, label):
            if weary and label == ("My plans" if "your private copy" in screen.text else "My panel"):
                return 2  # planning ahead could go on for ever
            if label in ASIDES:
                return 0.02
            if half == "war":
                return 10 if label == "Move" or "⚔️" in label else 1
            return max(0.04, 0.6**at) if in_order else 1

        weights = [weight(at, label) / entries[custom_id] for at, (label, custom_id, _) in enumerate(controls)]
        return self.random.choices(controls, weights)[0]


async def assert_played_to_the_end(table, wanderer):
    assert (await table.game()).status is Status.OVER
    assert (await table.snapshot()).engine.name == "war"
    assert wanderer.restarts["handover"] == 1
    assert wanderer.restarts["standard"]
    played = await table.server.bot.services.database.reader.execute_fetchall(
        "SELECT engine, source, notation FROM steps WHERE notation NOTNULL"
    )
    assert "computer" not in {source for _, source, _ in played}
    return {(engine, notation.split()[0]) for engine, source, notation in played if source == "player"}


async def test_a_late_first_half_and_its_war_by_random_taps_with_restarts(server):
    random = Random(1)
    table = await gather(server, 2, random, file=("late.toml", LATE_GAME.encode()), round_limit=1)
    wanderer = Wanderer(table, random, restart_every=40)
    await wanderer.play_out()
    assert await assert_played_to_the_end(table, wanderer) >= {("standard", "choose"), ("war", "deploy")}


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "seed"), [(2, 2), (4, 1), (7, 7)])
async def test_a_whole_game_by_random_taps_meets_no_refusal_and_no_dead_end(server, seats, seed):
    random = Random(seed)
    table = await gather(server, seats, random, round_limit=6)
    wanderer = Wanderer(table, random, restart_every=97)
    await wanderer.play_out()

    given = await assert_played_to_the_end(table, wanderer)
    verbs = ("bolster", "trade", "produce", "character", "pay", "upgrade", "deploy", "build", "enlist", "encounter")
    assert given >= {*(("standard", verb) for verb in verbs), ("war", "deploy"), ("war", "end")}
    assert seats == 2 or given >= {("standard", "bid"), ("war", "bid")}
