"""The words for the audit log's entries (preview, announcement, line of the list), and for an open dispute."""

from dataclasses import replace

from bot.chat.words.changes import change_list, key_name
from bot.chat.words.text import plain
from bot.games.types import LENT, TAKEN_OVER, Act, Dispute, Entry, Record, duration
from rules.core.events import Change
from rules.core.phrases import count, shorten

FEW_CHANGES, ALL_CHANGES = 10, 1000
_BY_PLAYERS = (Act.DISPUTE, Act.WITHDRAW)
_REDO = (
    "⚠️ **The override to take back was itself an undo, so this puts override {} back in force.** "
    "To go further back instead, name an earlier one with `/gm undo override:`."
)
UNPINGABLE = (
    "⚠️ The moderators' role cannot be pinged, so a dispute calls the server's owner instead. "
    "To change that, turn on “Allow anyone to @mention this role” in the role's settings."
)


def who(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else "somebody"


def details(record: Record, guild_id: int, most: int) -> list[str]:
    """List what an entry changed, what follows from it, and its reason."""
    entry = record.entry
    seen = [f"👁️ {_sight(record)}"] if entry.secret or entry.left else []
    undone = [f"- Takes back override {entry.undoes}"] if entry.undoes and entry.act is not Act.REWIND else []
    if entry.redoes:
        undone = [f"- Takes back override {entry.undoes}, which had taken back override {entry.redoes}"]
    reason = [f"**{'Ruling' if entry.closes else 'Reason'}:** {plain(entry.reason)}"] if entry.reason else []
    listed = [*undone, *_facts(record, guild_id), *change_list(entry.changes, most)]
    return [*listed, *([""] if listed else []), *_notes(entry), *seen, *reason]


def _facts(record: Record, guild_id: int) -> list[str]:
    entry, before = record.entry, who(record.before_id) if record.before_id is not None else "the computer"
    seat = entry.faction.label if entry.faction else ""
    match entry.act:
        case Act.SEAT:
            left = [f"- {entry.left.label}: {who(record.after_id)} → the computer"] if entry.left else []
            back = [f"- {entry.returned.label}: the computer → {before}"] if entry.returned else []
            return [f"- {seat}: {before} → {who(record.after_id)}", *left, *back]
        case Act.HAND_OVER | Act.UNSEAT:
            return [f"- {seat}: {before} → the computer"]
        case Act.MOVE if entry.channels:
            return [f"- Channel: <#{entry.channels[0]}> → <#{entry.channels[1]}>"]
        case Act.REWIND:
            back = [f"- Back to {entry.what[0].lower()}{entry.what[1:]}"] if entry.what else []
            return [*back, f"- {count(entry.amount, 'order')} taken back"] if entry.amount else back
        case Act.DISPUTE if entry.what:
            link = entry.message and f" https://discord.com/channels/{guild_id}/{entry.message[0]}/{entry.message[1]}"
            return [f"- {entry.what}{link or ''}"]
    return []


def _notes(entry: Entry) -> list[str]:
    keys = {change.key: change for change in entry.changes}
    match entry.act:
        case Act.REWIND if "phase" in keys and keys["phase"].after == "over":
            return []
        case Act.REWIND:
            exported = " The game was over, so its export may have shown every hand." * _reopens(keys)
            return [f"The deck is shuffled anew, and sealed orders must be given again.{exported}", *_rearmed(keys)]
        case Act.ORDER if entry.trapped:
            return ["It springs a trap, whose penalty shows once the order is given."]
        case Act.SEAT if entry.what == LENT:
            return ["The host stays the seat's owner, and may reclaim it."]
        case Act.ALTER if "sealed orders" in keys and "phase" not in keys:
            return ["The sealed bids or deployments that this drops must be given again."]
        case Act.ALTER if "war_chest" in keys:
            return ["The war chests are already paid out, so nobody's coins change."]
        case Act.ALTER if "handicap" in keys:
            return ["The handicaps were settled at mobilization, so nobody's divisions change."]
        case Act.DEFAULT:
            return ["The computer decides the rest of this turn or battle. This does not count as a missed deadline."]
        case Act.HAND_OVER:
            return ["Anybody may take the seat, and its owner may reclaim it."]
        case Act.PAUSE:
            return [f"No clock runs, but you may still play. The pause ends by <t:{entry.amount}:f> at the latest."]
        case Act.DISPUTE if entry.amount:
            return [
                "This paused the game. `/gm resolve` or a withdrawal ends the dispute; `/game resume` votes to go on."
            ]
        case Act.DISPUTE if not entry.dispute:
            return ["It is open until a moderator rules with `/gm resolve`, or it is withdrawn."]
        case Act.WITHDRAW if entry.stays_open:
            return [f"Dispute {entry.dispute} stays open for the other complaints."]
        case Act.WITHDRAW | Act.RULING | Act.RESUME if entry.closes:
            return [f"Dispute {entry.dispute} is closed."]
        case Act.PROBE:
            return ["It was refused, and nothing has changed."]
    return []


def _reopens(keys: dict[str, Change]) -> bool:
    return ("phase" in keys and keys["phase"].before == "over") or ("ending" in keys and keys["ending"].after == "none")


def _rearmed(keys: dict[str, Change]) -> list[str]:
    sprung, armed = keys.get("sprung"), keys.get("traps")
    again = sprung and armed and any(f"{place}=" in sprung.before for place in armed.after.split())
    return ["A trap is armed again, and everybody has seen its penalty."] if again else []


def _sight(record: Record) -> str:
    actor, seat = who(record.actor_id), record.entry.faction.label if record.entry.faction else ""
    match record.entry.act:
        case Act.LOOK | Act.SEAT:
            seer = who(record.after_id) if record.entry.act is Act.SEAT else actor
            also = f", and already knows {record.entry.left.label}'s" if record.entry.left else ""
            return f"{seer} sees {seat}'s hand and its other secrets{also}."
        case Act.PROBE if not seat:
            return f"{actor} learns that some of those cards are in a hand."
        case Act.PROBE if record.entry.what == "take":
            return f"{actor} learns that a certain Factory card is not in the offer."
        case Act.PROBE if record.entry.what == "trap":
            return f"{actor} learns that a certain trap of {seat}'s is already on the board."
        case Act.PROBE:
            return f"{actor} learns that {seat} does not hold those cards, or cannot be given them."
    return f"{actor} knows a secret of {seat or 'the table'}, having chosen it. It is left out here."


def ousted(record: Record | None) -> tuple[int, ...]:
    """Return whom the announcement pings although they no longer have a seat."""
    return (record.before_id,) if record and record.entry.calls_ousted and record.before_id else ()


def actor(record: Record) -> str:
    entry = record.entry
    if entry.act in _BY_PLAYERS:
        return f"{who(record.actor_id)} ({entry.playing.label if entry.playing else 'a former player'})"
    playing = f", **playing {entry.playing.label}** in this game" if entry.playing else ""
    return f"{who(record.actor_id)} ({'host' if entry.as_host else 'moderator'}{playing})"


def announcement(record: Record, guild_id: int, most: int = FEW_CHANGES) -> list[str]:
    entry = record.entry
    title = f"⚖️ Override {record.number}: {action_title(entry)}"
    if entry.act is Act.RULING:
        title = f"⚖️ Ruling on dispute {entry.dispute} (entry {record.number} of the audit log)"
    elif entry.act in _BY_PLAYERS:
        title = f"🚩 {action_title(entry)}" if entry.dispute else f"🚩 Dispute {record.number}"
    return [f"### {title}", f"By {actor(record)}", *details(record, guild_id, most)]


def preview(record: Record, guild_id: int) -> list[str]:
    if record.entry.trapped:
        record = replace(record, entry=replace(record.entry, changes=()))
    told = "Nothing has changed yet. If you confirm, all this is announced in the game's channel"
    return [
        f"### {action_title(record.entry)}?",
        *([_REDO.format(record.entry.redoes)] if record.entry.redoes else []),
        *details(record, guild_id, 2 * FEW_CHANGES),
        f"-# {told}, by {actor(record)}.",
    ]


def line(record: Record) -> str:
    entry = record.entry
    reason = f": {plain(shorten(entry.reason, 80))}" if entry.reason else ""
    return f"**{record.number}. {action_title(entry)}**, by {actor(record)} <t:{entry.at}:R>{reason}"


def action_title(entry: Entry) -> str:
    """Say what was done, in a few words that name no person."""
    seat = entry.faction.label if entry.faction else ""
    if entry.redoes:
        return f"Redo override {entry.redoes}"
    match entry.act:
        case Act.ALTER:
            return _alteration(entry.what.split(), seat)
        case Act.ORDER:
            return f'Give "{entry.what}" for {seat}'
        case Act.DEFAULT:
            return f"Let the computer decide for {seat or 'all who must act'}"
        case Act.REWIND:
            return f"Take back override {entry.undoes}" if entry.undoes else "Rewind the game"
        case Act.SEAT:
            return f"Seat a player as {seat}"
        case Act.HAND_OVER:
            return f"Hand {seat} to the computer ({entry.what})"
        case Act.UNSEAT:
            return f"Remove the player of {seat}"
        case Act.RESUME if entry.dispute:
            return f"Rule on dispute {entry.dispute}, and resume the game"
        case Act.PAUSE | Act.RESUME:
            return f"{entry.act.capitalize()} the game"
        case Act.EXTEND:
            return f"Give {duration(entry.amount)} more" if entry.amount > 0 else "Take back an extension"
        case Act.PACE:
            return "Change the pace"
        case Act.MOVE:
            return "Move the game"
        case Act.LOOK if entry.what == TAKEN_OVER:
            return f"Take over {seat} from the computer"
        case Act.LOOK:
            return f"Look at {seat}'s secrets"
        case Act.PROBE:
            return f"Name {'a trap' if entry.what == 'trap' else 'cards'} for {seat or 'the table'}"
        case Act.DISPUTE:
            return f"Complaint in dispute {entry.dispute}" if entry.dispute else "Dispute"
        case Act.WITHDRAW:
            return f"Withdrawal from dispute {entry.dispute}"
        case Act.RULING:
            return f"Rule on dispute {entry.dispute}"
        case Act.REOPEN:
            return f"Reopen dispute {entry.dispute}"


def _alteration(words: list[str], seat: str) -> str:
    match words:
        case ["set", _, key, *_]:
            return f"Set {seat}'s {key_name(key)}"
        case ["table", key, *_]:
            return f"Set the table's {key.replace('_', ' ')}"
        case ["finish"]:
            return "End the first half, and score it"
        case ["rule", name, *_]:
            return f"Set the house rule {name.replace('_', ' ')}"
        case ["declare", winner]:
            return "Declare a draw" if winner == "draw" else f"Declare {winner.capitalize()} the winner"
        case ["turn", *_]:
            return f"Begin {seat}'s turn"
        case ["remove", _]:
            return f"Remove {seat} from the war"
    return {"truce": "Set a truce", "skip": "Skip the turn", "cancel": "Cancel the battle"}.get(
        words[0], "Abort the game"
    )


def dispute_headline(dispute: Dispute | None) -> list[str]:
    if dispute is None:
        return []
    return [f"🚩 **Dispute {dispute.number} is open,** with {count(len(dispute.complaints), 'complaint')}."]


def dispute_details(dispute: Dispute | None) -> list[str]:
    if dispute is None:
        return []
    complaints = [f"- {actor(one)}: {plain(shorten(one.entry.reason, 120))}" for one in dispute.complaints]
    return [
        *dispute_headline(dispute),
        *complaints,
        "-# `/game dispute` adds to it. A moderator closes it with `/gm resolve`.",
    ]
