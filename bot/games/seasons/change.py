"""A season, open for change within one transaction."""

from dataclasses import dataclass, field

from bot.games.seasons.news import News, Topic
from bot.games.seasons.state import Season, SeasonState, Stage
from bot.games.session.transactions import GameTransactions
from bot.store import seasons
from bot.store.database import Connection
from bot.store.games import Person


@dataclass
class SeasonChange:
    """Games and people are stored as they change. `SeasonTransactions` stores the season and its news at the end."""

    transactions: GameTransactions
    db: Connection
    season: Season
    news: list[News] = field(default_factory=list)
    changed_games: set[int] = field(default_factory=set)

    @property
    def state(self) -> SeasonState:
        return self.season.state

    def announce(self, news: News) -> None:
        if news not in self.news:
            self.news.append(news)

    def show_sign_up(self) -> None:
        """Have the sign-up post brought up to date."""
        self.announce(News(topic=Topic.SIGN_UP))

    async def number_for(self, person: Person) -> int:
        """Find the number by which the season knows a person, or give them one."""
        if (number := self.season.number_of(person.id)) is None:
            number = await seasons.add_person(self.db, self.season.id, person)
            self.season.people[number] = person
        return number

    def withdraw(self, player: int, why: Topic | None) -> None:
        """Take a person off the waiting list, or out of their place. `why` is announced if they were playing."""
        state = self.state
        if why and state.is_under_way and player in state.places:
            self.announce(News(topic=why, player=player))
        state.waiting = [one for one in state.waiting if one != player]
        state.places = [None if one == player else one for one in state.places]
        state.finalists = [None if one == player else one for one in state.finalists]
        if state.stage is Stage.SIGN_UP:
            state.places = [one for one in state.places if one is not None]
            self.show_sign_up()
