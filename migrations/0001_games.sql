-- A game lives in one channel or thread. Its status is lobby, running, over or cancelled.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    title      TEXT    NOT NULL,
    status     TEXT    NOT NULL,
    setup      TEXT    NOT NULL, -- JSON: the house rules, the pace, and an uploaded position until the war begins
    books      TEXT    NOT NULL DEFAULT '{}', -- JSON: each seat's decision, time and plans; the pause; a request to undo
    stalled    INTEGER NOT NULL DEFAULT 0, -- its channel refuses posts, so its clocks stand
    created_at INTEGER NOT NULL DEFAULT (strftime('%s', 'now'))
);
CREATE UNIQUE INDEX one_open_game_in_a_channel ON games (channel_id) WHERE status IN ('lobby', 'running');
CREATE INDEX games_by_channel ON games (channel_id);
CREATE INDEX games_by_server ON games (guild_id, status);

-- People stand apart from their wars, so that they can be erased. The log and the snapshots name seats, by faction.
CREATE TABLE members (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    is_host  INTEGER NOT NULL DEFAULT 0,
    faction  TEXT,                       -- the seat that they hold or have held
    sitting  INTEGER NOT NULL DEFAULT 0, -- they hold it now
    owns     TEXT,                       -- the seat that they took in the lobby, and may always reclaim
    PRIMARY KEY (game_id, user_id)
);
CREATE UNIQUE INDEX one_holder_for_a_seat ON members (game_id, faction) WHERE sitting;
CREATE INDEX members_by_user ON members (user_id);

-- A person's own settings, for all their games.
CREATE TABLE profiles (
    user_id     INTEGER PRIMARY KEY,
    zone        TEXT    NOT NULL,
    quiet_from  INTEGER NOT NULL,
    quiet_hours INTEGER NOT NULL,
    dms         INTEGER NOT NULL
);

-- The log. Step 0 is the start, and its notation is the war file; each later step is an order, an override or an undo.
CREATE TABLE steps (
    game_id        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    source         TEXT    NOT NULL, -- start, player, forced, plan, queue, computer, undo or moderator
    faction        TEXT,
    notation       TEXT,
    events         TEXT    NOT NULL, -- JSON, whispers included
    ends_turn      TEXT,             -- the faction whose turn it ended
    undone_by      INTEGER,          -- the later step that took it back
    interaction_id INTEGER UNIQUE,
    played_at      INTEGER NOT NULL DEFAULT (strftime('%s', 'now')),
    PRIMARY KEY (game_id, number)
);

-- The state after each step. The newest is the truth: loading never replays the log.
CREATE TABLE snapshots (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step     INTEGER NOT NULL,
    landmark INTEGER NOT NULL, -- at a turn's start, a stage of mobilization or the end: 1 if shown as a board, else 2
    format   INTEGER NOT NULL,
    state    BLOB    NOT NULL, -- JSON, compressed with zlib
    PRIMARY KEY (game_id, step)
);

-- Posts that the channel is owed, in order. A row goes when its post has arrived.
CREATE TABLE outbox (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    nonce   TEXT    NOT NULL,
    post    TEXT    NOT NULL -- JSON: its kind, the step whose snapshot it shows, and the seats that it calls on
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

-- All that falls due for a seat: its deadline, its reminder, a held ping, an order of its plan or of the computer,
-- or the end of a pause.
CREATE TABLE timers (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    faction  TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    due_at   INTEGER NOT NULL, -- seconds since 1970
    schedule TEXT,             -- JSON, for a deadline or a reminder: the hours in which its clock stands
    PRIMARY KEY (game_id, faction, kind)
) WITHOUT ROWID;
CREATE INDEX timers_by_time ON timers (due_at);

-- One row: when the bot was last known to be up, so that the time since can be given back.
CREATE TABLE uptime (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    seen_at INTEGER NOT NULL
);
