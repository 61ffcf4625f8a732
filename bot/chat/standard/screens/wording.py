"""The panel's words: short enough for a phone, and enough for somebody who has not read the rules."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from bot.chat.words.seats import MARKS
from rules.core.board import BASE_OWNER, TERRAIN, Hex, Terrain
from rules.core.factions import Ability, Faction, Penalty, Structure
from rules.core.phrases import count, series
from rules.core.position.limits import DECK, MAX_POPULARITY, MAX_POWER, MAX_WORKERS
from rules.core.traps import COST
from rules.core.tree import Pick
from rules.standard import mat
from rules.standard.actions import bottom, produce
from rules.standard.components import phrases
from rules.standard.components.phrases import amount
from rules.standard.state import Player
from rules.standard.terms import CARRY, Benefit, BottomAction, Column, Currency, Resource, Slot, Topic
from rules.standard.views import SeatView

STRUCTURE_USES: Mapping[Structure, str] = {
    Structure.ARMORY: "Trade also gives 1 power",
    Structure.MILL: "produces like a worker, on top of your limit",
    Structure.MINE: "a tunnel for you alone",
    Structure.MONUMENT: "Bolster also gives 1 popularity",
}
_SLOTS = {
    Slot.MOVE: "Move {} units",
    Slot.COINS: "Gain {} coins",
    Slot.POWER: "Bolster {} power",
    Slot.CARDS: "Bolster {} cards",
    Slot.POPULARITY: "Trade {} popularity",
    Slot.PRODUCE: "Produce on {} territories",
}
_QUESTIONS = {
    Topic.RESOURCE: "Which resource next?",
    Topic.TERRITORY: "Where does it go?",
    Topic.PRODUCE_ON: "Produce where?",
    Topic.PRODUCERS: "How many produce on {place}?",
    Topic.CARRY_WORKERS: "How many workers does it carry?",
    **{topic: f"How much {resource} does it carry?" for resource, topic in CARRY.items()},
    Topic.CARD: "Which combat card do you pay with?",
    Topic.PAYMENT: "How much do you pay from {place}?",
    Topic.BOTTOM_ACTION: "Which bottom action gets cheaper?",
    Topic.BONUS: "Which one-time bonus?",
    Topic.FACTION: "Give coins to whom?",
    Topic.COINS: "How many coins?",
    Topic.FORGONE: "Which gains do you forgo from now on?",
}
_MOST_CARDS_LISTED = 8
_RESOURCE_OF: Mapping[str, Resource] = {topic: resource for resource, topic in CARRY.items()}


def own_means(view: SeatView) -> str:
    """Say what the seat has to pay and to bid with."""
    player, hand, stock = view.player, _hand(view.hand), view.public.stock(view.faction)
    means = [
        f"{MARKS[view.faction]} **{view.faction.label}** ⭐{len(player.stars)}",
        *(amount(one, player.amount(one)) for one in Currency if one is not Currency.CARDS),
        f"{'card' if len(view.hand) == 1 else 'cards'} {hand}" if hand else "no cards",
    ]
    return " · ".join([*means, *filter(None, [pile(stock)])])


def _hand(values: tuple[int, ...]) -> str:
    """Write the values of a hand. In a large one, each is written once, with how often it is held."""
    if len(values) <= _MOST_CARDS_LISTED:
        return ", ".join(map(str, values))
    return ", ".join(f"{value} (×{held})" if held > 1 else str(value) for value, held in Counter(values).items())


def pile(resources: Mapping[Resource, int], workers: int = 0) -> str:
    """Write some workers and resources, such as "2 workers, 3 oil"."""
    parts = [f"{resources[one]} {one}" for one in Resource if resources.get(one)]
    return ", ".join([count(workers, "worker")] * bool(workers) + parts)


def terrain(place: Hex) -> str:
    return "base" if place in BASE_OWNER else "Factory" if TERRAIN[place] is Terrain.FACTORY else TERRAIN[place]


def gain(currency: Currency, number: int) -> str:
    return f"+{count(number, 'card') if currency is Currency.CARDS else amount(currency, number)}"


def slot_gain(player: Player, slot: Slot) -> str:
    return gain(Currency(slot), mat.slot_value(player, slot))


def top_action(player: Player, column: Column) -> str:
    """Say what a column's top action costs and gives, such as "1 coin → +2 power or +1 card"."""
    if column is Column.FACTORY:
        assert player.factory_card is not None
        return phrases.factory_card(player.factory_card)
    gains = {
        Column.MOVE: f"{mat.slot_value(player, Slot.MOVE)} units, or {slot_gain(player, Slot.COINS)}",
        Column.BOLSTER: f"{slot_gain(player, Slot.POWER)} or {slot_gain(player, Slot.CARDS)}",
        Column.TRADE: f"{mat.TRADED_RESOURCES} resources or {slot_gain(player, Slot.POPULARITY)}",
        Column.PRODUCE: f"on {mat.slot_value(player, Slot.PRODUCE)} territories",
    }[column]
    structure, currency = mat.STRUCTURE_GAIN.get(column, (None, None))
    if currency and structure in player.structures:
        gains += f", and {gain(currency, 1)}"
    cost = mat.top_cost(player, column)
    return f"{gains}, for {phrases.cost(cost)}" if cost else gains


def bottom_action(player: Player, action: BottomAction) -> str:
    """Say what a bottom action costs and pays, such as "deploy for 3 metal, +2 coins"."""
    coins = mat.bottom_coins(player, action)
    price = f"{action} for {mat.bottom_cost(player, action)} {mat.PAID_IN[action]}"
    return f"{price}, {gain(Currency.COINS, coins)}" if coins else price


def harvest(view: SeatView, named: Iterable[tuple[Hex, int | None]]) -> str:
    """Say what producing on these territories makes, such as "1 worker, 2 oil"."""
    producers = produce.producers(view.public, view.faction, with_mill=view.public.owed is None)
    made, workers = Counter[Resource](), 0
    for place, used in named:
        if resource := produce.YIELDS.get(TERRAIN[place]):
            made[resource] += used or producers[place]
        else:
            workers += used or producers[place]
    return pile(made, min(workers, MAX_WORKERS - len(view.player.workers))) or "nothing"


def question(view: SeatView, node: Pick[Any]) -> str:
    asked = f"**{_QUESTIONS[Topic(node.topic)].format(place=node.place)}**"
    if node.topic is Topic.FORGONE:
        now = series(view.forgone) or "nothing"
        return f"{asked}\n-# Some objectives want little of something. The list is secret. Now: {now}."
    if node.topic is Topic.BONUS:
        return "\n".join([asked, *idle_gains(view, *node.options)])
    if node.topic is Topic.TERRITORY and view.public.owed and Benefit.BUILD in view.public.owed.benefits:
        return f"{asked}\n-# The structure bonus counts {phrases.BONUS_TILES[view.public.structure_bonus]}."
    return asked


def so_far(view: SeatView, earlier: tuple[str, ...], node: Pick[Any], option: Any) -> tuple[str, ...]:  # noqa: ANN401
    """Add an answer to the phrases that sum up an order's earlier answers. None of a thing is left out."""
    said = answer(view, node, option).partition(" · ")[0]
    said = said[0].lower() + said[1:]
    match node.topic:
        case Topic.TERRITORY if earlier:
            return (*earlier[:-1], f"{earlier[-1]} on {option}")
        case Topic.PRODUCERS if node.place:
            return (*earlier, f"{harvest(view, [(node.place, option)])} on {node.place}")
        case Topic.PAYMENT if option:
            return (*earlier, f"{said} from {node.place}")
        case Topic.FACTION:
            return (*earlier, f"to {option.label}")
    return (*earlier, said) if option and node.topic is not Topic.PRODUCE_ON else earlier


def idle_gains(view: SeatView, *currencies: Currency) -> list[str]:
    """Say which of these gains would bring the seat nothing, and why."""
    held = sum(player.hand_size for player in view.public.factions.values())
    full = {
        Currency.POWER: view.player.power == MAX_POWER,
        Currency.POPULARITY: view.player.popularity == MAX_POPULARITY,
        Currency.CARDS: held == sum(DECK.values()),
    }
    lines = []
    for one in currencies:
        if full.get(one):
            lines.append("⚠️ No card is left to draw." if one is Currency.CARDS else f"⚠️ Your {one} is at its limit.")
        elif one in view.forgone:
            lines.append(f"⚠️ You forgo all gains of {one}. More… changes that.")
    return lines


def answer(view: SeatView, node: Pick[Any], option: Any) -> str:  # noqa: ANN401 (a flat case for each topic)
    player = view.player
    match node.topic, option:
        case Topic.RESOURCE | Topic.PRODUCE_ON, None:
            return "That is all"
        case Topic.TERRITORY, place:
            return f"{place} · {terrain(place)}"
        case Topic.PRODUCE_ON, place:
            return f"{place} · {harvest(view, [(place, None)])}"
        case Topic.PRODUCERS, None:
            return f"All {len(node.options)}"
        case Topic.CARRY_WORKERS, number:
            return count(number, "worker")
        case Topic.CARD, card:
            return f"Card {card}" if card else "No card"
        case Topic.PAYMENT, number:
            return f"{number} {mat.PAID_IN[bottom.chosen_action(view.public)]}"
        case Topic.SLOT, slot:
            return _SLOTS[slot].format(mat.slot_value(player, slot) + 1)
        case Topic.BOTTOM_ACTION, action:
            cost = mat.bottom_cost(player, action)
            return f"{action.capitalize()} · {cost} → {cost - 1} {mat.PAID_IN[action]}"
        case Topic.ABILITY, ability:
            return Ability(ability).label.capitalize()
        case Topic.BONUS, bonus:
            return gain(bonus, mat.ONE_TIME_BONUS)
        case Topic.PENALTY, Penalty() as penalty:
            return f"−{gain(Currency(penalty), COST[penalty])[1:]}"
        case Topic.FORGONE, gains:
            return (series(gains) or "nothing").capitalize()
        case _, Faction():
            return str(option.label)
    return f"{option} {_RESOURCE_OF[node.topic]}" if node.topic in _RESOURCE_OF else str(option).capitalize()
