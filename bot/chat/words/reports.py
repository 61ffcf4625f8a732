"""The channel's posts during a war: one for each turn, and one for each battle."""

from collections.abc import Iterator, Sequence

from bot.chat.words import battles, pieces, position
from bot.chat.words.events import result_sentence, sentence, sentences
from bot.chat.words.lobby import seat
from bot.chat.words.prompts import calls, mention
from bot.store.games import Game
from rules import Faction, PublicView, events
from rules.events import Closure, Event
from rules.phrases import count, series

BATTLE_OPENINGS = (events.BattleOpened, events.ShipsEngaged)
_FRAME = (events.Sealed, events.TurnBegan, events.TurnEnded, events.WarEnded)
_TALK = (events.Voted, events.TruceOffered, events.TruceAccepted)


def board_post(game: Game, public: PublicView, happened: Sequence[Event], pings: Sequence[Faction]) -> list[str]:
    blocks = [f"### {_title(public, happened)}", *(f"- {line}" for line in _story(happened)), "", scores(game, public)]
    if public.result is None:
        return [*blocks, *position.affairs(public), "", *calls(game, public, pings)]
    everybody = ", ".join(mention(game, faction) for faction in pings)
    return [*blocks, f"### {'🏆' if public.result.winner else '🤝'} {result_sentence(public.result)}", everybody]


def _title(public: PublicView, happened: Sequence[Event]) -> str:
    for event in happened:
        if isinstance(event, events.TurnEnded):
            return f"Round {event.round}: {event.faction.label}'s turn"
    return "The war ends" if public.result else "The war begins" if public.round else "Mobilization"


def _story(happened: Sequence[Event]) -> Iterator[str]:
    """What happened, with each battle in one sentence, and without the diplomacy that had posts of its own."""
    battle: list[Event] = []
    for event in happened:
        if _is_talk(event) or isinstance(event, _FRAME):
            continue
        if battle or isinstance(event, BATTLE_OPENINGS):
            battle.append(event)
        else:
            yield sentence(event)
        if isinstance(event, events.BattleEnded):
            yield battles.summary(battle)
            battle = []
    if battle:
        yield battles.summary(battle)


def _is_talk(event: Event) -> bool:
    answered = isinstance(event, events.OfferClosed) and event.cause in (Closure.DECLINED, Closure.WITHDRAWN)
    return answered or isinstance(event, _TALK)


def scores(game: Game, public: PublicView) -> str:
    lines = [f"**Points** ({public.house_rules.victory_points} win)"]
    for faction in public.turn_order:
        army = public.armies[faction]
        standing = f"**{public.points(faction)}** · {position.means(army)}" if army.in_war else "out of the war"
        lines.append(f"{seat(game, faction)}: {standing}")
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


def diplomacy_post(game: Game, public: PublicView, happened: Sequence[Event], pings: Sequence[Faction]) -> list[str]:
    blocks = [f"🕊️ {line}" for line in sentences(happened)]
    called = ", ".join(mention(game, faction) for faction in pings)
    if isinstance(happened[0], events.Voted):
        undecided = pieces.factions(faction for faction in public.survivors() if faction not in public.votes)
        return [*blocks, f"A draw still needs `/war stalemate` from {undecided}.", called]
    if isinstance(happened[0], events.TruceOffered):
        return [*blocks, f"{called}: answer with `/war truce accept` or `/war truce decline`."]
    return [*blocks, called]
