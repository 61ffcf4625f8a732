"""What /help says of the first half, and the factions, mats, pieces and cards that /rules explains beside its rules."""

from bot.chat.presenter import Guide
from bot.chat.standard.screens.wording import STRUCTURE_USES
from rules.core.factions import ABILITIES, Ability, Faction
from rules.core.phrases import count, either, series
from rules.core.steps import RIVERWALK
from rules.standard import components
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS, MATS, STARTS, phrases
from rules.standard.mat import PAID_IN, RECRUIT_PAY
from rules.standard.winning.objectives import OBJECTIVES

_HELP = """\
**Scythe** ends at anybody's sixth **star**. You score your coins, and more for stars, land and resources: \
the more popular you are, the more.

Each turn, choose a column of your mat, but not your last. Take its top action, its bottom action, or both:
- **Top:** Move, Produce, Trade or Bolster.
- **Bottom:** Upgrade (oil), Deploy (metal), Build (wood) or Enlist (food).

**Stars** come for 6 upgrades, 4 mechs, 4 structures, 4 recruits, 8 workers, 18 popularity, 16 power, an objective, \
and two won combats. In a **combat**, both bid power and cards in secret, once.

Tap the button under each post. `/play` brings it back, `/hand` shows your secrets, and `/rules` has the rest.
-# If the war follows, `/status` shows the divisions that you would bring to it."""


def _entry(name: str, text: str) -> str:
    return f"**{name.capitalize()}:** {text}."


def _ability(ability: Ability) -> str:
    return _entry(ability.label, phrases.ABILITY_EFFECTS[ability])


def _riverwalk() -> str:
    rows = (f"- {faction.label}: {either(RIVERWALK[faction])}" for faction in Faction if faction in RIVERWALK)
    return "\n".join(["**Riverwalk:** cross rivers into some terrains.", *rows])


def _faction(faction: Faction) -> str:
    start = STARTS[faction]
    means = f"begins with {start.power} power and {count(start.cards, 'combat card')}"
    own = f"- {start.ability.capitalize()}: {phrases.FACTION_ABILITIES[start.ability]}"
    mechs = (
        f"- {one.label.capitalize()} (mech): {phrases.ability_effect(one, faction, factions=2)}"
        for one in ABILITIES[faction]
    )
    return "\n".join([_entry(faction.label, means), own, *mechs])


def _mat(name: str, mat: components.Mat) -> str:
    rows = (
        f"- {one.top.label}, then {one.bottom} for {one.cost} {PAID_IN[one.bottom]}"
        + (f" (upgrades down to {one.min_cost})" if one.min_cost < one.cost else "")
        + (f", which pays {count(one.coins, 'coin')}" if one.coins else "")
        for one in mat.columns
    )
    return "\n".join([_entry(f"{name} mat", f"begins with {mat.coins} coins and {mat.popularity} popularity"), *rows])


def _recruit() -> str:
    pay = series(f"{phrases.amount(currency, 1)} for {action.capitalize()}" for action, currency in RECRUIT_PAY.items())
    return _entry("recruit", f"pays you whenever you or a neighbour takes its action: {pay}")


def _encounter(card: int) -> str:
    options = (phrases.encounter_option(card, number + 1) for number in range(len(ENCOUNTER_CARDS[card])))
    return _entry(f"encounter {card}", "; or ".join(options))


GUIDE = Guide(
    "Scythe",
    _HELP,
    rule_prefix="S",
    terms={
        **{str(ability): _ability(ability) for ability in phrases.ABILITY_EFFECTS},
        str(Ability.RIVERWALK): _riverwalk(),
        **{str(faction): _faction(faction) for faction in Faction},
        **{str(name): _mat(name, mat) for name, mat in MATS.items()},
        **{str(structure): _entry(structure, use) for structure, use in STRUCTURE_USES.items()},
        "recruit": _recruit(),
        **{str(ability): _entry(ability, effect) for ability, effect in phrases.FACTION_ABILITIES.items()},
        **{f"encounter_{card}": _encounter(card) for card in ENCOUNTER_CARDS},
        **{f"objective_{card}": _entry(f"objective {card}", one.text) for card, one in OBJECTIVES.items()},
        **{
            f"factory_card_{card}": _entry(f"Factory card {card}", phrases.factory_card(card)) for card in FACTORY_CARDS
        },
    },
)
