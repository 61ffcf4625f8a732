"""Tell one seat what has happened to it in the war, and how its attacker came."""

from collections.abc import Iterator, Sequence

from bot.chat.war.words import battles
from bot.chat.war.words.events import BATTLE_OPENINGS, sentences
from bot.chat.words.news import NewsItem, of_override
from rules.core.factions import TRAPPER, Faction
from rules.core.phrases import count, series
from rules.war import events
from rules.war.events import Closure, Event
from rules.war.state import PublicView

_MOST_NAMED = 6


def news(happened: Sequence[Event], faction: Faction, before: PublicView, now: PublicView) -> list[NewsItem]:
    """List what others did to the faction and how its battles ended, and then the land that it lost without one."""
    found: list[NewsItem] = []
    opened = None
    for index, event in enumerate(happened):
        if isinstance(event, BATTLE_OPENINGS):
            opened = index if faction in (event.attacker, event.defender) else None
        elif isinstance(event, events.BattleEnded) and opened is not None:
            found.append(_battle(happened[opened : index + 1], faction))
            opened = None
        else:
            found += [*_deed(event, faction), *_diplomacy(event, faction)]
    fought = {event.territory for event in happened if isinstance(event, BATTLE_OPENINGS)}
    entered = {(event.faction, event.path[-1].place) for event in happened if isinstance(event, events.Moved)}
    for place in before.territories(faction) if now.armies[faction].in_war else ():
        taker = now.control.get(place, faction)
        if taker is not faction and (taker, place) in entered and place not in fought:
            found.append(NewsItem("🚩", f"{taker.label} took {place}, where you had no defender.", None, place, "lost"))
    return found


def _battle(battle: Sequence[Event], faction: Faction) -> NewsItem:
    opening, end = battle[0], battle[-1]
    assert isinstance(opening, BATTLE_OPENINGS)
    assert isinstance(end, events.BattleEnded)
    place, attacking, won = opening.territory, opening.attacker is faction, end.victor is faction
    enemy = (opening.defender if attacking else opening.attacker).label
    if end.cancelled:
        return NewsItem("⚖️", f"A moderator cancelled your battle with {enemy} at {place}.", end)
    if fought := next((event for event in battle if isinstance(event, events.ShipsFought)), None):
        return _ship_combat(fought, end, enemy, won=fought.winner is faction)
    tolls = battles.tolls(battle)
    own, theirs = tolls if attacking else tolls[::-1]
    if attacking:
        retreated = any(isinstance(event, events.Retreated) for event in battle)
        result, label = ("took it", "taken") if won else ("retreated" if retreated else "were beaten", "failed")
    else:
        result, label = ("held it", "held") if won else ("were beaten", "lost")
    attack = f"You attacked {enemy} at {place}" if attacking else f"{enemy} attacked {place}"
    text = f"{attack}; you {result} and lost {own}. They lost {theirs}."
    if end.victor is None:
        text = f"{attack}; both sides were destroyed. You lost {own}, they {theirs}."
    return NewsItem("⚔️", text, end, place, label, won)


def _ship_combat(fought: events.ShipsFought, end: events.BattleEnded, enemy: str, *, won: bool) -> NewsItem:
    fate, place = "destroyed" if fought.destroyed else "drove off", end.territory
    crew = f", with {count(fought.divisions, 'division')} lost aboard" if fought.divisions else ""
    ships = f"Your airship {fate} {enemy}'s" if won else f"{enemy}'s airship {fate} yours"
    return NewsItem("⚔️", f"{ships} over {place}{crew}.", end, place, "won" if won else "beaten", won)


def _deed(event: Event, faction: Faction) -> Iterator[NewsItem]:
    match event:
        case events.Bombarded(enemy, place, victim, destroyed) if victim is faction:
            text = f"{enemy.label} bombarded {place}; you lost {count(destroyed, 'division')}."
            yield NewsItem("💥", text, event, place, "bombed")
        case events.Razed(enemy, place, owner, structure) if owner is faction:
            yield NewsItem("🔥", f"{enemy.label} razed your {structure} on {place}.", event, place, "razed")
        case events.TrapSprung(enemy, place) if faction is TRAPPER:
            yield NewsItem("🪤", f"{enemy.label} sprang your trap on {place}.", event, place, "trap", good=True)
        case events.GateExchanged(enemy, gate, intruder, given) if intruder is faction:
            price = f"gave you {given}" if given else "sent your units home"
            yield NewsItem("🚩", f"{enemy.label} took back its gate {gate}, and {price}.", event, gate, "gate")
        case events.Surrendered(loser, victor) if victor is faction:
            yield NewsItem("🏳️", f"{loser.label} surrendered to you.", event)
        case events.Surrendered(loser, victor) if loser is faction:
            yield NewsItem("🏳️", f"You lost a gate, and surrendered to {victor.label}.", event)
        case events.Overridden():
            yield from of_override(event, faction)


def _diplomacy(event: Event, faction: Faction) -> Iterator[NewsItem]:
    """Tell what became of the faction's own offers and truces. An offer to it stands on the panel with its buttons."""
    match event:
        case events.TruceAccepted(offer, last) if offer.by is faction:
            yield NewsItem("🕊️", f"{offer.to.label} accepted your truce, until the end of round {last}.", event)
        case events.OfferClosed(offer, Closure.DECLINED) if offer.by is faction:
            yield NewsItem("🕊️", f"{offer.to.label} declined your truce.", event)
        case events.OfferClosed(offer, Closure.EXPIRED) if offer.by is faction:
            yield NewsItem("🕊️", f"Your offer of a truce to {offer.to.label} ran out.", event)
        case events.TruceExpired(parties, places) if faction in parties:
            (other,) = (party for party in parties if party is not faction)
            land = series(places) if len(places) <= _MOST_NAMED else f"{len(places)} territories"
            yield NewsItem("🕊️", f"Your truce with {other.label} over {land} has ended.", event)


def attack_moves(turn: Sequence[Event]) -> list[str]:
    """Tell the moves of the turn in which a seat is attacked."""
    return sentences(event for event in turn if isinstance(event, events.Moved | events.Dropped))
