"""Read one order that leaves out what the position makes plain. Where it could mean several, ask rather than guess."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.core.board import Hex
from rules.core.errors import IllegalOrderError, UnreadableOrderError, refuse_if
from rules.core.names import UnknownNameError, fold
from rules.core.notation.belongings import SPELLINGS
from rules.core.notation.words import Words
from rules.core.orders import Order
from rules.core.phrases import either
from rules.core.tree import Node, Pick, follow, orders_in
from rules.standard import mat, orders
from rules.standard.actions import bottom, resources
from rules.standard.components.phrases import amount
from rules.standard.decisions import FIRST_STEPS
from rules.standard.movement.moving import unmoved
from rules.standard.notation import example_of, read_order, write_order
from rules.standard.referee import bar, choices
from rules.standard.terms import Currency, Resource, Slot, Unit
from rules.standard.typed.spelling import KINDS, UNITS, verb_of
from rules.standard.views import SeatView

_FILLERS = {
    *("a", "an", "the", "my", "on", "at", "in", "to", "for", "from", "with", "and", "of", "by", "slot", "cost"),
    *("mech", "ability", "structure", "recruit", "bonus", "action", "column", "option", "number", "factory_card"),
    *("combat", "cheaper", "reduce", "lower"),
}
_LOAD_WORDS = ("with", "carrying", "taking", "all", "everything", "a", "an")
_GAINS = {
    "bolster": (Currency.POWER, Currency.CARDS),
    "gain": (Currency.COINS,),
    "trade": (Currency.POPULARITY,),
    "enlist": tuple(Currency),
}
_MOST_EXAMPLES = 4
_MOST_OF_A_KIND = 8


def read_short(view: SeatView, text: str) -> list[Order]:
    """Read the notation, or a shorter form of it. A move of several steps or units is several orders."""
    verb = verb_of(text)
    try:
        return [read_order(view.faction, text)]
    except UnreadableOrderError as unreadable:
        if verb not in (*KINDS, "move"):
            raise
        refuse_if(bar(view.public, view.faction, KINDS.get(verb, orders.MoveWorker)))
        try:
            found = _reread(view, verb, text)
        except UnknownNameError as unknown:
            example = example_of(verb if verb in KINDS else orders.MoveWorker.verb)
            raise UnreadableOrderError(f'{unknown} Write it like "{example}".') from None
        if not found:
            raise unreadable from None
        return found


def _reread(view: SeatView, verb: str, text: str) -> list[Order]:
    rest = _without_amount(view, verb, text[len(verb) :])
    match verb:
        case "move" | "worker" | "mech" | "character":
            return _move(view, text)
        case "onward":
            return _onward(view, rest)
        case "trade" | "resources":
            return _delivery(view, verb, rest)
        case "produce":
            return _everywhere(view) if set(_words(rest)) <= {"all", "everywhere", "everything"} else []
        case "pay":
            return _payment(view, rest)
        case "bid" | "give" | "forgo":
            return []
    return _in_any_order(view, verb, _words(rest))


def _without_amount(view: SeatView, verb: str, text: str) -> str:
    """Check and drop the amount in "bolster +2 power", which the mat decides."""
    found = re.search(r"\+? *\b([0-9]{1,6}) +(?:combat +)?(\w+)", text)
    if found is None or (named := "".join(_words(found[2]))) not in _GAINS.get(verb, ()):
        return text
    due = mat.ONE_TIME_BONUS if verb == "enlist" else mat.slot_value(view.player, Slot(named))
    if int(found[1]) != due:
        raise UnreadableOrderError(f"That gives you {amount(Currency(named), due)}, not {found[1]}.")
    return f"{text[: found.start()]} {named}{text[found.end() :]}"


def _words(text: str) -> list[str]:
    joined = re.sub(r"(people['’]?s|factory) +(army|card)", r"\1_\2", text, flags=re.IGNORECASE)
    words = map(fold, re.findall(r"[\w'’]+", joined))
    return [SPELLINGS.get(word, word) for word in words if word not in _FILLERS]


def which(question: str, found: Sequence[Order]) -> UnreadableOrderError:
    """Ask which of several legal orders is meant."""
    examples = either(f'"{write_order(order)}"' for order in found[:_MOST_EXAMPLES])
    return UnreadableOrderError(f"Say {question}{', such as' if found[_MOST_EXAMPLES:] else ':'} {examples}.")


def _in_any_order(view: SeatView, verb: str, words: list[str]) -> list[Order]:
    """Read the words either way round, or else find the legal order that has them all."""
    for attempt in (words, words[::-1]):
        with suppress(UnreadableOrderError):
            return [read_order(view.faction, " ".join([verb, *attempt]))]
    legal = orders_in(follow(choices(view), KINDS[verb]))
    return _only([order for order in legal if set(words) <= set(_words(write_order(order))[1:])], "which you mean")


def _only(fitting: list[Order], question: str) -> list[Order]:
    if fitting[1:]:
        raise which(question, fitting)
    return fitting


def payments(view: SeatView) -> list[orders.Pay]:
    """List the ways to pay for the bottom action. Coercion is among them only if there is no other."""
    ways = [way for way in orders_in(follow(choices(view), orders.Pay)) if isinstance(way, orders.Pay)]
    return [way for way in ways if way.card is None] or ways


def _payment(view: SeatView, text: str) -> list[Order]:
    """Read "pay 2 oil from D7", or "pay", "pay 2 oil" and "pay D7" if that leaves one way."""
    action = bottom.chosen_action(view.public)
    resource, cost = mat.PAID_IN[action], mat.bottom_cost(view.player, action)
    if other := next((kind for kind in Resource if kind in _words(text) and kind is not resource), None):
        raise IllegalOrderError(f"To {action} costs {cost} {resource}, not {other}", "S4.1")
    text = re.sub(rf"\b(?:{resource}|from|(?:for|to) +(?:the +|an? +)?{action})\b", " ", text, flags=re.IGNORECASE)
    with suppress(UnreadableOrderError):
        return [read_order(view.faction, f"pay {text}")]
    named = {word.upper() for word in _words(text)} - {str(cost)}
    ways = [way for way in payments(view) if not named or named == dict(way.sources).keys()]
    if any(way.card for way in ways):
        raise which("which card you pay with", ways)
    return _only([*ways], "where it comes from")


def _everywhere(view: SeatView) -> list[Order]:
    """Produce with every producer, if the limit allows that."""
    node: Node | None = follow(choices(view), orders.Produce)
    places = node.options if isinstance(node, Pick) else []
    everywhere = follow(node, *(answer for place in places for answer in (place, None)))
    if not isinstance(everywhere, Order):
        raise UnreadableOrderError(f"You cannot produce on all of them, so name the territories: {either(places)}.")
    return [everywhere]


def _delivery(view: SeatView, verb: str, text: str) -> list[Order]:
    """Read "oil and food on D7", "D7 oil oil", or "2 oil" where there is one territory for them."""
    words = [word for word in _words(text) if word not in ("resource", "resources")]
    if verb == "trade" and words == ["popularity"]:
        return [orders.Trade(view.faction)]
    items = re.findall(rf"\b(?:[0-9]+ )?(?:{'|'.join(Resource)})\b|\S+", " ".join(words))
    places = [item for item in items if item.rpartition(" ")[2] not in tuple(Resource)]
    if len(places) == len(items):
        return []
    if not places:
        if len(open_sites := resources.resource_sites(view.public)) != 1:
            where = either(open_sites) or "you have no worker on a territory"
            raise UnreadableOrderError(f"Say where the resources go: {where}.")
        items, places = [*items, *open_sites], [*open_sites]
    place_first = items[0] in places
    if (items[-1] in places) is place_first:
        return []
    pairs: list[str] = []
    for item in items if place_first else items[::-1]:
        if item in places:
            place = item
        else:
            pairs.append(f"{item} {place}")
    return [read_order(view.faction, " ".join([verb, *(pairs if place_first else pairs[::-1])]))]


def _move(view: SeatView, text: str) -> list[Order]:
    """Read "move D7 E7", "character E5", "move 2 workers D7 E7" or "mech D7 E6 E5 with everything"."""
    words = Words(view.faction, text)
    words.skip("move")
    number = words.number("a count of units", least=1) if words.at_number() else 1
    unit = next((Unit(UNITS.get(name, name)) for name in (*Unit, *UNITS) if words.skip(name)), None)
    path, load = _path(words)
    if len(path) == 1:
        path.insert(0, _origin(view, unit, path[0]))
    verb = unit or _mover(view, path[0], path[1])
    if verb == Unit.WORKER and path[3:] and not (load or len(path) % 2):  # no worker takes three steps
        pairs = zip(path[::2], path[1::2], strict=True)
        return [step for pair in pairs for step in _steps(view, unit or _mover(view, *pair), [*pair], "")]
    if number > _MOST_OF_A_KIND or (number > 1 and (load or path[2:])):
        raise UnreadableOrderError('Move each unit by an order of its own, as in "worker D7 E7 with 2 oil".')
    return _steps(view, verb, path, load) * number


def _onward(view: SeatView, text: str) -> list[Order]:
    assert view.public.movement is not None
    assert view.public.movement.last is not None
    (path, load), origin = _path(Words(view.faction, text)), view.public.movement.last[1]
    return _steps(view, orders.Onward.verb, path if path[1:] and path[0] == origin else [origin, *path], load)


def _path(words: Words) -> tuple[list[Hex], str]:
    """Read the hexes, and return them with the words of the load."""
    path = [words.place()]
    while words.skip("and") or (words.more(before=_LOAD_WORDS) and not words.at_number()):
        if words.more(before=_LOAD_WORDS) and not words.at_number():
            path.append(words.place())
    return path, words.rest(str, "a load") if words.more() else ""


def _origin(view: SeatView, unit: Unit | None, to: Hex) -> Hex:
    """Find the one unit of this kind that can be meant."""
    standing = unmoved(view.public, unit) if unit else []
    tree = follow(choices(view), KINDS[unit]) if unit else None
    able = [place for place in standing if follow(tree, place, to)] or standing
    if len(able) != 1 or to in standing:
        example = f"{unit or Unit.WORKER} {able[0] if able else 'D7'} {'…' if to in standing or not able else to}"
        raise UnreadableOrderError(f'Name the hex where the unit stands, then where it goes, as in "{example}".')
    return able[0]


def _mover(view: SeatView, origin: Hex, to: Hex) -> str:
    """Find the verb for the unit that is meant. If none can take that step, the rules will say why."""
    menu, movement = choices(view), view.public.movement
    standing = [kind.verb for kind in FIRST_STEPS if view.player.force(origin).has(Unit(kind.verb))]
    if not standing:
        raise UnreadableOrderError(f"You have no unit on {origin}. Name the hex where it stands, then where it goes.")
    able = {verb: f'"{verb} {origin} {to}"' for verb in standing if follow(menu, KINDS[verb], origin, to)}
    if movement and movement.last and movement.last[1] == origin and follow(menu, orders.Onward, to):
        able[orders.Onward.verb] = f'"onward {to}"'
    if len(able) > 1:
        raise UnreadableOrderError(f"Say which unit moves from {origin}: {either(able.values())}.")
    return next(iter(able or standing))


def _steps(view: SeatView, verb: str, path: list[Hex], load: str) -> list[Order]:
    """Build an order for each step. The load is picked up where the unit stands, and carried all the way."""
    movement, (origin, to, *further) = view.public.movement, path
    going_on = verb == orders.Onward.verb
    unit = movement.last[0] if going_on and movement and movement.last else Unit(verb)
    carried = _counted_load(view, unit, origin, load)
    steps = [f"onward {to}" if going_on else f"{verb} {origin} {to}", *(f"onward {place}" for place in further)]
    return [read_order(view.faction, f"{step} with {carried}" if carried else step) for step in steps]


def _counted_load(view: SeatView, unit: Unit, origin: Hex, load: str) -> str:
    """Put counts in place of "everything", "all the oil" and "a worker"."""
    there: dict[str, int] = {"workers": view.player.workers.count(origin) * (unit is Unit.MECH)}
    there |= {kind.value: number for kind, number in view.public.resources.get(origin, {}).items()}
    said = re.sub(r"^(?:with|carrying|taking)\b *|\b(?:the|my|of) +", "", load.lower())
    if said in ("all", "everything"):
        return " ".join(f"{number} {kind}" for kind, number in there.items() if number)

    def counted(found: re.Match[str]) -> str:
        kind = "workers" if found[2].startswith("worker") else found[2]
        if found[1] == "all" or (found[1] is None and there.get(kind, 0) <= 1):
            return f"{there.get(kind) or 1} {kind}"
        if found[1] is None and found[2] != "worker":
            raise UnreadableOrderError(f'{origin} has {there[kind]} {kind}; say how many go, or "all {kind}".')
        return f"{found[1] if (found[1] or '').isdigit() else 1} {kind}"

    things = rf"\b(?:(all|an?|[0-9]+) *)?(workers?|{'|'.join(Resource)})\b"
    return "" if said in ("none", "nothing") else re.sub(things, counted, said)
