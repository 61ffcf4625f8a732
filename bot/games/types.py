"""The types and pure functions that the services share with the chat."""

from bot.computer.players import Level
from bot.computer.war.odds import odds_to_show
from bot.games.advice import Advice, may_ask_advice
from bot.games.battles.codes import attack_code, attack_from, plan_code, plan_from
from bot.games.battles.plans import (
    Attack,
    Battles,
    Bidding,
    Cards,
    Defence,
    Plan,
    Refuge,
    Retreat,
    Salvo,
    SeatPlans,
    Stake,
    plans_of,
)
from bot.games.battles.service import check_answers, check_attack
from bot.games.battles.tactics import Front, Planned, Tactics
from bot.games.clock.holds import HEARTBEAT
from bot.games.clock.pace import DAY, PACES, duration, is_live, pace_name, read_pace, read_time
from bot.games.clock.pace_votes import PaceVote, Threshold, threshold, voting_time
from bot.games.clock.schedule import MOST_QUIET_HOURS
from bot.games.errors import GameError, NoGameError, StaleError, TurnCameError
from bot.games.lobby.ballots import ballot_of, place_in_ballot
from bot.games.lobby.entry.doubts import Doubt, doubts
from bot.games.lobby.entry.sheets import Sheet
from bot.games.lobby.entry.survey import Page, Reading, Survey, Values
from bot.games.lobby.estimate import Estimate, Way, estimate
from bot.games.lobby.guided_start import check_may_describe, guide_of, hand_size, sheet_for
from bot.games.lobby.lobby import UnconfirmedError, check_host, check_lobby, hosts, may_host
from bot.games.lobby.seating import HIGHEST_BID, Answer, Ballot, Seating, Share
from bot.games.lobby.setup import (
    GUIDED,
    Guide,
    Setup,
    awaited,
    clashes,
    draw_factions,
    free_factions,
    hindrance,
    setup_of,
    taken_factions,
    unconfirmed,
)
from bot.games.lobby.uploads import Upload
from bot.games.moderation.action import Moderator, ModeratorAction
from bot.games.moderation.clocks import Extend, ForceDefault, Pause, Resume, SetPace
from bot.games.moderation.disputes import Called, Resolve
from bot.games.moderation.position import Alter, GiveOrder, Look, Rewind
from bot.games.moderation.seats import Relocate, Reseat, Unseat
from bot.games.moderation.service import Proposal, Ruling
from bot.games.moderation.take_back import FINAL, TakeBack
from bot.games.outbox import PostContext
from bot.games.play.complaints import Dispute
from bot.games.play.orders import Receipt, Ticket
from bot.games.play.undo import Undoable
from bot.games.queries.archive import Chronicle, Export
from bot.games.queries.moments import Moment, chosen, narrowed
from bot.games.queries.unseen import Unseen
from bot.games.queries.views import Listing, PlayerView, Recap, TakenBack
from bot.games.seasons.moderation import SeasonProposal
from bot.games.seasons.news import News, Topic
from bot.games.seasons.outbox import SeasonPost
from bot.games.seasons.overrides import (
    AS_PLAYED,
    LEVEL,
    AdjustPoints,
    Advance,
    CancelSeason,
    MoveSeason,
    RemovePlayer,
    Replay,
    SeasonOverride,
    SeatPlayer,
    SetResult,
    find_table,
)
from bot.games.seasons.schedule import MOST_ROUNDS, table_sizes
from bot.games.seasons.service import Joined, check_may_start, check_organiser
from bot.games.seasons.standings import (
    FOR_FIRST,
    Finish,
    SeasonStanding,
    TieBreak,
    finishes,
    points_for,
    qualifiers,
    season_standings,
)
from bot.games.seasons.state import (
    ABSENCE_ALLOWED,
    MOST_PLAYERS,
    Obstacle,
    Phase,
    Season,
    SeasonState,
    Stage,
    Table,
    Terms,
    table_label,
)
from bot.games.seasons.table_games import game_title
from bot.games.servers.people import Absence
from bot.games.servers.ratings import Standing
from bot.games.servers.settings import ServerSettings
from bot.games.servers.time_zones import REGIONS, is_fixed, suggested_zones, zone_name, zones
from bot.games.session.planned_turns import MOST_TURNS, PlannedTurn, Script
from bot.games.session.sketching import Rehearsal, Sketch, TurnOutlook
from bot.games.session.state import AWAY_DAYS, Seat
from bot.games.session.transactions import seat_held
from bot.games.standard.plans import STANDARD_TACTICS
from bot.games.tutorial.exercises import LEARNER, OPPONENT, Attempt, Exercise, Verdict
from bot.games.tutorial.service import Practice, Progress
from bot.games.war.plans import WAR_TACTICS
from bot.store.audit import LENT, TAKEN_OVER, Act, Entry, Record
from bot.store.faults import CORRUPT, DamagedError, DamagedRecordError, UnavailableError, is_corrupt
from bot.store.games import Game, GameKind, Person, Place, Status
from bot.store.outbox import LATEST, PERSONAL, WITH_MAP, Kind, Mention, OutboxEntry
from bot.store.posted import Posted
from bot.store.profiles import Profile
from bot.store.text_index import TextIndex
from bot.workers import Priority
from rules.core.conduct import PlanOdds

__all__ = [
    "ABSENCE_ALLOWED",
    "AS_PLAYED",
    "AWAY_DAYS",
    "CORRUPT",
    "DAY",
    "FINAL",
    "FOR_FIRST",
    "GUIDED",
    "HEARTBEAT",
    "HIGHEST_BID",
    "LATEST",
    "LEARNER",
    "LENT",
    "LEVEL",
    "MOST_PLAYERS",
    "MOST_QUIET_HOURS",
    "MOST_ROUNDS",
    "MOST_TURNS",
    "OPPONENT",
    "PACES",
    "PERSONAL",
    "REGIONS",
    "STANDARD_TACTICS",
    "TAKEN_OVER",
    "WAR_TACTICS",
    "WITH_MAP",
    "Absence",
    "Act",
    "AdjustPoints",
    "Advance",
    "Advice",
    "Alter",
    "Answer",
    "Attack",
    "Attempt",
    "Ballot",
    "Battles",
    "Bidding",
    "Called",
    "CancelSeason",
    "Cards",
    "Chronicle",
    "DamagedError",
    "DamagedRecordError",
    "Defence",
    "Dispute",
    "Doubt",
    "Entry",
    "Estimate",
    "Exercise",
    "Export",
    "Extend",
    "Finish",
    "ForceDefault",
    "Front",
    "Game",
    "GameError",
    "GameKind",
    "GiveOrder",
    "Guide",
    "Joined",
    "Kind",
    "Level",
    "Listing",
    "Look",
    "Mention",
    "Moderator",
    "ModeratorAction",
    "Moment",
    "MoveSeason",
    "News",
    "NoGameError",
    "Obstacle",
    "OutboxEntry",
    "PaceVote",
    "Page",
    "Pause",
    "Person",
    "Phase",
    "Place",
    "Plan",
    "PlanOdds",
    "Planned",
    "PlannedTurn",
    "PlayerView",
    "PostContext",
    "Posted",
    "Practice",
    "Priority",
    "Profile",
    "Progress",
    "Proposal",
    "Reading",
    "Recap",
    "Receipt",
    "Record",
    "Refuge",
    "Rehearsal",
    "Relocate",
    "RemovePlayer",
    "Replay",
    "Reseat",
    "Resolve",
    "Resume",
    "Retreat",
    "Rewind",
    "Ruling",
    "Salvo",
    "Script",
    "Season",
    "SeasonOverride",
    "SeasonPost",
    "SeasonProposal",
    "SeasonStanding",
    "SeasonState",
    "Seat",
    "SeatPlans",
    "SeatPlayer",
    "Seating",
    "ServerSettings",
    "SetPace",
    "SetResult",
    "Setup",
    "Share",
    "Sheet",
    "Sketch",
    "Stage",
    "Stake",
    "StaleError",
    "Standing",
    "Status",
    "Survey",
    "Table",
    "Tactics",
    "TakeBack",
    "TakenBack",
    "Terms",
    "TextIndex",
    "Threshold",
    "Ticket",
    "TieBreak",
    "Topic",
    "TurnCameError",
    "TurnOutlook",
    "UnavailableError",
    "UnconfirmedError",
    "Undoable",
    "Unseat",
    "Unseen",
    "Upload",
    "Values",
    "Verdict",
    "Way",
    "attack_code",
    "attack_from",
    "awaited",
    "ballot_of",
    "check_answers",
    "check_attack",
    "check_host",
    "check_lobby",
    "check_may_describe",
    "check_may_start",
    "check_organiser",
    "chosen",
    "clashes",
    "doubts",
    "draw_factions",
    "duration",
    "estimate",
    "find_table",
    "finishes",
    "free_factions",
    "game_title",
    "guide_of",
    "hand_size",
    "hindrance",
    "hosts",
    "is_corrupt",
    "is_fixed",
    "is_live",
    "may_ask_advice",
    "may_host",
    "narrowed",
    "odds_to_show",
    "pace_name",
    "place_in_ballot",
    "plan_code",
    "plan_from",
    "plans_of",
    "points_for",
    "qualifiers",
    "read_pace",
    "read_time",
    "season_standings",
    "seat_held",
    "setup_of",
    "sheet_for",
    "suggested_zones",
    "table_label",
    "table_sizes",
    "taken_factions",
    "threshold",
    "unconfirmed",
    "voting_time",
    "zone_name",
    "zones",
]
