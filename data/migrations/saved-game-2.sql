-- A saved game, format 2: what each person has been told, and has delegated.

-- In the order in which it was told. The tile is NULL for news of no one place.
CREATE TABLE news (
  number INTEGER PRIMARY KEY,
  player INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  tile INTEGER,
  text TEXT NOT NULL
);

-- How much of its news a player has seen, and what it has set with `manage` and `settle`.
CREATE TABLE seats (
  player INTEGER PRIMARY KEY,
  news_seen INTEGER NOT NULL,
  delegation BLOB NOT NULL
);
