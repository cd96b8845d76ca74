-- A saved game, format 2: what each person has been told, and has delegated.

-- Random, and the same in a copy of the file. It says which tokens in FILE.seats are this game's.
-- It is empty for a game that began in format 1.
CREATE TABLE identity (id BLOB NOT NULL);
INSERT INTO identity VALUES (x'');

-- In the order in which it was told. The tile is NULL for news of no one place.
CREATE TABLE news (
  number INTEGER PRIMARY KEY,
  player INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  tile INTEGER,
  text TEXT NOT NULL
);

-- Whether a service has kept the seat for a person, how much of its news the player has seen, and
-- what it has set with `manage` and `settle`.
CREATE TABLE seats (
  player INTEGER PRIMARY KEY,
  kept INTEGER NOT NULL,
  news_seen INTEGER NOT NULL,
  delegation BLOB NOT NULL
);
