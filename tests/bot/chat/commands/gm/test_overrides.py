"""Each override is allowed, denied, previewed, announced, audited and undone."""

from dataclasses import dataclass, field

import pytest

from bot.games.session.state import SessionState
from tests.bot.driver import Table
from tests.bot.moderating import REASON, announcements, overrule, preview
from tests.bot.wars import ATTACK, THREE

WAR = (
    THREE
    + """
[factions.togawa]
divisions = { G7 = 2 }
traps = { G6 = "power" }
[factions.albion]
divisions = { B2 = 2 }
"""
)


@dataclass
class Case:
    command: str
    options: dict
    told: str
    before: tuple = ()
    map: bool = True
    for_host: bool = False
    first: list = field(default_factory=list)


def setting(faction, what, value, told, **more):
    return Case("set", {"faction": faction, "what": what, "value": value}, told, **more)


CASES = [
    setting("saxony", "divisions", "e4 9, F6=0", "Saxony's divisions on E4: 4 → 9"),
    setting("rusviet", "divisions", "E4=8", "Rusviet's divisions on E4: 4 → 8", before=ATTACK),
    setting("saxony", "mechs", "E4 home", "Saxony's mechs: none → E4 H1"),
    setting("saxony", "character", "G1", "Saxony's character: H1 → G1"),
    setting("saxony", "airship", "none", "Saxony's airship: H1 → none"),
    setting("saxony", "structures", "mine=F6", "Saxony's mine: none → F6"),
    setting("albion", "flags", "B2", "Albion's flags: none → B2"),
    setting("togawa", "traps", "H6=coins", "Togawa's armed traps: G6 → G6 H6"),
    setting("togawa", "sprung", "G6=power", "Togawa's sprung traps: none → G6=power"),
    setting("saxony", "coins", "33", "Saxony's coins: 20 → 33"),
    setting("saxony", "power", "0", "Saxony's power: 6 → 0", before=(*ATTACK, "saxony: bid 6")),
    setting("saxony", "cards", "5", "Saxony's cards: 2 → 5"),
    setting("saxony", "hand", "5 5 5", "Saxony's cards: 2 → 3"),
    setting("saxony", "recruitment_pool", "10", "Saxony's recruitment pool: 94 → 10"),
    setting("saxony", "upgrades", "move coins", "Saxony's upgrades: none → coins move"),
    setting("rusviet", "abilities", "peoples-army", "Rusviet's abilities: none → peoples army"),
    setting("rusviet", "last_action", "move", "Rusviet's last action: none → move"),
    Case("turn", {"faction": "polania", "round": 3}, "Turn: Rusviet → Polania", ATTACK),
    Case("rule", {"rule": "victory_points", "value": "30"}, "Victory points: 25 → 30"),
    Case("truce", {"faction": "saxony", "other": "rusviet", "territories": "E4 D4"}, "D4 E4: none → until round 2"),
    Case("order", {"faction": "rusviet", "text": "corps 2 E5 D6"}, "Rusviet's divisions on D6: 0 → 2"),
    Case("default", {}, "Rusviet's decision: the player's → the computer's"),
    Case("skip", {}, "Turn: Rusviet → Togawa"),
    Case("cancel", {}, "Rusviet's divisions on E5: 1 → 5", ATTACK),
    Case("rewind", {"to": "0"}, "2 orders taken back", ATTACK),
    Case("declare", {"winner": "saxony"}, "Winner: none → Saxony", ATTACK),
    Case("declare", {"winner": "draw"}, " is over\n"),
    Case("abort", {}, " is over\n"),
    Case("unseat", {"faction": "saxony", "how": "faction"}, "Saxony: in the war → out of the war", ATTACK),
    Case("unseat", {"faction": "saxony", "how": "computer"}, "→ the computer", map=False, for_host=True),
    Case("unseat", {"faction": "saxony", "how": "player"}, "→ the computer", map=False, for_host=True),
    Case("seat", {"faction": "saxony", "player": None}, "- Saxony: ", map=False, for_host=True),
    Case("pause", {}, "Clock: running → paused", map=False, for_host=True),
    Case("resume", {}, "→ running", map=False, for_host=True, first=["pause"]),
    Case("extend", {"by": "6 hours"}, "time left: 1 day → 1 day 6 hours", map=False, for_host=True),
    Case("pace", {"pace": "live"}, "Pace: daily (1 day a turn) → live (5 minutes a turn)", map=False),
    Case("move", {"to": None}, "Channel: <#"),
]


async def facts(table):
    """All that an override can change, but the order of the deck."""
    game, state = await table.game(), await table.state()
    books = await SessionState.read(table.server.bot.services.database.reader, game.id)
    minded = [faction for faction in books.seats if books.is_minded(faction, game)]
    public = vars(state.public).copy()
    for derived in ("control", "contested", "sealed"):
        public.pop(derived, None)
    secrets = state.secrets.hands, state.secrets.penalties
    return public, secrets, game.status, game.place, game.seats, minded, books.paused, await table.deadline("rusviet")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.command} {' '.join(map(str, case.options.values()))}")
@pytest.mark.sampled
async def test_an_override(server, case):
    table, moderator = await server.table(WAR), server.member("moderator", manage_guild=True)
    chosen = {"player": server.member("newcomer"), "to": server.guild.create_text_channel("annex")}
    options = {name: chosen[name] if value is None else value for name, value in case.options.items()}
    if case.before:
        await table.play(*case.before)
    for command in case.first:
        await overrule(table, "rusviet", command)
    before, posts = await facts(table), len(table.posts())

    assert "Only a moderator" in (await preview(table, "saxony", case.command, **options)).text
    assert ("Only a moderator" not in (await preview(table, "rusviet", case.command, **options)).text) is case.for_host
    shown = await preview(table, moderator, case.command, **options)
    assert case.told in shown.text
    assert (await facts(table), len(table.posts())) == (before, posts)

    assert "is made" in (await table.tap(moderator, shown, "Confirm")).text
    if case.command == "move":
        assert f"moved this game to <#{chosen['to'].id}>" in table.last.text
        home, table, posts = table, Table(server, chosen["to"], table.players), 0
    told, number = announcements(table)[-1], len(case.first) + 1
    assert all(part in told.text for part in (f"Override {number}", f"By {moderator.name} (", case.told, REASON))
    assert any(post.pictures for post in table.posts()[posts:]) is case.map
    assert await facts(table) != before

    listed = await server.use(table.players["polania"], table.channel, "gm log")
    assert f"by {moderator.name} (" in listed.text
    assert case.told in (await table.tap("polania", listed, str(number))).text

    await overrule(table, moderator, "undo")
    table = home if case.command == "move" else table
    assert await facts(table) == before
    assert f"override {number}" in announcements(table)[-1].text
