-- A server's series of games. Its news goes to one channel, and each of its games has a thread there.
CREATE TABLE seasons (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    title      TEXT    NOT NULL,
    is_open    INTEGER NOT NULL, -- it is neither over nor cancelled
    state      TEXT    NOT NULL  -- JSON: its terms, tables and results, which name people by their numbers below
);
CREATE INDEX seasons_by_server ON seasons (guild_id);

-- The number by which a season knows a player or a moderator. When they are erased the row stays, without id or name.
CREATE TABLE season_people (
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    user_id   INTEGER,
    name      TEXT,
    PRIMARY KEY (season_id, number),
    UNIQUE (user_id, season_id)
) WITHOUT ROWID;

-- The posts that a season's channel is owed, in order. A row goes when its post has arrived.
CREATE TABLE season_outbox (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    nonce     TEXT    NOT NULL,
    news      TEXT    NOT NULL -- JSON
);
CREATE INDEX season_outbox_by_season ON season_outbox (season_id, id);

-- A season's audit log: each override, as it was announced.
CREATE TABLE season_audit (
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    news      TEXT    NOT NULL, -- JSON
    PRIMARY KEY (season_id, number)
) WITHOUT ROWID;
