-- A saved game, format 5: how the nations compared on each turn. `seats.delegation` may also hold
-- governors, and `news` what people have said.

-- What the viewer knew of the player as the turn began. NULL is for what takes an embassy.
CREATE TABLE standings (
  viewer INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  player INTEGER NOT NULL,
  cities INTEGER NOT NULL,
  citizens INTEGER NOT NULL,
  techs INTEGER,
  gold INTEGER,
  score INTEGER
);
