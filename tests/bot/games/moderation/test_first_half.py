"""Moderation, the queries, the archive and exports run the first half's engine as they run the war's."""

import pytest

from bot.games.errors import GameError
from bot.games.moderation.action import Moderator
from bot.games.moderation.clocks import Extend
from bot.games.moderation.position import Alter, GiveOrder, Look, Rewind
from bot.games.moderation.service import ModerationService
from bot.games.moderation.take_back import TakeBack
from bot.games.queries.archive import Archive
from bot.games.queries.views import GameQueries
from bot.store.audit import Act
from rules.files.verdict import judge, read_any_file
from rules.files.writing import write_toml
from rules.standard.engine import STANDARD
from tests.bot.driver import DAY, START
from tests.bot.games.session.test_any_engine import HERE, RUSVIET, SAXONY, BeforeTheWar, Table

MODERATOR = Moderator(99, moderator=True)


class Moderated(Table):
    def __init__(self, database):
        super().__init__(database, BeforeTheWar())
        self.queries, self.archive = GameQueries(self.transactions), Archive(self.transactions)

    async def game(self):
        return await self.queries.game(HERE, 1)

    async def rule(self, action):
        moderation = ModerationService(self.transactions)
        proposal = await moderation.propose(await self.game(), MODERATOR, action, "A reason")
        return await moderation.confirm(proposal.token, HERE.guild_id, MODERATOR)

    async def alter(self, text):
        return (await self.rule(Alter(STANDARD.read_override(text)))).record.entry

    async def exported(self):
        export = await self.archive.export(await self.game())
        verdict = judge(read_any_file(write_toml(export.war)))
        assert verdict.refused == []
        return export, verdict.state.public


@pytest.fixture
async def table(database):
    table = await Moderated(database).begin()
    await table.posts()
    return table


async def test_a_player_and_an_onlooker_see_the_first_half(table):
    await table.play(RUSVIET, "choose bolster", "bolster cards", "end")
    state, player = (await table.log.latest()).state, await table.queries.player_view(HERE, 2)
    assert (player.engine, player.playing, player.status.turn) == ("standard", SAXONY, SAXONY)
    assert player.view == await table.queries.seat_view(HERE, 2) == STANDARD.seat_view(state, SAXONY)
    assert (await table.queries.player_view(HERE, 3)).view is None
    assert [one.waiting for user in (1, 2) for one in await table.queries.listings(user)] == [False, True]
    recap = await table.queries.recap(player)
    assert [one.number for one in recap.items if one.faction] == [1, 2, 3]
    assert not any(one.whispers for one in recap.items if one.faction)


async def test_an_override_is_audited_and_taken_back(table):
    before = (await table.log.latest()).public.factions[SAXONY].coins
    entry = await table.alter("set saxony coins 33")
    assert (entry.faction, [one.after for one in entry.changes]) == (SAXONY, ["33"])
    with pytest.raises(GameError, match="already stand"):
        await table.alter("set saxony coins 33")
    await table.rule(TakeBack())
    assert (await table.log.latest()).public.factions[SAXONY].coins == before


@pytest.mark.parametrize("text", ["set saxony hand 5 4", "set saxony coins 9 with hand 5 4"])
async def test_a_hand_is_set_and_exported_without_its_values(table, text):
    await table.play(RUSVIET, "choose bolster")
    entry = await table.alter(text)
    assert (entry.faction, entry.secret) == (SAXONY, True)
    assert sorted((await table.rule(Look(SAXONY))).seen.hand) == [4, 5]
    export, public = await table.exported()
    assert public.factions[SAXONY].hand_size == 2
    assert not {"4", "5"} & {*entry.what, *"".join(export.applied)}


async def test_an_order_is_given_and_time_is_extended(table):
    entry = (await table.rule(GiveOrder(STANDARD.read_order(RUSVIET, "choose bolster")))).record.entry
    assert (entry.what, entry.secret) == ("choose bolster", False)
    await table.rule(Extend(DAY))
    await table.posts()
    assert await table.deadlines() == {RUSVIET: START + 2 * DAY}


async def test_an_export_holds_the_start_of_the_turn_with_the_overrides_since(table):
    power = (await table.log.latest()).public.factions[RUSVIET].power
    await table.play(RUSVIET, "choose bolster", "bolster power")
    await table.alter("set saxony coins 33")
    export, public = await table.exported()
    assert export.applied == ("set saxony coins 33",)
    assert (public.factions[RUSVIET].power, public.factions[SAXONY].coins, public.column) == (power, 33, None)


async def test_a_rewind_crosses_the_handover(table):
    await table.play_out()
    assert (await table.exported())[1].armies.keys() == {RUSVIET, SAXONY}
    first = (await table.archive.moments(await table.game()))[-1]
    assert first.name == "First half, round 1: the start of Rusviet's turn"
    assert (await table.rule(Rewind(first.step))).record.entry.what == first.name
    view = await table.queries.player_view(HERE, 1)
    assert (view.engine, view.status.round) == ("standard", 1)


async def test_an_objective_is_revealed_for_a_seat_and_a_wrong_guess_is_on_record(table):
    await table.play(RUSVIET, "choose bolster")
    await table.alter("set rusviet coins 20 with workers C5 E5 E7 with objectives 12 15")
    guess = (await table.rule(GiveOrder(STANDARD.read_order(RUSVIET, "objective 1")))).record.entry
    assert (guess.act, guess.faction, guess.what) == (Act.PROBE, RUSVIET, "objective")
    await table.rule(GiveOrder(STANDARD.read_order(RUSVIET, "objective 12")))
    assert (await table.log.latest()).public.factions[RUSVIET].revealed == (12,)


async def test_only_a_card_of_the_offer_is_taken_for_a_seat_and_each_wrong_guess_is_on_record(table):
    await table.alter("table factory_offer 10 11 12")
    await table.alter("set rusviet character E5")
    await table.play(RUSVIET, "choose move", "character E5 E4", "halt")
    acts = [
        (await table.rule(GiveOrder(STANDARD.read_order(RUSVIET, f"take {card}")))).record.entry.act
        for card in range(1, 11)
    ]
    assert acts == [Act.PROBE] * 9 + [Act.ORDER]
    assert (await table.log.latest()).public.factions[RUSVIET].factory_card == 10


async def test_the_decks_are_set_and_the_moderator_is_known_to_know_them(table):
    await table.alter("set saxony hand 2")
    await table.alter("set rusviet hand 5")
    for text in ("table deck 2 5", "table encounter_deck 3 17"):
        entry = await table.alter(text)
        assert (entry.act, entry.what, entry.secret) == (Act.ALTER, " ".join(text.split()[:2]), True)
    secrets = (await table.log.latest()).state.secrets
    assert (secrets.deck[:2], secrets.encounter_deck[:2]) == ((2, 5), (3, 17))
    for text in ("table deck 5 5 5 5 5 5", "table discards 5 5 5 5 5 5"):
        assert (await table.alter(text)).act is Act.PROBE
