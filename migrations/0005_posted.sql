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
