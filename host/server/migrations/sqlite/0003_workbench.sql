-- The Python source that an account has in the workbench.
CREATE TABLE drafts (
    user_id INTEGER NOT NULL REFERENCES users,
    game TEXT NOT NULL,
    source TEXT NOT NULL,
    -- Counts the saves, from 1.
    revision INTEGER NOT NULL,
    PRIMARY KEY (user_id, game)
) STRICT;

-- Set if the match is a run of a draft, which only this account can see.
ALTER TABLE matches ADD COLUMN run_by INTEGER REFERENCES users;
CREATE INDEX runs_by_user ON matches (run_by, id) WHERE run_by IS NOT NULL;
DROP INDEX matches_in_brief;
CREATE INDEX matches_in_brief ON matches (id, competition_id, creator_id, game, run_by);

-- The file of a seat that a draft takes. It is among the bots' files, but has no row in `bots`.
ALTER TABLE seats ADD COLUMN draft_hash TEXT;
CREATE INDEX seats_by_draft ON seats (draft_hash) WHERE draft_hash IS NOT NULL;
