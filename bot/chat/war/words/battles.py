"""The words for a battle: each round's bids, and the arithmetic of its losses."""

from collections.abc import Sequence

from bot.chat.war.words import pieces
from rules.core.factions import Faction, Unit
from rules.core.phrases import count, series
from rules.war import events
from rules.war.battle.rounds import DRAW_FROM
from rules.war.battle.ships import FATAL_MARGIN
from rules.war.events import Draw, Event, Showing
from rules.war.orders import Bid
from rules.war.state import Arrival, Force


def battle_sentence(event: Event) -> str | None:
    """Word an event of a battle, or return None for any other."""
    match event:
        case events.BattleOpened(place, attacker, defender, attacking, defending):
            attack = f"{attacker.label} attacks {place} with {pieces.force(attacking)}."
            return f"{attack}\n{defender.label} defends with {pieces.force(defending)}."
        case events.ShipsEngaged(place, attacker, defender):
            return f"{attacker.label}'s airship engages {defender.label}'s over {place}."
        case events.AbilityUsed(faction, ability, opponent, own, theirs):
            shifts = [_shift(side, change) for side, change in ((faction, own), (opponent, theirs)) if change]
            return f"{faction.label}'s {ability.label}: {series(shifts) or 'no power changes hands'}."
        case events.FireHeld(faction):
            return f"{faction.label} holds its artillery's fire."
        case events.CardScouted(faction, opponent):
            return f"{faction.label}'s scout takes a card from {opponent.label}."
        case events.RoundBegan(number):
            return f"Round {number} of the battle begins."
        case events.CardsDrawn(faction, cards, Draw.NUMBERS | Draw.DEFEAT as cause):
            why = f"{DRAW_FROM}+ divisions" if cause is Draw.NUMBERS else "lost bid"
            return f"{faction.label} {'draws a card' if cards else 'finds no card left to draw'} ({why})."
        case events.RoundFought(attack, defence, winner):
            return "\n".join([*_bids(attack.bid, defence.bid, winner), _losses(attack), _losses(defence)])
        case events.ShipsFought(attack, defence, winner, destroyed, divisions):
            loser = defence.faction if winner is attack.faction else attack.faction
            fate = (
                f"is destroyed (a margin of {FATAL_MARGIN} or more)"
                if destroyed
                else f"goes to its base (a margin under {FATAL_MARGIN})"
            )
            crew = f", and loses the {count(divisions, 'division')} aboard" if divisions else ""
            return "\n".join([*_bids(attack, defence, winner), f"{loser.label}'s airship {fate}{crew}."])
        case events.CharacterRouted(faction):
            return f"{faction.label}'s character goes to its base."
        case events.Retreated(faction, units, stranded):
            lost = [f"{count(stranded, 'division')} lost, with no airship to board"] if stranded else []
            return f"{faction.label} retreats: {'; '.join([*map(_way_back, units), *lost])}."
        case events.BattleEnded(place, cancelled=True):
            return f"The battle at {place} is cancelled."
        case events.BattleEnded(place, victor):
            return f"{victor.label} wins at {place}." if victor else f"Both sides are destroyed at {place}."
    return None


def _shift(side: Faction, change: int) -> str:
    return f"{side.label} {'gains' if change > 0 else 'loses'} {abs(change)} power"


def bid_sum(bid: Bid) -> str:
    if not bid.cards:
        return f"{bid.power} power"
    cards = " + ".join(map(str, bid.cards))
    return f"{bid.power} power + {'card' if len(bid.cards) == 1 else 'cards'} {cards} = {bid.total}"


def _bids(attack: Bid, defence: Bid, winner: Faction) -> list[str]:
    high, low = max(attack.total, defence.total), min(attack.total, defence.total)
    if high > low:
        result = f"{winner.label} wins by {high} − {low} = {high - low}."
    else:
        role = "the attacker" if winner is attack.faction else "the defender, since the attacker has no mech"
        result = f"{winner.label} wins the tie as {role}."
    return [*(f"{bid.faction.label} bid {bid_sum(bid)}." for bid in (attack, defence)), result]


def _losses(side: Showing) -> str:
    lost, who, left = side.losses, side.bid.faction.label, f"Left: {pieces.force(side.left)}."
    if lost.mechs:
        return f"{who} loses a mech, having no divisions. {left}"
    if not lost.divisions:
        return f"{who} loses no division or mech. {left}"
    parts = [
        (n, why) for n, why in ((lost.defeat, "defeat"), (lost.margin, "margin"), (lost.attrition, "attrition")) if n
    ]
    owed, terms = sum(n for n, _ in parts), " + ".join(f"{n} {why}" for n, why in parts)
    capped = f" = {owed}, but it had only {lost.divisions}" if owed > lost.divisions else ""
    return f"{who} loses {count(lost.divisions, 'division')} ({terms}{capped}). {left}"


def _way_back(arrival: Arrival) -> str:
    units = pieces.force(Force(arrival.divisions, int(arrival.unit is Unit.MECH), arrival.unit is Unit.CHARACTER))
    return f"{units} back aboard" if arrival.unit is Unit.AIRSHIP else f"{units} to {arrival.origin}"


def summary(battle: Sequence[Event]) -> str:
    """Tell a whole battle, from its opening event on, in one sentence."""
    opening, last = battle[0], battle[-1]
    assert isinstance(opening, events.BattleOpened | events.ShipsEngaged)
    attacker, defender = opening.attacker.label, opening.defender.label
    if not isinstance(last, events.BattleEnded):
        return f"The battle of {attacker} and {defender} at {opening.territory} is not finished."
    if last.cancelled:
        return f"A moderator cancelled the battle of {attacker} and {defender} at {opening.territory}."
    if isinstance(opening, events.ShipsEngaged):
        fought = next(event for event in battle if isinstance(event, events.ShipsFought))
        loser = defender if fought.winner is opening.attacker else attacker
        fate = "destroyed" if fought.destroyed else "drove off"
        return f"{fought.winner.label}'s airship {fate} {loser}'s over {opening.territory}."
    rounds = [event for event in battle if isinstance(event, events.RoundFought)]
    retreat = any(isinstance(event, events.Retreated) for event in battle)
    if last.victor is None:
        result = "both sides were destroyed"
    else:
        result = "took it" if last.victor is opening.attacker else "retreated" if retreat else "was beaten"
    lost = tolls(battle)
    attack = f"{attacker} attacked {defender} at {opening.territory}, and {result} after {count(len(rounds), 'round')}."
    return f"{attack} {attacker} lost {lost[0]}; {defender} lost {lost[1]}."


def tolls(battle: Sequence[Event]) -> tuple[str, str]:
    """Word what the attacker and the defender lost in a battle."""
    rounds = [event for event in battle if isinstance(event, events.RoundFought)]
    stranded = sum(event.stranded for event in battle if isinstance(event, events.Retreated))
    return _toll([fought.attacker for fought in rounds], stranded), _toll([fought.defender for fought in rounds], 0)


def _toll(rounds: list[Showing], stranded: int) -> str:
    divisions, mechs = sum(side.losses.divisions for side in rounds), sum(side.losses.mechs for side in rounds)
    return pieces.force(Force(divisions + stranded, mechs))
