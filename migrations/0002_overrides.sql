-- The audit log: one row for each override and each dispute. When a person asks to be forgotten their id here
-- becomes NULL, or in before_id, where NULL is the computer, 0.
CREATE TABLE audit (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    actor_id  INTEGER,
    before_id INTEGER,          -- who held the seat that it changed
    after_id  INTEGER,          -- and who holds it since
    entry     TEXT    NOT NULL, -- JSON: what was done, why, and the public facts before and after
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE INDEX audit_by_actor ON audit (actor_id);

-- A step that undoes or rewinds goes on from an earlier one; every other step follows the one before it.
ALTER TABLE steps ADD COLUMN follows INTEGER;
-- The message that told the channel of the step, and where it is, so that a dispute can link to it.
ALTER TABLE steps ADD COLUMN channel_id INTEGER;
ALTER TABLE steps ADD COLUMN message_id INTEGER;
-- A moderator or the host took their seat away, so they cannot take it or another by themselves.
ALTER TABLE members ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
-- Games can be moved. Of those in one channel, the one with the highest arrival came last.
ALTER TABLE games ADD COLUMN arrival INTEGER NOT NULL DEFAULT 0;
