-- Each time that a file's bot was running when its host died or stalled.
CREATE TABLE strikes (
    file_hash TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

-- By file, so that uploading it again changes nothing.
CREATE TABLE suspensions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file_hash TEXT NOT NULL UNIQUE,
    -- The upload that got the last strike.
    bot_id INTEGER NOT NULL REFERENCES bots,
    cause TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
