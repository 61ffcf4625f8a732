-- What a server's moderators have set. A server with no row has the defaults.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL -- JSON
);

-- The servers that the bot has left. Their data is deleted some days later.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    left_at  INTEGER NOT NULL
);

-- A person in a server's records. Once they are forgotten the row stays, without id or name, so that the ratings of
-- those who played against them do not change.
CREATE TABLE players (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT,
    UNIQUE (guild_id, user_id)
);

-- How each person did in each finished war, in the order in which the wars ended. Ratings are worked out from these.
CREATE TABLE placings (
    id        INTEGER PRIMARY KEY,
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rank      INTEGER, -- 0 is first, and NULL is not rated
    won       INTEGER NOT NULL,
    complete  INTEGER NOT NULL,
    trophies  INTEGER NOT NULL
);
CREATE INDEX placings_by_game ON placings (game_id);
CREATE INDEX placings_by_player ON placings (player_id);

-- One row, while something has been erased whose bytes may still lie in the unused parts of the file.
CREATE TABLE residue (
    id INTEGER PRIMARY KEY CHECK (id = 1)
);
