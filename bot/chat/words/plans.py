"""Word a seat's planned turns, for its holder alone."""

from bot.chat.words.battle_plans import in_short
from bot.games.types import Seat, Sketch, Tactics, TurnOutlook, attack_from
from rules.core.foresight import Danger
from rules.core.phrases import series

OUT_OF_DATE = "-# That button was for a plan that has changed, or whose turn has come. It did nothing."
TURN_CAME = "✋ **Your turn came while you were planning,** so that order was not played. Send it again to play it now."


def subject(plans: Sketch) -> str:
    """Name what is being planned."""
    if (focus := plans.focus) is None:
        return "your plans"
    if focus.is_rest:
        return "the rest of this turn"
    return f"{'the fallback for ' * focus.is_fallback}round {focus.round}"


def banner(plans: Sketch) -> str:
    """Word the line above every screen that shows the private copy."""
    return f"📝 **{_doing(plans)}.** This is your private copy: nothing here is played now."


def reminder(plans: Sketch) -> str:
    """Word the line that closes a long screen of the copy, since a phone then shows no banner beside its buttons."""
    return f"-# 📝 {_doing(plans)}."


def _doing(plans: Sketch) -> str:
    return f"Planning {subject(plans)}" if plans.focus else "After your plans"


def summary(plans: Sketch, seat: Seat) -> list[str]:
    """Word each plan in a line or two, for the seat's panel."""
    lines = _rest(plans, seat)
    for outlook in plans.outlooks:
        if outlook.planned.main.orders and not outlook.planned.held:
            lines += [f"📝 Round {outlook.round}: {plans.worded(outlook.planned.main.orders)}.", *_trouble(outlook)]
    return lines


def in_full(plans: Sketch, seat: Seat, tactics: Tactics) -> list[str]:
    """Word each plan with its terms."""
    lines = _rest(plans, seat)
    for outlook in plans.outlooks:
        turn, rehearsal = outlook.planned, outlook.main.rehearsal
        lines += [f"**Round {outlook.round}:** {plans.worded(turn.main.orders) or 'nothing yet'}."]
        if rehearsal.fights:
            lines += [*_battles(turn.main.attack, tactics), "-# The rest of the plan supposes that you win."]
        if rehearsal.reveals:
            lines.append(f"✋ It stops at {rehearsal.reveals}, and calls you to choose.")
        elif turn.main.finished and not (rehearsal.ends_turn or rehearsal.refusal):
            lines.append("✋ It stops there, and calls you.")
        lines += [
            f"⭐ It places a sixth star, and ends this half with you in place {hazard.size}."
            for hazard in turn.main.accepted
            if hazard.danger is Danger.ENDING
        ]
        if weak := [hazard.place for hazard in turn.main.accepted if hazard.danger is Danger.GATE]:
            lines.append(f"⚠️ It is played although it leaves {series(weak)} weak, of your gates.")
        lines += ["❗ It is played whatever happens, as long as it is legal."] * turn.regardless
        if turn.fallback:
            unfinished = "" if turn.fallback.finished else " (not finished)"
            lines.append(f"↪️ Fallback: {plans.worded(turn.fallback.orders) or 'nothing yet'}{unfinished}.")
            lines += _battles(turn.fallback.attack, tactics) if turn.fallback.attack else []
        lines += _trouble(outlook)
    return lines


def _battles(code: str | None, tactics: Tactics) -> list[str]:
    """Say how a planned turn's battles are fought, given the code of its attack if it has one."""
    if code is None:
        return ["⚔️ It opens a battle, and calls you to fight it."]
    attack = attack_from(code)
    general = in_short(tactics, attack.plan, attacking=True) if attack.plan else "by hand."
    named = [f"⚔️ At {place}: {in_short(tactics, plan, attacking=True)}" for place, plan in attack.at.items()]
    return [*named, f"⚔️ {'Any other battle' if named else 'In battle'}: {general}"]


def _rest(plans: Sketch, seat: Seat) -> list[str]:
    rests = [turn.main for turn in seat.turns if turn.begun and turn.main.orders]
    return [
        f"📝 After this battle: {plans.worded(rest.orders)}{' (not finished)' * (not rest.finished)}." for rest in rests
    ]


def _trouble(outlook: TurnOutlook) -> list[str]:
    """Say what would keep a plan from being played, as things stand."""
    if outlook.planned.held:
        return ["⚠️ It was not played as your turn began."]
    if not outlook.planned.main.finished:
        return ["-# ✏️ Not finished, so it would not be played."]
    if outlook.main.obstacle is None:
        return []
    instead = (
        "its fallback would be played" if outlook.fallback and not outlook.fallback.obstacle else "you would be called"
    )
    return [f"⚠️ As things stand {instead} instead: {outlook.main.obstacle}."]
