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

-- The books now list the complaints of the open dispute. Until now a dispute was open only while it stopped the clock.
UPDATE games SET books = json_set(books, '$.complaints', json_array((
    SELECT max(number) FROM audit WHERE game_id = games.id AND json_extract(entry, '$.act') = 'dispute'
)))
WHERE CASE WHEN json_valid(books) THEN json_extract(books, '$.paused_by') NOT IN ('moderator', 'host') END;
