"""The war's stored form."""

from rules.core.events import Whisper
from rules.core.saving import StoredForm
from rules.war.events import EVENTS
from rules.war.state import State

FORMAT = 1
STORED = StoredForm(FORMAT, State, (*EVENTS, Whisper))
dump_state, load_state, dump_events, load_events = (
    STORED.dump_state,
    STORED.load_state,
    STORED.dump_events,
    STORED.load_events,
)


def load_whispers(text: str) -> tuple[Whisper, ...]:
    return STORED.load_only(Whisper, text)
