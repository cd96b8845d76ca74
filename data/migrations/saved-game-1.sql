-- A saved game, format 1.

-- "CIVR", by which a file is known as ours.
PRAGMA application_id = 0x43495652;

-- The rules that the game was started with: what was asked for, and every file that was read.
CREATE TABLE rules (
  request BLOB NOT NULL,
  working_folder TEXT NOT NULL,
  checksum INTEGER NOT NULL
);
CREATE TABLE files (
  path TEXT PRIMARY KEY,
  content BLOB NOT NULL
);

-- The game as it began (moment 0), and as it was last stored (moment 1).
CREATE TABLE states (
  moment INTEGER PRIMARY KEY,
  turn INTEGER NOT NULL,
  last_command INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  state BLOB NOT NULL
);

-- Every command, the computer players' too. The actor is NULL for the operator.
CREATE TABLE journal (
  number INTEGER PRIMARY KEY,
  turn INTEGER NOT NULL,
  actor INTEGER,
  command TEXT NOT NULL,
  state_hash INTEGER
);

CREATE TABLE fired (
  turn INTEGER NOT NULL,
  player INTEGER,
  section TEXT NOT NULL,
  applied INTEGER NOT NULL
);
