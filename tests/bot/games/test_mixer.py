"""Nothing that players or moderators do may strand a game, block its posts or spoil its export."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.bench.random_play.war import random_order
from bot.games.errors import GameError
from bot.games.moderation import disputes
from bot.games.moderation.action import Moderator
from bot.games.moderation.clocks import Extend, ForceDefault, Pause, Resume, SetPace
from bot.games.moderation.position import Alter, GiveOrder, Look, Rewind
from bot.games.moderation.seats import Reseat, Unseat
from bot.games.moderation.take_back import TakeBack
from bot.store.games import Person
from rules import OrderError, begin, validate
from rules.core.overrides.kinds import Abort
from rules.files.verdict import judge, read_any_file
from rules.files.writing import write_toml
from rules.war.overrides.notation import read_override
from rules.war.state import Phase
from tests.bot.driver import HOUR
from tests.bot.games.mixer import DEEDS, HERE, PACES, WARS, Mixer
from tests.rules.meddling import random_override

pytestmark = pytest.mark.usefixtures("inline_sql")

MODERATOR = Moderator(99, moderator=True)


class Meddler(Mixer):
    deeds = DEEDS | {"alter": 14, "dictate": 3, "rewind": 3, "take_back": 4, "manage": 5, "dispute": 1, "export": 2}

    def __init__(self, database, seed):
        super().__init__(database, seed)
        self.made = Counter()

    def check(self):
        validate(self.state)
        assert self.game.is_open == (self.state.public.result is None)
        super().check()

    def secrets_may_tell(self):
        """Whether a secret may make an override differ from its preview, which knows none."""
        return False

    async def make(self, deed):
        proposal = await self.services.moderation.propose(self.game, MODERATOR, deed, "Why not")
        ruling = await self.services.moderation.confirm(proposal.token, HERE.guild_id, MODERATOR)
        assert ruling.record == proposal.record or ruling.record.entry.act == "probe" or self.secrets_may_tell()
        self.made[type(deed)] += 1
        return MODERATOR.id

    async def alter(self, _):
        text = random_override(self.state.public, self.random, ending=0.02)
        return await self.make(Alter(read_override(text)))

    async def dictate(self, _):
        return await self.make(GiveOrder(random_order(self.state, self.random)))

    async def rewind(self, _):
        moments = (await self.services.archive.moments(self.game))[:6]
        return await self.make(Rewind(self.random.choice(moments).step if moments else 0))

    async def take_back(self, _):
        return await self.make(TakeBack(self.random.choice((None, None, self.random.randrange(1, 20)))))

    async def manage(self, user):
        seat = self.random.choice(self.state.public.turn_order)
        seats = [Reseat(seat, Person(user, "player"))] * 3 + [Unseat(seat), Unseat(seat, for_good=True), Look(seat)]
        clocks = [Pause(), Resume(), Resume(), Extend(HOUR), ForceDefault(), SetPace(self.random.choice((HOUR, None)))]
        return await self.make(self.random.choice([*seats, *clocks]))

    async def dispute(self, user):
        await self.services.disputes.open(HERE, user, "Look", None, disputes.Called(None, None))

    async def export(self, _):
        war, public = read_any_file(write_toml((await self.services.archive.export(self.game)).war)), self.state.public
        if public.result:
            verdict = judge(war)
            assert (verdict.refused, verdict.state) == ([], self.state)
        elif war.start == "deployment":
            assert begin(war).state.public == replace(public, sealed=())
        elif public.phase is Phase.WAR:
            again = begin(war).state.public
            assert (again.round, again.turn) == (public.round, public.turn)
            assert public.move or again == public
        return MODERATOR.id

    async def mix(self):
        if self.game.is_open:
            await super().mix()
            return
        await self.export(None)
        with suppress(GameError, OrderError):
            await self.random.choice((self.rewind, self.take_back))(None)
        await self.settle()


def slow(*seeds):
    return [pytest.param(seed, marks=pytest.mark.slow) for seed in seeds]


@pytest.mark.parametrize("seed", [2, 3, 26, 29, *slow(0, 1, *range(4, 10))])
async def test_no_mixture_strands_a_game(database, seed):
    mixer = Mixer(database, seed)
    await mixer.begin(WARS[seed % len(WARS)], PACES[seed % len(PACES)])
    for _ in range(120):
        if mixer.game.is_open:
            await mixer.mix()


@pytest.mark.parametrize("seed", [0, 1, *slow(2, 3, 4, 5)])
async def test_no_override_or_rewind_strands_a_game_or_spoils_its_export(database, seed, depth):
    meddler = Meddler(database, seed)
    await meddler.begin(WARS[seed % len(WARS)], PACES[seed % len(PACES)])
    for _ in range(depth(80, 120)):
        await meddler.mix()
    if meddler.game.is_open:
        await meddler.make(Alter(Abort()))
        await meddler.settle()
    await meddler.export(None)
    assert meddler.made.keys() >= {Alter}
