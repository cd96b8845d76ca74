-- ---- Freeciv's signals ------------------------------------------------------------------

-- A handler that gives true keeps the signal from the handlers after it.
local handler = {}

local function city_parts(city, kind, thing)
  return { player = city.owner, city = city, tile = city.tile, kind = kind, thing = thing }
end

local function unit_parts(unit, city)
  return { player = unit.owner, unit = unit, unit_type = unit.utype, tile = unit.tile, city = city }
end

local function fire_for_players(event)
  for player in players_iterate() do
    if player.is_alive and not is_barbarian(player) then
      fire(event, { player = player })
      settle(REMOVES_PIECES)
    end
  end
end

local function end_last_turn()
  count_down_variables()
  local all = {}
  for player in players_iterate() do
    for city in player:cities_iterate() do all[#all + 1] = city end
  end
  table.sort(all, function(a, b) return a.id < b.id end)
  local seen = {}
  for i, city in ipairs(all) do seen[i] = look_at_neighbours(city_parts(city)) end
  for i, city in ipairs(all) do
    if city:exists() then
      local parts = city_parts(city)
      parts.neighbours = seen[i]
      fire("City_Turn", parts)
      settle(REMOVES_PIECES)
    end
  end
end

-- There is no signal for the end of a turn, so the date of the last one is kept.
function handler.turn_begin()
  local last = civrules_year and {
    turn = today().turn - 1,
    year = civrules_year,
    fragment = civrules_fragment,
    text = civrules_year_text,
  }
  local now = today()
  -- A "$" in a saved string would spoil the save.
  civrules_year, civrules_fragment = now.year, now.fragment
  civrules_year_text = now.text:gsub("[$%c]", "")
  settle(REMOVES_PIECES)
  if last then
    past_date = last
    local went_well, fault = pcall(end_last_turn)
    past_date = nil
    if not went_well then error(fault, 0) end
  else
    fire_for_players("Game_Start")
  end
  fire_for_players("Turn_Start")
end

local function fire_for_unit(event, unit, city)
  fire(event, unit_parts(unit, city))
  settle(REMOVES_PIECES)
  return not unit:exists()
end

function handler.hut_enter(unit)
  return fire_for_unit("Hut", unit)
end

function handler.hut_frighten(unit)
  return fire_for_unit("Hut_Frighten", unit)
end

function handler.unit_moved(unit)
  return fire_for_unit("Unit_Moved", unit, unit.tile:city())
end

function handler.unit_built(unit, city)
  fire("Unit_Built", unit_parts(unit, city))
  settle(ADDS_PIECES)
end

function handler.city_built(city)
  fire("City_Built", city_parts(city))
  settle(ADDS_PIECES)
end

function handler.city_size_change(city, change)
  if change > 0 then
    fire("City_Grew", city_parts(city))
    settle(ADDS_PIECES)
  end
end

function handler.building_built(building, city)
  fire("Building_Built", city_parts(city, "Building", building))
  settle(ADDS_PIECES)
end

function handler.disaster_occurred(disaster, city)
  if city then
    fire("Disaster", city_parts(city, "Disaster", disaster))
    settle(ADDS_PIECES)
  end
end

function handler.tech_researched(tech, player)
  if tech then
    fire("Tech_Researched", { player = player, kind = "Tech", thing = tech })
    settle(ADDS_PIECES)
  end
end

function handler.achievement_gained(achievement, player)
  fire("Achievement_Gained", { player = player, kind = "Achievement", thing = achievement })
  settle(ADDS_PIECES)
end

-- The signals of a loss do not name who caused it, so the last action is remembered.
local deed = {}

local function note_deed(actor, tile, victim)
  deed = { actor = actor, owner = actor.owner, tile = tile, victim = victim }
end

function handler.action_started_unit_unit(_, actor, target)
  note_deed(actor, target.tile, target.owner)
end

function handler.action_started_unit_city(_, actor, target)
  note_deed(actor, target.tile, target.owner)
end

function handler.action_started_unit_units(_, actor, tile)
  local defender = tile:units_iterate()()
  note_deed(actor, tile, defender and defender.owner)
end
handler.action_started_unit_tile = handler.action_started_unit_units

local function conqueror_of(city)
  for unit in city.tile:units_iterate() do
    if unit.owner == city.owner and not unit:transporter() then return unit end
  end
end

function handler.city_transferred(city, loser, winner, reason)
  if reason ~= "conquest" and reason ~= "incited" then return end
  local parts = city_parts(city)
  parts.other_player = loser
  parts.unit = reason == "conquest" and conqueror_of(city) or deed.tile == city.tile and deed.actor or nil
  drop_what_is_gone(parts)
  parts.unit_type = parts.unit and parts.unit.utype
  fire("City_Taken", parts)
  fire("City_Lost", { player = loser, other_player = winner, city = city, tile = city.tile })
  settle(ADDS_PIECES)
end

function handler.city_destroyed(city, loser, destroyer)
  forget_variables(city)
  fire("City_Destroyed", { player = loser, other_player = destroyer, tile = city.tile })
  settle(GENTLE, city)
end

-- A unit that is spent, or goes with its player, is not lost.
local spent = set_of({ "used", "disbanded", "detonated", "missile", "bribed", "captured",
  "retired", "player_died", "editor" })
local slain = set_of({ "killed", "executed", "eliminated", "caught", "nuke", "transport_lost" })

function handler.unit_lost(unit, player, reason)
  if spent[reason] then return end
  local killer = unit == deed.actor and deed.victim or unit.tile == deed.tile and deed.owner
  local is_our_doing = allowed ~= nil
  fire("Unit_Lost", {
    player = player,
    other_player = slain[reason] and not is_our_doing and killer ~= player and killer or nil,
    unit_type = unit.utype,
    tile = unit.tile,
  })
  settle(GENTLE, unit)
end

-- Ours goes first, since a handler of the ruleset's may keep a signal to itself.
local function listen(name)
  local earlier = {}
  while find.signal_callback(name, #earlier) do
    earlier[#earlier + 1] = find.signal_callback(name, #earlier)
  end
  for _, callback in ipairs(earlier) do signal.remove(name, callback) end
  _G["civrules_" .. name] = handler[name]
  signal.connect(name, "civrules_" .. name)
  for _, callback in ipairs(earlier) do signal.connect(name, callback) end
end

-- The handlers of default.lua are connected after this file has run.
local function silence_default_script(name)
  civrules_stop = function() return true end
  signal.connect(name, "civrules_stop")
end
