-- ---- What the rules at the end fill in --------------------------------------------------

local effects_of = {} -- By event: its effects, in the order in which their outcomes apply.
local outcomes = {} -- What an "otherwise" may name.
local lists = {} -- What a script cannot ask of the ruleset, such as the terrains with a flag.
local probes = {} -- The requirements that effects.ruleset tests for us.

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

local function is_barbarian(player)
  return lists["barbarian nations"][player.nation:rule_name()] == true
end

-- ---- Probes -----------------------------------------------------------------------------

-- A probe is one bit of a calendar effect. The game asks for those effects with no player, so
-- a probe is always off for it. Probes beyond the bits that there are stand in banks, each of
-- which is on only while the player's culture is exactly the bank's number.

local function with_culture(player, culture, ask)
  local change = culture - whole(player:culture())
  player:add_history(change)
  local answer = ask()
  player:add_history(-change)
  return answer
end

local function probe_holds(name, player, city)
  local probe = probes[name]
  local function ask()
    return city and effects.city_bonus(city, probe.type) or effects.player_bonus(player, probe.type)
  end
  local total = probe.bank and with_culture(city and city.owner or player, probe.bank, ask) or ask()
  return whole(total - effects.world_bonus(probe.type)) & probe.bit ~= 0
end

-- A script cannot see teams or alliances, but a probe can see a great culture in one.
local function is_in_range(player, other, range)
  if other == player or range == "World" then return true end
  if range == "Player" or not other.is_alive then return false end
  local name = string.format('MinCulture "1000000000" (%s)', range)
  return with_culture(other, 1000000000, function() return probe_holds(name, player) end)
end

-- ---- Variables --------------------------------------------------------------------------

-- Freeciv saves global numbers but no tables, so each variable has a global of its own, such as
-- civrules_value_player3_fallen. One that expires has another for its turns.

local function holder_name(kind, holder)
  return holder and string.format("%s%d", kind, whole(holder.id)) or "world"
end

local function variable_key(name, kind, holder)
  local plain = name:gsub("[^A-Ya-z0-9_]", function(c) return string.format("Z%02x", c:byte()) end)
  return holder_name(kind, holder) .. "_" .. plain
end

local function value_of(name, kind, holder)
  return _G["civrules_value_" .. variable_key(name, kind, holder)] or 0
end

local function store(key, value, turns)
  _G["civrules_value_" .. key] = value ~= 0 and value or nil
  _G["civrules_turns_" .. key] = turns
end

local function keys_matching(pattern)
  local keys = {}
  for name in pairs(_G) do
    keys[#keys + 1] = type(name) == "string" and name:match(pattern) or nil
  end
  return keys
end

local function count_down_variables()
  for _, key in ipairs(keys_matching("^civrules_turns_(.*)")) do
    local turns = _G["civrules_turns_" .. key] - 1
    if turns > 0 then _G["civrules_turns_" .. key] = turns else store(key, 0) end
  end
end

-- A later city may get the same number.
local function forget_variables(city)
  for _, key in ipairs(keys_matching("^civrules_%a+_(" .. holder_name("city", city) .. "_.*)")) do
    store(key, 0)
  end
end
