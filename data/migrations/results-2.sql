-- The results of simulated games, format 2: what went wrong with the rules in each game.

PRAGMA user_version = 2;

-- Such as a loop of events that was dropped, or a limit that was met.
CREATE TABLE warnings (
  seed INTEGER,
  side INTEGER,
  text TEXT,
  PRIMARY KEY (seed, side, text)
) WITHOUT ROWID;
