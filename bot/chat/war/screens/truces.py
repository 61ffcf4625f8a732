"""Draw up a truce on a map, from groups or single territories; and look at an offer, to answer or counter it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from bot.chat.messages.controls import BACK, COMMIT, PLAIN, PRIMARY, Control, Menu, Route, Row, Screen, in_rows
from bot.chat.messages.pictures import Attachment, player_names
from bot.chat.panels.routing import Handler, Tap
from bot.chat.war.pictures import truce_map
from bot.chat.war.screens.confirming import terms
from bot.chat.war.words.position import about
from bot.chat.war.words.truces import by_owner, groups, terms_lines
from bot.chat.words.seats import seat_label
from bot.games.types import Game, GameError, StaleError
from rules import Faction, Order, SeatView
from rules.core.board import TERRAIN, Hex
from rules.core.phrases import count
from rules.war.engine import WAR
from rules.war.orders import AcceptTruce, DeclineTruce, OfferTruce
from rules.war.referee import bar
from rules.war.state import Offer
from rules.war.truces import ROUNDS, offered_by

_ARGUMENT = re.compile(r"([a-z]+)(?:\.([0-9a-f]{1,12})(?:\.([a-z0-9]+))?)?(?:@([0-9]{1,9}))?")
_SINGLY, _LENGTHS = "singly", "lengths"
_GROUPS_IN_A_ROW, _PER_MENU = 4, 25


def draft_route(other: Faction, places: Collection[Hex] = (), view: str = "") -> Route:
    """Lead to a draft. Its territories travel in the id, as one bit each in the board's order."""
    bits = sum(1 << index for index, place in enumerate(TERRAIN) if place in places)
    return Route("truce", f"{other}.{bits:x}.{view}".rstrip("."))


@dataclass(frozen=True)
class _Draft:
    """A truce that a seat is drawing up with another faction."""

    view: SeatView
    other: Faction
    places: frozenset[Hex]

    @property
    def countered(self) -> Offer | None:
        """The other faction's offer, which this one would decline."""
        return _offer_from(self.view, self.other)

    def toggling(self, some: Iterable[Hex], view: str = "") -> Route:
        """Lead to this draft with some territories added, or taken out if it has them all."""
        some = frozenset(some)
        return draft_route(self.other, self.places - some if some <= self.places else self.places | some, view)

    def orders(self, rounds: int) -> list[Order]:
        own = self.view.faction
        declined: list[Order] = [DeclineTruce(own, self.other)] if self.countered else []
        return [*declined, OfferTruce(own, self.other, tuple(sorted(self.places)), rounds)]

    def send(self, rounds: int) -> Control:
        arg = f"{draft_route(self.other, self.places, str(rounds)).arg}@{terms(self.view, self.orders(rounds)[-1])}"
        return Control(f"Offer {count(rounds, 'round')}", Route("offering", arg), COMMIT)


def _offer_from(view: SeatView, other: Faction) -> Offer | None:
    return next((one for one in view.public.offers if (one.by, one.to) == (other, view.faction)), None)


def _read(view: SeatView, argument: str) -> tuple[_Draft, str, int]:
    """Read a draft, the word that follows it, and the checksum of the offers that it was shown beside."""
    if refusal := bar(view.public, view.faction, OfferTruce):
        raise refusal
    found = _ARGUMENT.fullmatch(argument)
    if found is None or found[1] not in view.public.enemies(view.faction):
        raise StaleError
    bits = int(found[2] or "0", 16)
    places = frozenset(place for index, place in enumerate(TERRAIN) if bits >> index & 1)
    return _Draft(view, Faction(found[1]), places), found[3] or "", int(found[4] or -1)


async def _truce(tap: Tap) -> Screen:
    """Ask with whom, unless only one enemy is left, and then show the draft."""
    player, view, _ = await tap.seated(WAR.name)
    enemies = view.public.enemies(view.faction)
    draft, part, _ = _read(view, tap.route.arg or next(iter(enemies), ""))
    if not tap.route.arg and enemies[1:]:
        return _whom("**A truce with whom?**", player.game, {one: draft_route(one) for one in enemies})
    return await _show(tap, player.game, draft, part)


def _whom(question: str, game: Game, routes: dict[Faction, Route]) -> Screen:
    names = player_names(game)
    parties = [Control(f"{one.label} · {names[one]}", route) for one, route in routes.items()]
    return Screen([question], [*in_rows(parties, 3), [BACK]])


async def _show(tap: Tap, game: Game, draft: _Draft, part: str = "") -> Screen:
    public, own, other = draft.view.public, draft.view.faction, draft.other
    blocks = [f"🕊️ **{'Counter-offer to' if draft.countered else 'A truce with'}** {seat_label(game, other)}"]
    if draft.places:
        blocks += [*terms_lines(public, draft.places, own, other), "Offer it for how many rounds after this one?"]
    else:
        blocks += ["Tap what it should cover. Neither of you may then attack the other there."]
    if draft.countered:
        blocks.append(f"-# That declines {other.label}'s offer, of {count(draft.countered.rounds, 'round')}.")
    if any((one.by, one.to) == (own, other) for one in public.offers):
        blocks.append("-# That replaces your last offer.")
    return Screen(blocks, _rows(draft, part), await _map(tap, game, draft))


async def _map(tap: Tap, game: Game, draft: _Draft) -> Attachment | None:
    drawing = truce_map(game, draft.view.public, (draft.view.faction, draft.other), draft.places)
    return await tap.bot.render_queue.draw(game, drawing)


def _rows(draft: _Draft, part: str) -> list[Row]:
    back = Control("Back", draft_route(draft.other, draft.places))
    if part == _LENGTHS and draft.places:
        return [*in_rows([draft.send(rounds) for rounds in ROUNDS]), [back]]
    if part == _SINGLY:
        return [*_menus(draft), [*_sending(draft), back]]
    named = groups(draft.view.public, draft.view.faction, draft.other).items()
    toggles = [
        Control(f"{name} ✓" if on else name, draft.toggling(some), PRIMARY if on else PLAIN)
        for name, some in named
        for on in [some <= draft.places]
    ]
    singly = Control("Single territories…", draft_route(draft.other, draft.places, _SINGLY))
    again = [Control("Start again", draft_route(draft.other))] * bool(draft.places)
    return [_sending(draft), *in_rows([*toggles, singly], _GROUPS_IN_A_ROW), [*again, BACK]]


def _sending(draft: _Draft) -> list[Control]:
    """Build the buttons that make the offer: for three lengths, among them that of the offer that it counters."""
    if not draft.places:
        return []
    lengths = (1, 2, max(3, draft.countered.rounds if draft.countered else 0))
    return [*map(draft.send, lengths), Control("Longer…", draft_route(draft.other, draft.places, _LENGTHS))]


def _menus(draft: _Draft) -> list[Menu]:
    """List all territories by owner, in four menus at most. Choosing one adds it, or takes it out again."""
    view, menus = draft.view, []
    for heading, places in by_owner(view.public, TERRAIN, view.faction, draft.other).items():
        entries = [
            Control(f"{one} ✓" if one in draft.places else one, draft.toggling([one], _SINGLY), note=about(view, one))
            for one in places
        ]
        parts = in_rows(entries, _PER_MENU)
        menus += [Menu(f"{heading}, from {part[0].label[:2]}" if parts[1:] else heading, part) for part in parts]
    return menus


async def _offering(tap: Tap) -> Screen:
    """Make the offer, and with it decline the one that it counters. If any offer has changed since, do neither."""
    await tap.seated(WAR.name)

    def compose(view: object) -> list[Order]:
        if not isinstance(view, SeatView):
            raise StaleError
        draft, rounds, shown = _read(view, tap.route.arg)
        orders = draft.orders(tap.number(rounds))
        if terms(view, orders[-1]) != shown:
            raise StaleError
        return orders

    return await tap.give(compose)


def _standing(view: SeatView, sender: str) -> Offer:
    if sender not in offered_by(view) or (offer := _offer_from(view, Faction(sender))) is None:
        raise GameError("No such offer of a truce is open to you.")
    return offer


async def _offer(tap: Tap) -> Screen:
    """Show an offer on the map, with its three answers. Ask whose, if several stand."""
    player, view, _ = await tap.seated(WAR.name)
    senders = offered_by(view)
    if not tap.route.arg and senders[1:]:
        return _whom("**Whose offer?**", player.game, {one: replace(tap.route, arg=one) for one in senders})
    offer = _standing(view, tap.route.arg or next(iter(senders), ""))
    length = count(offer.rounds, "round")
    blocks = [
        f"🕊️ {seat_label(player.game, offer.by)} **offers you a truce** for {length} after this one:",
        *terms_lines(view.public, offer.territories, view.faction, offer.by),
        f"-# The offer ends with round {offer.last_round}.",
    ]
    accept, decline = (
        Route("give", f"{kind.verb}.{offer.by}@{terms(view, kind(view.faction, offer.by))}")
        for kind in (AcceptTruce, DeclineTruce)
    )
    answers = [Control("Accept", accept, COMMIT), Control("Counter", Route("counter", offer.by))]
    picture = await _map(tap, player.game, _Draft(view, offer.by, frozenset(offer.territories)))
    return Screen(blocks, [[*answers, Control("Decline", decline), BACK]], picture)


async def _counter(tap: Tap) -> Screen:
    """Begin a draft from the terms of an offer."""
    player, view, _ = await tap.seated(WAR.name)
    offer = _standing(view, tap.route.arg)
    return await _show(tap, player.game, _Draft(view, offer.by, frozenset(offer.territories)))


SCREENS: dict[str, Handler] = {"truce": _truce, "offering": _offering, "offer": _offer, "counter": _counter}
