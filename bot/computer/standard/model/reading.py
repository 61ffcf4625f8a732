"""Sketch a real position from one seat's view."""

from bot.computer.standard.model.economy import RESOURCES, Improvements, economy
from bot.computer.standard.model.forces import Around, Estate, Forces
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.routes import routes
from bot.computer.standard.model.sketch import Sketch
from rules.core.board import Hex
from rules.core.factions import Faction, Structure
from rules.standard.state import PublicView
from rules.standard.terms import Star
from rules.standard.views import SeatView
from rules.standard.winning import scoring, stars


def read(view: SeatView) -> tuple[Sketch, Rivals]:
    """Sketch the seat's own faction, and the others."""
    public, own = view.public, view.faction
    others = [sketch(public, one, (0,) * public.factions[one].objectives_held) for one in public.clockwise(own)[1:]]
    hand = view.hand[::-1]
    rivals = Rivals(others, public.structure_bonus, _piles(public, own), _traps(public, own), hand)
    return sketch(public, own, view.objectives), rivals


def sketch(public: PublicView, faction: Faction, objectives: tuple[int, ...]) -> Sketch:
    player, stock, made = public.factions[faction], public.stock(faction), Sketch()
    made.economy, made.forces = economy(Improvements.of(faction, player)), _forces(public, faction)
    made.coins, made.power, made.popularity = player.coins, player.power, player.popularity
    made.cards, made.stock = player.hand_size, [stock[resource] for resource in RESOURCES]
    earned = [*player.stars, *stars.due(player)]
    made.mighty, made.famed = Star.POWER in earned, Star.POPULARITY in earned
    made.won = earned.count(Star.COMBAT) + earned.count(Star.OBJECTIVE)
    made.combats, made.objectives = stars.limit(faction, Star.COMBAT) - earned.count(Star.COMBAT), objectives
    under_way = public.column if public.turn is faction else None  # a moderator may have changed the last column since
    made.column, made.paid = under_way or player.last_column, None
    made.fought, made.chance, made.risk = False, 1.0, 0.0
    made.drove_off = public.sent_worker_home and public.turn is faction
    return made


def unsketched(public: PublicView, faction: Faction) -> int:
    """Find the part of a faction's score that its sketch leaves out."""
    card = scoring.scorecard(public, faction)
    return card.encounters - card.auction_price


def _forces(public: PublicView, faction: Faction) -> Forces:
    player, others = public.factions[faction], [other for one, other in public.factions.items() if one is not faction]
    sites, built = tuple(sorted(player.structures.values())), {at for one in others for at in one.structures.values()}
    estate = Estate(
        sites=sites,
        mill=player.structures.get(Structure.MILL),
        mine=player.mine,
        bonus=scoring.bonus_coins(public.structure_bonus, set(sites)),
        flags=player.flags,
        traps=(*player.traps, *sorted(player.sprung)),
        claims=frozenset({*player.traps} - built).union(sites),
    )
    around = Around(
        blocked=frozenset().union(*[other.ground for other in others]),
        guarded=frozenset().union(*[other.fighters for other in others]),
        encounters=frozenset(public.encounters),
        finds=_traps(public, faction).union(_piles(public, faction)),
    )
    return Forces(routes(faction, player.abilities), player.character, player.mechs, player.workers, estate, around)


def _piles(public: PublicView, faction: Faction) -> dict[Hex, list[int]]:
    return {
        place: [pile.get(resource, 0) for resource in RESOURCES]
        for place, pile in public.resources.items()
        if not public.controls(faction, place)
    }


def _traps(public: PublicView, faction: Faction) -> frozenset[Hex]:
    return frozenset(place for one, other in public.factions.items() if one is not faction for place in other.traps)
