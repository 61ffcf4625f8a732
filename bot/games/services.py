"""The services through which the chat reads and changes games."""

from bot.games.amendments import Amendments
from bot.games.erasure import forget
from bot.games.lobby import guided_start as entries
from bot.games.lobby.idle import IdleLobbies
from bot.games.lobby.service import Lobbies, rematch_of, setup_again
from bot.games.moderation import disputes
from bot.games.moderation.service import ModerationService
from bot.games.outbox import Outbox
from bot.games.play.closures import Closures
from bot.games.play.orders import OrderService
from bot.games.play.seats import Presence
from bot.games.play.timekeeper import Timekeeper
from bot.games.play.undo import Undoing
from bot.games.queries.archive import Archive
from bot.games.queries.views import GameQueries
from bot.games.servers import housekeeping
from bot.games.servers import lost_channels as vanishing
from bot.games.servers.people import People, follow_nickname, go_away_everywhere
from bot.games.servers.ratings import leaderboard
from bot.games.servers.settings import change_settings, check_room, settings_of
from bot.games.session.personal_posts import release_held
from bot.games.session.transactions import GameTransactions
from bot.store.database import Database
from bot.workers import Workers

__all__ = [
    "Amendments",
    "Archive",
    "Closures",
    "Database",
    "GameQueries",
    "GameTransactions",
    "IdleLobbies",
    "Lobbies",
    "ModerationService",
    "OrderService",
    "Outbox",
    "People",
    "Presence",
    "Timekeeper",
    "Undoing",
    "Workers",
    "change_settings",
    "check_room",
    "disputes",
    "entries",
    "follow_nickname",
    "forget",
    "go_away_everywhere",
    "housekeeping",
    "leaderboard",
    "release_held",
    "rematch_of",
    "settings_of",
    "setup_again",
    "vanishing",
]
