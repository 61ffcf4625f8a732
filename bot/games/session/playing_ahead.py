"""Play planned turns as they come, and drop those whose moment has passed. Their owner is told either way.

Whether a plan is played is decided on the seat's private copy, so it depends on no secret. A plan that is not played
leaves no trace outside its seat: the turn is announced like any other.
"""

from functools import partial

from bot.games.session.planned_turns import PlannedTurn, Script, is_at_start_of_turn, next_round, worded
from bot.games.session.session import GameSession
from bot.games.session.sketching import begin_on_copy, judge, sketch
from bot.games.session.state import Seat
from bot.store.log import Source
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.foresight import Danger, new_hazard
from rules.core.orders import Order


def adopt_queued_orders(session: GameSession) -> None:
    """Give each order that release 0.1.0 queued its round, and let it accept the position as it stands."""
    for faction, seat in session.data.seats.items():
        if seat.turns and not seat.turns[0].round:
            seat.turns[0].round = next_round(session.status, faction)
            for outlook in sketch(session.half, session.view(faction), seat).outlooks:
                outlook.planned.main.accepted = outlook.main.rehearsal.hazards()


async def play_planned(session: GameSession) -> bool:
    """Play what is planned for the turn under way, as far as it goes now, and say whether anything was."""
    for faction, seat in session.data.seats.items():
        _drop_outdated(session, faction, seat)
    status = session.status
    faction, seat = status.turn, session.data.seats[status.turn]
    if not seat.turns or session.data.paused or seat.turns[0].held or not _is_due(session, faction, seat.turns[0]):
        return False
    if seat.turns[0].begun and (obstacle := _bar_to_going_on(session, faction, seat.turns[0])):
        session.drop_rest(faction, obstacle)
        return False
    if not (seat.turns[0].begun or _choose_script(session, faction, seat)):
        return False
    session.to_prompt |= {faction, session.actor or faction}  # in case it stops, or attacks whoever has just acted
    await play_on(session, faction)
    return True


def _bar_to_going_on(session: GameSession, faction: Faction, turn: PlannedTurn) -> str | None:
    """Say why a plan does not go on after its battle. It supposed a win, so it may now end the half worse."""
    if not turn.main.finished:
        return "you had not finished it"
    rest = begin_on_copy(session.half, session.view(faction)).following(turn.main.orders)
    if turn.regardless or not session.engine.status(rest.public).over:
        return None
    return new_hazard([one for one in rest.hazards() if one.danger is Danger.ENDING], turn.main.accepted)


def _is_due(session: GameSession, faction: Faction, turn: PlannedTurn) -> bool:
    """Say whether the plan's turn waits for an order that neither a battle plan nor the computer gives."""
    if not _is_its_turn(session, faction, turn) or session.status.clocks.get(faction) != "turn":
        return False
    return not (session.computer_decides(faction) or session.has_plan(faction))


def _is_its_turn(session: GameSession, faction: Faction, turn: PlannedTurn) -> bool:
    status = session.status
    return not status.over and (session.engine.name, status.turn, status.round) == (turn.engine, faction, turn.round)


def _drop_outdated(session: GameSession, faction: Faction, seat: Seat) -> None:
    if seat.turns and seat.turns[0].begun and not _is_its_turn(session, faction, seat.turns[0]):
        _drop_unplayed_rest(session, faction, seat)
        seat.plans_id = session.data.new_id()
    if not seat.turns:
        return
    status, first = session.status, seat.turns[0]
    if status.over or first.engine != session.engine.name:
        session.drop_turns(faction, "that half of the game is over" if not status.over else "the game is over")
    elif faction not in status.in_play:
        session.drop_turns(faction, "your faction is out of the game")
    elif session.is_minded(faction):
        session.drop_turns(faction, "the computer took over your seat")
    elif first.begun:
        return
    elif first.round < next_round(status, faction):
        seat.turns = seat.turns[first.held :]
        session.drop_turns(faction, f"your turn of round {first.round} was played in another way")
    elif first.round > next_round(status, faction):
        session.drop_turns(faction, "the turn before it was taken back")
    elif first.held and not is_at_start_of_turn(status, faction):
        first.held = first.playable = False
        seat.notify(f"The game has gone back, so your plan for round {first.round} stands again.")


def _drop_unplayed_rest(session: GameSession, faction: Faction, seat: Seat) -> None:
    """Drop what was left of a plan when its turn ended. Orders that only wind a turn up are not worth a notice."""
    rest = seat.turns[0]
    engine = session.halves.engines[rest.engine]
    if any(engine.foresight.in_words(engine.read_order(faction, text)) for text in rest.main.orders):
        session.drop_rest(faction, "the turn had ended by then")
    else:
        del seat.turns[0]


def _choose_script(session: GameSession, faction: Faction, seat: Seat) -> bool:
    """Leave what is to be played in the turn's main script. If there is nothing, hold the turn and return False."""
    turn, start = seat.turns[0], begin_on_copy(session.half, session.view(faction))
    verdict = judge(start, turn, turn.main)
    if verdict.obstacle is None:
        return True
    words = partial(worded, session.engine, faction)
    named = f"Your plan for round {turn.round}" + (f" ({words(turn.main.orders)})" if turn.main.orders else "")
    seat.notify(f"{named} was not played: {verdict.obstacle}.")
    if turn.main.finished and turn.fallback and turn.fallback.orders:
        if (obstacle := judge(start, turn, turn.fallback).obstacle) is None:
            turn.main, turn.fallback, turn.fell_back = turn.fallback, None, True
            return True
        seat.notify(f"Nor was its fallback ({words(turn.fallback.orders)}): {obstacle}.")
    turn.held, turn.playable = True, verdict.is_legal and bool(verdict.rehearsal.orders)
    return False


async def play_on(session: GameSession, faction: Faction) -> None:
    """Give the orders of the seat's first planned turn, until it ends, a battle begins or one cannot be given."""
    seat, foresight = session.data.seats[faction], session.engine.foresight
    turn, played, remarks = seat.turns[0], list[str](), list[str]()
    script, resumed = turn.main, turn.begun
    words = partial(worded, session.engine, faction)  # this half's, since the plan may end it
    turn.begun, turn.held, script.finished = True, False, True
    seat.misses, seat.plans_id = 0, session.data.new_id()
    while script.orders and _is_due(session, faction, turn):
        order = session.engine.read_order(faction, script.orders[0])
        if script.attack is not None and isinstance(order, foresight.attacks):
            _hand_to_attack(session, faction, script)
        elif (refusal := await _give(session, order)) is None:
            played.append(script.orders.pop(0))
        elif isinstance(order, (*foresight.implied, *foresight.optional)):
            left_out = script.orders.pop(0)
            remarks += [f"It could not {words([left_out])}, and left that out: {refusal}"] * isinstance(
                order, foresight.optional
            )
        else:
            remarks.append(f"It could not {words(script.orders[:1])}, and stopped: {refusal}")
            script.orders = []
    if not script.orders:
        seat.turns = [other for other in seat.turns if other is not turn]
        remarks += ["The rest of the turn is yours."] * _is_due(session, faction, turn)
    if played or remarks:
        seat.notify(" ".join([_report(turn, words(played), resumed=resumed), *remarks]))


def _hand_to_attack(session: GameSession, faction: Faction, script: Script) -> None:
    """Let the half fight the turn's battles, and keep only the orders that its attack does not give itself."""
    assert script.attack is not None
    covered = begin_on_copy(session.half, session.view(faction)).with_attack(script.attack).notation
    session.half.begin_attack(session, faction, script.attack)
    script.orders, script.attack = [text for text in script.orders if text not in covered], None


async def _give(session: GameSession, order: Order) -> IllegalOrderError | None:
    try:
        await session.play(order, Source.QUEUE)
    except IllegalOrderError as refusal:
        return refusal
    return None


def _report(turn: PlannedTurn, played: str, *, resumed: bool) -> str:
    name = f"Your {'fallback' if turn.fell_back else 'plan'} for round {turn.round}"
    if resumed:
        return f"{name} went on after its battle" + (f": {played}." if played else ".")
    return f"{name} was played: {played}." if played else f"{name} began."
