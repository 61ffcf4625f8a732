"""The services through which the chat reads and changes games."""

from bot.games import housekeeping, vanishing
from bot.games.amendments import Amendments
from bot.games.archive import Archive
from bot.games.away import go_away_everywhere
from bot.games.desks import GameQueries
from bot.games.entering import entries
from bot.games.forgetting import forget
from bot.games.idle_lobbies import IdleLobbies
from bot.games.lobbies import Lobbies
from bot.games.moderating import disputes
from bot.games.moderating.bench import ModerationService
from bot.games.nicknames import follow_nickname
from bot.games.outbox import Outbox
from bot.games.people import People
from bot.games.play.closures import Closures
from bot.games.play.orders import OrderService
from bot.games.play.seats import Presence
from bot.games.play.timekeeper import Timekeeper
from bot.games.play.undo import Undoing
from bot.games.ratings import leaderboard
from bot.games.rematches import rematch_of, setup_again
from bot.games.servers import change_settings, check_room, settings_of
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
