"""How often a snapshot is decoded, and what the migration makes of 0.1.0's log and plans."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.app import build_halves
from bot.games.battles.plans import SeatPlans, plans_of
from bot.games.session.state import SessionState
from bot.store.database import Database
from bot.store.log import Logs
from rules.core.events import TurnBegan
from rules.war.engine import WAR
from tests.bot.wars import FRONT

RELEASED = Path(__file__).with_name("releases") / "0.1.0.sqlite"


async def test_a_bolster_loads_one_snapshot_from_the_command_to_the_post(server, monkeypatch):
    server.fakes.skip_drawing()
    table = await server.table(FRONT)
    await server.restart()
    loads, load = [], WAR.stored.load_state
    monkeypatch.setattr(WAR.stored, "load_state", lambda *stored: loads.append(stored) or load(*stored))
    await table.play("rusviet: bolster power")
    assert "bolstered" in table.last.text
    assert table.last.pictures
    assert len(loads) == 1


async def test_released_steps_snapshots_and_plans_become_the_wars(tmp_path):
    path = shutil.copy(RELEASED, tmp_path / "allout.db")
    with closing(sqlite3.connect(path)) as old, old:
        old.execute(  # the recording has a battle plan, but none that stands or ends a turn
            "UPDATE games SET books = json_replace(books, '$.seats.rusviet.ending', json('true'), "
            "'$.seats.rusviet.defence', json(?))",
            ('{"power": 2, "cards": "all", "reserve": 1, "retreat": "once", "then_end": true}',),
        )
        stored = {game: json.loads(text) for game, text in old.execute("SELECT id, books FROM games")}
    seats = {(game, name): seat for game, data in stored.items() for name, seat in data.get("seats", {}).items()}
    assert all(any(seat[key] for seat in seats.values()) for key in ("plan", "defence", "ending"))

    await (database := Database(path)).open()
    try:
        db = database.reader
        for (game, name), before in seats.items():
            seat = (await SessionState.read(db, game)).seats[name]
            assert plans_of(seat, "war") == SeatPlans.model_validate(before)
            kept = {key: value for key, value in before.items() if key not in (*SeatPlans.model_fields, "queued")}
            assert kept.items() <= seat.model_dump(mode="json", exclude_unset=True).items()
        for game in {game for game, _ in seats}:
            log = Logs(build_halves().engines)(db, game)
            latest = await log.latest()
            entries = await log.after(latest.step, -1)
            begun = {one.number: event for one in entries for event in one.events if isinstance(event, TurnBegan)}
            assert {link.number: link.begins for link in await log.line_to() if link.begins} == begun
            assert {latest.engine, *(one.engine for one in entries)} == {WAR}
    finally:
        await database.close()
