-- Times are seconds since 1970, UTC. Hashes are SHA-256, in hexadecimal.

CREATE TABLE users (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- The name normalised and in lower case, so that no two look the same.
    name_key TEXT NOT NULL UNIQUE,
    -- Null for an account that has only API tokens.
    password_hash TEXT,
    role TEXT NOT NULL,
    -- `active`, `banned` or `deleted`. A deleted account keeps only its id, which results refer to.
    status TEXT NOT NULL DEFAULT 'active',
    -- The competition that a student's account belongs to; null for any other role.
    classroom_id INTEGER,
    created_at INTEGER NOT NULL
) STRICT;

-- Cookie sessions, API tokens, personal codes and reset links.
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

CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Null for the link that makes the first admin.
    inviter_id INTEGER REFERENCES users,
    secret_hash TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    uses_left INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

-- At most one row, in JSON.
CREATE TABLE policy (
    id INTEGER PRIMARY KEY,
    choices TEXT NOT NULL
) STRICT;

CREATE TABLE announcements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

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
    -- Empty once its owner's account has been deleted.
    file_hash TEXT NOT NULL,
    file_size INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX bots_by_owner ON bots (owner_id);
CREATE INDEX bots_by_file ON bots (file_hash);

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
CREATE INDEX matches_by_creator ON matches (creator_id, status);
CREATE INDEX matches_by_replay ON matches (replay_hash);

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    -- Null for a house bot, which `name` then identifies.
    bot_id INTEGER REFERENCES bots,
    name TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_bot ON seats (bot_id, match_id);

-- Seats of deleted accounts whose names and logs have yet to be taken out of the stored replay.
CREATE TABLE unscrubbed_seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

-- Files to delete, unless a row still names them.
CREATE TABLE discards (
    shelf TEXT NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (shelf, hash)
) STRICT, WITHOUT ROWID;
