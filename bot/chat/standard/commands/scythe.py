"""/scythe: a subcommand for each order of the first half. Each writes its options as a typed order."""

import re

from discord import app_commands
from discord.app_commands import describe

from bot.chat.client import Interaction
from bot.chat.commands import ordering
from bot.chat.connection.registration import Command, group
from bot.chat.interactions.options import NO_CARDS, bare
from bot.chat.standard.command_names import GROUPS
from bot.chat.standard.commands import suggestions, typed
from bot.chat.standard.commands.suggestions import HEXES, PLAIN, noted, suggesting
from bot.chat.standard.screens import wording
from rules.core.factions import Ability
from rules.core.notation.hexes import is_nothing
from rules.core.orders import Order
from rules.core.traps import COST
from rules.standard import mat, orders
from rules.standard.components import phrases
from rules.standard.terms import Currency
from rules.standard.views import SeatView
from rules.standard.winning.objectives import OBJECTIVES

_TERRITORY = "Where, if there is a choice"
_TO, _LOAD = "Where it steps", 'What it carries, such as "2 oil" or "all"'
_RESOURCE = 'A resource and where it goes, such as "oil D7"'
_MORE = "One more"


async def _give(interaction: Interaction, *words: object) -> None:
    text = " ".join(bare(word) for word in words if word is not None)
    await ordering.give(interaction, lambda view: typed.read_typed(view, text), SeatView)


def _plain(kind: type[Order], description: str) -> Command:
    @app_commands.command(name=kind.verb, description=description)
    async def command(interaction: Interaction) -> None:
        await _give(interaction, kind.verb)

    return command


# The column and its top action


@app_commands.command()
@describe(column="The column, by its top action")
@suggesting(orders.Choose, column=noted(suggestions.column_note))
async def choose(interaction: Interaction, column: str) -> None:
    """Choose this turn's column. Taking a top action chooses it too"""
    await _give(interaction, "choose", column)


@app_commands.command()
@describe(gain="Power or cards")
@suggesting(orders.Bolster, gain=noted(suggestions.gain_note))
async def bolster(interaction: Interaction, gain: str) -> None:
    """Top action: pay 1 coin for power or combat cards"""
    await _give(interaction, "bolster", gain)


@app_commands.command()
@describe(gain='Popularity, or a resource and where it goes, such as "oil D7"', second="The second resource")
@suggesting(orders.Trade, gain=suggestions.resources, second=suggestions.resources)
async def trade(interaction: Interaction, gain: str, second: str | None = None) -> None:
    """Top action: pay 1 coin for popularity, or for two resources"""
    await _give(interaction, "trade", gain, second)


@app_commands.command()
@describe(territory='Such as "D7", "D7=1" for one producer only, or "all"', second=_MORE, third=_MORE, fourth=_MORE)
@suggesting(orders.Produce, **dict.fromkeys(("territory", "second", "third", "fourth"), suggestions.production))
async def produce(
    interaction: Interaction,
    territory: str,
    second: str | None = None,
    third: str | None = None,
    fourth: str | None = None,
) -> None:
    """Top action: make resources and workers on your territories"""
    await _give(interaction, "produce", territory, second, third, fourth)


# The bottom action


@app_commands.command()
@describe(payment='Such as "D7=2 E7=1", if there is a choice. Crimea may add "card 3"')
@suggesting(orders.Pay, payment=suggestions.payments)
async def pay(interaction: Interaction, payment: str | None = None) -> None:
    """Pay for the bottom action. Needed only if there is more than one way to pay"""
    await _give(interaction, "pay", payment)


@app_commands.command()
@describe(slot="What to raise", action="The bottom action to make cheaper")
@suggesting(orders.Upgrade, slot=noted(suggestions.slot_note), action=noted(suggestions.discount_note))
async def upgrade(interaction: Interaction, slot: str, action: str) -> None:
    """Bottom action: raise a top action's gain, and lower a bottom action's cost"""
    await _give(interaction, "upgrade", slot, action)


def _ability_note(view: SeatView, ability: Ability) -> str:
    return phrases.ability_effect(ability, view.faction, len(view.public.factions))


@app_commands.command()
@describe(ability="The ability to unlock", territory=_TERRITORY)
@suggesting(orders.Deploy, ability=noted(_ability_note), territory=HEXES)
async def deploy(interaction: Interaction, ability: str, territory: str | None = None) -> None:
    """Bottom action: unlock an ability, and put a mech with one of your workers"""
    await _give(interaction, "deploy", ability, territory)


@app_commands.command()
@describe(structure="Which structure", territory=_TERRITORY)
@suggesting(orders.Build, structure=noted(lambda view, one: wording.STRUCTURE_USES[one]), territory=HEXES)
async def build(interaction: Interaction, structure: str, territory: str | None = None) -> None:
    """Bottom action: put a structure with one of your workers"""
    await _give(interaction, "build", structure, territory)


@app_commands.command()
@describe(action="The bottom action that gets the recruit", bonus="The one-time bonus")
@suggesting(
    orders.Enlist,
    action=noted(suggestions.recruit_note),
    bonus=noted(lambda view, bonus: f"gain {phrases.amount(bonus, mat.ONE_TIME_BONUS)}"),
)
async def enlist(interaction: Interaction, action: str, bonus: str) -> None:
    """Bottom action: enlist a recruit, and take a one-time bonus"""
    await _give(interaction, "enlist", action, bonus)


# Moving


def _with(load: str | None) -> str | None:
    return None if load is None or is_nothing(bare(load)) else f"with {re.sub('(?i)^ *with ', '', load)}"


def _first_step(kind: type[orders.FirstStep], description: str) -> Command:
    @app_commands.command(name=kind.verb, description=description)
    @describe(origin="Where it stands", to=_TO, load=_LOAD)
    @app_commands.rename(origin="from")
    @suggesting(kind, origin=HEXES, to=HEXES, load=suggestions.loads)
    async def command(interaction: Interaction, origin: str, to: str, load: str | None = None) -> None:
        await _give(interaction, kind.verb, origin, to, _with(load))

    return command


@app_commands.command()
@describe(to=_TO, load=_LOAD)
@suggesting(orders.MoveCharacter, origin=None, to=HEXES, load=suggestions.loads)
async def character(interaction: Interaction, to: str, load: str | None = None) -> None:
    """Take your character's first step"""
    await _give(interaction, "character", to, _with(load))


@app_commands.command()
@describe(to=_TO, load=_LOAD)
@suggesting(orders.Onward, to=HEXES, load=suggestions.loads)
async def onward(interaction: Interaction, to: str, load: str | None = None) -> None:
    """Take a further step with the unit that stepped last"""
    await _give(interaction, "onward", to, _with(load))


@app_commands.command()
@describe(penalty="What it costs whoever springs it. This is your secret")
@suggesting(
    orders.PlaceTrap,
    penalty=noted(lambda view, penalty: f"they lose {phrases.amount(Currency(penalty), COST[penalty])}"),
)
async def trap(interaction: Interaction, penalty: str) -> None:
    """As Togawa: put an armed trap where your character has halted"""
    await _give(interaction, "trap", penalty)


# Combat


@app_commands.command()
@describe(territory="The contested territory, if there are several")
@suggesting(orders.Fight, territory=HEXES)
async def fight(interaction: Interaction, territory: str | None = None) -> None:
    """Open a combat. Ends your movement"""
    await _give(interaction, "fight", territory)


@app_commands.command()
@describe(answer="Fire or hold")
@suggesting(orders.Artillery, answer=suggestions.fire_or_hold)
async def artillery(interaction: Interaction, answer: str) -> None:
    """As a combat opens: fire Nordic's artillery, or hold it"""
    await _give(interaction, "artillery", answer)


@app_commands.command()
@describe(power="The power to spend", cards="The values of the cards to add, such as 2 5")
@suggesting(
    orders.Bid, power=noted(lambda view, power: f"leaves you {view.player.power - power}"), cards=suggestions.card_plays
)
async def bid(interaction: Interaction, power: int, cards: str = NO_CARDS) -> None:
    """Seal your bid for the combat. It cannot be changed"""
    await _give(interaction, "bid", power, *(() if is_nothing(bare(cards)) else ("cards", cards)))


@app_commands.command()
@describe(to='A neighbouring lake, or "home"')
@suggesting(orders.Flee, to=HEXES)
async def flee(interaction: Interaction, to: str) -> None:
    """As Nordic with seaworthy, after a defeat: say where your fighters go"""
    await _give(interaction, "flee", to)


# Cards


@app_commands.command()
@describe(option="1, 2 or 3")
@suggesting(orders.ChooseOption, option=noted(suggestions.option_note))
async def encounter(interaction: Interaction, option: int) -> None:
    """Choose an option of the encounter card"""
    await _give(interaction, "encounter", option)


@app_commands.command()
@describe(first=_RESOURCE, second=_MORE, third=_MORE, fourth=_MORE, fifth=_MORE)
@suggesting(
    orders.TakeResources, **dict.fromkeys(("first", "second", "third", "fourth", "fifth"), suggestions.resources)
)
async def resources(
    interaction: Interaction,
    first: str,
    second: str | None = None,
    third: str | None = None,
    fourth: str | None = None,
    fifth: str | None = None,
) -> None:
    """Take the resources of any kinds that an encounter or your Factory card gives"""
    await _give(interaction, "resources", first, second, third, fourth, fifth)


@app_commands.command()
@describe(card="Its number")
@suggesting(orders.TakeCard, card=noted(lambda view, card: phrases.factory_card(card)))
async def take(interaction: Interaction, card: int) -> None:
    """Take a Factory card from the offer"""
    await _give(interaction, "take", card)


@app_commands.command()
@describe(card="The value of the combat card to pay, if it costs one")
@suggesting(orders.Activate, card=PLAIN)
async def activate(interaction: Interaction, card: int | None = None) -> None:
    """Take your Factory card's top action"""
    await _give(interaction, "activate", *(() if card is None else ("card", card)))


@app_commands.command()
@describe(card="Its number, if both hold")
@suggesting(orders.RevealObjective, card=noted(lambda view, card: OBJECTIVES[card].text))
async def objective(interaction: Interaction, card: int | None = None) -> None:
    """Reveal an objective that holds, for a star"""
    await _give(interaction, "objective", card)


# At other moments


@app_commands.command()
@describe(faction="Who gets them", coins="How many")
@suggesting(orders.Give, faction=PLAIN, coins=PLAIN)
async def give(interaction: Interaction, faction: str, coins: int) -> None:
    """On your turn: give coins to another faction"""
    await _give(interaction, "give", faction, coins)


@app_commands.command()
@describe(gains='Any of coins, power, popularity and cards, or "nothing"')
@suggesting(orders.Forgo, gains=suggestions.forgone)
async def forgo(interaction: Interaction, gains: str) -> None:
    """Name, in secret, the gains that you turn down from now on"""
    await _give(interaction, "forgo", gains)


_SUBCOMMANDS: list[Command] = [
    *(choose, bolster, trade, produce),
    _plain(orders.Gain, "Top action: take coins in place of moving"),
    _first_step(orders.MoveWorker, "Take a worker's step"),
    _first_step(orders.MoveMech, "Take a mech's first step. It can carry workers"),
    *(character, onward),
    _plain(orders.Halt, "End your movement"),
    _plain(orders.PlaceFlag, "As Albion: put a flag where your character has halted"),
    *(trap, pay, upgrade, deploy, build, enlist, fight, artillery, bid, flee, encounter, resources, take, activate),
    _plain(orders.Decline, "Give up what you are owed, a flag or a trap, or a second encounter option"),
    *(objective, give, forgo),
    _plain(orders.End, "End your turn"),
]
_GROUP_DESCRIPTIONS = {"move": "Move your units", "combat": "Fight for a territory", "factory": "Factory cards"}

COMMAND = group(
    "scythe",
    "Give an order in the first half. Only you see the reply",
    [
        *ordering.commands_of_both_halves("trade 2 oil D7, upgrade move deploy, end"),
        *(one for one in _SUBCOMMANDS if not any(one.name in verbs for verbs in GROUPS.values())),
        *(
            group(name, _GROUP_DESCRIPTIONS[name], (one for one in _SUBCOMMANDS if one.name in verbs))
            for name, verbs in GROUPS.items()
        ),
    ],
)
