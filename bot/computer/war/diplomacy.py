"""Answers to truce offers and to votes for a stalemate. A computer player never opens talks itself."""

from random import Random

from bot.computer.war import worth
from bot.computer.war.threats.attacks import best_attacks
from bot.computer.war.threats.gates import Approach
from rules.core.board import POINTS, Hex
from rules.core.factions import Faction
from rules.war import truces
from rules.war.orders import AcceptTruce, DeclineTruce, Order, Vote
from rules.war.state import Offer, Phase, PublicView
from rules.war.views import SeatView

_OUT_OF_REACH = 0.15  # of a territory's stake: it may come within reach while the truce runs
_LONGEST_TRUCE = 5  # rounds, unless the faction is much the weaker
_TOLERANCE = 0.85  # with a third faction to fight, it gives a little more than it gets
_LOSING = 0.75  # of the strongest enemy's strength
_WEARY_FROM = 20  # the round from which it takes a draw unless it leads
_SPENT_FROM = 41  # from which it takes any: broke factions with only garrisons left can neither win nor lose
_DIVISION = 0.3  # points of strength
_COIN = 0.1


def answer(view: SeatView) -> Order | None:
    """Answer one offer or vote, if any awaits this seat."""
    public, faction = view.public, view.faction
    if public.phase is not Phase.WAR or not view.army.in_war:
        return None
    for offer in _offers(view):
        return (AcceptTruce if _is_fair(public, offer) else DeclineTruce)(faction, offer.by)
    agree = any(voter is not faction for voter in public.votes) and _wants_draw(public, faction)
    return Vote(faction, agree) if agree != (faction in public.votes) else None


def answer_at_random(view: SeatView, random: Random) -> Order | None:
    """Accept or decline an offer at random, and never vote for a stalemate."""
    for offer in _offers(view):
        return random.choice((AcceptTruce, DeclineTruce))(view.faction, offer.by)
    return None


def refusal(view: SeatView) -> Order | None:
    """Decline one offer, if any awaits this seat."""
    return next((DeclineTruce(view.faction, offer.by) for offer in _offers(view)), None)


def _offers(view: SeatView) -> list[Offer]:
    return [offer for offer in view.public.offers if offer.to is view.faction]


def _is_fair(public: PublicView, offer: Offer) -> bool:
    """Accept a truce that shields as much as it forbids, unless the other party is about to win."""
    own, other = offer.to, offer.by
    if worth.is_close(public, other) or (offer.rounds > _LONGEST_TRUCE and not _is_losing(public, own)):
        return False
    shielded = _held(public, own, set(offer.territories) - truces.barred(public, other))
    forbidden = _held(public, other, set(offer.territories) - truces.barred(public, own))
    gain = _at_stake(public, own, shielded, best_attacks(public, other, shielded))
    loss = _at_stake(public, own, forbidden, best_attacks(public, own, forbidden))
    return gain > 0 and gain >= loss * (_TOLERANCE if len(public.survivors()) > 2 else 1)


def _held(public: PublicView, faction: Faction, places: set[Hex]) -> list[Hex]:
    return sorted(place for place in places if public.control.get(place) is faction)


def _at_stake(public: PublicView, faction: Faction, places: list[Hex], attacks: list[Approach]) -> float:
    """Value what could change hands there. Only the likeliest gate counts, since a faction surrenders once."""
    chances = dict.fromkeys(places, _OUT_OF_REACH)
    for attack in attacks:
        holder = public.armies[public.control[attack.territory]]
        chance = attack.odds_against(public, holder, holder.force(attack.territory)).chance
        chances[attack.territory] = max(_OUT_OF_REACH, chance)
    gate = max((chances[place] for place in places if worth.gate_owner(public, place)), default=0)
    return worth.KNOCKOUT * gate + sum(chance * POINTS[place] for place, chance in chances.items())


def _wants_draw(public: PublicView, faction: Faction) -> bool:
    if public.round >= _SPENT_FROM:
        return True
    if worth.is_close(public, faction):
        return False
    return _is_losing(public, faction) or (public.round >= _WEARY_FROM and _share(public, faction) * _TOLERANCE <= 1)


def _is_losing(public: PublicView, faction: Faction) -> bool:
    return _share(public, faction) < _LOSING


def _share(public: PublicView, faction: Faction) -> float:
    return _strength(public, faction) / max(1.0, *(_strength(public, enemy) for enemy in public.enemies(faction)))


def _strength(public: PublicView, faction: Faction) -> float:
    army = public.armies[faction]
    return public.points(faction) + _DIVISION * (sum(army.divisions.values()) + army.aboard) + _COIN * army.coins
