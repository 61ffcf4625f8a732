"""The buttons, selects and forms that 0.1.0 posted still work, and its games look as they did."""

import json

import pytest

from tests.bot.store.releases.replaying import BUTTON, FOLDER, Release, gist, route

pytestmark = pytest.mark.usefixtures("inline_sql")

SCREENS = """
    agreed atlas audit away cards checklist consent dealt entry filled forget form give handover help home lineup log
    map more options pause pick plan planned played queue queued ready rematch review seats settings sheet
    sit stand start status table undo zones
"""  # all of 0.1.0's but two: only a command led to the odds, and a moderator's preview never outlived a restart
WITH_BUTTONS = FOLDER / "0.1.0-buttons.sqlite"
RECORDED = sorted(path.with_suffix(".sqlite") for path in FOLDER.glob("*.jsonl"))  # answers are recorded at a release
_PARTS = 6

_UNDO = "a plan, quiet hours and a request to undo"
DROPPED = {
    # No gate is called weak while its loss would make nobody surrender.
    ("all units", "nordic", "pick:gain"): {"B5", "B6", "Saxony"},
    ("airships met", "nordic", "pick:end"): {"B5", "B6", "Saxony"},
    # The house rule on C7 is named only when Rusviet plays.
    ("artillery", "nordic", "status"): {"C7", "Rusviet"},
    ("artillery", "saxony", "status"): {"C7", "Rusviet"},
    ("ship combat", "nordic", "status"): {"C7", "Rusviet"},
    ("ship combat", "saxony", "status"): {"C7", "Rusviet"},
    ("lobby", "nordic", "status"): {"C7"},
    ("lobby", "crimea", "status"): {"C7"},
    # A move's legend explains only the signs that its destinations have.
    ("a queued order and a standing plan", "rusviet", "pick:move.coE5"): {"2"},
    ("a queued order and a standing plan", "rusviet", "pick:move.chD8"): {"2"},
    ("all units", "nordic", "pick:move.chA5"): {"2"},
    # The odds follow the choice. They are those of each card, of each preset, or of the seat's own plan.
    ("an attack", "rusviet", "pick:bid.0"): {"4", "85"},
    ("press", "rusviet", "pick:press"): {"1"},
    ("move", "rusviet", "pick:fight"): {"85"},
    ("move", "rusviet", "give:fight"): {"85"},
    (_UNDO, "rusviet", "consent:5.yes"): {"85"},
    (_UNDO, "rusviet", "consent:5.no"): {"85"},
    ("an attack", "rusviet", "planned:battle.3.lowest.0.outnumbered.0"): {"15", "4"},
    ("an attack", "rusviet", "planned:battle.3.lowest.0.outnumbered.1"): {"15", "4"},
    # The odds assume an enemy that weighs its bids, so a low bid wins less often.
    ("an attack", "rusviet", "pick:bid"): {"85"},
    ("an attack", "rusviet", "give:bid.0.2"): {"1", "15"},
    ("an attack", "rusviet", "pick:bid.0.2"): {"1", "15"},
    (_UNDO, "saxony", "planned:battle"): {"2", "30"},
    (_UNDO, "saxony", "consent:5.no"): {"2", "30"},
}
"""The facts that an answer of 0.1.0 gave and today's leaves out on purpose, by game, seat and control."""

SUCCEEDED = {"truce:": "pick:truce offer"}
"""The controls that today's answers offer in place of one of 0.1.0's. The old one still works where it was posted."""


def recorded(database):
    return [json.loads(line) for line in database.with_suffix(".jsonl").read_text().splitlines()]


def name(sent):
    return sent.get("command") or route(sent["data"].get("values", [sent["data"]["custom_id"]])[0])


async def differences(release, sent):
    """List what today's answer lacks of the recorded one. It may say and offer more."""
    then, now = sent["answer"], gist(answer := await release.send(sent))
    if "More details" in getattr(answer, "labels", ()):  # what no longer fits the screen is one tap away
        table = release.tables[sent["game"]]
        now["facts"] += gist(await table.tap(release.member(table, sent["by"]), answer, "More details"))["facts"]
    offered = {*now["offers"], *(one.partition(":")[0] + ":" for one in now["offers"])}  # it may gain an argument
    offered |= {old for new, old in SUCCEEDED.items() if new in now["offers"]}
    facts = {*then["facts"]} - DROPPED.get((sent["game"], sent["by"], name(sent)), set())
    lacking = sorted({*then["offers"]} - offered | facts - {*now["facts"]})
    if "orders" in then and (orders := await release.orders(release.tables[sent["game"]])) != then["orders"]:
        lacking.append(f"{orders} is not {then['orders']}")
    return [(sent["game"], sent["by"], name(sent), lacking, answer.text)] if lacking or now["refused"] else []


def test_every_screen_is_recorded():
    assert {name(sent).partition(":")[0] for sent in recorded(WITH_BUTTONS)} == set(SCREENS.split())


@pytest.mark.parametrize("database", RECORDED, ids=lambda path: path.stem)
async def test_what_only_looks_shows_what_it_did(server, tmp_path, database):
    await (release := Release(server, database, tmp_path)).open()
    looks = [sent for sent in recorded(database) if not sent["changes"]]
    assert looks
    assert [one for sent in looks for one in await differences(release, sent)] == []


@pytest.mark.parametrize("part", range(_PARTS))
@pytest.mark.sampled
async def test_what_changes_a_game_does_what_it_did(server, tmp_path, part):
    release, found = Release(server, WITH_BUTTONS, tmp_path), []
    for sent in [one for one in recorded(WITH_BUTTONS) if one["changes"]][part::_PARTS]:
        await release.open()
        found += await differences(release, sent)
    assert found == []


async def test_an_old_button_acts_once_and_the_comparison_notices_a_dead_one(server, tmp_path):
    await (release := Release(server, WITH_BUTTONS, tmp_path)).open()
    sent = next(one for one in recorded(WITH_BUTTONS) if one["type"] == BUTTON and name(one) == "give:pass")
    assert [gist(await release.send(sent))["refused"] for _ in range(2)] == [False, True]
    assert await differences(release, sent)
