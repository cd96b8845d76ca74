std = "lua54"
max_line_length = 120

-- The globals that a ruleset's scripts are given.
stds.game = {
  read_globals = {"E", "edit", "find", "log", "notify", "players_iterate", "random", "signal", "tolua",
                  "whole_map_iterate"},
}

files["data/script/api.lua"] = {std = "+game", globals = {"print"}}
-- Its job is to replace parts of Lua's library.
files["data/script/library.lua"] = {ignore = {"121", "122"}}
-- A handler must be a global.
files["tests/script"] = {std = "+game", allow_defined_top = true, ignore = {"131"}}
files["contrib/editors"] = {std = "luajit", globals = {"vim"}}
files["tests/editor"] = {std = "luajit", globals = {"vim"}}
