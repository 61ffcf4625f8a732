"""Tell one seat what has happened to it in the first half, and how its attacker came."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.chat.standard.words import story
from bot.chat.standard.words.events import force
from bot.chat.words.news import NewsItem, of_override
from rules.core.board import BASE_OWNER
from rules.core.events import Event, Overridden, TurnBegan
from rules.core.factions import TRAPPER, Faction
from rules.core.phrases import count, series
from rules.standard import events
from rules.standard.components.phrases import amount
from rules.standard.state import PublicView
from rules.standard.terms import Currency


def news(happened: Sequence[Event], faction: Faction, before: PublicView, now: PublicView) -> list[NewsItem]:
    """List what others did to the faction and how its combats ended, then the land that it lost, and its pay."""
    found: list[NewsItem] = []
    opened = None
    for index, event in enumerate(happened):
        if isinstance(event, events.CombatOpened):
            opened = index if faction in (event.attacker, event.defender) else None
        elif isinstance(event, events.CombatEnded) and opened is not None:
            found.append(_combat(happened[opened : index + 1], faction))
            opened = None
        elif opened is None or not isinstance(event, events.WorkersSentHome):
            found += _deed(event, faction)
    return [*found, *_losses(happened, faction, before, now), *_pay(happened, faction)]


def _combat(combat: Sequence[Event], faction: Faction) -> NewsItem:
    opening, end = combat[0], combat[-1]
    assert isinstance(opening, events.CombatOpened)
    assert isinstance(end, events.CombatEnded)
    place, attacking, won = opening.territory, opening.attacker is faction, end.winner is faction
    enemy = (opening.defender if attacking else opening.attacker).label
    bids = next((event for event in combat if isinstance(event, events.BidsRevealed)), None)
    if end.winner is None or bids is None:
        return NewsItem("⚖️", f"Your combat with {enemy} at {place} was called off.", end)
    own, theirs = (bids.attacker, bids.defender) if attacking else (bids.defender, bids.attacker)
    result, label = ("took it", "taken") if attacking else ("held it", "held")
    if not won:
        result, label = "were beaten", "failed" if attacking else "lost"
    attack = f"You attacked {enemy} at {place}" if attacking else f"{enemy} attacked {place}"
    text = f"{attack}; you {result}, bidding {own.total} against {theirs.total}."
    return NewsItem("⚔️", " ".join([text, *_aftermath(combat, faction)]), end, place, label, won)


def _aftermath(combat: Sequence[Event], faction: Faction) -> Iterator[str]:
    for event in combat:
        if isinstance(event, events.FightersWithdrew) and event.faction is faction:
            yield f"You retreated {'home' if event.to in BASE_OWNER else f'to {event.to}'} with {force(event.force)}."
        elif isinstance(event, events.WorkersSentHome) and event.faction is faction:
            yield f"{count(event.workers, 'worker')} went home."


def _deed(event: Event, faction: Faction) -> Iterator[NewsItem]:
    match event:
        case events.WorkersSentHome(owner, place, workers, enemy) if owner is faction and enemy is not faction:
            text = f"{enemy.label} took {place}, and sent {count(workers, 'worker')} of yours home."
            yield NewsItem("🚩", text, event, place, "lost")
        case events.TrapSprung(enemy, place) if faction is TRAPPER:
            yield NewsItem("🪤", f"{enemy.label} sprang your trap on {place}.", event, place, "trap", good=True)
        case events.CoinsGiven(giver, to, coins) if to is faction:
            yield NewsItem("🪙", f"{giver.label} gave you {count(coins, 'coin')}.", event)
        case Overridden():
            yield from of_override(event, faction)


def _losses(happened: Sequence[Event], faction: Faction, before: PublicView, now: PublicView) -> Iterator[NewsItem]:
    """Tell of land that was taken with nobody on it, and of the resources that lay on any land that was taken."""
    defended = {one.territory for one in happened if isinstance(one, events.CombatOpened | events.WorkersSentHome)}
    entered = {(one.faction, one.to) for one in happened if isinstance(one, events.Stepped)}
    for place in before.territories(faction):
        if (taker := now.control.get(place, faction)) is faction or (taker, place) not in entered:
            continue
        goods = series(f"{number} {kind}" for kind, number in before.resources.get(place, {}).items())
        if place not in defended:
            text = f"{taker.label} took {place}, where you had no unit{f', and your {goods}' if goods else ''}."
            yield NewsItem("🚩", text, None, place, "lost")
        elif goods:
            yield NewsItem("📦", f"With {place} you lost {goods}.", None, place)


def _pay(happened: Sequence[Event], faction: Faction) -> Iterator[NewsItem]:
    """Tell what the faction's recruits paid in each of its neighbours' turns."""
    for turn in story.turns(happened):
        actor = next((one.faction for one in turn if isinstance(one, TurnBegan | events.ColumnChosen)), faction)
        paid = Counter[Currency]()
        last: Event | None = None
        for event in turn if actor is not faction else ():
            match event:
                case events.Gained(payee, currency, number, events.Cause.RECRUIT) if payee is faction and number:
                    paid[currency], last = paid[currency] + number, event
                case events.CardsDrawn(payee, number, events.Cause.RECRUIT) if payee is faction and number:
                    paid[Currency.CARDS], last = paid[Currency.CARDS] + number, event
        if paid:
            gains = series(amount(currency, number) for currency, number in paid.items())
            yield NewsItem("🎖️", f"Your recruit paid you {gains} in {actor.label}'s turn.", last)


def attack_moves(turn: Sequence[Event]) -> list[str]:
    """Tell the moves of the turn in which a seat is attacked."""
    return story.story([event for event in turn if isinstance(event, events.Stepped)])
