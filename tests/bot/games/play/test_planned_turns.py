"""Whatever players and moderators do, a planned order is played once at most, in its own turn, for whoever gave it."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.games.errors import GameError
from bot.store.log import Source
from rules.core.tree import draw_order
from tests.bot.games.mixer import GAME, HERE, PACES, WARS
from tests.bot.games.standard import test_mixer as standard
from tests.bot.games.test_mixer import slow

pytestmark = pytest.mark.usefixtures("inline_sql")


class Planners(standard.Meddlers):
    """Keeps its own account of each order that was planned, and strikes it off when the log shows it played."""

    deeds = standard.Meddlers.deeds | {"queue": 20, "revise": 5, "alter": 3, "undo": 6, "consent": 8, "export": 0}

    def __init__(self, database, seed):
        super().__init__(database, seed)
        self.planned, self.played, self.audited = Counter(), 0, 0

    async def sketch(self, user):
        player = await self.services.queries.player_view(HERE, user)
        if (plans := self.services.queries.sketch(player)) is None:
            raise GameError("There is nothing to plan.")
        return plans

    async def queue(self, user):
        """Plan the rest of a turn with random orders."""
        if (await self.sketch(user)).rest_is_open:
            await self.services.planning.begin_rest(HERE, user)
        while focus := (await self.sketch(user)).focus:
            rehearsal = await self.services.planning.add(HERE, user, self.any_order)
            added = rehearsal.notation[len(focus.rehearsal.orders) :]
            self.planned.update((user, self.engine.name, focus.round, text) for text in added)
            if rehearsal.is_complete:
                break

    def any_order(self, view):
        menu = self.engine.choices(view)
        if not (kinds := [kind for kind in menu.options if kind in self.engine.foresight.plannable]):
            raise GameError("Nothing can be planned here.")
        return draw_order(replace(menu, options=kinds), self.random)

    async def revise(self, user):
        planning, rounds = self.services.planning, [one.round for one in (await self.sketch(user)).outlooks]
        number = self.random.choice(rounds or [0])
        await self.random.choice(
            (
                lambda: planning.set_regardless(HERE, user, number, regardless=True),
                lambda: planning.set_fallback(HERE, user, number, wanted=True),
                lambda: planning.reopen(HERE, user, number),
                lambda: planning.drop(HERE, user, number),
                lambda: planning.take_back(HERE, user),
                lambda: planning.finish(HERE, user),
            )
        )()

    async def settle(self):
        await super().settle()
        db = self.database.reader
        log = self.services.log(db, GAME)
        for number in range(self.audited + 1, (last := await log.last_step()) + 1):
            *earlier, link = await log.line_to(number)
            if link.source is Source.QUEUE:
                turn = next(one.begins for one in reversed(earlier) if one.begins)
                holder = self.game.seats.get(link.faction)
                entry = (holder and holder.id, link.engine.name, turn.round, link.notation)
                assert turn.faction is link.faction
                assert self.planned[entry] > 0, (entry, self.done[-3:])
                self.planned[entry] -= 1
                self.played += 1
        self.audited = last


@pytest.mark.parametrize("files", [WARS, standard.FILES], ids=["war", "standard"])
@pytest.mark.parametrize("seed", [1, *slow(0, *range(2, 8))])
async def test_a_planned_order_is_never_played_twice_or_in_another_turn(database, files, seed, depth):
    planners = Planners(database, seed)
    await planners.begin(files[seed % len(files)], PACES[seed % len(PACES)])
    planners.deeds = {"queue": 1, "order": 2}  # at first, since meddling can leave no seat to a person
    for _ in range(200):
        if not planners.played:
            await planners.mix()
    assert planners.played
    del planners.deeds
    for _ in range(depth(50, 250)):
        await planners.mix()
