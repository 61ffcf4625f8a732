"""States with made-up secrets: one that fits a seat's view, for looking ahead, and one that fits the table's."""

from collections.abc import Mapping
from itertools import chain, islice
from random import Random

from rules.core import cards
from rules.core.errors import IllegalOrderError
from rules.core.factions import TRAPPER, Faction, Penalty
from rules.core.orders import Order, Override
from rules.core.position.frozen import evolve
from rules.core.traps import imagine_penalties
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS
from rules.standard.orders import Bid, PlaceTrap, RevealObjective, TakeCard
from rules.standard.overrides.kinds import SetTable
from rules.standard.state import PublicView, Secrets, State
from rules.standard.views import SeatView
from rules.standard.winning.objectives import OBJECTIVES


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


def blind_for(public: PublicView, named: Order | Override) -> State | None:
    """Stand in for every secret, so that the objective, Factory card, trap or combat cards named are to be had."""
    match named:
        case SetTable("deck" | "discards", tuple(wanted)):
            return blind(public, None, tuple(card for card in wanted if isinstance(card, int)))
        case RevealObjective(faction, card):
            return _with_objective(blind(public), faction, card)
        case TakeCard(_, card):
            return _with_offer(blind(public), card)
        case PlaceTrap(faction, penalty) if faction is TRAPPER and TRAPPER in public.factions:
            return _with_spare_trap(blind(public), penalty)
    return None


def _swapped(numbers: tuple[int, ...], one: int, other: int) -> tuple[int, ...]:
    return tuple(sorted({one: other, other: one}.get(number, number) for number in numbers))


def _with_objective(state: State, faction: Faction, card: int) -> State:
    hands, shown = state.secrets.objectives, chain(*(player.revealed for player in state.public.factions.values()))
    if not hands.get(faction) or card not in OBJECTIVES.keys() - shown:
        raise IllegalOrderError(f"{faction.label} cannot hold objective {card}", "S9.3")
    objectives = {one: _swapped(hand, card, hands[faction][0]) for one, hand in hands.items()}
    return State(state.public, evolve(state.secrets, {"objectives": objectives}))


def _with_offer(state: State, card: int) -> State:
    offer, taken = state.secrets.offer, (player.factory_card for player in state.public.factions.values())
    if not offer or card not in FACTORY_CARDS.keys() - taken:
        raise IllegalOrderError(f"Factory card {card} cannot be in the offer", "S8.1")
    return State(state.public, evolve(state.secrets, {"offer": _swapped(offer, card, offer[0])}))


def _with_spare_trap(state: State, penalty: Penalty) -> State:
    trapper = state.public.factions[TRAPPER]
    others = [one for one in Penalty if one is not penalty and one not in trapper.sprung.values()]
    if penalty in trapper.sprung.values() or len(others) < len(trapper.traps):
        raise IllegalOrderError(f"The {penalty} trap is already on the board", "S5.8")
    return State(state.public, evolve(state.secrets, {"penalties": dict(zip(trapper.traps, others, strict=False))}))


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
