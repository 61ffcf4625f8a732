"""Word the confirmation of an order that cannot simply be taken back."""

import asyncio
import zlib
from dataclasses import replace

from bot.chat.presenter import Confirmation
from bot.chat.war.screens.odds import forecast, plan_odds
from bot.chat.war.screens.wording import odds, own_means, wasted_bolster
from bot.chat.war.words import outcome, pieces
from bot.chat.war.words.battles import bid_sum
from bot.chat.war.words.events import offer_sentence
from bot.computer.war.threats.gates import Threat, weak_gates
from bot.games.services import Workers
from bot.games.types import WAR_TACTICS, Game
from rules import Order, PublicView, SeatView, apply
from rules.core.board import Hex
from rules.core.phrases import count, series
from rules.core.traps import armed_against
from rules.war import orders
from rules.war.actions import BOLSTER_COST, PRODUCE_COST
from rules.war.decisions import DIPLOMACY, MOVES
from rules.war.ending import heir
from rules.war.events import Closure, OfferClosed
from rules.war.lookahead.imagining import before_turn_ends, blind
from rules.war.state import Offer


async def confirmation(workers: Workers, game: Game, view: SeatView, order: Order) -> Confirmation | None:
    """Word the question before an order is given, with the seat's means, its weak gates and the odds."""
    if (asked := _question(view, order)) is None:
        return None
    advice = await asyncio.to_thread(warnings, view, order)
    if result := outcome.result_of(view.public, order):
        won = result.winner is view.faction
        asked = replace(asked, label=f"{asked.label} and win" if won else asked.label, dangerous=not won)
    if isinstance(order, orders.Fight):
        fronts = [(front, None) for front in WAR_TACTICS.fronts(view.public) if front.territory == order.territory]
        advice += await plan_odds(workers, view, fronts, compare=True)
    elif isinstance(order, orders.Bid):
        advice += await forecast(workers, replace(view, bid=order))
    return replace(asked, text="\n".join([own_means(view), asked.text, *advice]))


def _question(view: SeatView, order: Order) -> Confirmation | None:
    """Word the question, or return None for an order that is played at once, such as a plain move."""
    public = view.public
    match order:
        case orders.Deploy(_, placement):
            return Confirmation(f"**Deploy {pieces.placement(placement)}?** It is sealed, and final.", "Seal it")
        case orders.Produce(_, placement):
            text = f"**Produce {pieces.placement(placement)}** for {count(PRODUCE_COST, 'coin')}, and end your turn?"
            return Confirmation(text, "Produce")
        case orders.Bolster(_, gain):
            text = f"**Bolster for {gain}** for {count(BOLSTER_COST, 'coin')}, and end your turn?"
            if wasted := wasted_bolster(view, gain):
                return Confirmation("\n".join([text, *wasted]), "Bolster anyway")
            return Confirmation(text, "Bolster")
        case orders.Gain():
            return Confirmation("**Take coins** in place of moving, and end your turn?", "Take coins")
        case orders.Pass():
            return Confirmation("**Pass?** Any action is open to you next turn.", "Pass")
        case orders.End():
            return Confirmation(f"**End your turn** with {count(public.points(view.faction), 'point')}?", "End turn")
        case orders.Fight(_, place):
            text = f"**Open the battle at {place}?** It ends your movement, and is final."
            return Confirmation(f"{text}\n{odds(view, place, public.control[place], in_air=False)}", "Fight")
        case orders.Engage(_, enemy) if view.army.airship:
            text = f"**Attack {enemy.label}'s airship?** One round of bids; the loser's divisions aboard are destroyed."
            return Confirmation(f"{text}\n{odds(view, view.army.airship, enemy, in_air=True)}", "Attack")
        case orders.Bid():
            return Confirmation(f"**Bid {bid_sum(order)}?** It is sealed, and final.", "Seal the bid")
        case orders.Retreat() if public.contested[1:]:
            return Confirmation("**Retreat?** Your next battle follows, and that is final.", "Retreat")
        case orders.Resign():
            victor = heir(public, view.faction)
            fate = f"{victor.label} is on your gate, and takes your army." if victor else "Your army leaves the board."
            return Confirmation(
                f"**Resign, for good?** {fate} To step out for a while, hand over instead.", "Resign", dangerous=True
            )
        case orders.Vote(_, agree):
            text = (
                "**Vote for a draw?** The war ends when all agree." if agree else "**Withdraw your vote for a draw?**"
            )
            return Confirmation(text, "Vote" if agree else "Withdraw")
        case orders.Veto():
            return Confirmation("**Say no to a draw?** That closes the vote. Anybody can open another.", "Say no")
        case orders.OfferTruce(_, other, territories, rounds):
            return Confirmation(
                f"**Offer {other.label} a truce** over {series(territories)} for {count(rounds, 'round')}?", "Offer"
            )
        case orders.AcceptTruce(_, other) | orders.DeclineTruce(_, other) | orders.WithdrawTruce(_, other):
            sender = view.faction if isinstance(order, orders.WithdrawTruce) else other
            offer = next(one for one in public.offers if one.by is sender and {one.by, one.to} == {view.faction, other})
            action = order.verb.removeprefix("truce ").capitalize()
            return Confirmation(f"{offer_sentence(offer)}\n**{action} it?**", action)
    lapses = [f"**This attack voids an offer of a truce.** {offer_sentence(one)}" for one in _voided(view, order)]
    if (end := _lands_on(order)) and armed_against(public, view.faction, end):
        trap = f"**{end} has an armed trap.** Springing it costs you something, and is final."
        return Confirmation("\n".join([trap, *lapses]), "Go in")
    return Confirmation("\n".join(lapses), "Attack anyway") if lapses else None


def _voided(view: SeatView, order: Order) -> list[Offer]:
    """Find the offers of a truce that the move would close, by trying it on a state without secrets."""
    if not view.public.offers or not isinstance(order, MOVES):
        return []
    happened = apply(blind(view.public), order).events
    return [event.offer for event in happened if isinstance(event, OfferClosed) and event.cause is Closure.BROKEN]


def _lands_on(order: Order) -> Hex | None:
    match order:
        case orders.March(to=place) | orders.MoveCharacter(path=[*_, place]):
            return place
        case orders.MoveMech(path=path):
            return path[-1].place
        case orders.Fly(path=path, drop=drop) if drop:
            return path[-1].place
    return None


def warnings(view: SeatView, order: Order) -> list[str]:
    """Say who would win or surrender once this order has ended the turn or the deployment, and which gates are weak."""
    if not isinstance(order, (orders.Deploy, *outcome.ENDS_TURN)):
        return []
    decided = outcome.foretold(view.public, order)
    if outcome.result_of(view.public, order):
        return decided
    threats = weak_gates(before_turn_ends(view.public, order), view.faction)
    beaten = outcome.surrenders(view.public, order)
    return [*decided, *(_warning(view.public, threat) for threat in threats if threat.enemy not in beaten)]


def before_ending(view: SeatView) -> list[str]:
    return warnings(view, orders.End(view.faction))


def _warning(public: PublicView, threat: Threat) -> str:
    if threat.gate in public.armies[threat.enemy].ground:
        return f"⚠️ {threat.enemy.label} stands on your gate **{threat.gate}**.{_surrender(public)}"
    danger = f"{threat.enemy.label} could bring {pieces.force(threat.attackers)}"
    return f"⚠️ Your gate **{threat.gate}** is weak: {danger} against {pieces.force(threat.defenders)}."


def _surrender(public: PublicView) -> str:
    """Say what an enemy on a gate leads to, by the house rules."""
    rules = public.house_rules
    if rules.surrender == "off":
        return ""
    when = {
        "any": "if it is still there when its turn ends",
        "all": "if it stands on all your gates when its turn ends",
        "siege": "if it is still there when your own turn ends",
    }[rules.surrender]
    since = f", from round {rules.grace_rounds + 1} on" if public.round <= rules.grace_rounds else ""
    return f" **You surrender** {when}{since}."


def terms(view: SeatView, order: Order) -> int | None:
    """Give a checksum of the seat's offers for a truce or a vote, which answers no decision that could tie it."""
    if not isinstance(order, DIPLOMACY):
        return None
    offers = [offer for offer in view.public.offers if view.faction in (offer.by, offer.to)]
    return zlib.crc32(repr((view.public.round, offers)).encode()) % 10**9
