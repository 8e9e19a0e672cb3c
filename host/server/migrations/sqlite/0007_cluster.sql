-- One row.
CREATE TABLE arena (
    -- Random. The storage holds it too, and the broker's stream is named after it.
    id TEXT NOT NULL,
    -- Whether the storage has been given the id.
    has_storage INTEGER NOT NULL,
    -- The row of `workers` that schedules, for as long as it keeps being seen.
    scheduler_id INTEGER
) STRICT;
INSERT INTO arena (id, has_storage) VALUES (lower(hex(randomblob(8))), 0);

-- Each process that has played matches, from its start to its end: a server, or a worker elsewhere.
CREATE TABLE workers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Null for a server.
    user_id INTEGER REFERENCES users,
    engine TEXT NOT NULL,
    threads INTEGER NOT NULL,
    matches INTEGER NOT NULL DEFAULT 0,
    faults INTEGER NOT NULL DEFAULT 0,
    -- After a quarantine, its matches below this id have yet to be marked for a recheck.
    doubt_before INTEGER NOT NULL DEFAULT 0,
    started_at INTEGER NOT NULL,
    -- 0 once it has taken its leave.
    seen_at INTEGER NOT NULL
) STRICT;

-- Workers' accounts that have sent a false result.
CREATE TABLE quarantines (
    user_id INTEGER PRIMARY KEY REFERENCES users,
    cause TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

-- Who is playing it, or has played it.
ALTER TABLE matches ADD COLUMN worker_id INTEGER REFERENCES workers;
-- When whoever plays or rechecks it last said so.
ALTER TABLE matches ADD COLUMN renewed_at INTEGER NOT NULL DEFAULT 0;
-- The message on the broker that stands for it. Later batches have higher numbers.
ALTER TABLE matches ADD COLUMN batch INTEGER;
-- Attempts that gave no result on workers elsewhere.
ALTER TABLE matches ADD COLUMN worker_faults INTEGER NOT NULL DEFAULT 0;
-- Why a server has yet to play it again: 1 as a sample, 2 as its worker is in quarantine. 0 if it need not.
ALTER TABLE matches ADD COLUMN recheck INTEGER NOT NULL DEFAULT 0;
-- Whether its result rests on the word of a worker elsewhere.
ALTER TABLE matches ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN finished_at INTEGER;
-- How long it took to play.
ALTER TABLE matches ADD COLUMN micros INTEGER;
-- JSON: the tournament's players, by seat.
ALTER TABLE matches ADD COLUMN lineup TEXT;
CREATE INDEX matches_by_batch ON matches (batch) WHERE batch IS NOT NULL;
CREATE INDEX matches_to_recheck ON matches (recheck, id) WHERE recheck > 0;
CREATE INDEX flags_by_match ON flags (match_id);
CREATE INDEX matches_by_end ON matches (finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX matches_unconfirmed ON matches (worker_id, id) WHERE unconfirmed = 1;
CREATE INDEX matches_to_expire ON matches (created_at) WHERE replay_hash IS NOT NULL AND tournament_id IS NULL;

-- Counts the results that a recheck has changed.
ALTER TABLE tournaments ADD COLUMN corrections INTEGER NOT NULL DEFAULT 0;

-- The row stays for a while after the file has gone, to warn whoever is adding the same file.
ALTER TABLE discards ADD COLUMN deleted_at INTEGER;
CREATE INDEX discards_by_deletion ON discards (deleted_at);
