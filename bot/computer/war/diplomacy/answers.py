"""The computer's next word in talks: an answer to an offer or a vote, a change of mind, or a proposal of its own."""

from random import Random

from bot.computer.war.diplomacy import draws
from bot.computer.war.diplomacy.talks import Talks
from bot.computer.war.diplomacy.terms import Bargain, best_offer
from rules.core.factions import Faction
from rules.war.orders import AcceptTruce, DeclineTruce, Order, Veto, Vote, WithdrawTruce
from rules.war.state import Offer, Phase, PublicView
from rules.war.views import SeatView


def answer(view: SeatView, talks: Talks) -> Order | None:
    """Give one order, if the seat has anything to say. It uses public facts only, and so gives no card away."""
    public, own = view.public, view.faction
    if public.phase is not Phase.WAR or not view.army.in_war:
        return None
    for offer in public.offers:
        if offer.to is own:
            agrees = not talks.has_heard(public, own, offer.by) and _serves(public, offer, own, offer.by)
            return (AcceptTruce if agrees else DeclineTruce)(own, offer.by)
        if offer.by is own and not _serves(public, offer, own, offer.to):
            return WithdrawTruce(own, offer.to)
    if public.votes:
        return _vote(public, own, talks)
    return _proposal(public, own, talks) if talks.proposer(public) is own else None


def answer_at_random(view: SeatView, random: Random) -> Order | None:
    """Accept or decline an offer at random, and refuse a draw."""
    order = refusal(view)
    return (
        AcceptTruce(view.faction, order.other) if isinstance(order, DeclineTruce) and random.random() < 0.5 else order
    )


def refusal(view: SeatView) -> Order | None:
    """Say no to one offer or vote, if any awaits this seat."""
    for offer in view.public.offers:
        if offer.to is view.faction:
            return DeclineTruce(view.faction, offer.by)
    return Veto(view.faction) if view.public.votes and view.faction not in view.public.votes else None


def _serves(public: PublicView, offer: Offer, own: Faction, other: Faction) -> bool:
    return Bargain(public, own, other, offer.rounds).serves(offer.territories)


def _vote(public: PublicView, own: Faction, talks: Talks) -> Order | None:
    """Agree to a proposed draw or veto it. A vote of its own is withdrawn once nobody is asking."""
    voted = own in public.votes
    if not talks.draw_is_proposed(public):
        return Vote(own, agree=False) if voted else None
    if draws.wants_draw(public, own):
        return None if voted else Vote(own, agree=True)
    return Veto(own)


def _proposal(public: PublicView, own: Faction, talks: Talks) -> Order | None:
    """Propose to people only, and no draw that another computer would veto."""
    people = [enemy for enemy in public.enemies(own) if enemy in talks.people]
    unopposed = all(draws.wants_draw(public, one) for one in public.enemies(own) if one not in people)
    if people and unopposed and talks.may_propose_draw(public) and draws.is_worth_proposing(public, own):
        return Vote(own, agree=True)
    return best_offer(public, own, people)
