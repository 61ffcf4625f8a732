"""States with made-up secrets: one that fits a seat's view, for looking ahead, and one that fits the table's."""

from collections.abc import Mapping
from itertools import chain, islice
from random import Random

from rules.core import cards
from rules.core.factions import TRAPPER, Faction
from rules.core.frozen import evolve
from rules.core.traps import imagine_penalties
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS
from rules.standard.objectives import OBJECTIVES
from rules.standard.orders import Bid
from rules.standard.state import PublicView, Secrets, State
from rules.standard.views import SeatView


def imagine(view: SeatView, random: Random) -> State:
    """Deal at random what the seat cannot see. Nobody else forgoes anything, and another's bid is yet to be given."""
    public, own = view.public, view.faction
    hands, deck = cards.imagine_hands(public, own, view.hand, public.turn_order, random)
    secrets = Secrets(
        seed=random.getrandbits(64),
        deck=deck,
        hands=hands,
        penalties=dict(view.penalties) if own is TRAPPER else imagine_penalties(public, random),
        objectives=_objectives(public, {own: view.objectives}, random),
        encounter_deck=_encounter_deck(public, random),
        offer=view.offer or _offer(public, random),
        forgone={own: view.forgone} if view.forgone else {},
        bids={own: view.bid} if view.bid else {},
    )
    combat = public.combat and evolve(public.combat, {"sealed": tuple(secrets.bids)})
    return State(evolve(public, {"combat": combat}), secrets)


def blind(public: PublicView, faction: Faction | None = None, wanted: tuple[int, ...] = ()) -> State:
    """Stand in for every secret, so that a moderator can try an override and learn nothing by it.

    As far as the public facts allow, the faction holds the `wanted` combat cards and no other hand does.
    """
    random = Random(0)
    hands, deck = cards.stand_in_hands(public, faction, wanted)
    secrets = Secrets(
        seed=0,
        deck=deck,
        hands=hands,
        penalties=imagine_penalties(public, random),
        objectives=_objectives(public, {}, random),
        encounter_deck=_encounter_deck(public, random),
        offer=_offer(public, random),
        bids={side: Bid(side, 0) for side in public.combat.sealed} if public.combat else {},
    )
    return State(public, secrets)


def _shuffled(numbers: set[int], random: Random) -> list[int]:
    return random.sample(sorted(numbers), len(numbers))


def _objectives(
    public: PublicView, known: Mapping[Faction, tuple[int, ...]], random: Random
) -> dict[Faction, tuple[int, ...]]:
    seen = chain(*known.values(), *(player.revealed for player in public.factions.values()))
    deck = iter(_shuffled(OBJECTIVES.keys() - seen, random))
    return {
        faction: known[faction] if faction in known else tuple(sorted(islice(deck, player.objectives_held)))
        for faction, player in public.factions.items()
    }


def _encounter_deck(public: PublicView, random: Random) -> tuple[int, ...]:
    seen = (*public.used_encounters, public.encounter.card if public.encounter else None)
    return tuple(_shuffled(ENCOUNTER_CARDS.keys() - seen, random))


def _offer(public: PublicView, random: Random) -> tuple[int, ...]:
    unseen = FACTORY_CARDS.keys() - (player.factory_card for player in public.factions.values())
    return tuple(sorted(_shuffled(unseen, random)[: public.offer_size]))
