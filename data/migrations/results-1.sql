-- The results of simulated games, format 1.

-- "CIVS", by which a file is known as ours.
PRAGMA application_id = 0x43495653;
PRAGMA user_version = 1;

-- What all the games have in common.
CREATE TABLE design (
  name TEXT NOT NULL UNIQUE,
  value TEXT NOT NULL
);

-- In every table the side is 0, or else 1 for a game with the plugin that is being compared.
CREATE TABLE games (
  seed INTEGER,
  side INTEGER,
  first_turn INTEGER NOT NULL,
  turns INTEGER NOT NULL,
  state_hash INTEGER NOT NULL,
  PRIMARY KEY (seed, side)
) WITHOUT ROWID;

-- As they ended.
CREATE TABLE players (
  seed INTEGER,
  side INTEGER,
  seat INTEGER,
  name TEXT NOT NULL,
  alive INTEGER NOT NULL,
  won INTEGER NOT NULL,
  cities INTEGER, citizens INTEGER, units INTEGER, techs INTEGER, gold INTEGER, score INTEGER,
  PRIMARY KEY (seed, side, seat)
) WITHOUT ROWID;

-- The sums over all players, as each turn began.
CREATE TABLE censuses (
  seed INTEGER,
  side INTEGER,
  turn INTEGER,
  players INTEGER NOT NULL,
  cities INTEGER, citizens INTEGER, units INTEGER, techs INTEGER, gold INTEGER, score INTEGER,
  PRIMARY KEY (seed, side, turn)
) WITHOUT ROWID;

-- What could happen, and on which turns it did.
CREATE TABLE happenings (
  side INTEGER,
  happening INTEGER,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  full_name TEXT NOT NULL,
  place TEXT NOT NULL,
  PRIMARY KEY (side, happening)
) WITHOUT ROWID;
CREATE TABLE counts (
  seed INTEGER,
  side INTEGER,
  happening INTEGER,
  turn INTEGER,
  times INTEGER NOT NULL,
  PRIMARY KEY (seed, side, happening, turn)
) WITHOUT ROWID;
