"""Nothing that players or moderators do may strand a first half or its handover, or spoil its export."""

import pytest

from bot.bench import halves
from bot.computer import players
from bot.games.moderation.position import Alter, GiveOrder, Rewind
from bot.store.games import GameKind
from rules import STANDARD
from rules.core.tree import draw_order
from rules.files.verdict import judge, read_any_file
from rules.files.writing import write_toml
from rules.standard import state as standard
from rules.standard.decisions import ASIDES
from rules.standard.validation import validate
from tests.bot.games import test_mixer as war
from tests.bot.games.mixer import HERE, PACES, Mixer
from tests.bot.games.standard.positions import LAST_STAR, THREE
from tests.rules.standard.test_overrides import random_override

pytestmark = pytest.mark.usefixtures("inline_sql")

CROWD = THREE.replace("[1, 5, 9, 11]", "[1, 5, 9, 11, 12]") + (
    '[factions.nordic]\ncharacter = "D6"\nmechs = ["D6", "G5"]\nabilities = ["artillery", "seaworthy"]\npower = 6\n'
)
FILES = (LAST_STAR, CROWD, LAST_STAR + '[factions.togawa]\ncharacter = "G5"\n', THREE)


def in_the_first_half(deed):
    """Do this deed in the first half, and the war's deed of the same name after it."""

    def either(self, *arguments):
        own = isinstance(self.state, standard.State)
        return deed(self, *arguments) if own else getattr(war.Meddler, deed.__name__)(self, *arguments)

    return either


class Players(war.Meddler):
    """Only what players do. `halves` lists the half that the game was in, each time that it changed."""

    deeds = Mixer.deeds | {"order": 20}

    def __init__(self, database, seed):
        super().__init__(database, seed)
        self.halves = []

    def check(self):
        self.halves += [self.engine.name] * (self.halves[-1:] != [self.engine.name])
        if self.engine is not STANDARD:
            return super().check()
        validate(self.state)
        result = self.state.public.result
        assert self.game.is_open == (result is None)
        assert not (result and result.standings and self.books.kind is GameKind.BOTH), "no mobilization followed"
        return Mixer.check(self)

    @in_the_first_half
    async def order(self, _):
        choose = self.random.choice((halves.random_order, halves.computers_order, halves.towards_a_sixth_star))
        return await self.give(choose(self.state, self.random))

    @in_the_first_half
    async def attack(self, _):
        """Give the best of some orders at bringing a combat about."""

        def appeal(order):
            public = STANDARD.apply(self.state, order).state.public
            return public.combat is not None, len(public.contested), public.column == "move"

        return await self.give(max((halves.random_order(self.state, self.random) for _ in range(12)), key=appeal))

    @in_the_first_half
    async def talk(self, user):
        menu = STANDARD.choices(STANDARD.seat_view(self.state, self.game.seat_of(user) or self.state.public.turn))
        kind = self.random.choice([kind for kind in menu.options if kind in ASIDES])
        return await self.give(draw_order(menu.then(kind), self.random))

    @in_the_first_half
    async def plan(self, user):
        return await self.talk(user)

    @in_the_first_half
    async def queue(self, user):
        """Plan the next few orders of a coming turn."""

        def compose(view):
            return players.decide("easy", view, self.random.getrandbits(32))

        for _ in range(self.random.randint(1, 6)):
            await self.services.planning.add(HERE, user, compose)

    @in_the_first_half
    async def export(self, _):
        public = self.state.public
        verdict = judge(read_any_file(write_toml((await self.services.archive.export(self.game)).war)))
        assert verdict.refused == []
        if public.result and public.result.standings:
            assert verdict.summary()["scores"] == {one.faction: one.score for one in public.result.standings}
        elif public.result:
            assert verdict.state == self.state
        elif public.column is None:
            assert verdict.state.public == public
        else:
            assert (verdict.state.public.round, verdict.state.public.turn) == (public.round, public.turn)
        return war.MODERATOR.id


class Meddlers(Players):
    deeds = war.Meddler.deeds | {"order": 20, "alter": 8, "rewind": 5}

    def secrets_may_tell(self):
        return self.engine is STANDARD and bool(self.state.secrets.forgone or self.state.secrets.penalties)

    @in_the_first_half
    async def alter(self, _):
        return await self.make(Alter(STANDARD.read_override(random_override(self.state.public, self.random))))

    @in_the_first_half
    async def dictate(self, _):
        return await self.make(GiveOrder(halves.random_order(self.state, self.random)))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
async def test_no_mixture_strands_a_first_half(database, seed):
    mixer = Players(database, seed)
    await mixer.begin(FILES[seed % len(FILES)], PACES[seed % len(PACES)])
    for _ in range(200):
        if mixer.game.is_open:
            await mixer.mix()
    await mixer.export(None)
    assert mixer.halves in (["standard"], ["standard", "war"]), "a player went back across the handover"


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow
async def test_no_override_or_rewind_strands_a_first_half_or_spoils_its_export(database, seed):
    meddlers = Meddlers(database, seed)
    kind = GameKind.STANDARD if seed % 3 == 2 else GameKind.BOTH
    await meddlers.begin(FILES[seed % len(FILES)], PACES[seed % len(PACES)], kind=kind)
    for _ in range(160):
        await meddlers.mix()
    if meddlers.game.is_open:
        await meddlers.make(Alter(meddlers.engine.read_override("abort")))
        await meddlers.settle()
    await meddlers.export(None)
    assert meddlers.made


async def test_a_game_goes_back_and_forth_across_the_handover_amid_all_else(database, depth):
    meddlers = Meddlers(database, 0)
    await meddlers.begin(LAST_STAR, "daily")
    for _ in range(depth(2, 8)):
        for crossing in (Alter(STANDARD.read_override("finish")), Rewind(0, anywhere=True)):
            if isinstance(crossing, Rewind) or meddlers.engine is STANDARD:  # or the computer has placed the star
                await meddlers.make(crossing)
            await meddlers.settle()
            await meddlers.export(None)
            for _ in range(15 * (meddlers.engine is not STANDARD)):
                await meddlers.mix()
    assert meddlers.halves[:5] == ["standard", "war", "standard", "war", "standard"]
