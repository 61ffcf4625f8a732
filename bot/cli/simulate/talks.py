"""The truces and votes of a simulated war. There are none without a trickster: computers talk only to people."""

from collections.abc import Callable, Mapping
from random import Random

from bot.bench.tricks.players import Contestant, Trick, probes
from bot.computer.players import negotiate
from bot.computer.war.diplomacy.answers import refusal
from bot.computer.war.diplomacy.talks import Talks
from rules import Decision, Faction, Order, State, pending, seat_view
from rules.war.orders import AcceptTruce


class TableTalk:
    """Lets each trickster probe as its turn begins, and has the computers answer as they would in a real game."""

    def __init__(self, seats: Mapping[Faction, Contestant], play: Callable[[State, Order], State], seed: str) -> None:
        self._seats, self._play, self._random = seats, play, Random(seed)
        self._talks = Talks(frozenset(faction for faction, player in seats.items() if isinstance(player, Trick)))
        self._rebuffed: set[tuple[Faction, Faction]] = set()

    def before_decision(self, state: State) -> State:
        """Play all that is said before the next decision. Tricksters decline whatever is proposed to them."""
        public = state.public
        if not self._talks.people or pending(public).get(public.turn) is not Decision.ACTION:
            return state
        state, _ = self._answers(state)
        if isinstance(trick := self._seats[public.turn], Trick):
            for enemy in public.enemies(public.turn):
                state = self._probe(state, trick, (public.turn, enemy))
        return state

    def _probe(self, state: State, trick: Trick, sides: tuple[Faction, Faction]) -> State:
        offers = probes(trick, state.public, sides, self._random if sides in self._rebuffed else None)
        for number, offer in enumerate(offers):
            state, said = self._answers(self._play(state, offer))
            if AcceptTruce(*reversed(sides)) in said:
                if number:  # so more than the first is heard
                    self._rebuffed.discard(sides)
                return state
        self._rebuffed.update([sides] if offers else [])
        return state

    def _answers(self, state: State) -> tuple[State, list[Order]]:
        said = []
        while order := next(filter(None, (self._word(state, one) for one in state.public.survivors())), None):
            state = self._play(state, order)
            self._talks = self._talks.after(order, state.public)
            said.append(order)
        return state, said

    def _word(self, state: State, faction: Faction) -> Order | None:
        player, view = self._seats[faction], seat_view(state, faction)
        if isinstance(player, Trick):
            return refusal(view)
        return negotiate(player, view, self._random.getrandbits(63), self._talks)
