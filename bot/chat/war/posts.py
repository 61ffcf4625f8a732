"""The channel's posts during a war: one for each turn, and one for each battle."""

from collections.abc import Iterator, Sequence

from bot.chat.lobby.posts import seat
from bot.chat.war.words import battles, pieces, position
from bot.chat.war.words.events import sentence, sentences
from bot.chat.war.words.prompts import calls, named
from bot.games.types import Game, Mention
from rules import PublicView
from rules.core.phrases import count, series
from rules.war import events
from rules.war.events import Closure, Event
from rules.war.phrases import result_sentence

BATTLE_OPENINGS = (events.BattleOpened, events.ShipsEngaged)
_FRAME = (events.Sealed, events.TurnBegan, events.TurnEnded, events.WarEnded)
_MUSTER = (events.Mobilized, events.Deployed)
_TALK = (events.Voted, events.TruceOffered, events.TruceAccepted)


def board_post(game: Game, public: PublicView, happened: Sequence[Event], pings: Sequence[Mention]) -> list[str]:
    """The turns of the computer before the last have been told in a dispatch."""
    ends = [index for index, event in enumerate(happened) if isinstance(event, events.TurnEnded)]
    happened = happened[ends[-2] + 1 :] if ends[1:] else happened
    blocks = [
        f"### {_title(public, happened)}",
        *(f"- {line}" for line in story(_without_talk(happened))),
        "",
        scores(game, public),
    ]
    if public.result is None:
        asked = "\n".join(["", *calls(game, public, pings)])  # one block, so that a long post keeps it with the buttons
        return [*blocks, *position.affairs(public), asked]
    everybody = named(game, pings)
    return [*blocks, f"### {'🏆' if public.result.winner else '🤝'} {result_sentence(public.result)}", everybody]


def dispatch_post(happened: Sequence[Event]) -> list[str]:
    return ["### 🤖 The computer's turns", *turn_by_turn(_without_talk(happened))]


def _title(public: PublicView, happened: Sequence[Event]) -> str:
    for event in happened:
        if isinstance(event, events.TurnEnded):
            return f"Round {event.round}: {event.faction.label}'s turn"
    if public.round and not public.result and not any(isinstance(one, _MUSTER) for one in happened) and happened[1:]:
        return f"Round {public.round}"
    return "The war ends" if public.result else "The war begins" if public.round else "Mobilization"


def story(happened: Sequence[Event | str], untold: tuple[type[Event], ...] = _FRAME) -> Iterator[str]:
    """What happened, in order, with each battle in one sentence. A line that is already worded is passed on."""
    battle: list[Event] = []
    for event in happened:
        if isinstance(event, str):
            yield event
        elif isinstance(event, untold) or (battle and isinstance(event, _FRAME)):
            continue
        elif (battle and not _is_talk(event)) or isinstance(event, BATTLE_OPENINGS):
            battle.append(event)
        else:
            yield from sentences([event])
        if battle and isinstance(event, events.BattleEnded):
            yield battles.summary(battle)
            battle = []
    if battle:
        yield battles.summary(battle)


def _without_talk(happened: Sequence[Event]) -> list[Event]:
    """Leave out the diplomacy that had posts of its own."""
    return [event for event in happened if not _is_talk(event)]


def _is_talk(event: Event) -> bool:
    answered = isinstance(event, events.OfferClosed) and event.cause in (Closure.DECLINED, Closure.WITHDRAWN)
    return answered or isinstance(event, _TALK)


def turn_by_turn(happened: Sequence[Event | str]) -> list[str]:
    """A block for each turn in which something happened."""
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


def scores(game: Game, public: PublicView) -> str:
    lines = [f"**Points** ({public.house_rules.victory_points} win)"]
    for faction in public.turn_order:
        if (army := public.armies[faction]).in_war:
            lines.append(f"{seat(game, faction)}: **{public.points(faction)}**")
            lines.append(f"-# {position.figures(army)}")
        else:
            lines.append(f"{seat(game, faction)}: out of the war")
    return "\n".join(lines)


def battle_post(public: PublicView, battle: Sequence[Event]) -> list[str]:
    """`battle` runs from its opening event on. Each round is a block, so that no round is split between messages."""
    opening = battle[0]
    assert isinstance(opening, BATTLE_OPENINGS)
    kind = "Battle at" if isinstance(opening, events.BattleOpened) else "Ship combat over"
    blocks = [f"### ⚔️ {kind} {opening.territory}"]
    for event in battle:
        if isinstance(event, events.RoundBegan):
            blocks.append(f"\n**Round {event.number}**")
        elif isinstance(event, events.BattleEnded):
            blocks[-1] += f"\n\n**{sentence(event)}**"
        elif not (_is_talk(event) or isinstance(event, _FRAME)):
            blocks[-1] += f"\n{sentence(event)}"
    if not isinstance(battle[-1], events.BattleEnded):
        blocks[-1] += f"\n\n{_stakes(public)}"
    return blocks


def _stakes(public: PublicView) -> str:
    """The last lines of a post that is not finished."""
    if public.battle is None:
        return "The war ended before this battle did."
    armies = ((side, public.armies[side]) for side in public.battle.sides)
    means = [f"{side.label} has {army.power} power and {count(army.hand_size, 'card')}." for side, army in armies]
    others = [place for place in public.contested if place != public.battle.territory or public.battle.in_air]
    return "-# " + " ".join([*means, f"Still to be fought: {series(others)}."] if others else means)


def diplomacy_post(game: Game, public: PublicView, happened: Sequence[Event], pings: Sequence[Mention]) -> list[str]:
    blocks = [f"🕊️ {line}" for line in sentences(happened)]
    called = named(game, pings)
    if isinstance(happened[0], events.Voted):
        undecided = pieces.factions(faction for faction in public.survivors() if faction not in public.votes)
        return [*blocks, f"A draw still needs the vote of {undecided}.", called]
    return [*blocks, called]
