"""The odds of a battle, and which of them a panel shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.computer.war import worth
from bot.computer.war.battles.estimate import Side, answered, bombarded, opened, side_of
from bot.computer.war.battles.simulation import BattleStart, Choice, Means, simulate
from bot.computer.war.threats.attacks import best_attacks, worst_threats
from bot.computer.war.threats.gates import Approach
from rules.core.board import Hex
from rules.core.combat import has_suiton
from rules.core.factions import Ability, Faction
from rules.war.state import Army, Battle, Force, Phase, Stage
from rules.war.views import SeatView

# The chance to take or hold a territory, and the likely losses, from what one seat may know.

ASSUMPTION = "Assumes that both sides bid sensibly, with unseen cards at random."
_LISTED = 3  # attacks, and as many threats
_BY_HAND = Choice()


@dataclass(frozen=True)
class Odds:
    """A battle as one seat sees it. `chance` is that seat's: to take the territory, or as defender to hold it."""

    territory: Hex
    attacker: Faction
    defender: Faction
    attackers: Force
    defenders: Force
    chance: float
    own_losses: float  # the mean, of divisions and mechs together
    enemy_losses: float
    left: tuple[Sequence[Means], Sequence[Means]] = field(default=((), ()), compare=False, repr=False)
    bombards: bool = False  # the attacker's airship is taken to bombard first
    in_air: bool = False  # a ship combat: the forces and the losses are the divisions aboard


@dataclass(frozen=True)
class Survey:
    """The open battle, the attacks that are most worth making, and the worst threats."""

    battle: Odds | None
    attacks: tuple[Odds, ...]
    threats: tuple[Odds, ...]


def in_battle(view: SeatView, choice: Choice = _BY_HAND) -> Odds | None:
    """Give the odds of the open battle to its end, with the seat's sealed bid. None if the seat is not in one."""
    battle = view.public.battle
    if battle is None or view.faction not in battle.sides:
        return None
    if battle.in_air:
        return _in_air(view, battle, choice)
    place, (attacker, defender) = battle.territory, (_army(view, side, choice) for side in battle.sides)
    forces = attacker.force(place), defender.force(place)
    attack, defence = side_of(attacker, forces[0]), side_of(defender, forces[1])
    if battle.stage is Stage.ARTILLERY and Ability.ARTILLERY in attacker.abilities:
        attack, defence = opened(place, attacker, attack, defender, defence)
    elif battle.stage is Stage.ARTILLERY:
        attack, defence = answered(place, attack, defender, defence)
    clash = BattleStart(
        attack, defence, view.faction is battle.attacker, drawn=battle.stage is Stage.BIDS, sealed=view.bid
    )
    pressing = battle.stage is Stage.PRESS
    clash = clash._replace(choice=choice, round=max(1, battle.round + pressing), pressing=pressing)
    return _odds(view, place, battle.sides, forces, clash)


def in_coming_battle(view: SeatView, territory: Hex, choice: Choice) -> Odds:
    """Give the odds on a contested territory, for either side, before its battle has opened."""
    public = view.public
    attack = Approach(territory, public.turn, public.armies[public.turn].force(territory), airship=False)
    return _approached(view, attack, public.control[territory], choice)


def _army(view: SeatView, side: Faction, choice: Choice) -> Army:
    """Give a side's army, without the artillery that the seat's plan would not fire."""
    army = view.public.armies[side]
    if side is view.faction and choice.conduct and choice.conduct.holds_fire:
        return replace(army, abilities=tuple(one for one in army.abilities if one is not Ability.ARTILLERY))
    return army


def attacking(view: SeatView, territory: Hex, more: int = 0) -> Odds | None:
    """Give the odds of attacking with the units there plus `more` divisions, or else with the strongest next move.

    None if no enemy defends the territory, or if nothing of the seat's can get there.
    """
    public, enemy = view.public, view.public.enemy_on(territory, view.faction)
    if enemy is None or not _at_war(view) or public.control[territory] is view.faction:
        return None
    if not more and (odds := in_battle(view)) and odds.territory == territory and not odds.in_air:
        return odds
    there = view.army.force(territory)
    if (force := replace(there, divisions=there.divisions + max(0, more))) != Force():
        return _approached(view, Approach(territory, view.faction, force, airship=False), enemy)
    return next((_approached(view, one, enemy) for one in best_attacks(public, view.faction, [territory])), None)


def holding(view: SeatView, territory: Hex) -> Odds | None:
    """Give the odds of holding against the attackers there, or the worst that an enemy's next move could bring.

    None if the seat neither controls the territory nor has it as an open gate, or if no enemy can get there.
    """
    if (odds := in_battle(view)) and (odds.territory, odds.defender, odds.in_air) == (territory, view.faction, False):
        return odds
    threats = worst_threats(view.public, view.faction, [territory]) if _at_war(view) else []
    return next((_approached(view, threat, view.faction) for threat in threats), None)


def survey(view: SeatView) -> Survey:
    """List the odds of the open battle, the best attacks and the worst threats."""
    if not _at_war(view):
        return Survey(None, (), ())
    public, battle = view.public, in_battle(view)
    places = [place for place in sorted(public.control) if not battle or battle.in_air or place != battle.territory]
    attacks = best_attacks(public, view.faction, places)[:_LISTED]
    threats = worst_threats(public, view.faction, sorted({*places, *public.gates(view.faction)} - _open(battle)))
    return Survey(
        battle,
        tuple(_approached(view, attack, public.control[attack.territory]) for attack in attacks),
        tuple(_approached(view, threat, view.faction) for threat in threats[:_LISTED]),
    )


def _open(battle: Odds | None) -> set[Hex]:
    return {battle.territory} if battle and not battle.in_air else set()


def _at_war(view: SeatView) -> bool:
    return view.army.in_war and view.public.phase is not Phase.OVER


def _approached(view: SeatView, approach: Approach, defender: Faction, choice: Choice = _BY_HAND) -> Odds:
    public, place, sides = view.public, approach.territory, (approach.faction, defender)
    armies = _army(view, approach.faction, choice), _army(view, defender, choice)
    forces = approach.attackers, armies[1].force(place)
    if forces[1] == Force():
        return Odds(place, *sides, *forces, chance=0, own_losses=0, enemy_losses=0)
    attack, defence = side_of(armies[0], forces[0]), side_of(armies[1], forces[1])
    if bombards := approach.bombards(public, armies[1], forces[1]):
        attack, defence = bombarded(attack, defence)
    clash = BattleStart(
        *opened(place, armies[0], attack, armies[1], defence), attacking=view.faction is approach.faction, choice=choice
    )
    odds, shelled = _odds(view, place, sides, forces, clash), forces[1].divisions - defence.divisions
    own, enemy = (0, shelled) if clash.attacking else (shelled, 0)
    return replace(odds, bombards=bombards, own_losses=odds.own_losses + own, enemy_losses=odds.enemy_losses + enemy)


def _odds(
    view: SeatView, place: Hex, sides: tuple[Faction, Faction], forces: tuple[Force, Force], clash: BattleStart
) -> Odds:
    first, second = (has_suiton(view.public.armies[side], place) for side in sides)
    attack, defence = (worth.stake(view.public, side, place) for side in sides)
    clash = clash._replace(stakes=(attack, defence), extra_cards=(first, second))
    chance, own_losses, enemy_losses, left = simulate(view, clash)
    return Odds(place, *sides, *forces, chance, own_losses, enemy_losses, left)


def _in_air(view: SeatView, battle: Battle, choice: Choice) -> Odds:
    """Give the odds of a ship combat, simulated as a battle of two lone characters."""
    armies = [view.public.armies[side] for side in battle.sides]
    attack, defence = (Side(0, 0, True, army.power, army.hand_size) for army in armies)
    clash = BattleStart(attack, defence, view.faction is battle.attacker, sealed=view.bid, in_air=True, choice=choice)
    chance, _, _, left = simulate(view, clash)
    losses = (1 - chance) * view.army.aboard, chance * view.public.armies[battle.opponent(view.faction)].aboard
    forces = Force(armies[0].aboard), Force(armies[1].aboard)
    return Odds(battle.territory, *battle.sides, *forces, chance, *losses, left, in_air=True)


def odds_to_show(view: SeatView, place: Hex | None, more: int) -> list[Odds]:
    """Give the odds at `place`, or else of the open battle. It is a job for a worker."""
    found = attacking(view, place, more) if place else in_battle(view)
    return [found] if found else []
