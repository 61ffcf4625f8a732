"""Telling a faction what it must decide. The commands that are named come from the rules' own list."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.chat.war.words import position
from bot.games.types import Game, Mention
from rules import Decision, Faction, PublicView, SeatView, pending
from rules.core.phrases import count, series
from rules.war.battle.bids import card_limit, power_limit
from rules.war.mobilization.exchange import lost_gates
from rules.war.movement.action import move_bar, unit_allowance
from rules.war.orders import Resign
from rules.war.referee import decision_choices

_DUE = re.compile(r"(?P<call>(?P<faction>\w+)\)?: [^:\n]*) Due <t:\d+:R> \(<t:\d+:t>\)\.$", re.MULTILINE)


def mention(game: Game, faction: Faction) -> str:
    holder = game.seats.get(faction)
    return f"<@{holder.id}> ({faction.label})" if holder else faction.label


def timestamp(moment: int) -> str:
    """Discord shows this in each reader's own time."""
    return f"<t:{moment}:R> (<t:{moment}:t>)"


def named(game: Game, some: Iterable[Mention]) -> str:
    return ", ".join(mention(game, call.faction) for call in some)


def calls(game: Game, public: PublicView, some: Sequence[Mention]) -> list[str]:
    """For the channel: a ping for each, with what it owes and by when."""
    owed = pending(public)
    return [
        f"{mention(game, call.faction)}: {_call(public, call.faction)}"
        + (f" Due {timestamp(call.deadline)}." if call.deadline else "")
        for call in some
        if call.faction in owed
    ]


def with_deadlines(text: str, deadlines: Mapping[Faction, int]) -> str:
    """Rewrite the lines of `calls` in a posted text. A faction that has no deadline here loses the one shown."""
    by_label = {faction.label: f" Due {timestamp(moment)}." for faction, moment in deadlines.items()}
    return _DUE.sub(lambda line: line["call"] + by_label.get(line["faction"], ""), text)


def _call(public: PublicView, faction: Faction) -> str:
    battle = public.battle
    where = battle.territory if battle else ""
    match pending(public)[faction]:
        case Decision.EXCHANGE:
            return f"take back {series(lost_gates(public, faction))}."
        case Decision.DEPLOY:
            return f"deploy your {count(public.armies[faction].deployment_pool, 'division')}."
        case Decision.ACTION:
            return "it is your turn."
        case Decision.MOVE:
            return "your turn goes on."
        case Decision.ARTILLERY:
            return f"fire your artillery at {where}, or hold it."
        case Decision.BID:
            what = f"round {battle.round} at" if battle and not battle.in_air else "the ship combat over"
            return f"bid for {what} {where}."
        case Decision.PRESS:
            return f"press on at {where}, or retreat."


def next_step(view: SeatView) -> str:
    """For one seat: what it can do now, or who it is waiting for."""
    public, faction = view.public, view.faction
    decision = pending(public).get(faction)
    if decision is None:
        return position.waiting(public)
    commands = ", ".join(f"`/war {kind.verb}`" for kind in decision_choices(view).options if kind is not Resign)
    if decision is Decision.ACTION:
        return f"**Your turn:** {commands}."
    if decision is Decision.MOVE:
        return f"**Next:** {commands}.{moves_left(view)}"
    if decision is Decision.BID:
        cards = min(card_limit(public, faction), len(view.hand))
        held = f" and up to {cards} of your cards ({', '.join(map(str, view.hand))})" if cards else ""
        return f"**Next:** `/war bid` 0 to {power_limit(view.army)} power{held}."
    return f"**Next:** {commands}: {_call(public, faction)}"


def moves_left(view: SeatView) -> str:
    public = view.public
    battles = f" Fight at {series(public.contested)} before you end your turn." if public.contested else ""
    if public.move is None or move_bar(public, view.faction):
        return battles
    return f" You may move {count(unit_allowance(view.army) - len(public.move.moved), 'more unit')}.{battles}"
