"""Enter a tabletop game's final position in a lobby, and confirm it."""

from collections.abc import Mapping

from bot.games.errors import GameError, StaleError
from bot.games.lobby.entry.sheets import Sheet, named_hands
from bot.games.lobby.entry.survey import Page
from bot.games.lobby.lobby import Lobby, changing, check_host, check_lobby, hosts
from bot.games.lobby.setup import Guide, hindrance, setup_of, unconfirmed
from bot.games.lobby.uploads import opening_of, read_hand
from bot.games.session.transactions import GameTransactions, seat_held
from bot.store.games import Game, Place
from bot.store.outbox import Kind, OutboxEntry
from rules import Faction, PositionError


class GuidedStart:
    """Store what players enter in a lobby. Each method raises `GameError` if it cannot be done."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def describe_table(
        self,
        place: Place,
        user_id: int,
        guide: Guide,
        *,
        airships_at_war: bool,
        manager: bool,
        agreed: int | None = None,
    ) -> None:
        """Store who played, and free the other seats. Anybody but the host is first shown what it does to others."""
        async with changing(self._transactions, place, user_id, agreed) as lobby:
            check_may_describe(lobby.game, user_id, manager=manager)
            if len(guide.factions) < 2:
                raise GameError("A war needs at least two factions. Tick each one that played.")
            absent = [faction for faction in Faction if faction not in guide.factions]
            overrides_host = airships_at_war != lobby.setup.house_rules.airships and not hosts(lobby.game, user_id)
            if not hosts(lobby.game, user_id):
                lobby.consequences += _seats_lost(lobby, absent)
            await lobby.store(lobby.setup.with_rules(None, {"airships": airships_at_war}).but(guide=guide))
            await lobby.vacate(absent)
            if overrides_host:
                lobby.consequences.append(
                    f"The host's house rule changes: airships will be {'on' if airships_at_war else 'off'}."
                )
                await lobby.tell_host(OutboxEntry(Kind.AIRSHIPS_CHANGED))

    async def fill(self, place: Place, user_id: int, faction: Faction, page: Page, answers: Mapping[str, str]) -> Game:
        """Store a form's answers as they were typed, whether or not they are sound."""
        async with changing(self._transactions, place, user_id) as lobby:
            holder, host = _parts(lobby.game, user_id, faction)
            setup = lobby.setup
            given = {key: answers[key] for key in setup.survey().questions.on(page, faction) if key in answers}
            sheet = setup.sheets.get(faction, Sheet()).filled(given, holder=holder, host=host)
            await lobby.store(setup.but(sheets=setup.sheets | {faction: sheet}))
        return lobby.game

    async def confirm(self, place: Place, user_id: int, revision: int) -> Game:
        """Confirm the position that was shown. The last confirmation begins the war."""
        async with changing(self._transactions, place, user_id) as lobby:
            guide_of(lobby.game)
            faction, setup = seat_held(lobby.game, user_id), lobby.setup
            if revision != setup.revision:
                raise GameError("Something has changed since you looked. Please check it again.")
            if lacking := hindrance(lobby.game):
                raise GameError(lacking)
            await lobby.store(setup.but(confirmed=tuple(dict.fromkeys((*setup.confirmed, faction)))))
            if not unconfirmed(lobby.game):
                try:
                    await lobby.launch()
                except PositionError:
                    suspects = tuple(one for one in named_hands(setup.sheets) if one in setup.factions)
                    await lobby.store(setup.but(confirmed=(), overdrawn=suspects if suspects[1:] else setup.factions))
        return lobby.game

    async def enter_hand(self, place: Place, user_id: int, text: str) -> tuple[int, ...]:
        """Store the values of a hand that an uploaded file gives as a count. With no text it is dealt at random."""
        async with changing(self._transactions, place, user_id) as lobby:
            (faction, size), setup = hand_size(lobby.game, user_id), lobby.setup
            try:
                cards = read_hand(text, size) if text else ()
                sheet = Sheet(answers={"cards": "a " + " ".join(map(str, cards))} if cards else {})
                opening_of(setup.but(sheets={faction: sheet}).war_file(setup.factions, seed=0))
            except PositionError:
                raise GameError("The deck does not have those cards, beside its discards (rule 1.6).") from None
            except ValueError as mistake:
                raise GameError(f"Your cards: {mistake}") from None
            await lobby.store(setup.but(sheets=setup.sheets | {faction: sheet}))
        return cards


def guide_of(game: Game) -> Guide:
    """Return a lobby's guide, or raise `GameError` if it has no guided start."""
    check_lobby(game)
    if (guide := setup_of(game).guide) is None:
        raise StaleError
    return guide


def check_may_describe(game: Game, user_id: int, *, manager: bool) -> None:
    """Refuse whoever may not say who played. Any player may be the first, so that nobody waits for the host."""
    if guide_of(game).factions:
        check_host(game, user_id, manager, "change who played")
    elif not (manager or user_id in game.members):
        raise GameError("Join as your faction first.")


def _seats_lost(lobby: Lobby, absent: list[Faction]) -> list[str]:
    others = {one: person for one, person in lobby.game.seats.items() if person.id != lobby.actor}
    who = {one: "The host" if person == lobby.game.host else "A player" for one, person in others.items()}
    who |= dict.fromkeys(lobby.setup.computers, "The computer")
    return [f"{who[one]} will lose the seat of {one.label}." for one in absent if one in who]


def sheet_for(game: Game, user_id: int, faction: Faction) -> Sheet:
    """Return a faction's sheet as this person may read it, or refuse if they may not fill it in."""
    holder, host = _parts(game, user_id, faction)
    return setup_of(game).sheets.get(faction, Sheet()).seen(holder=holder, host=host)


def _parts(game: Game, user_id: int, faction: Faction) -> tuple[bool, bool]:
    """Return whether the person holds that seat, and whether they host the game."""
    if faction not in guide_of(game).factions:
        raise GameError(f"{faction.label} is not in this game.")
    holder, host = game.seat_of(user_id) is faction, hosts(game, user_id)
    if not (holder or host):
        raise GameError(f"Only its player or the host can enter the position of {faction.label}.")
    return holder, host


def hand_size(game: Game, user_id: int) -> tuple[Faction, int]:
    """Return the person's seat, and the size that an uploaded file gives for its hand."""
    check_lobby(game)
    faction, upload = game.seat_of(user_id), setup_of(game).upload
    if faction is None:
        raise GameError("Join as your faction first.")
    if upload is None or faction not in upload.counted_hands:
        raise GameError(f"{faction.label} has no cards to enter.")
    return faction, upload.counted_hands[faction]
