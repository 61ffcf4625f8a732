"""Tell a run of events in a line for each action, for a turn's post, a receipt, the log or an undo."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, groupby

from bot.chat.standard.words.events import Clause, clause, is_empty_extra, march, neighbours_pay
from rules.core.events import Event, Overridden, Sealed, TurnBegan
from rules.core.factions import Faction
from rules.core.phrases import series
from rules.standard import events
from rules.standard.components import ENCOUNTER_CARDS
from rules.standard.components.phrases import encounter_option
from rules.standard.events import Cause

Kinds = tuple[type[Event], ...]

IMPLIED: Kinds = (
    *(TurnBegan, events.ColumnChosen, events.TurnEnded, events.Halted, events.TokenDeclined),
    *(events.FireHeld, Sealed, events.OptionChosen, events.MeanderDeclined, events.OfferShown),
)
"""The events that a turn's title or the events after them already tell."""

_ASIDES: dict[type[Event], str] = {
    events.StarPlaced: "⭐ ",
    events.HalfEnded: "🏁 ",
    events.CoinsGiven: "",
    Overridden: "",
}
"""Each gets a line of its own, with this mark, and the action under way goes on in the line above."""

_OPENERS: dict[type[Event], str] = {
    events.CombatOpened: "⚔️ ",
    events.EncounterDrawn: "🧭 ",
    events.FactoryCardTaken: "🏭 ",
    events.ObjectiveRevealed: "🎯 ",
    events.BottomActionPaid: "",
}
"""Each begins a new line, with this mark."""

_MOVING = (events.Stepped, events.TrapSprung)
_TOKENS = (events.FlagPlaced, events.TrapPlaced, events.TrapsArmed)
_TOP_CAUSES = (Cause.BOLSTER, Cause.TRADE, Cause.PRODUCE, Cause.MOVE, Cause.FACTORY_CARD)


@dataclass
class _Action:
    """The events that share a line."""

    topic: object
    mark: str = ""
    happened: list[Event] = field(default_factory=list)


def story(happened: Sequence[Event | str], actor: Faction | None = None, untold: Kinds = IMPLIED) -> list[str]:
    """Tell what happened. A line about the `actor` leaves its name out, and one that is already worded is passed on."""
    lines = [one if isinstance(one, str) else _line(one, actor, untold) for one in _actions(happened)]
    return [line for line in lines if line]


def _actions(happened: Sequence[Event | str]) -> list[_Action | str]:
    found: list[_Action | str] = []
    current = None
    for event in happened:
        if isinstance(event, str):
            found.append(event)
            current = None
        elif type(event) in _ASIDES:
            found.append(_Action(None, _ASIDES[type(event)], [event]))
        else:
            topic = _topic(event)
            if current is None or type(event) in _OPENERS or topic not in (None, current.topic):
                found.append(current := _Action(topic, _OPENERS.get(type(event), "")))
            current.happened.append(event)
    return found


def _topic(event: Event) -> object:
    """Say which action an event is part of. None is for one that belongs to whichever is under way."""
    if isinstance(event, _MOVING):
        return "move"
    if isinstance(event, _TOKENS):
        return "token"
    if isinstance(event, (*_OPENERS, events.AttackerReturned, events.ColumnChosen, events.TurnEnded)):
        return type(event)
    return "top" if getattr(event, "cause", None) in _TOP_CAUSES else None


def _line(action: _Action, actor: Faction | None, untold: Kinds) -> str:
    named = action.topic in (None, events.CombatOpened) and bool(action.mark)  # a star or a combat names everybody
    told = list(_sentences(_clauses(action.happened, untold), None if named else actor))
    return action.mark + " ".join([*told, *_other_options(action.happened)]) if told else ""


def _clauses(happened: list[Event], untold: Kinds) -> list[Clause]:
    found: list[Clause] = []
    steps: list[events.Stepped] = []
    pay: list[Event] = []
    for event in filterfalse(is_empty_extra, happened):
        if found and _pays_a_neighbour(event, found[0].faction):
            pay.append(event)
        elif isinstance(event, events.Stepped):
            steps = [*steps, event] if event.onward else [event]
            found[len(found) - (len(steps) > 1) :] = [march(steps)]
        elif not (isinstance(event, untold) or (isinstance(event, events.CombatEnded) and event.winner)):
            found.append(clause(event))
            steps = []
    return [*found, neighbours_pay(pay)] if pay else found


def _pays_a_neighbour(event: Event, actor: Faction | None) -> bool:
    if not isinstance(event, events.Gained | events.CardsDrawn):
        return False
    return event.cause is Cause.RECRUIT and event.faction is not actor


def _sentences(clauses: list[Clause], actor: Faction | None) -> Iterator[str]:
    """Join each run of clauses about one faction into a sentence."""
    for index, (faction, run) in enumerate(groupby(clauses, lambda one: one.faction)):
        if faction is None:
            yield from (one.verb for one in run)
            continue
        deeds = _listed([f"{verb} {_objects(list(some))}".strip() for verb, some in groupby(run, lambda one: one.verb)])
        yield f"{deeds[0].upper()}{deeds[1:]}." if faction is actor and not index else f"{faction.label} {deeds}."


def _objects(clauses: list[Clause]) -> str:
    """Join the objects of one verb, naming a place once for all that share it."""
    places = groupby(clauses, lambda one: one.where)
    return _listed([f"{series(one.what for one in some)} {where}".strip() for where, some in places])


def _listed(parts: list[str]) -> str:
    """Write a list, with a comma before its last "and" if a part has an "and" of its own."""
    if parts[1:] and any(" and " in part for part in parts):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return series(parts)


def _other_options(happened: list[Event]) -> list[str]:
    """Show the rest of an encounter card, since all may see it (rule S7.1)."""
    drawn = happened[0]
    if not isinstance(drawn, events.EncounterDrawn):
        return []
    taken = [event.option for event in happened if isinstance(event, events.OptionChosen)]
    left = [number for number in range(1, len(ENCOUNTER_CARDS[drawn.card]) + 1) if number not in taken]
    return [f"{'Not taken' if taken else 'It offers'}: {'; '.join(encounter_option(drawn.card, one) for one in left)}."]


def turns(happened: Sequence[Event | str]) -> list[list[Event | str]]:
    """Split events into turns. The last holds only its `TurnBegan` if nothing has happened in it."""
    found: list[list[Event | str]] = [[]]
    for event in happened:
        found += [[]] if isinstance(event, TurnBegan) and found[-1] else []
        found[-1].append(event)
    return found


def turn_lines(
    turn: Sequence[Event | str], begun: TurnBegan | None = None, untold: Kinds = IMPLIED, *, last: bool = False
) -> list[str]:
    """Word one turn as a title and a list. `begun` says whose it is, if none of its events does.

    The title of the `last` turn is not bold, since it stands below the call on whoever is next.
    """
    mark = next((event for event in turn if isinstance(event, TurnBegan | events.TurnEnded)), begun)
    chosen = next((event for event in turn if isinstance(event, events.ColumnChosen)), None)
    actor = mark.faction if mark else chosen.faction if chosen else None
    lines = [f"- {line}" for line in story(turn, actor, untold)]
    if chosen and not lines and any(isinstance(event, events.TurnEnded) for event in turn):
        lines = ["- Took no action."]
    if actor is None or not (lines or chosen):
        return lines
    played = f"{actor.label} chose {chosen.column.label}" if chosen else actor.label
    if last:
        return [f"Last turn{f' (round {mark.round})' if mark else ''}, {played}:", *lines]
    return [f"**Round {mark.round}: {played}**" if mark else f"**{played}**", *lines]


def turn_by_turn(happened: Sequence[Event | str]) -> list[str]:
    """Word a block for each turn in which something happened."""
    return ["\n".join([*lines, ""]) for turn in turns(happened) if (lines := turn_lines(turn))]


def undone_story(happened: Sequence[Event]) -> list[str]:
    """Tell what an undo takes back, which includes columns, halts, sealed bids and the ends of turns."""
    return story(happened, untold=(TurnBegan,))
