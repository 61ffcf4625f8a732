"""List every presenter, command and screen. A half of the game is added with one entry in `HALVES`."""

from functools import partial

from bot.chat.advice import screen as advice
from bot.chat.battles import commands as battle
from bot.chat.battles import one_plan, standing, whole_turn
from bot.chat.client import Frontend
from bot.chat.commands import game, looking, personal, records, review
from bot.chat.commands.gm import course
from bot.chat.commands.gm import settings as gm_settings
from bot.chat.commands.gm import table as gm_table
from bot.chat.commands.rulebook import screens as rulebook
from bot.chat.connection.registration import group
from bot.chat.interactions.replies import explain
from bot.chat.lobby import ballots, opening, seating
from bot.chat.lobby import settings as lobby_settings
from bot.chat.lobby.guided import entering
from bot.chat.lobby.screens import with_lobby
from bot.chat.panels import looking as looking_screens
from bot.chat.panels import maps, moderating, ordering, planning, settings, table
from bot.chat.panels.routing import on_tap
from bot.chat.posts import word
from bot.chat.seasons import commands as season
from bot.chat.seasons import posts as season_posts
from bot.chat.seasons import screens as season_screens
from bot.chat.standard import presenter as standard
from bot.chat.tutorial import contents as tutorial
from bot.chat.war import presenter as war

HALVES = (standard.HALF, war.HALF)

PRESENTERS = {half.presenter.engine.name: half.presenter for half in HALVES}
_GM_COMMANDS = [
    *course.COMMANDS,
    *(command for half in HALVES for command in half.gm_commands),
    *gm_settings.COMMANDS,
    *gm_table.COMMANDS,
]
COMMANDS = [
    group("game", "Open, join, start and pause games", [*game.COMMANDS, records.LEADERBOARD, *review.COMMANDS]),
    *(half.command for half in HALVES),
    battle.COMMAND,
    season.COMMAND,
    *looking.COMMANDS,
    *rulebook.COMMANDS,
    *tutorial.COMMANDS,
    group("me", "Your own settings, for all your games", [*personal.COMMANDS, records.OWN_RECORD]),
    group("gm", "Overrides and settings, for moderators", _GM_COMMANDS),
]
_SCREEN_TABLES = (
    with_lobby({**looking_screens.SCREENS, **maps.SCREENS}),
    ordering.SCREENS,
    planning.SCREENS,
    one_plan.SCREENS,
    whole_turn.SCREENS,
    standing.SCREENS,
    table.SCREENS,
    settings.SCREENS,
    moderating.SCREENS,
    rulebook.SCREENS,
    tutorial.SCREENS,
    advice.SCREENS,
    opening.SCREENS,
    seating.SCREENS,
    ballots.SCREENS,
    lobby_settings.SCREENS,
    entering.SCREENS,
    season_screens.SCREENS,
    *(half.screens for half in HALVES),
)
SCREENS = {name: handler for screens in _SCREEN_TABLES for name, handler in screens.items()}
assert len(SCREENS) == sum(map(len, _SCREEN_TABLES)), "Two screens have one name."

FRONTEND = Frontend(PRESENTERS, COMMANDS, SCREENS, partial(word, PRESENTERS), season_posts.word, on_tap, explain)
