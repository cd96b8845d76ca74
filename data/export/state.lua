-- ---- What the rules at the end fill in --------------------------------------------------

local effects_of = {} -- By event: its effects, in the order in which their outcomes apply.
local outcomes = {} -- By the name of their section.
local targets = {} -- Likewise.
local lists = {} -- What a script cannot ask of the ruleset, such as the terrains with a flag.
local probes = {} -- The requirements that effects.ruleset tests for us.

-- The parts that only some exports have fill this in.
local hooks = {}

local function set_of(names)
  local set = {}
  for _, name in ipairs(names) do set[name] = true end
  return set
end

-- ---- The game, as an event sees it ------------------------------------------------------

-- Freeciv gives every number as a float.
local whole = math.floor

-- Freeciv tells of a lost unit or city just before it takes it away.
local leaving = nil

-- Set while we see to the end of a turn whose date has already passed.
local past_date = nil

local function today()
  return past_date or {
    turn = whole(game.current_turn()),
    year = whole(game.current_year()),
    fragment = whole(game.current_fragment()),
    text = game.current_year_text(),
  }
end

local function some(iterator, test)
  for member in iterator do
    if member ~= leaving and test(member) then return true end
  end
  return false
end

local function count(iterator, test)
  local total = 0
  for member in iterator do
    if member ~= leaving and (not test or test(member)) then total = total + 1 end
  end
  return total
end

local function city_on(tile)
  local city = tile:city()
  return city ~= leaving and city or nil
end

local function by_id(things)
  table.sort(things, function(a, b) return a.id < b.id end)
  return things
end

-- The cities or units of the players who pass, oldest first.
local function pieces(iterate, passes)
  local all = {}
  for player in players_iterate() do
    if not passes or passes(player) then
      for piece in player[iterate](player) do all[#all + 1] = piece ~= leaving and piece or nil end
    end
  end
  return by_id(all)
end

local function city_parts(city)
  return { player = city.owner, city = city, tile = city.tile }
end

local function unit_parts(unit, city)
  return { player = unit.owner, unit = unit, unit_type = unit.utype, tile = unit.tile, city = city }
end

local function copy(fields)
  local same = {}
  for name, value in pairs(fields) do same[name] = value end
  return same
end

-- Says what the event is about: a thing of Freeciv's, or the name of one of ours.
local function about(parts, kind, thing, title)
  local is_name = type(thing) == "string"
  parts.kind, parts.about = kind, is_name and thing or thing:rule_name()
  parts.title = title or is_name and thing or thing:name_translation()
  return parts
end

local function is_barbarian(player)
  return lists["barbarian nations"][player.nation:rule_name()] == true
end

-- ---- Probes -----------------------------------------------------------------------------

-- A probe is one bit of an effect that the game itself ignores. Probes beyond the bits that there
-- are stand in banks, each of which is on only while the player's culture is the bank's number.

local function with_culture(player, culture, ask)
  local change = culture - whole(player:culture())
  player:add_history(change)
  local answer = ask()
  player:add_history(-change)
  return answer
end

-- `bonus` is a function of `effects`, and `...` is what that asks about.
local function probe_holds(name, player, bonus, ...)
  local probe, asked = probes[name], table.pack(...)
  asked[asked.n + 1] = probe.type
  local function ask() return bonus(table.unpack(asked, 1, asked.n + 1)) end
  local total = probe.bank and with_culture(player, probe.bank, ask) or ask()
  return whole(total - effects.world_bonus(probe.type)) & probe.bit ~= 0
end

-- A script cannot see teams or alliances, but a probe can see a great culture in one.
local function is_in_range(player, other, range)
  if other == player or range == "World" then return true end
  if range == "Player" or not other.is_alive then return false end
  local name = string.format('MinCulture "1000000000" (%s)', range)
  return with_culture(other, 1000000000, function()
    return probe_holds(name, player, effects.player_bonus, player)
  end)
end

-- ---- What is saved ----------------------------------------------------------------------

-- Freeciv saves global numbers and plain strings, but no tables. So all that must last is in
-- globals, such as civrules_value_player3_fallen.

local function escaped(name)
  return (name:gsub("[^A-Ya-z0-9_]", function(c) return string.format("Z%02x", c:byte()) end))
end

local function unescaped(text)
  return (text:gsub("Z(%x%x)", function(code) return string.char(tonumber(code, 16)) end))
end

-- A table of strings and whole numbers as text, such as "city=12 rule:effect_gift".
local function to_text(fields)
  local items = {}
  for key, value in pairs(fields) do
    items[#items + 1] = escaped(key)
      .. (type(value) == "string" and ":" .. escaped(value) or "=" .. whole(value))
  end
  table.sort(items)
  return table.concat(items, " ")
end

local function from_text(text)
  local fields = {}
  for key, sign, value in text:gmatch("([%w_]+)([:=])(%S*)") do
    fields[unescaped(key)] = sign == ":" and unescaped(value) or tonumber(value)
  end
  return fields
end

local function add_to_list(list, fields)
  local length = (_G[list] or 0) + 1
  _G[list], _G[list .. "_" .. length] = length, to_text(fields)
end

local function take_list(list)
  local all = {}
  for i = 1, _G[list] or 0 do
    all[i], _G[list .. "_" .. i] = from_text(_G[list .. "_" .. i]), nil
  end
  _G[list] = nil
  return all
end

local function globals_matching(pattern)
  local found = {}
  for name in pairs(_G) do
    found[#found + 1] = type(name) == "string" and name:match(pattern) or nil
  end
  table.sort(found)
  return found
end

local function holder_name(kind, holder)
  return holder and string.format("%s%d", kind, whole(holder.id)) or "world"
end

-- A later city may get the same number.
local function forget(city)
  for _, name in ipairs(globals_matching("^civrules_%a+_" .. holder_name("city", city) .. "_.*")) do
    _G[name] = nil
  end
end

-- ---- Variables --------------------------------------------------------------------------

local are_markers_stale = true

local function variable_key(name, kind, holder)
  return holder_name(kind, holder) .. "_" .. escaped(name)
end

-- The key for the event's city or player, or for the world. Nothing if the event lacks it.
local function key_at(e, range, name)
  local kind = range:lower()
  return (range == "World" or e[kind]) and variable_key(name, kind, e[kind])
end

local function value_of(name, kind, holder)
  return _G["civrules_value_" .. variable_key(name, kind, holder)] or 0
end

local function nearest_value(e, name)
  local value = e.city and value_of(name, "city", e.city) or 0
  value = value ~= 0 and value or value_of(name, "player", e.player)
  return value ~= 0 and value or value_of(name)
end

local function store(key, value, turns)
  _G["civrules_value_" .. key] = value ~= 0 and value or nil
  _G["civrules_turns_" .. key] = turns
  are_markers_stale = true
end

-- Gives the parts of a Variable_Expired for each whose turns have run out.
local function count_down_variables()
  local expired = {}
  for _, key in ipairs(globals_matching("^civrules_turns_(.*)")) do
    local turns, value = _G["civrules_turns_" .. key] - 1, _G["civrules_value_" .. key] or 0
    store(key, turns > 0 and value or 0, turns > 0 and turns or nil)
    local kind, id, name = key:match("^(%a+)(%d*)_(.*)")
    local city = kind == "city" and find.city(nil, tonumber(id))
    local parts = city and city_parts(city) or { player = kind == "player" and find.player(tonumber(id)) or nil }
    if turns == 0 and value ~= 0 and (kind == "world" or parts.player and parts.player.is_alive) then
      expired[#expired + 1] = about(parts, "Variable", unescaped(name))
    end
  end
  return expired
end
