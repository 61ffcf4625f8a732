"""The first half's stored form."""

from rules.core.saving import StoredForm
from rules.standard.events import EVENTS, PRIVATE_EVENTS
from rules.standard.state import State

FORMAT = 1
STORED = StoredForm(FORMAT, State, (*EVENTS, *PRIVATE_EVENTS))
