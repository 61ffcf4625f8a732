"""Tell a run of events, for a turn's post, the log or an undo."""

from collections.abc import Iterator, Sequence

from bot.chat.war.words import battles
from bot.chat.war.words.events import sentences
from rules.war import events
from rules.war.events import Closure, Event

BATTLE_OPENINGS = (events.BattleOpened, events.ShipsEngaged)


FRAME = (events.Sealed, events.TurnBegan, events.TurnEnded, events.WarEnded)


_DIPLOMACY = (events.Voted, events.TruceOffered, events.TruceAccepted)


def story(happened: Sequence[Event | str], untold: tuple[type[Event], ...] = FRAME) -> Iterator[str]:
    """Tell what happened, with each battle in one sentence. A line that is already worded is passed on."""
    battle: list[Event] = []
    for event in happened:
        if isinstance(event, str):
            yield event
        elif isinstance(event, untold) or (battle and isinstance(event, FRAME)):
            continue
        elif (battle and not is_diplomacy(event)) or isinstance(event, BATTLE_OPENINGS):
            battle.append(event)
        elif isinstance(event, events.Sealed):  # told only when it is taken back
            yield f"{event.faction.label} sealed an order."
        else:
            yield from sentences([event])
        if battle and isinstance(event, events.BattleEnded):
            yield battles.summary(battle)
            battle = []
    if battle:
        yield battles.summary(battle)


def without_diplomacy(happened: Sequence[Event]) -> list[Event]:
    """Leave out the diplomacy that had posts of its own."""
    return [event for event in happened if not is_diplomacy(event)]


def is_diplomacy(event: Event) -> bool:
    answered = isinstance(event, events.OfferClosed) and event.cause in (Closure.DECLINED, Closure.WITHDRAWN)
    return answered or isinstance(event, _DIPLOMACY)


def turn_by_turn(happened: Sequence[Event | str]) -> list[str]:
    """Word a block for each turn in which something happened."""
    turns: list[list[Event | str]] = [[]]
    for event in happened:
        turns += [[]] if isinstance(event, events.TurnBegan) else []
        turns[-1].append(event)
    blocks = []
    for turn in turns:
        marks = [event for event in turn if isinstance(event, events.TurnBegan | events.TurnEnded)]
        title = [f"**Round {mark.round}: {mark.faction.label}**" for mark in marks[:1]]
        ending = sentences(event for event in turn if isinstance(event, events.WarEnded))
        if lines := [*story(turn), *ending]:
            blocks.append("\n".join([*title, *(f"- {line}" for line in lines), ""]))
    return blocks


def undone_story(happened: Sequence[Event]) -> Iterator[str]:
    """Tell what an undo takes back, which includes the ends of turns and sealed orders."""
    return story(happened, untold=(events.TurnBegan, events.RoundBegan))
