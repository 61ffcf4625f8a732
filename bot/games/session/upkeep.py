"""What each step means for the seats: which decisions, budgets, plans and queued orders end with it."""

from bot.games.clock.schedule import Schedule
from bot.games.session.state import Account, Budget, ClockStop, Seat, SessionState, account_of
from bot.store.log import Source, Step
from rules import Faction, PublicView, pending
from rules.core.factions import Unit
from rules.war import events
from rules.war.decisions import DIPLOMACY
from rules.war.events import Event

_NEW_BUDGET = (events.TurnBegan, events.GateExchanged)


def keep_books(books: SessionState, before: PublicView, step: Step) -> None:
    books.undo, books.step_id = None, books.new_id()
    if step.order is not None and step.source in (Source.PLAYER, Source.QUEUE):
        books.undo_ids[step.order.faction] = books.step_id
    if step.order is not None and not isinstance(step.order, DIPLOMACY):
        seat = books.seats[step.order.faction]
        seat.decision, seat.ending = 0, False
        _note_stopped_clock(books, step.order.faction, before, step)
    for event in step.outcome.events:
        _note(books, event)
        for victim in _victims(before, event):
            drop_queued(books.seats[victim], "you have been attacked since")


def _note_stopped_clock(books: SessionState, faction: Faction, before: PublicView, step: Step) -> None:
    if books.pace is None or (answered := pending(before).get(faction)) is None:
        return
    account, owed = account_of(answered), pending(step.outcome.state.public).get(faction)
    renewed = any(isinstance(event, _NEW_BUDGET) for event in step.outcome.events)
    if renewed or owed is None or account_of(owed) != account:
        note_stop(books, faction, step.number, account, books.seats[faction].budgets.get(account))


def drop_queued(seat: Seat, reason: str) -> None:
    if seat.queued is not None:
        seat.notify(f'Your queued order "{seat.queued}" was dropped: {reason}.')
        seat.queued = None


def _note(books: SessionState, event: Event) -> None:
    match event:
        case events.TurnBegan(faction):
            books.seats[faction].budgets.pop("turn", None)
            books.seats[faction].stops = []
        case events.GateExchanged(faction):
            books.seats[faction].budgets.pop("turn", None)
        case events.BattleOpened(_, _, defender) | events.ShipsEngaged(_, _, defender):
            for faction, seat in books.seats.items():  # not as a battle ends, since a retreat can be undone
                seat.plan = seat.defence if faction is defender else None
                seat.budgets.pop("battle", None)
        case events.BattleEnded():
            for seat in books.seats.values():
                seat.ending = seat.plan is not None and seat.plan.then_end
                if books.pace and (turn := seat.budgets.get("turn")):
                    turn.left = max(turn.left, books.pace // 4)  # the attacker may have to be called back for its turn


def _victims(before: PublicView, event: Event) -> list[Faction]:
    """Whose forces, land or gates the event touches."""
    match event:
        case (
            events.Bombarded(enemy=victim)
            | events.Razed(owner=victim)
            | events.BattleOpened(defender=victim)
            | events.ShipsEngaged(defender=victim)
        ):
            return [victim]
        case events.Moved(faction, unit, path) if unit is not Unit.AIRSHIP:
            entered = {stop.place for stop in path[1:]}
        case events.Dropped(faction, place):
            entered = {place}
        case _:
            return []
    return [foe for foe in before.enemies(faction) if entered & {*before.territories(foe), *before.gates(foe)}]


def note_stop(books: SessionState, faction: Faction, step: int, account: Account, budget: Budget | None) -> None:
    """Remember what was left of the budget that the seat's order has stopped or replaced."""
    if books.pace is not None:
        due = books.clock_time + (budget.left if budget else books.pace)
        stop = ClockStop(step=step, account=account, due=due, extended=budget is not None and budget.extended)
        books.seats[faction].stops.append(stop)


def has_time_to_undo(books: SessionState, faction: Faction, first: int) -> bool:
    """Whether the seat would still have time, had it not given its order at step `first`."""
    stop = _stop_from(books, faction, first)
    return stop is None or stop.due > books.clock_time


def charge_undo(books: SessionState, faction: Faction, first: int, schedule: Schedule) -> None:
    """Set the seat's budget as if its clock had run on since step `first`. `schedule` serves if it has none."""
    if (stop := _stop_from(books, faction, first)) is None:
        return
    seat = books.seats[faction]
    budget = seat.budgets.setdefault(stop.account, Budget(left=0, schedule=schedule))
    budget.left, budget.extended = stop.due - books.clock_time, budget.extended or stop.extended
    budget.grant_last_minute()
    seat.stops = [earlier for earlier in seat.stops if earlier.step < first]


def _stop_from(books: SessionState, faction: Faction, first: int) -> ClockStop | None:
    return next((stop for stop in books.seats[faction].stops if stop.step >= first), None)
