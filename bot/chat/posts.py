"""Word each post of the outbox and choose its buttons. A turn's post comes from its half: see `war/posts.py`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.lobby.kinds import instead_buttons, rematch_buttons
from bot.chat.lobby.notices import word_notice
from bot.chat.lobby.posts import word_lobby_post
from bot.chat.messages.controls import COMMIT, OPEN_PANEL, PRIMARY, Control, Route, Row
from bot.chat.messages.pictures import Drawing, timelapse
from bot.chat.panels.home import withdrawal
from bot.chat.panels.pace import vote_buttons
from bot.chat.presenter import AnyPresenter, Presenters, Wording
from bot.chat.words import audit, pace_votes
from bot.chat.words.changes import taken_back, would_go
from bot.chat.words.seats import calling, faction_names, prompts, seat_mention, seat_mentions
from bot.games.types import PERSONAL, WITH_MAP, Act, Game, Kind, Mention, PostContext, Record
from rules.core.phrases import count

_NO_TIMELAPSE = "The time-lapse could not be sent. `/game timelapse` tries again."
_ROOM_FOR_TWO_CALLS = 500
AUDIT = Control("Audit log", Route("audit"))


def word(presenters: Presenters, context: PostContext) -> Wording:
    """Word any post. What is particular to a half of the game comes from its presenter."""
    if context.post.kind in PERSONAL:
        return word_notice(context)
    if context.public is None:
        return word_lobby_post(context)
    presenter = presenters[context.engine]
    board = presenter.text_board(context.game, context.public) if context.post.kind in WITH_MAP else []
    instead = [_NO_TIMELAPSE] if context.post.kind is Kind.TIMELAPSE else board
    return replace(_word(presenter, context), drawing=_drawing(presenter, context), instead=instead)


def _drawing(presenter: AnyPresenter, context: PostContext) -> Drawing | None:
    if context.post.kind is Kind.TIMELAPSE and context.chronicle:
        return timelapse(context.game, context.chronicle)
    return presenter.post_picture(context, context.public)


def _word(presenter: AnyPresenter, context: PostContext) -> Wording:
    """Word a post of a running game: first who must act and by when, and then what happened."""
    post, game = context.post, context.game
    if post.kind is Kind.DISPATCH:
        return presenter.running_post(context, context.public)
    if context.record and context.record.entry.act is Act.DISPUTE:
        return _dispute(context, context.record, [_buttons(presenter, context)])
    pings = tuple(
        game.seats[mention.faction].id for mention in post.calls if mention.faction in game.seats and not mention.silent
    )
    told = (
        replace(presenter.running_post(context, context.public), room=_ROOM_FOR_TWO_CALLS)
        if post.kind is Kind.BATTLE
        else Wording(post.nonce, _blocks(presenter, context))
    )
    lead, buttons = _lead(presenter, context), _buttons(presenter, context)
    pings += audit.ousted(context.record)
    return replace(told, blocks=[*lead, *told.blocks], rows=[buttons], pings=pings, lead=len(lead))


def _lead(presenter: AnyPresenter, context: PostContext) -> list[str]:
    if context.post.computer_next:
        return [f"🤖 The computer decides for {faction_names(presenter.engine.pending(context.public))}."]
    return _prompts(presenter, context) if context.post.kind in (*WITH_MAP, Kind.BATTLE, Kind.PROMPT) else []


def _blocks(presenter: AnyPresenter, context: PostContext) -> list[str]:
    post, game = context.post, context.game
    match post.kind:
        case Kind.OPENING | Kind.BOARD | Kind.DIPLOMACY:
            return presenter.post(context, context.public)
        case Kind.OVERRIDE if context.record:
            return [*audit.announcement(context.record, game.place.guild_id), _concerned(game, post.calls)]
        case Kind.REDRAWN if context.record:
            return [*audit.announcement(context.record, game.place.guild_id), *_after_override(presenter, context)]
        case Kind.TIMELAPSE:
            return ["🎞️ The whole game, turn by turn. `/game export` gives it as a file."]
        case Kind.UNDO_ASKED:
            return _undo_request(presenter, context)
        case Kind.UNDONE | Kind.REWOUND:
            return _undo(presenter, context)
        case Kind.PACE_VOTE:
            return [*calling(game, post.calls, "vote on the pace."), *pace_votes.news(post)]
        case Kind.PACE_CHANGED | Kind.PACE_REFUSED | Kind.PACE_WITHDRAWN | Kind.PACE_LAPSED:
            return [*pace_votes.news(post), seat_mentions(game, post.calls)]
        case Kind.PROMPT:
            return []
    return _news(presenter, context)


def _prompts(presenter: AnyPresenter, context: PostContext) -> list[str]:
    return prompts(context.game, presenter.tasks(context.public), context.post.calls)


def _concerned(game: Game, some: Sequence[Mention]) -> str:
    return f"{seat_mentions(game, some)}: this concerns you." if some else ""


def _after_override(presenter: AnyPresenter, context: PostContext) -> list[str]:
    public, engine = context.public, presenter.engine
    now = presenter.caption(public) if engine.status(public).over else f"**{presenter.moment(public)}**"
    told = _concerned(context.game, [one for one in context.post.calls if one.faction not in engine.pending(public)])
    return [told, now]


def _undo_request(presenter: AnyPresenter, context: PostContext) -> list[str]:
    assert context.post.faction is not None
    return [
        *calling(context.game, context.post.calls, "agree or refuse."),
        f"↩️ {context.post.faction.label} asks to take back its last order and all since. This would go:",
        *would_go(presenter.undone_story(context.undone)),
        "The request ends with the next order.",
    ]


def _undo(presenter: AnyPresenter, context: PostContext) -> list[str]:
    """Say what was taken back, and how things stand without it."""
    post, public = context.post, context.public
    assert post.faction is not None
    agreed = post.kind is Kind.REWOUND
    return [
        f"### ↩️ {'By consent, ' * agreed}{post.faction.label} took back its last order",
        "This no longer stands:",
        *taken_back(presenter.undone_story(context.undone)),
        "",
        f"Now: **{presenter.moment(public)}.**{' The deck is shuffled anew.' * agreed}",
        *presenter.affairs(public),
    ]


def _dispute(context: PostContext, record: Record, rows: list[Row]) -> Wording:
    role, owner = record.entry.role, record.after_id
    called = f"<@&{role}>" if role else f"<@{owner}>" if owner else "Moderators"
    blocks = [*audit.announcement(record, context.game.place.guild_id), f"{called}: please look into this."]
    return Wording(context.post.nonce, blocks, rows, (owner,) if owner else (), (role,) if role else ())


def _news(presenter: AnyPresenter, context: PostContext) -> list[str]:
    """Word a short post about an undo, the clock or a seat."""
    post, game, status = context.post, context.game, presenter.engine.status(context.public)
    who, called = post.faction.label if post.faction else "", seat_mentions(game, post.calls)
    more = f"That takes {count(post.number, 'more vote')}."
    match post.kind:
        case Kind.REMINDER:
            return [f"⏰ {line}" for line in _prompts(presenter, context)]
        case Kind.ATTACKED:
            return [f"⚔️ {called}: {who} attacks you too. You can answer now, before your battle opens."]
        case Kind.MORNING:
            return [f"🌅 {called}: there was news for you while you were away."]
        case Kind.UNDO_REFUSED:
            return [f"↩️ {called}{': ' * bool(called)}{who} said no, so nothing is taken back."]
        case Kind.MISSED:
            rest = "this battle" if status.battle else "this turn" if status.round else "this step"
            return [f"⌛ {called} ran out of time. The computer decides the rest of {rest}."]
        case Kind.MINDED:
            return [f"⌛ {called} ran out of time twice in a row. The computer minds the seat until somebody takes it."]
        case Kind.HANDED_OVER if any(member.may_reclaim is post.faction for member in game.members.values()):
            return [f"🤖 {who} was handed to the computer. Anybody may take the seat, and its owner may reclaim it."]
        case Kind.HANDED_OVER | Kind.VACATED:
            return [f"🤖 {who} was handed to the computer. Anybody may take the seat."]
        case Kind.SEATED if post.faction:
            return [f"🪑 {seat_mention(game, post.faction)} is at the table."]
        case Kind.RETURNED if post.faction:
            return [f"🪑 {seat_mention(game, post.faction)} has the seat back. Missed live deadlines no longer count."]
        case Kind.KNOCKED_OUT:
            return [f"🏳️ {called}: you are out of the war. It goes on without you, and you are pinged when it ends."]
        case Kind.REINSTATED:
            return [f"↩️ {called}: you are back in the war."]
        case Kind.AWAY:
            return [
                f"🧳 {who} is away, and its clock stands until <t:{post.number}:f>."
                if post.number
                else f"🧳 {who} is back."
            ]
        case Kind.PAUSE_VOTE:
            return [*calling(game, post.calls, "do you agree?"), f"⏸️ {who} votes to pause. {more}"]
        case Kind.RESUME_VOTE:
            return [*calling(game, post.calls, "do you agree?"), f"▶️ {who} votes to resume. {more}"]
        case Kind.PAUSED:
            return [f"⏸️ The game is paused, until <t:{post.number}:f> at most. No clock runs, but you may still play."]
        case Kind.RESUMED:
            timed = ", with the time that each side had left" if context.pace else ""
            return [f"▶️ The game goes on{timed}."]
        case Kind.ASLEEP:
            return ["💤 Nobody is at the table, so the game sleeps until somebody takes a seat."]
    raise ValueError(f"There are no words for a post of the kind {post.kind}.")


def _buttons(presenter: AnyPresenter, context: PostContext) -> list[Control]:
    post, public, engine = context.post, context.public, presenter.engine
    if engine.status(public).over and not (context.record and context.record.entry.act is Act.DISPUTE):
        return rematch_buttons(context.game) if post.kind is Kind.BOARD and not context.hands_over else []
    asked = [one for one in post.calls if one.decision and one.faction in engine.pending(public)]
    return presenter.prompt_buttons(public, asked[0]) if asked else _answers(presenter, context)


def _answers(presenter: AnyPresenter, context: PostContext) -> list[Control]:
    post = context.post
    match post.kind:
        case Kind.DIPLOMACY:
            return presenter.diplomacy_buttons(context.steps.get(post.step or 0, ()))
        case Kind.UNDO_ASKED:
            agree, refuse = (Route("consent", f"{post.request}.{answer}") for answer in ("yes", "no"))
            return [Control("Agree", agree, COMMIT), Control("Refuse", refuse)]
        case Kind.ATTACKED:
            return [OPEN_PANEL]
        case Kind.PAUSE_VOTE:
            return [Control("Vote to pause", Route("pause", "yes"), PRIMARY)]
        case Kind.PACE_VOTE:
            return vote_buttons(post.request)
        case Kind.PAUSED | Kind.RESUME_VOTE:
            return [Control("Vote to resume", Route("pause", "no"), PRIMARY)]
        case Kind.MINDED | Kind.HANDED_OVER | Kind.VACATED | Kind.ASLEEP:
            return [Control("Take a seat", Route("seats"), PRIMARY)]
        case Kind.OVERRIDE if context.record and context.record.entry.act is Act.DISPUTE:
            entry = context.record.entry
            return [withdrawal(context.game.id, entry.dispute or context.record.number), AUDIT]
        case Kind.OVERRIDE | Kind.REDRAWN:
            return [OPEN_PANEL, AUDIT]
        case Kind.OPENING:
            instead = [] if post.step else instead_buttons(context.game)
            return [Control("How to play", Route("help")), Control("My quiet hours", Route("settings")), *instead]
        case Kind.BOARD | Kind.MORNING | Kind.MISSED | Kind.UNDONE | Kind.REWOUND:
            return [OPEN_PANEL]
    return []
