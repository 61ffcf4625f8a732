"""The title of an entry of the audit log."""

from bot.chat.words.changes import key_name
from bot.games.types import TAKEN_OVER, Act, Entry, duration


def deed(entry: Entry) -> str:
    """What was done, in a few words that name no person."""
    seat = entry.faction.label if entry.faction else ""
    if entry.redoes:
        return f"Redo override {entry.redoes}"
    match entry.act:
        case Act.ALTER:
            return _alteration(entry.what.split(), seat)
        case Act.ORDER:
            return f'Give "{entry.what}" for {seat}'
        case Act.DEFAULT:
            return f"Force the default for {seat or 'all who must decide'}"
        case Act.REWIND:
            return f"Take back override {entry.undoes}" if entry.undoes else "Rewind the war"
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
        case Act.MOVE:
            return "Move the game"
        case Act.LOOK if entry.what == TAKEN_OVER:
            return f"Take over {seat} from the computer"
        case Act.LOOK:
            return f"Look at {seat}'s secrets"
        case Act.PROBE:
            return f"Name cards for {seat}"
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
        case ["rule", name, *_]:
            return f"Set the house rule {name.replace('_', ' ')}"
        case ["declare", winner]:
            return "Declare a draw" if winner == "draw" else f"Declare {winner.capitalize()} the winner"
        case ["turn", *_]:
            return f"Begin {seat}'s turn"
        case ["remove", _]:
            return f"Remove {seat} from the war"
    return {"truce": "Set a truce", "skip": "Skip the turn", "cancel": "Cancel the battle"}.get(
        words[0], "Abort the war"
    )
