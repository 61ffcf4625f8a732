"""The words for the odds."""

from bot.chat.war.words import pieces
from bot.computer.war.odds import ASSUMPTION, Odds, Survey
from rules import Faction

ASSUMED = f"-# {ASSUMPTION}"
_STEP = 5


def percent(chance: float) -> str:
    """The odds are sampled, so they are given no more finely than they are known."""
    rounded = _STEP * round(100 * chance / _STEP)
    return f"under {_STEP}%" if rounded == 0 else f"over {100 - _STEP}%" if rounded == 100 else f"{rounded}%"


def brief(odds: Odds, faction: Faction) -> str:
    aim = "win the ship combat over" if odds.in_air else "take" if faction is odds.attacker else "hold"
    losses = f"you lose about {odds.own_losses:.0f}, they {odds.enemy_losses:.0f}"
    return f"🎲 **{percent(odds.chance)}** to {aim} {odds.territory}; {losses}."


def full(odds: Odds, faction: Faction) -> str:
    attack, defence = pieces.force(odds.attackers), pieces.force(odds.defenders)
    bombards = ", after a bombardment," if odds.bombards else ""
    if faction is odds.attacker:
        return f"{brief(odds, faction)}\n-# You with {attack}{bombards} against {odds.defender.label} with {defence}."
    return f"{brief(odds, faction)}\n-# {odds.attacker.label} with {attack}{bombards} against you with {defence}."


def survey_reply(survey: Survey, faction: Faction) -> list[str]:
    parts = (
        ("This battle", [survey.battle] if survey.battle else []),
        ("Your attacks, with the most you could bring", survey.attacks),
        ("Threats, with the most they could bring", survey.threats),
    )
    blocks = [line for title, some in parts if some for line in (f"### {title}", *(full(one, faction) for one in some))]
    return [*blocks, "", ASSUMED] if blocks else ["No enemy is within one move of you, nor you of one."]
