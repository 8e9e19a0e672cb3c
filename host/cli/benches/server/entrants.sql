-- Entrant, bot and player N belong together, and to user 1000 + N.
CREATE TEMPORARY TABLE numbers AS
    WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 1000) SELECT n FROM counted;

INSERT INTO users (id, name, name_key, role, created_at) SELECT 1000 + n, 'User ' || n, 'user ' || n, 'user', 0 FROM numbers;
INSERT INTO bots (id, owner_id, game, name, file_hash, file_size, created_at, competition_id)
    SELECT n, 1000 + n, 'miners', 'bot', 'hash ' || n, 1, 0, 1 FROM numbers;
INSERT INTO entrants (id, competition_id, name, name_key, status, team_code, player_id, created_at)
    SELECT n, 1, 'User ' || n, 'user ' || n, 'active', '', n, 0 FROM numbers;
INSERT INTO members (user_id, competition_id, entrant_id) SELECT 1000 + n, 1, n FROM numbers;
INSERT INTO players (id, entrant_id, bot_id) SELECT n, n, n FROM numbers;
-- As many points as 100 bouts can leave.
INSERT INTO rating_history (player_id, step, bouts, elo, low, high, at)
    SELECT players.id, n, n, 1500, 1400, 1600, n FROM players, numbers WHERE n <= 22;
