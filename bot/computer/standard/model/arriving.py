"""What follows a sketched movement: combats, finds, an encounter, a Factory card and a token (rule S5.8)."""

from bot.computer.standard.model import economy
from bot.computer.standard.model.forces import Forces
from bot.computer.standard.model.rivals import SENT_HOME, STAR, Rivals
from bot.computer.standard.model.sketch import Sketch
from rules.core.board import FACTORY, TERRITORIES, Hex
from rules.core.factions import Ability
from rules.core.position.limits import MAX_STARS, MAX_TOKENS
from rules.standard.components import FACTION_ABILITY
from rules.standard.terms import Currency, FactionAbility

TRAP = 2.5  # in points
_HARM = 0.7  # the share of a rival's loss that counts as a gain
_SLIPS_AWAY = 3.0  # for counting on an enemy to be as it is now in a later turn
_DEFEAT = 1.7 * STAR  # its star, and the one that the plan counts on


def arrive(own: Sketch, forces: Forces, rivals: Rivals, *, character_moved: bool, later: bool) -> Sketch:
    """Halt with the units as in `forces`. Every combat is won, and its risk is noted. `later` is not in this turn."""
    new, around, character = own.copy(), forces.around, forces.character
    new.forces = forces
    standing = (character, *forces.mechs, *forces.stacks)
    if not (around.blocked.isdisjoint(standing) and around.finds.isdisjoint(standing)):
        for place in dict.fromkeys(standing):
            if place in around.blocked:
                _take(new, place, rivals, later=later)
            if place in around.finds:
                _find(new, place, rivals, later=later)
        left = around.blocked.difference(standing), around.guarded.difference(standing)
        around = around._replace(blocked=left[0], guarded=left[1], finds=around.finds.difference(standing))
    if new.stars() < MAX_STARS:
        if character in around.encounters:
            _encounter(new)
            around = around._replace(encounters=around.encounters - {character})
        elif character == FACTORY and not new.economy.made.card:
            new.economy = economy.with_card(new.economy, rivals.factory_card)
        if character_moved:
            forces = _with_token(forces, rivals)
    new.forces = forces if around is forces.around else forces.amid(around)
    return new


def _take(own: Sketch, place: Hex, rivals: Rivals, *, later: bool) -> None:
    """Send an enemy home, after a combat if it has a fighter there."""
    forces, enemy = own.forces, rivals.on[place].forces
    workers, fought = enemy.stacks.get(place, 0), place in forces.around.guarded
    harm = _HARM * rivals.harm(place)
    own.risk += _SLIPS_AWAY - harm / 3 if later else -harm
    if fought:
        attack = rivals.attack(own, forces.fighters_on(place), place)
        own.add(Currency.POWER, -attack.power)
        own.cards, own.fought = max(0, own.cards - attack.cards), True
        own.chance *= attack.chance
        own.risk += (1 - attack.chance) * (_DEFEAT + harm + SENT_HOME * forces.fighters_on(place))
        if own.combats:
            own.combats, own.won = own.combats - 1, own.won + 1
    if workers:
        own.drove_off = True
        if not (fought and Ability.CAMARADERIE in forces.routes.abilities):
            own.add(Currency.POPULARITY, -workers)


def _find(own: Sketch, place: Hex, rivals: Rivals, *, later: bool) -> None:
    own.risk += TRAP * (place in rivals.traps)
    if place in rivals.piles and not (later and place in rivals.on):  # by then its owner will have spent it
        own.stock = [held + found for held, found in zip(own.stock, rivals.piles[place], strict=True)]


def _encounter(own: Sketch) -> None:
    """Gain what a usual card gives: a little popularity, and three of the resources that are lacking most."""
    options = 2 if FACTION_ABILITY[own.economy.made.faction] is FactionAbility.MEANDER else 1
    own.add(Currency.POPULARITY, 1)
    for action in (economy.ENLIST, economy.DEPLOY, economy.BUILD, economy.UPGRADE, economy.ENLIST)[: 1 + 2 * options]:
        if own.economy.needs[action].lacking:
            own.stock[action] += 1
        else:
            own.coins += 1


def _with_token(forces: Forces, rivals: Rivals) -> Forces:
    estate, place, ability = forces.estate, forces.character, FACTION_ABILITY[forces.routes.faction]
    if ability is not FactionAbility.EXALT and ability is not FactionAbility.MAIFUKU:
        return forces
    tokens = estate.flags + estate.traps
    if len(tokens) == MAX_TOKENS or place in tokens or place in rivals.tokens or place not in TERRITORIES:
        return forces
    if ability is FactionAbility.EXALT:
        estate = estate._replace(flags=(*estate.flags, place))
    else:
        estate = estate._replace(traps=(*estate.traps, place), claims=estate.claims | ({place} - rivals.built))
    return Forces(forces.routes, place, forces.mechs, forces.workers, estate, forces.around)
