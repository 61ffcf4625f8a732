-- How far each person has come in each tutorial. A row that is not used for some months is deleted.
CREATE TABLE tutorials (
    user_id  INTEGER NOT NULL,
    course   TEXT NOT NULL,
    progress TEXT NOT NULL, -- JSON
    used_at  INTEGER NOT NULL,
    PRIMARY KEY (user_id, course)
);
