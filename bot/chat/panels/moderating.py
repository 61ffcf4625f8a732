"""The moderators' screens: an override's preview and its confirmation, and the audit log."""

from contextlib import suppress

import discord

from bot.chat.client import Interaction
from bot.chat.interactions.authority import moderates
from bot.chat.interactions.replies import REFUSALS, refused
from bot.chat.messages.controls import DANGER, Control, Route, Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.presenter import Presenters, presenter_of
from bot.chat.words import audit
from bot.games.types import Act, GameError, Moderator, Proposal, Ruling

_PAGE = 8
_MOVED_ON = "⚠️ **The game has gone on since that preview, so nothing was done.** This is what it would do now."


async def moderator_of(interaction: Interaction) -> Moderator:
    return Moderator(interaction.user.id, await moderates(interaction))


def previewed(proposal: Proposal, *notes: str) -> Screen:
    confirm, drop = (Route("overrule", f"{answer}.{proposal.token}") for answer in ("yes", "no"))
    blocks = [*notes, *audit.preview(proposal.record, proposal.game.place.guild_id)]
    return Screen(blocks, [[Control("Confirm", confirm, DANGER), Control("Drop it", drop)]])


async def _overrule(tap: Tap) -> Screen:
    """Confirm or drop a previewed action. It needs no game in this channel, since a game can be moved here."""
    answer, _, token = tap.route.arg.partition(".")
    try:
        if answer != "yes":
            tap.services.moderation.drop(token, tap.place.guild_id, tap.user)
            return Screen(["Nothing was changed."])
        done = await tap.services.moderation.confirm(token, tap.place.guild_id, await moderator_of(tap.interaction))
    except REFUSALS as refusal:
        return Screen([refused(refusal)])
    if isinstance(done, Proposal):
        return previewed(done, _MOVED_ON)
    await _leave_signpost(tap, done)
    return Screen(_receipt(tap.bot.frontend.presenters, done))


def _receipt(presenters: Presenters, ruling: Ruling) -> list[str]:
    entry, number = ruling.record.entry, ruling.record.number
    if entry.act is Act.PROBE:
        return [
            "🚫 That cannot be done, because of a hidden card or trap. Nothing has changed. "
            f"That tells you something secret, so your attempt is announced as override {number}."
        ]
    told = f"⚖️ **Override {number} is made,** and announced in <#{ruling.game.place.channel_id}>."
    secrets = presenter_of(presenters, ruling.seen).secrets(ruling.seen) if ruling.seen else []
    blocks = [told, *secrets] if secrets else [f"{told} `/gm undo` takes it back."]
    return [*blocks, *(["🚩 A dispute is open. `/gm resolve` closes it."] if ruling.disputed else [])]


async def _leave_signpost(tap: Tap, ruling: Ruling) -> None:
    """Say in a game's old channel where it has moved, if that channel still exists."""
    if channels := ruling.record.entry.channels:
        with suppress(discord.HTTPException, OSError):
            text = f"⚖️ A moderator has moved this game to <#{channels[1]}>."
            await tap.bot.get_partial_messageable(channels[0]).send(text, nonce=str(tap.interaction.id), silent=True)


async def _audit(tap: Tap) -> Screen:
    """List the audit log. The argument is the newest entry to show."""
    records = await tap.services.archive.audit(await tap.game(), _PAGE, tap.number() if tap.route.arg else None)
    if not records:
        return Screen(["No moderator has stepped into this game, and nobody has opened a dispute."])
    entries = [Control(str(one.number), Route("entry", str(one.number))) for one in records]
    older = [Control("Older", Route("audit", str(records[-1].number - 1)))] if records[-1].number > 1 else []
    newest = [Control("Newest", Route("audit"))] if tap.route.arg else []
    blocks = ["## Audit log", *map(audit.line, records), "-# Tap a number for all of that entry."]
    return Screen(blocks, [entries[:4], entries[4:], [*newest, *older]])


async def _entry(tap: Tap) -> Screen:
    game, number = await tap.game(), tap.number()
    for record in await tap.services.archive.audit(game, 1, number):
        if record.number == number:
            blocks = [
                *audit.announcement(record, game.place.guild_id, audit.ALL_CHANGES),
                f"-# <t:{record.entry.at}:f>",
            ]
            return Screen(blocks, [[Control("Audit log", Route("audit"))]])
    raise GameError("The audit log has no such entry.")


async def _withdraw(tap: Tap) -> Screen:
    """Withdraw a complaint. The argument names the game, since a newer one may have taken its channel."""
    game_id, _, number = tap.route.arg.partition(".")
    await tap.services.disputes.withdraw(tap.place.guild_id, tap.number(game_id), tap.user, tap.number(number))
    return Screen(["Your complaint is withdrawn."])


SCREENS: dict[str, Handler] = {"overrule": _overrule, "audit": _audit, "entry": _entry, "withdraw": _withdraw}
