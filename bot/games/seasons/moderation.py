"""Preview an override of a season, make it once it is confirmed, and read the audit log."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from cachetools import FIFOCache

from bot.games.errors import GameError
from bot.games.seasons.change import SeasonChange
from bot.games.seasons.news import News, Signature, Topic, read_news
from bot.games.seasons.overrides import SeasonOverride
from bot.games.seasons.progress import settle
from bot.games.seasons.state import Season
from bot.games.seasons.transactions import SeasonTransactions
from bot.store import seasons
from bot.store.faults import UnavailableError
from bot.store.games import Person

_MOST_PROPOSALS = 500


@dataclass(frozen=True)
class SeasonProposal:
    """An override that has been previewed: the season as it would be, and what would be announced, itself first."""

    token: str
    season: Season
    override: SeasonOverride
    moderator: Person
    reason: str
    news: Sequence[News]


class _TrialOverError(Exception):
    """Rolls a preview's transaction back."""


class SeasonModeration:
    """The caller checks that the person moderates the server. Proposals are kept in memory only."""

    def __init__(self, transactions: SeasonTransactions) -> None:
        self._transactions = transactions
        self._proposals: FIFOCache[str, SeasonProposal] = FIFOCache(_MOST_PROPOSALS)

    async def propose(self, season_id: int, moderator: Person, override: SeasonOverride, reason: str) -> SeasonProposal:
        """Try an override, and store nothing."""
        with suppress(_TrialOverError):
            async with self._transactions.recording(season_id) as change:
                news = await _carry_out(change, moderator, override, reason)
                raise _TrialOverError
        proposal = SeasonProposal(secrets.token_hex(8), change.season, override, moderator, reason, news)
        self._proposals[proposal.token] = proposal
        return proposal

    def drop(self, token: str, guild_id: int, user_id: int) -> SeasonProposal:
        """Remove a proposal and return it. Only whoever was shown it can do so, and only on its season's server."""
        proposal = self._proposals.get(token)
        if proposal is None or (proposal.season.place.guild_id, proposal.moderator.id) != (guild_id, user_id):
            raise GameError("That preview has been used, or has run out. /season log shows what was done.")
        return self._proposals.pop(token)

    async def confirm(self, token: str, guild_id: int, user_id: int) -> tuple[SeasonProposal, bool]:
        """Make a previewed override, and return True. If it would now do something else, return a new preview."""
        shown = self.drop(token, guild_id, user_id)
        try:
            async with self._transactions.recording(shown.season.id) as change:
                news = await _carry_out(change, shown.moderator, shown.override, shown.reason)
                if _effects(news) != _effects(shown.news):
                    raise _TrialOverError
        except _TrialOverError:
            return await self.propose(shown.season.id, shown.moderator, shown.override, shown.reason), False
        except UnavailableError:
            self._proposals[token] = shown
            raise
        return shown, True

    async def audit(self, season_id: int, most: int, last: int | None = None) -> list[News]:
        """List the overrides up to a number, the newest first."""
        db = self._transactions.games.database.reader
        last = last or await seasons.last_override(db, season_id)
        return [read_news(one) for one in await seasons.overrides_up_to(db, season_id, last, most)]


async def _carry_out(change: SeasonChange, moderator: Person, override: SeasonOverride, reason: str) -> list[News]:
    """Make an override and enter it in the audit log. Returns its announcement, and those of all that follows."""
    await settle(change)
    earlier, number = len(change.news), await seasons.last_override(change.db, change.season.id) + 1
    actor, now = await change.number_for(moderator), change.transactions.now()
    signature = Signature(number=number, moderator=actor, plays=actor in change.state.places, reason=reason, at=now)
    news = (await override.carry_out(change, moderator, reason)).model_copy(update={"signature": signature})
    await seasons.add_override(change.db, change.season.id, number, news.encode())
    change.news.insert(earlier, news)
    await settle(change)
    return [one for one in change.news[earlier:] if one.topic is not Topic.SIGN_UP]


def _effects(news: Sequence[News]) -> list[object]:
    """Reduce news to what must be the same in a preview and in the deed: all but the time."""
    return [one.model_dump(exclude={"signature": {"at"}}) for one in news]
