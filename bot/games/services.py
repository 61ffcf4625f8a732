"""The one object through which the chat reads and changes games."""

from collections.abc import Callable

from bot.games.advice import Adviser
from bot.games.amendments import Amendments as Amendments
from bot.games.battles.service import BattlePlans
from bot.games.erasure import Erasure
from bot.games.housekeeping import Housekeeping
from bot.games.lobby.ballots import Ballots
from bot.games.lobby.guided_start import GuidedStart
from bot.games.lobby.idle import IdleLobbies
from bot.games.lobby.service import Lobbies
from bot.games.moderation.disputes import Disputes
from bot.games.moderation.service import ModerationService
from bot.games.outbox import Outbox as Outbox
from bot.games.play.closures import Closures
from bot.games.play.orders import OrderService
from bot.games.play.planning import Planning
from bot.games.play.seats import Presence
from bot.games.play.timekeeper import Timekeeper as Timekeeper
from bot.games.play.undo import Undoing
from bot.games.queries.archive import Archive as Archive
from bot.games.queries.views import GameQueries
from bot.games.seasons.moderation import SeasonModeration
from bot.games.seasons.outbox import SeasonOutbox as SeasonOutbox
from bot.games.seasons.service import Seasons
from bot.games.seasons.transactions import SeasonTransactions
from bot.games.servers.lost_channels import LostChannels
from bot.games.servers.people import People
from bot.games.servers.settings import Servers
from bot.games.session.half import Halves
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions
from bot.games.tutorial.service import Tutorials
from bot.store.database import Database
from bot.workers import Workers as Workers


class Services:
    """Every service, on one database and one clock. `bot.app.build_services` makes it. Open it first, and close it.

    `database` and `log` are for the demo, the benchmarks and the tests. The chat never touches them.
    """

    def __init__(
        self,
        database: Database,
        halves: Halves[GameSession],
        clock: Callable[[], float],
        workers: Workers,
        new_seed: Callable[[], int],
        backup_days: int,
    ) -> None:
        self._subscribers: list[Callable[[int], None]] = []
        transactions = GameTransactions(database, halves, clock, self._changed, workers, new_seed)
        self.database, self.workers, self.downtime = database, workers, transactions.downtime
        self.log = transactions.log
        self.clock, self.now, self.new_seed = clock, transactions.now, new_seed

        self.lobbies = Lobbies(transactions)
        self.ballots = Ballots(transactions)
        self.guided_start = GuidedStart(transactions)
        self.idle_lobbies = IdleLobbies(transactions)

        self.orders = OrderService(transactions)
        self.planning = Planning(transactions)
        self.battle_plans = BattlePlans(transactions)
        self.undoing = Undoing(transactions)
        self.presence = Presence(transactions)
        self.timekeeper = Timekeeper(transactions, self.ballots.attend)
        self.closures = Closures(transactions)
        self.moderation = ModerationService(transactions)
        self.disputes = Disputes(transactions)

        self.queries = GameQueries(transactions)
        self.archive = Archive(transactions)
        self.outbox = Outbox(transactions)
        self.amendments = Amendments(transactions)

        self.tutorials = Tutorials(transactions)
        self.adviser = Adviser(transactions)

        self._season_subscribers: list[Callable[[int], None]] = []
        season_transactions = SeasonTransactions(transactions, self._season_changed)
        self.subscribe(season_transactions.game_changed)
        self.seasons = Seasons(season_transactions)
        self.season_moderation = SeasonModeration(season_transactions)
        self.season_outbox = SeasonOutbox(season_transactions)

        self.servers = Servers(database)
        self.people = People(database, self.queries, self.presence)
        self.lost_channels = LostChannels(transactions)
        self.erasure = Erasure(transactions, self.seasons)
        self.housekeeping = Housekeeping(transactions, backup_days)

    def subscribe(self, on_change: Callable[[int], None]) -> None:
        """Call `on_change` with a game's id whenever posts or timers of it have been committed."""
        self._subscribers.append(on_change)

    def subscribe_to_seasons(self, on_change: Callable[[int], None]) -> None:
        """Call `on_change` with a season's id whenever it owes posts, or one of its games has changed."""
        self._season_subscribers.append(on_change)

    async def open(self) -> None:
        """Open the database, and migrate it if that is due."""
        await self.database.open()

    async def close(self) -> None:
        """Stop the workers and close the database. Whatever uses a service must have finished."""
        self.workers.close()
        await self.database.close()

    def _changed(self, game_id: int) -> None:
        for subscriber in self._subscribers:
            subscriber(game_id)

    def _season_changed(self, season_id: int) -> None:
        for subscriber in self._season_subscribers:
            subscriber(season_id)
