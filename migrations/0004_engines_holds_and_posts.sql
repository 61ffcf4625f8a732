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

-- The messages that may have to be edited later: prompts, and the posts that an undo can void.
CREATE TABLE posted (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    text       TEXT,             -- as it was sent; kept for a game's latest messages only, and erased with any of its people
    step       INTEGER,          -- the step that it shows, if taking that back voids it
    prompt     TEXT,             -- JSON: what its buttons answer and the deadlines that it shows, until it is over
    voided     INTEGER NOT NULL, -- it is marked as taken back
    PRIMARY KEY (game_id, message_id)
);

INSERT INTO posted
SELECT game_id, message_id, channel_id, NULL, max(number), NULL, 0
FROM steps WHERE message_id NOTNULL AND channel_id NOTNULL GROUP BY game_id, message_id;

-- The people whom a post addresses by name and not by seat. They stand apart from the outbox, so that they can be erased.
CREATE TABLE addressees (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    nonce      TEXT    NOT NULL, -- the post's
    user_id    INTEGER NOT NULL,
    held_until INTEGER,          -- the end of their quiet hours, while the post is not yet in the outbox
    post       TEXT    NOT NULL, -- JSON, as in the outbox
    PRIMARY KEY (game_id, nonce, user_id)
) WITHOUT ROWID;

-- When a lobby was last used, so that it can pass to a player or expire. Times are seconds since 1970, and 0 is never.
CREATE TABLE lobby_activity (
    game_id        INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    used_at        INTEGER NOT NULL, -- by anybody
    warned_at      INTEGER NOT NULL, -- all were told that it will expire
    host_seen_at   INTEGER NOT NULL,
    host_warned_at INTEGER NOT NULL  -- the host was told that it will pass to a player
);

-- `books` now lists the complaints of the open dispute. Until now a dispute was open only while it stopped the clock.
UPDATE games SET books = json_set(books, '$.complaints', json_array((
    SELECT max(number) FROM audit WHERE game_id = games.id AND json_extract(entry, '$.act') = 'dispute'
)))
WHERE CASE WHEN json_valid(books) THEN json_extract(books, '$.paused_by') NOT IN ('moderator', 'host') END;

-- The kind of game that a placing is from: both halves, Scythe alone, or the war alone, as all were until now.
ALTER TABLE placings ADD COLUMN kind TEXT NOT NULL DEFAULT 'war';

-- The engine that reads a step or a snapshot: the war's, or the first half's.
ALTER TABLE steps ADD COLUMN engine TEXT NOT NULL DEFAULT 'war';
ALTER TABLE snapshots ADD COLUMN engine TEXT NOT NULL DEFAULT 'war';

-- The faction whose turn a step began, and in which round, so that turns are found without reading events.
ALTER TABLE steps ADD COLUMN begins_turn TEXT;
ALTER TABLE steps ADD COLUMN begins_round INTEGER;
UPDATE steps SET (begins_turn, begins_round) = (
    SELECT json_extract(value, '$.faction'), json_extract(value, '$.round') FROM json_each(events)
    WHERE json_extract(value, '$.type') = 'TurnBegan' ORDER BY key DESC LIMIT 1
)
WHERE instr(events, '"TurnBegan"') AND json_valid(events);

-- A seat's plans now stand under the name of the engine that they are for.
UPDATE games SET books = json_set(books, '$.seats', json((
    SELECT json_group_object(key, json_set(
        json_remove(value, '$.plan', '$.ending', '$.defence'),
        '$.plans', json_object('war', json_object(
            'plan', json_extract(value, '$.plan'),
            'ending', json(CASE WHEN json_extract(value, '$.ending') THEN 'true' ELSE 'false' END),
            'defence', json_extract(value, '$.defence')
        ))
    )) FROM json_each(books, '$.seats')
)))
WHERE CASE WHEN json_valid(books) THEN json_type(books, '$.seats') = 'object' END;

-- An edit of this message failed, so the next start must look at its game again.
ALTER TABLE posted ADD COLUMN edit_failed INTEGER NOT NULL DEFAULT 0;
