-- The results of simulated games, format 3. It has the tables of format 2, with more in them.
--
-- `happenings` also has the kinds 'tech' (a player learns it), 'unit' and 'building' (one is
-- built), and 'government' (a living player has it for a turn).
-- If `design` has a 'baseline', side 0 is that ruleset and side 1 the other.

PRAGMA user_version = 3;
