"""The screens that propose a new pace for a running game, and vote on it."""

from bot.chat.messages.controls import BACK, COMMIT, Control, Route, Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words import clock
from bot.chat.words.pace_votes import proposal, tally, terms
from bot.chat.words.seats import timestamp
from bot.games.types import PACES, GameError, PaceVote, PlayerView, pace_name, read_pace


def vote_buttons(vote_id: int) -> list[Control]:
    return [
        Control("Change the pace", Route("pacevote", f"{vote_id}.yes"), COMMIT),
        Control("Keep the pace", Route("pacevote", f"{vote_id}.no")),
    ]


async def _pace(tap: Tap) -> Screen:
    """Show the open vote, or else the paces to propose. With a pace as its argument, ask whether to propose that."""
    player, _, _ = await tap.seated()
    if player.solo:
        raise GameError("A solo game has no clock.")
    if not player.playing or player.status.over:
        return await tap.home()
    if tap.route.arg:
        new = read_pace(tap.route.arg)
        blocks = [f"**Propose a new pace: {pace_name(new)}?**", terms(player.pace, new)]
        propose = Control("Propose it", Route("propose", tap.route.arg), COMMIT)
        return Screen(blocks, [[propose, Control("Back", Route("pace"))]])
    if player.pace_vote:
        return _open_vote(player, player.pace_vote)
    others = [
        Control(pace_name(one).capitalize(), Route("pace", name)) for name, one in PACES.items() if one != player.pace
    ]
    hint = "-# `/game pace` proposes any other, such as 12 hours."
    return Screen([clock.pace(player.pace), "Which pace do you propose to the table?", hint], [others, [BACK]])


def _open_vote(player: PlayerView, vote: PaceVote) -> Screen:
    people = [one for one in player.status.in_play if one not in player.minded]
    blocks = [proposal(vote.opener, vote.old, vote.new), terms(vote.old, vote.new), *tally(vote, people)]
    ends = [f"\nThe vote ends {timestamp(player.pace_vote_ends)}."] if player.pace_vote_ends else []
    withdraw = Control("Withdraw my proposal", Route("pacevote", f"{vote.id}.no"))
    return Screen([*blocks, *ends], [[withdraw] if player.playing is vote.opener else vote_buttons(vote.id), [BACK]])


async def _propose(tap: Tap) -> Screen:
    await tap.services.presence.propose_pace(tap.place, tap.user, read_pace(tap.route.arg))
    return await _after_voting(tap)


async def _vote(tap: Tap) -> Screen:
    vote_id, _, answer = tap.route.arg.partition(".")
    await tap.services.presence.vote_on_pace(tap.place, tap.user, tap.number(vote_id), agree=answer == "yes")
    return await _after_voting(tap)


async def _after_voting(tap: Tap) -> Screen:
    player = await tap.player_view()
    if player.pace_vote:
        return _open_vote(player, player.pace_vote)
    return await tap.home(f"The vote is over. {clock.pace(player.pace)}", now=player)


SCREENS: dict[str, Handler] = {"pace": _pace, "propose": _propose, "pacevote": _vote}
