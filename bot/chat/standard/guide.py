"""What /help says of the first half, and the abilities and cards that /rules explains beside its rules."""

from bot.chat.presenter import Guide
from rules.core.factions import Ability
from rules.standard import components
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS
from rules.standard.objectives import OBJECTIVES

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
    return _entry(ability.label, components.ABILITY_EFFECTS[ability])


def _encounter(card: int) -> str:
    options = (components.encounter_option(card, number + 1) for number in range(len(ENCOUNTER_CARDS[card])))
    return _entry(f"encounter {card}", "; or ".join(options))


GUIDE = Guide(
    "Scythe",
    _HELP,
    rule_prefix="S",
    terms={
        **{str(ability): _ability(ability) for ability in components.ABILITY_EFFECTS},
        **{str(ability): _entry(ability, effect) for ability, effect in components.FACTION_ABILITIES.items()},
        **{f"encounter_{card}": _encounter(card) for card in ENCOUNTER_CARDS},
        **{f"objective_{card}": _entry(f"objective {card}", one.text) for card, one in OBJECTIVES.items()},
        **{
            f"factory_card_{card}": _entry(f"Factory card {card}", components.factory_card(card))
            for card in FACTORY_CARDS
        },
    },
)
