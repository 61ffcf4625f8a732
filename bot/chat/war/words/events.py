"""Tell the war's events: one plain sentence for each, and the story of a run of them."""

from collections.abc import Iterable, Iterator, Sequence

from bot.chat.lobby.wording import mobilization_sentence
from bot.chat.war.words import battles, pieces
from bot.chat.war.words.battles import battle_sentence
from bot.chat.words.changes import override_sentence
from bot.chat.words.seats import faction_names
from rules.core.factions import Penalty, Unit
from rules.core.phrases import count, series
from rules.war import events
from rules.war.events import Closure, Event
from rules.war.phrases import result_sentence
from rules.war.state import Offer


def sentence(event: Event) -> str:
    for teller in (_mobilization, _action, _ending, _diplomacy, battle_sentence):
        if (told := teller(event)) is not None:
            return told
    raise ValueError(f"There are no words for {type(event).__name__}.")


def sentences(happened: Iterable[Event]) -> list[str]:
    return [told for event in happened if (told := sentence(event))]


def _mobilization(event: Event) -> str | None:
    match event:
        case events.Mobilized():
            return mobilization_sentence(event)
        case events.GateExchanged(faction, gate, intruder, given):
            price = f"and gave {given} for it" if given else "with nothing to give for it, and sent the intruders home"
            return f"{faction.label} took back its gate {gate} from {intruder.label}, {price}."
        case events.GatesFilled(faction, gates):
            which = "its empty gate" if len(gates) == 1 else "each of its empty gates,"
            return f"{faction.label} put a division on {which} {series(gates)}."
        case events.Sealed(faction):
            return f"{faction.label}'s order is sealed."
        case events.Deployed(faction, placement):
            return f"{faction.label} deployed {pieces.placement(placement)}."
    return None


def _action(event: Event) -> str | None:
    match event:
        case events.Passed(faction):
            return f"{faction.label} passed."
        case events.PowerBolstered(faction, gained):
            return f"{faction.label} bolstered, and gained {gained} power."
        case events.CardsDrawn(faction, cards, events.Draw.BOLSTER):
            return f"{faction.label} bolstered, and drew {count(cards, 'card')}."
        case events.Produced(faction, placement):
            return f"{faction.label} produced divisions: {pieces.placement(placement)}."
        case events.CoinsGained(faction, coins):
            return f"{faction.label} gained {count(coins, 'coin')}."
        case events.Moved():
            return _move(event)
        case events.Bombarded(faction, place, enemy, destroyed):
            return f"{faction.label} bombarded {place}, and destroyed {destroyed} of {enemy.label}'s divisions."
        case events.Dropped(faction, place, divisions):
            return f"{faction.label} dropped {count(divisions, 'division')} on {place}."
        case events.TrapSprung(faction, place, Penalty.POPULARITY):
            return f"{faction.label} sprang the trap on {place}. It costs popularity, which is nothing in the war."
        case events.TrapSprung(faction, place, penalty, paid):
            cost = f"{paid} power" if penalty is Penalty.POWER else count(paid, penalty.removesuffix("s"))
            return f"{faction.label} sprang the trap on {place}, and lost {cost}."
        case events.TrapsArmed(faction, places):
            return f"{faction.label} armed its {'trap' if len(places) == 1 else 'traps'} on {series(places)} again."
        case events.Razed(faction, place, owner, structure):
            return f"{faction.label} razed {owner.label}'s {structure} on {place}."
    return None


def _move(event: events.Moved) -> str:
    who, route = event.faction.label, " → ".join(stop.place for stop in event.path)
    if event.unit is Unit.CORPS:
        return f"{who} marched {count(event.path[0].load, 'division')} {route}."
    loads = [f"{count(stop.load, 'division')} from {stop.place}" for stop in event.path if stop.load]
    if event.unit is Unit.AIRSHIP:
        flight = f"flew {route}" if len(event.path) > 1 else f"stayed over {route}"
        return f"{who}'s airship {flight}{f', and took on {series(loads)}' if loads else ''}."
    return f"{who}'s {event.unit} moved {route}{f', carrying {series(loads)}' if loads else ''}."


def _ending(event: Event) -> str | None:
    match event:
        case events.TurnBegan(faction, number):
            return f"Round {number}: it is {faction.label}'s turn."
        case events.TurnEnded(faction, _, points):
            return f"{faction.label}'s turn ended with {count(points, 'point')}."
        case events.Resigned(faction):
            return f"{faction.label} resigned."
        case events.Surrendered(faction, victor, coins, power, cards, divisions):
            spoils = series(
                [count(coins, "coin"), f"{power} power", count(cards, "card"), count(divisions, "division")]
            )
            return f"{faction.label} lost a gate and surrendered to {victor.label}, which gained {spoils}."
        case events.Disbanded(faction):
            return f"{faction.label} left the war, and nobody gained by it."
        case events.WarEnded(result):
            return result_sentence(result)
        case events.Overridden():
            return override_sentence(event)
    return None


def _diplomacy(event: Event) -> str | None:
    match event:
        case events.Voted(faction, agree):
            return f"{faction.label} {'voted' if agree else 'withdrew its vote'} for a stalemate."
        case events.Vetoed(faction):
            return f"{faction.label} said no to a stalemate, so the vote is closed."
        case events.TruceOffered(offer):
            return offer_sentence(offer)
        case events.TruceAccepted(offer, last_round):
            terms = f"over {series(offer.territories)}, until the end of round {last_round}"
            return f"{offer.to.label} accepted {offer.by.label}'s truce {terms}."
        case events.OfferClosed(offer, Closure.DECLINED):
            return f"{offer.to.label} declined {offer.by.label}'s offer of a truce."
        case events.OfferClosed(offer, Closure.WITHDRAWN):
            return f"{offer.by.label} withdrew its offer of a truce to {offer.to.label}."
        case events.OfferClosed(offer, cause):
            how = "ran out" if cause is Closure.EXPIRED else "lapsed with this attack"
            return f"{offer.by.label}'s offer of a truce to {offer.to.label} {how}."
        case events.TruceExpired(parties, places):
            return f"The truce between {faction_names(parties)} over {series(places)} is over."
    return None


def offer_sentence(offer: Offer) -> str:
    terms = f"over {series(offer.territories)} for {count(offer.rounds, 'round')}"
    return f"{offer.by.label} offers {offer.to.label} a truce {terms}; the offer ends with round {offer.last_round}."


BATTLE_OPENINGS = (events.BattleOpened, events.ShipsEngaged)


FRAME = (events.Sealed, events.TurnBegan, events.TurnEnded, events.WarEnded)


_SEQUELS = (events.Bombarded, events.Dropped, events.TrapSprung, events.TrapsArmed)


_DIPLOMACY = (events.Voted, events.Vetoed, events.TruceOffered, events.TruceAccepted)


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


def turn_lines(happened: Sequence[Event]) -> list[str]:
    """Tell a turn as `story` does, but with all that one unit's move led to on the line of that move."""
    joined: list[Event | str] = []
    for event in happened:
        if isinstance(event, _SEQUELS) and joined and isinstance(move := joined[-1], str):
            joined[-1] = f"{move} {sentence(event)}"
        else:
            joined.append(sentence(event) if isinstance(event, events.Moved) else event)
    return list(story(joined))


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
