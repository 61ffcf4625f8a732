"""The shared walk by taps serves an engine that it knows nothing of."""

from functools import partial
from random import Random

import pytest

from bot.chat.panels.walking import Fork, Way, token_of, walk
from bot.chat.presenter import Question
from bot.games.types import StaleError
from rules import STANDARD, Faction, begin_standard
from rules.files.standard.model import new_game


class BareAsker:
    def pick(self, node):
        ways = {token_of(one): Way(str(one), partial(node.then, one)) for one in node.options}
        assert len(ways) == len(node.options)
        return Fork(node.topic, ways, skippable=True)


def test_random_taps_play_the_first_half_and_a_longer_trail_is_stale():
    random, verbs = Random(1), set()
    state = begin_standard(new_game((Faction.NORDIC, Faction.SAXONY), seed=1)).state
    for _ in range(200):
        menu = STANDARD.choices(STANDARD.seat_view(state, next(iter(STANDARD.pending(state.public)))))
        kind = random.choice([one for one in menu.options if one.verb != "resign"])
        trail = (kind.verb,)
        while isinstance(found := walk(BareAsker(), menu.then(kind), trail), Question):
            trail = random.choice(found.answers).trail
        with pytest.raises(StaleError):
            walk(BareAsker(), menu.then(kind), (*trail, "more"))
        state = STANDARD.apply(state, found).state
        verbs.add(found.verb)
    assert len(verbs) > 5
