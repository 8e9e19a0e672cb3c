-- Set if people played it: the table that they sat at, so that a link to that leads to the replay.
ALTER TABLE matches ADD COLUMN table_id TEXT;
-- Whether it ended before its game did.
ALTER TABLE matches ADD COLUMN stopped INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX matches_by_table ON matches (table_id) WHERE table_id IS NOT NULL;

-- Set for a seat that a person played.
ALTER TABLE seats ADD COLUMN user_id INTEGER REFERENCES users;
CREATE INDEX seats_by_user ON seats (user_id) WHERE user_id IS NOT NULL;
