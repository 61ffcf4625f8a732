"""The buttons under the channel's posts. Those for orders only open a private panel."""

from bot.chat.controls import COMMIT, OPEN_PANEL, PRIMARY, Control, Route, Row, in_rows
from bot.games.mail import Letter
from bot.games.wars import Ticket
from bot.store.games import Game, Status
from bot.store.outbox import Call, Kind
from rules import Decision, PublicView, events, orders, pending
from rules.referee import bar

_OPENERS = {
    Decision.EXCHANGE: ("Take back a gate", "pick", "exchange"),
    Decision.DEPLOY: ("Deploy", "pick", "deploy"),
    Decision.MOVE: ("Go on", "home", ""),
    Decision.ARTILLERY: ("Artillery", "home", ""),
    Decision.BID: ("Plan or bid", "home", ""),
    Decision.PRESS: ("Press on or retreat", "home", ""),
}
_ACTIONS = (
    ("Move", "move", orders.March),
    ("Bolster", "bolster", orders.Bolster),
    ("Produce", "produce", orders.Produce),
)


def for_lobby(game: Game) -> list[Row]:
    if game.status is not Status.LOBBY:
        return []
    return [
        [Control("Join", Route("seats"), PRIMARY), Control("Leave", Route("stand")), Control("Start", Route("ready"))]
    ]


def for_post(letter: Letter, public: PublicView) -> list[Row]:
    post = letter.post
    asked = [call for call in post.calls if call.decision and call.faction in pending(public)]
    if asked:
        return list(in_rows([*(one for call in asked for one in _openers(public, call, len(asked) > 1)), OPEN_PANEL]))
    return [[] if public.result else _answers(letter)]


def _openers(public: PublicView, call: Call, among_others: bool) -> list[Control]:
    decision, ticket = pending(public)[call.faction], Ticket(decision=call.decision)
    if decision is Decision.ACTION:
        open_now = [(label, verb) for label, verb, kind in _ACTIONS if bar(public, call.faction, kind) is None]
        return [Control(label, Route("pick", verb, ticket), PRIMARY) for label, verb in open_now]
    label, screen, arg = _OPENERS[decision]
    return [Control(f"{label}: {call.faction.label}" if among_others else label, Route(screen, arg, ticket), PRIMARY)]


def _answers(letter: Letter) -> list[Control]:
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
        case Kind.MINDED | Kind.HANDED_OVER | Kind.ASLEEP, _:
            return [Control("Take a seat", Route("seats"), PRIMARY)]
        case Kind.OPENING, _:
            return [Control("How to play", Route("help")), Control("My quiet hours", Route("settings"))]
        case Kind.BOARD | Kind.MORNING | Kind.MISSED | Kind.UNDONE | Kind.REWOUND, _:
            return [OPEN_PANEL]
    return []
