-- What a match counts for in its creator's quota.
ALTER TABLE matches ADD COLUMN settings_bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN replay_bytes INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_by_bytes ON matches (creator_id, settings_bytes, replay_bytes) WHERE creator_id IS NOT NULL;
