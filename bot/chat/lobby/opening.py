"""Open a game or a rematch: check the server's settings, read the upload, and make a thread."""

import asyncio
from collections.abc import Mapping
from weakref import WeakValueDictionary

import discord

from bot.chat.client import Interaction
from bot.chat.connection import permissions
from bot.chat.delivery.threads import A_WEEK
from bot.chat.interactions.authority import check_may_open, moderates
from bot.chat.interactions.replies import person_of, place_of, refused
from bot.chat.lobby.kinds import instead_buttons, read_kind
from bot.chat.lobby.wording import KINDS
from bot.chat.messages.controls import Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words.text import one_line
from bot.games.types import Game, GameError, Level, NoGameError, Person, Place, Seating, Setup, draw_factions, setup_of
from rules.core.errors import PositionError
from rules.core.factions import Faction
from rules.core.names import read_faction
from rules.files.decoding import MAX_BYTES

_QUEUES: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()


def opening_lock(interaction: Interaction) -> asyncio.Lock:
    """Return the server's lock for opening games, held throughout so that no thread is made for a refused one."""
    return _QUEUES.setdefault(interaction.guild_id, asyncio.Lock())


async def first_setup(interaction: Interaction, file: discord.Attachment | None = None) -> Setup:
    """Build a setup from the server's defaults or from a file, if this person may open a game here."""
    defaults = await check_may_open(interaction)
    return (await _read(file) if file else Setup(house_rules=defaults.house_rules)).but(pace=defaults.pace)


def thread_home(channel: object) -> discord.TextChannel | None:
    """Return the channel if a public thread can be made in it."""
    return channel if isinstance(channel, discord.TextChannel) and not channel.is_news() else None


async def open_game(
    interaction: Interaction,
    title: str,
    setup: Setup,
    under: discord.TextChannel | None,
    seats: Mapping[Faction, Person] | None = None,
    after: Game | None = None,
) -> Place:
    """Open a game in a new thread `under` that channel, or else where the command was given."""
    place, title = place_of(interaction), one_line(title).strip() or "All Out War"
    _check_permissions(
        interaction, permissions.FOR_NEW_THREAD if under else permissions.to_post_in(interaction.channel)
    )
    threads = interaction.client.outbox_sender.threads
    if not under and (obstacle := threads.obstacle(interaction.channel, interaction.app_permissions)):
        raise GameError(obstacle)
    if under:
        place = Place(place.guild_id, await _new_thread(under, title))
    await interaction.client.services.lobbies.open(place, person_of(interaction), title, setup, seats, after)
    return place


async def _read(file: discord.Attachment) -> Setup:
    if file.size > MAX_BYTES:
        raise GameError("A war file is at most 1 MB, and this is larger.")
    try:
        return await asyncio.to_thread(Setup.from_file, await file.read())
    except PositionError as error:
        raise GameError(f"This war file cannot be used. {error}") from None
    except discord.HTTPException:
        raise GameError("Discord did not hand over the file. Please attach it again.") from None


def _check_permissions(interaction: Interaction, needed: discord.Permissions) -> None:
    if missing := permissions.lacking(interaction.app_permissions, needed):
        raise GameError(f"To run a game here I need {missing}. Ask a moderator, or try another channel.")


async def _new_thread(channel: discord.TextChannel, title: str) -> int:
    try:
        thread = await channel.create_thread(
            name=title, type=discord.ChannelType.public_thread, auto_archive_duration=A_WEEK
        )
    except discord.HTTPException as error:
        advice = "To play in this channel, use /game new with here set to True."
        raise GameError(f"Discord would not open a thread ({error.text or error.status}). {advice}") from None
    return thread.id


async def _rematch(tap: Tap) -> Screen:
    """Open a rematch. A game in a public thread gets a new one beside it, so that the old game stays in reach."""
    interaction, lobbies = tap.interaction, tap.services.lobbies
    async with opening_lock(interaction):
        game = await tap.game()
        if opened := await lobbies.rematch_of(game):
            return Screen([f"The rematch is in <#{opened.place.channel_id}>."])
        setup = await lobbies.rematch_setup(game, tap.user, manager=await moderates(interaction))
        setup = setup.with_kind(read_kind(tap.route.arg)) if tap.route.arg else setup
        await check_may_open(interaction)
        place = await open_game(interaction, game.title, setup, _beside(interaction), game.seats, after=game)
    instead = instead_buttons(await tap.services.queries.game(place, tap.user))
    return Screen([f"The rematch {'has begun' if setup.solo else 'is open'} in <#{place.channel_id}>."], [instead])


def _beside(interaction: Interaction) -> discord.TextChannel | None:
    """In a public thread, return the channel above it, if the bot may make another thread there."""
    channel = interaction.channel
    may_thread = not permissions.lacking(interaction.app_permissions, permissions.FOR_NEW_THREAD)
    in_public = isinstance(channel, discord.Thread) and not channel.is_private()
    return thread_home(getattr(channel, "parent", None)) if in_public and may_thread else None


async def thread_parent(interaction: Interaction) -> discord.TextChannel | None:
    """Find the channel for a new game's thread: this one, or the one above a thread whose own game is not over."""
    try:
        game = await interaction.client.services.queries.game(place_of(interaction), interaction.user.id)
    except NoGameError:
        return thread_home(interaction.channel)
    return thread_home(interaction.channel) or (_beside(interaction) if game.is_open else None)


async def begin_solo(
    interaction: Interaction,
    under: discord.TextChannel | None,
    halves: str | None = None,
    faction: str | None = None,
    mat: str | None = None,
    opponents: int = 1,
    level: str = "easy",
    start: str | None = None,
    preset: str | None = None,
) -> Screen:
    """Begin a game against the computer, with the options of /game solo."""
    async with opening_lock(interaction):
        person, seed = person_of(interaction), interaction.client.services.new_seed()
        own, *others = draw_factions(Faction(faction) if faction else None, opponents, seed, mat)
        setup = (await first_setup(interaction)).with_options(halves, start, Seating.PICKED if mat else None)
        setup = (setup.with_mat(own, mat, [own, *others]) if mat else setup).with_rules(preset, {})
        setup = setup.but(solo=True, pace=None, computers=dict.fromkeys(others, Level(level)))
        place = await open_game(interaction, "Against the computer", setup, under, {own: person})
        return solo_screen(await interaction.client.services.queries.game(place, person.id))


async def _solo(tap: Tap) -> Screen:
    """Begin a solo game from a button, in a thread of its own. The argument is its kind and the person's faction."""
    kind, _, faction = tap.route.arg.partition(".")
    under = thread_home(tap.interaction.channel) or _beside(tap.interaction)
    try:
        return await begin_solo(tap.interaction, under, read_kind(kind), read_faction(faction))
    except GameError as refusal:  # this channel may have no panel to put it on
        return Screen([refused(refusal)])


def solo_screen(game: Game) -> Screen:
    """Say that a solo game has begun, and offer the other kinds."""
    setup, (faction,) = setup_of(game), game.seats
    own = next((share.pairing.label for share in setup.shares if share.pairing.faction is faction), faction.label)
    text = f"Your {setup.noun} has begun in <#{game.place.channel_id}>. You play **{own}**."
    return Screen(
        [text, f"-# {KINDS[setup.kind]}. You can change that until your first order."], [instead_buttons(game)]
    )


async def _instead(tap: Tap) -> Screen:
    """Swap a solo game for one of another kind. The button names the game, since it may be in another channel."""
    kind, _, game_id = tap.route.arg.partition(".")
    person, lobbies = person_of(tap.interaction), tap.services.lobbies
    try:
        return solo_screen(await lobbies.swap_solo(tap.place.guild_id, tap.number(game_id), person, read_kind(kind)))
    except GameError as refusal:  # this channel may have no panel to put it on
        return Screen([refused(refusal)])


SCREENS: dict[str, Handler] = {"rematch": _rematch, "solo": _solo, "instead": _instead}
