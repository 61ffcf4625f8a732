"""List what is stored beside the positions, each with its reader, so that the doctor and the backups can check it."""

from zoneinfo import ZoneInfo

from bot.games.clock.holds import read_schedule
from bot.games.lobby.setup import Setup
from bot.games.seasons.news import read_news
from bot.games.seasons.state import SeasonState
from bot.games.servers.settings import ServerSettings
from bot.games.session.state import SessionState
from bot.store.audit import read_entry
from bot.store.games import Status
from bot.store.health import Column
from bot.store.outbox import read_post
from bot.store.posted import read_prompt
from bot.store.timers import Alarm
from rules.core.factions import Faction

COLUMNS = (
    Column("games", "books", SessionState.decode, "id"),
    Column("games", "setup", Setup.model_validate_json, "id"),
    Column("games", "status", Status, "id"),
    Column("members", "faction", Faction),
    Column("members", "owns", Faction),
    Column("timers", "faction", Faction),
    Column("timers", "kind", Alarm),
    Column("timers", "schedule", read_schedule),
    Column("outbox", "post", read_post),
    Column("addressees", "post", read_post),
    Column("posted", "prompt", read_prompt),
    Column("audit", "entry", read_entry),
    Column("servers", "settings", ServerSettings.model_validate_json, None),
    Column("seasons", "state", SeasonState.model_validate_json, None),
    Column("season_outbox", "news", read_news, None),
    Column("season_audit", "news", read_news, None),
    Column("profiles", "zone", ZoneInfo, None),
)
