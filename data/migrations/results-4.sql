-- The results of simulated games, format 4: how each game ended, and each player's level.

PRAGMA user_version = 4;

-- 'conquest', 'rule', 'culture', 'space_race', 'last_turn' or 'draw'. '' if the game had not ended.
ALTER TABLE games ADD COLUMN ending TEXT NOT NULL DEFAULT '';
-- In lower case, such as 'hard'.
ALTER TABLE players ADD COLUMN level TEXT NOT NULL DEFAULT '';
