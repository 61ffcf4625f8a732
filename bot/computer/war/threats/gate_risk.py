"""How the computer player sees the danger to its own gates."""

from bot.computer.war import worth
from bot.computer.war.battles.estimate import side_of
from bot.computer.war.style import Style
from bot.computer.war.threats.gates import Approach, approaches
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.war.movement.action import unit_allowance
from rules.war.next_turn import has_another_turn, next_allowance
from rules.war.state import Army, Force, PublicView

_DESERTION = 0.15  # more for each unit that leaves a gate in danger: the enemy may yet bid badly
_WATCH = 3  # divisions that a gate should have even with no enemy near
_SAFE = 0.1


class GateRisk:
    """What each enemy could bring onto a faction's gates, soon or after one more turn."""

    def __init__(self, public: PublicView, faction: Faction, style: Style) -> None:
        self._public, self._army, self._style = public, public.armies[faction], style
        gates = () if public.house_rules.surrender == "off" else public.gates(faction)
        self.stakes = {gate: worth.gate_worth(public, faction, gate) for gate in gates}
        self._approaches: dict[Hex, list[tuple[float, Approach]]] = {gate: [] for gate in gates}
        for enemy in public.enemies(faction) if gates else ():
            if has_another_turn(public, enemy):
                urgency = 1 if next_allowance(public, enemy) else style.resting
                for approach in approaches(public, faction, enemy, unit_allowance(public.armies[enemy])):
                    self._approaches[approach.territory].append((urgency, approach))

    def risk(self, army: Army, gate: Hex, force: Force) -> float:
        """Give the loss to expect from holding a gate with this force, and with this army's power and cards."""
        units = side_of(army, force).units
        unwatched = max(0, _WATCH - force.divisions) * self._style.watch + (not units)
        if not self._approaches[gate]:
            return unwatched
        deserters = max(0, side_of(army, army.force(gate)).units - units)
        danger = self._danger(army, gate, force)
        return self._style.caution * self.stakes[gate] * danger * (1 + _DESERTION * deserters * danger) + unwatched

    def total_risk(self, army: Army) -> float:
        return sum(self.risk(army, gate, army.force(gate)) for gate in self.stakes)

    def surplus(self, gate: Hex) -> int:
        """Count the divisions that can leave a gate and leave it safe."""
        force = self._army.force(gate)
        least, most = min(_WATCH, force.divisions), force.divisions
        while least < most:
            kept = (least + most) // 2
            safe = self._danger(self._army, gate, Force(kept, force.mechs, force.character)) <= _SAFE
            least, most = (least, kept) if safe else (kept + 1, most)
        return force.divisions - least

    def _danger(self, army: Army, gate: Hex, force: Force) -> float:
        dangers, ease = [0.0], self._style.ease
        for urgency, approach in self._approaches[gate]:
            odds = approach.odds_against(self._public, army, force)
            survivors = 1 - odds.attacker_losses / side_of(army, approach.attackers).units
            dangers.append(urgency * ((1 - ease) * odds.chance + ease * survivors))
        return max(dangers)
