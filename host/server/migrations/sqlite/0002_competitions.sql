-- How a competition's matches are played. A row never changes, so that old matches keep theirs.
CREATE TABLE terms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rules TEXT NOT NULL,
    -- JSON, all three.
    seating TEXT NOT NULL,
    fuel TEXT NOT NULL,
    team_files INTEGER,
    settings TEXT NOT NULL
) STRICT;

CREATE TABLE competitions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    organiser_id INTEGER NOT NULL REFERENCES users,
    terms_id INTEGER NOT NULL REFERENCES terms,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    -- Null for a public competition.
    join_code TEXT UNIQUE,
    -- JSON.
    languages TEXT NOT NULL,
    max_members INTEGER NOT NULL,
    ladder_bouts INTEGER NOT NULL,
    phase TEXT NOT NULL,
    frozen_at INTEGER,
    final_at INTEGER,
    archived_at INTEGER,
    -- JSON.
    final_plan TEXT NOT NULL,
    final_secret TEXT NOT NULL,
    final_problem TEXT,
    -- JSON, from the last fit.
    seat_records TEXT NOT NULL DEFAULT '[]',
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    competition_id INTEGER NOT NULL REFERENCES competitions,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    -- The person whose name it bears, until it is given one of its own.
    namesake_id INTEGER REFERENCES users,
    status TEXT NOT NULL,
    team_code TEXT NOT NULL,
    -- The row of `players` that it has entered now.
    player_id INTEGER,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX entrants_by_competition ON entrants (competition_id);

CREATE TABLE members (
    user_id INTEGER NOT NULL REFERENCES users,
    competition_id INTEGER NOT NULL REFERENCES competitions,
    entrant_id INTEGER NOT NULL REFERENCES entrants,
    PRIMARY KEY (user_id, competition_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_entrant ON members (entrant_id);

ALTER TABLE bots ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE bots ADD COLUMN language TEXT NOT NULL DEFAULT 'wasm';
ALTER TABLE bots ADD COLUMN published INTEGER NOT NULL DEFAULT 0;
-- The competition that it was uploaded for, or else first submitted to.
ALTER TABLE bots ADD COLUMN competition_id INTEGER REFERENCES competitions;
-- A hash that copies share, however they were saved.
ALTER TABLE bots ADD COLUMN likeness TEXT;
CREATE INDEX bots_by_competition ON bots (competition_id);

-- The uploads that the server has combined into a team's bot.
CREATE TABLE bot_parts (
    part_id INTEGER NOT NULL REFERENCES bots,
    bot_id INTEGER NOT NULL REFERENCES bots,
    PRIMARY KEY (part_id, bot_id)
) STRICT, WITHOUT ROWID;

-- What is rated: one bot version of one entrant.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    entrant_id INTEGER NOT NULL REFERENCES entrants,
    bot_id INTEGER NOT NULL REFERENCES bots,
    -- Those that the ladder has queued for it, played or not.
    bouts_drawn INTEGER NOT NULL DEFAULT 0,
    -- The rest is from the last fit. The rating is null without a result.
    elo REAL,
    low REAL,
    high REAL,
    bouts INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    UNIQUE (entrant_id, bot_id)
) STRICT;
CREATE INDEX players_by_bot ON players (bot_id);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players,
    submitter_id INTEGER NOT NULL REFERENCES users,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX submissions_by_player ON submissions (player_id);

CREATE TABLE rating_history (
    player_id INTEGER NOT NULL REFERENCES players,
    -- Grows ever more slowly with the bouts, which thins the series.
    step INTEGER NOT NULL,
    bouts INTEGER NOT NULL,
    elo REAL NOT NULL,
    low REAL NOT NULL,
    high REAL NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (player_id, step)
) STRICT, WITHOUT ROWID;

-- Only those whose matches are still sealed.
CREATE TABLE epochs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    competition_id INTEGER NOT NULL REFERENCES competitions,
    secret TEXT NOT NULL,
    ends_at INTEGER NOT NULL
) STRICT;

CREATE TABLE bouts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    terms_id INTEGER NOT NULL REFERENCES terms,
    epoch_id INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    -- In postcard. Null while it is open, and if one of its matches failed.
    result BLOB
) STRICT;
CREATE INDEX bouts_by_terms ON bouts (terms_id);
CREATE INDEX bouts_by_epoch ON bouts (epoch_id, is_open);

CREATE TABLE bout_players (
    bout_id INTEGER NOT NULL REFERENCES bouts,
    place INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (bout_id, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX bouts_by_player ON bout_players (player_id);

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    competition_id INTEGER NOT NULL REFERENCES competitions,
    terms_id INTEGER NOT NULL REFERENCES terms,
    name TEXT NOT NULL,
    is_final INTEGER NOT NULL,
    status TEXT NOT NULL,
    -- JSON: the plan, the secret and the withdrawals.
    draw TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tournaments_by_competition ON tournaments (competition_id);
CREATE UNIQUE INDEX one_final ON tournaments (competition_id) WHERE is_final = 1;

-- A tournament's snapshot of the field.
CREATE TABLE entries (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    place INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    -- It outlives a bot that is erased, as the replays do.
    file_hash TEXT NOT NULL,
    PRIMARY KEY (tournament_id, place)
) STRICT, WITHOUT ROWID;

-- The queue serves the lowest `turn` first, and gives each `lane` one match in each turn.
ALTER TABLE matches ADD COLUMN lane TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN competition_id INTEGER REFERENCES competitions;
-- If set, it stands in for `settings`.
ALTER TABLE matches ADD COLUMN terms_id INTEGER REFERENCES terms;
ALTER TABLE matches ADD COLUMN bout_id INTEGER REFERENCES bouts;
ALTER TABLE matches ADD COLUMN tournament_id INTEGER REFERENCES tournaments;
-- Its name within the tournament, such as 2-14-1.
ALTER TABLE matches ADD COLUMN fixture TEXT;
-- Whether its seed is still in use.
ALTER TABLE matches ADD COLUMN sealed INTEGER NOT NULL DEFAULT 0;
-- JSON: the little of `result` that ladders and tournaments read.
ALTER TABLE matches ADD COLUMN played TEXT;
CREATE INDEX queue ON matches (status, turn, id);
CREATE INDEX queue_by_lane ON matches (status, lane, turn);
CREATE INDEX matches_by_competition ON matches (competition_id, id);
CREATE INDEX matches_by_origin ON matches (competition_id, creator_id, id);
CREATE INDEX matches_by_bout ON matches (bout_id) WHERE bout_id IS NOT NULL;
CREATE UNIQUE INDEX matches_by_fixture ON matches (tournament_id, fixture) WHERE tournament_id IS NOT NULL;
-- Lets a list pass over the matches that its reader may not see without loading them.
CREATE INDEX matches_in_brief ON matches (id, competition_id, creator_id, game);

-- Set in rated matches only.
ALTER TABLE seats ADD COLUMN entrant_id INTEGER REFERENCES entrants;
CREATE INDEX seats_by_entrant ON seats (entrant_id, match_id);

CREATE TABLE flags (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches,
    giver_seat INTEGER NOT NULL,
    receiver_seat INTEGER NOT NULL,
    given INTEGER NOT NULL,
    returned INTEGER NOT NULL
) STRICT;
