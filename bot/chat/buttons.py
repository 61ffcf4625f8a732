"""The buttons under the channel's posts. Those for orders only open a private panel."""

from bot.chat.messages.controls import COMMIT, HOME, OPEN_PANEL, PRIMARY, Control, Route, Row
from bot.games.types import Act, Kind, PostContext, Ticket
from rules import Decision, PublicView, pending
from rules.war import events, orders
from rules.war.referee import bar

AUDIT = Control("Audit log", Route("audit"))
_OPENERS = {
    Decision.EXCHANGE: "Take back a gate",
    Decision.DEPLOY: "Deploy",
    Decision.MOVE: "Go on",
    Decision.ARTILLERY: "Fire or hold",
    Decision.BID: "Plan or bid",
    Decision.PRESS: "Press on or retreat",
}
_ACTIONS = (
    ("Move", "move", orders.March),
    ("Bolster", "bolster", orders.Bolster),
    ("Produce", "produce", orders.Produce),
)


def withdrawal(game_id: int, dispute: int) -> Control:
    return Control("Withdraw my complaint", Route("withdraw", f"{game_id}.{dispute}"))


def for_post(letter: PostContext, public: PublicView) -> list[Row]:
    post = letter.post
    asked = [call for call in post.calls if call.decision and call.faction in pending(public)]
    if public.result and not (letter.record and letter.record.entry.act is Act.DISPUTE):
        return [[Control("Rematch", Route("rematch"), PRIMARY)] if post.kind is Kind.BOARD else []]
    if not asked:
        return [_answers(letter)]
    if (decision := pending(public)[asked[0].faction]) is not Decision.ACTION:
        route = Route("pick", "deploy") if decision is Decision.DEPLOY else HOME  # each who taps gets their own panel
        return [[Control(_OPENERS[decision], route, PRIMARY)]]
    ticket = Ticket(decision=asked[0].decision)
    open_now = [(label, verb) for label, verb, kind in _ACTIONS if bar(public, public.turn, kind) is None]
    return [[*(Control(label, Route("pick", verb, ticket), PRIMARY) for label, verb in open_now), OPEN_PANEL]]


def _answers(letter: PostContext) -> list[Control]:
    post = letter.post
    match post.kind, letter.steps.get(post.step or 0):
        case Kind.DIPLOMACY, [events.TruceOffered(offer)]:
            accept, decline = (Route("pick", f"truce {deed}.{offer.by}") for deed in ("accept", "decline"))
            return [Control("Accept", accept, PRIMARY), Control("Decline", decline)]
        case Kind.DIPLOMACY, [events.Voted()]:
            yes, no = (Route("pick", f"stalemate.{vote}") for vote in (True, False))
            return [Control("Vote for a draw", yes, PRIMARY), Control("Withdraw my vote", no)]
        case Kind.UNDO_ASKED, _:
            agree, refuse = (Route("consent", f"{post.request}.{answer}") for answer in ("yes", "no"))
            return [Control("Agree", agree, COMMIT), Control("Refuse", refuse)]
        case Kind.PAUSE_VOTE, _:
            return [Control("Vote to pause", Route("pause", "yes"), PRIMARY)]
        case Kind.PAUSED | Kind.RESUME_VOTE, _:
            return [Control("Vote to resume", Route("pause", "no"), PRIMARY)]
        case Kind.MINDED | Kind.HANDED_OVER | Kind.VACATED | Kind.ASLEEP, _:
            return [Control("Take a seat", Route("seats"), PRIMARY)]
        case Kind.OVERRIDE, _ if letter.record and letter.record.entry.act is Act.DISPUTE:
            entry = letter.record.entry
            vote = [Control("Vote to resume", Route("pause", "no"))] if entry.amount else []
            return [withdrawal(letter.game.id, entry.dispute or letter.record.number), *vote, AUDIT]
        case Kind.OVERRIDE | Kind.REDRAWN, _:
            return [OPEN_PANEL, AUDIT]
        case Kind.OPENING, _:
            return [Control("How to play", Route("help")), Control("My quiet hours", Route("settings"))]
        case Kind.BOARD | Kind.MORNING | Kind.MISSED | Kind.UNDONE | Kind.REWOUND, _:
            return [OPEN_PANEL]
    return []
