-- Since when a timer has stood still, because its player has not been told or cannot act. NULL while it runs.
ALTER TABLE timers ADD COLUMN held_at INTEGER;

-- A game's thread that is locked, or its server that is unavailable. While the game is there, its clocks stand.
CREATE TABLE closed_places (
    place_id INTEGER NOT NULL,
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (place_id, game_id)
) WITHOUT ROWID;
CREATE INDEX closed_places_by_game ON closed_places (game_id);

-- Always empty. A row is written and deleted in one transaction, to learn whether the disk has room for an order.
CREATE TABLE write_probe (
    filler BLOB NOT NULL
);
