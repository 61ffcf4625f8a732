-- The audit log: one row for each override and each dispute. Names are looked up in `members`, and the three ids are
-- set to NULL when that person asks to be forgotten.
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
