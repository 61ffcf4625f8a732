-- A game lives in one channel or thread. Its status is lobby, running, over or cancelled.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    title      TEXT    NOT NULL,
    status     TEXT    NOT NULL,
    setup      TEXT    NOT NULL, -- JSON: the house rules, and an uploaded position until the war begins
    created_at INTEGER NOT NULL DEFAULT (strftime('%s', 'now'))
);
CREATE UNIQUE INDEX one_open_game_in_a_channel ON games (channel_id) WHERE status IN ('lobby', 'running');
CREATE INDEX games_by_channel ON games (channel_id);
CREATE INDEX games_by_server ON games (guild_id, status);

-- The only table that holds a person's id or name. Everything else names seats, by faction.
CREATE TABLE members (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name    TEXT    NOT NULL,
    is_host INTEGER NOT NULL DEFAULT 0,
    faction TEXT, -- the seat that they hold, if any
    PRIMARY KEY (game_id, user_id),
    UNIQUE (game_id, faction)
);

-- The log. Step 0 is the start of the war and has no order; each later step is one order.
CREATE TABLE steps (
    game_id        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    source         TEXT    NOT NULL, -- start, player or forced
    faction        TEXT,
    notation       TEXT,
    events         TEXT    NOT NULL, -- JSON, whispers included
    interaction_id INTEGER UNIQUE,
    played_at      INTEGER NOT NULL DEFAULT (strftime('%s', 'now')),
    PRIMARY KEY (game_id, number)
);

-- The state after each step. The newest is the truth: loading never replays the log.
CREATE TABLE snapshots (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step     INTEGER NOT NULL,
    landmark INTEGER NOT NULL, -- the channel is shown this board: a turn's start, a stage of mobilization, the end
    format   INTEGER NOT NULL,
    state    BLOB    NOT NULL, -- JSON, compressed with zlib
    PRIMARY KEY (game_id, step)
);

-- Posts that the channel is owed, in order. A row goes when its post has arrived.
CREATE TABLE outbox (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind    TEXT    NOT NULL,
    step    INTEGER,          -- the snapshot that it shows; none for the lobby
    pings   TEXT    NOT NULL, -- factions, with spaces between
    nonce   TEXT    NOT NULL
);
CREATE INDEX outbox_by_game ON outbox (game_id, id);

-- Messages that have been sent for a post that is still to be edited, or is only partly sent.
CREATE TABLE messages (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    post       TEXT    NOT NULL,
    page       INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, post, page)
) WITHOUT ROWID;
