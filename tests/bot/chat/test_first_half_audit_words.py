"""The audit log names the first half's overrides, and what a moderator learns by one."""

import pytest

from bot.chat.words.audit import announcement
from bot.store.audit import Act, Entry, Record
from rules import Faction


@pytest.mark.parametrize(
    ("entry", "title", "told"),
    [
        (Entry(Act.ALTER, what="finish"), "End the first half", ""),
        (Entry(Act.ALTER, what="table encounter_deck", secret=True), "encounter deck", "a secret of the table,"),
        (Entry(Act.PROBE, secret=True), "Name cards for the table", "are in a hand"),
        (Entry(Act.PROBE, faction=Faction.SAXONY, what="take", secret=True), "for Saxony", "not in the offer"),
        (Entry(Act.PROBE, faction=Faction.TOGAWA, what="trap", secret=True), "a trap for Togawa", "on the board"),
    ],
)
def test_an_override_is_announced_as_what_it_is(entry, title, told):
    heading, *lines = announcement(Record(entry), 1)
    assert title in heading
    assert told in "\n".join(lines)
