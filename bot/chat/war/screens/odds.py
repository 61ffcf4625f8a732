"""Work out the odds off the event loop, from a seat's own view, and word them."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.chat.presenter import Question
from bot.chat.war.words import pieces
from bot.chat.words import battle_plans
from bot.chat.words.text import percent
from bot.computer.war.odds import ASSUMPTION, Odds, Survey, attacking, holding, survey
from bot.computer.war.plan_odds import of_bids
from bot.games.services import Workers
from bot.games.types import WAR_TACTICS, Game, GameError, Plan, Planned, odds_to_show
from rules import Faction, SeatView
from rules.core.board import TERRAIN, Hex
from rules.core.names import read_hex
from rules.war.orders import Bid
from rules.war.state import Phase

ASSUMED = f"-# {ASSUMPTION}"
T = TypeVar("T")
log = logging.getLogger(__name__)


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


def survey_reply(found: Survey, faction: Faction) -> list[str]:
    parts = (
        ("This battle", [found.battle] if found.battle else []),
        ("Your attacks, with the most you could bring", found.attacks),
        ("Threats, with the most they could bring", found.threats),
    )
    blocks = [line for title, some in parts if some for line in (f"### {title}", *(full(one, faction) for one in some))]
    return [*blocks, "", ASSUMED] if blocks else ["No enemy is within one move of you, nor you of one."]


async def _worked_out(workers: Workers, job: Callable[[], list[T]]) -> list[T]:
    """Run a job for the odds. A screen is still shown if it fails."""
    try:
        return await workers.run(job)
    except Exception:
        log.exception("The odds could not be worked out")
        return []


async def forecast(workers: Workers, view: SeatView, place: Hex | None = None, more: int = 0) -> list[str]:
    """Word the odds of an attack on `place` with `more` divisions, or else of the open battle, or nothing."""
    if view.public.result or not (place or view.public.battle):
        return []
    found = await _worked_out(workers, partial(odds_to_show, view, place, more))
    lines = [brief(one, view.faction) + (f" That is with all {more}." if more > 1 else "") for one in found]
    return [*lines, ASSUMED] if lines else []


async def plan_odds(workers: Workers, view: SeatView, planned: Planned, *, compare: bool) -> list[str]:
    """Word the chance of each battle with its plan and, to `compare` it, with each preset."""
    job = WAR_TACTICS.odds(view, planned, WAR_TACTICS.presets if compare else {})
    found = await _worked_out(workers, job) if planned else []
    return [*battle_plans.odds(WAR_TACTICS, view.faction, planned, found), battle_plans.ASSUMED] if found else []


async def panel_odds(workers: Workers, view: SeatView, plan: Plan | None) -> list[str]:
    """Word the odds of the open battle with the seat's plan, or else those of each preset in its battles."""
    public, battle = view.public, WAR_TACTICS.battle(view.public)
    if battle is None:
        fronts = WAR_TACTICS.fronts(public) if public.turn is view.faction else []
        return await plan_odds(workers, view, [(front, None) for front in fronts], compare=True)
    if view.faction not in (battle.attacker, battle.defender):
        return []
    if view.bid and not plan:
        return await forecast(workers, view)
    return await plan_odds(workers, view, [(battle, plan)], compare=not plan)


def battle_stakes(game: Game, view: SeatView) -> list[str]:
    """Word the forces in each battle that the seat defends."""
    public, lines = view.public, []
    for place in (front.territory for front in WAR_TACTICS.against(public, view.faction) if not front.in_air):
        own, theirs = (pieces.force(public.armies[side].force(place)) for side in (view.faction, public.turn))
        lines.append(f"-# At {place}, yours: {own}. Theirs: {theirs}.")
    return lines


async def odds_reply(workers: Workers, view: SeatView, territory: str) -> list[str]:
    """Answer /odds for one territory, or for the likeliest attacks and the worst threats."""
    if view.public.phase is not Phase.WAR or not view.army.in_war:
        raise GameError("There are odds only while your faction is at war.")
    place = read_hex(territory) if territory else None
    if place is None:
        return survey_reply(await workers.run(partial(survey, view)), view.faction)
    holder = view.public.control.get(place)
    own = holder is view.faction or (holder is None and place in view.public.gates(view.faction))
    found = await workers.run(partial(holding if own else attacking, view, place)) if place in TERRAIN else None
    if found is None:
        why = "no enemy can reach it in one move" if own else "you can reach no enemy there in one move"
        return [f"There is no battle to reckon at {place}: {why}."]
    return [full(found, view.faction), ASSUMED]


async def question_odds(workers: Workers, view: SeatView, question: Question) -> list[str]:
    """Word the odds of each bid that a question offers, or of the attack that it leads to."""
    if not question.bids:
        return await forecast(workers, view, *question.attack) if question.attack else []
    bids = {label: bid for label, bid in question.bids.items() if isinstance(bid, Bid)}
    chances = await _worked_out(workers, partial(of_bids, view, list(bids.values())))
    alike: dict[str, list[str]] = {}
    for label, chance in zip(bids, chances, strict=False):
        alike.setdefault(percent(chance), []).append(label)
    by_power = len({bid.power for bid in bids.values()}) > 1
    how = "by cards" if not by_power else "by power, with your best cards" if view.hand else "by power"
    table = " · ".join(f"**{chance}** {', '.join(labels)}" for chance, labels in alike.items())
    battle = view.public.battle
    return [f"🎲 To win the battle at {battle.territory}, {how}: {table}", ASSUMED] if battle and chances else []
