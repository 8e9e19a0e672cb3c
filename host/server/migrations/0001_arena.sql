-- Times are seconds since 1970, UTC. Hashes are SHA-256, in hexadecimal.

CREATE TABLE users (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- The name normalised and in lower case, so that no two look the same.
    name_key TEXT NOT NULL UNIQUE,
    -- Null for an account that has only API tokens.
    password_hash TEXT,
    role TEXT NOT NULL,
    -- The competition that a student's account belongs to; null for any other role.
    classroom_id INTEGER,
    created_at INTEGER NOT NULL
) STRICT;

-- Cookie sessions, API tokens and personal codes.
CREATE TABLE credentials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users,
    kind TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER
) STRICT;
CREATE INDEX credentials_by_user ON credentials (user_id, kind);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    actor_id INTEGER NOT NULL REFERENCES users,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE bots (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner_id INTEGER NOT NULL REFERENCES users,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    file_hash TEXT NOT NULL,
    file_size INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX bots_by_owner ON bots (owner_id);

-- Also the queue.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Null for the house matches that a new arena plays by itself.
    creator_id INTEGER REFERENCES users,
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    seed TEXT NOT NULL,
    -- JSON: the changes to the defaults.
    settings TEXT NOT NULL,
    status TEXT NOT NULL,
    host_faults INTEGER NOT NULL DEFAULT 0,
    -- JSON, with each seat's first faults and nothing that is private to it.
    result TEXT,
    replay_hash TEXT,
    error TEXT,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX matches_by_status ON matches (status);
CREATE INDEX matches_by_creator ON matches (creator_id);

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    -- Null for a house bot, which `name` then identifies.
    bot_id INTEGER REFERENCES bots,
    name TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_bot ON seats (bot_id, match_id);
