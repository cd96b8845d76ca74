-- ---- Freeciv's signals ------------------------------------------------------------------

-- A handler that gives true keeps the signal from the handlers after it.
local handler = {}

-- The last action, since the signals of a loss or a hut do not say what led to it.
local deed = {}

local function fire_for_players(event)
  for player in players_iterate() do
    if player.is_alive and not is_barbarian(player) then
      fire(event, { player = player })
      settle(REMOVES_PIECES)
    end
  end
end

local function fire_for_unit(event, unit, parts)
  fire(event, parts)
  settle(REMOVES_PIECES)
  return not unit:exists()
end

local function end_last_turn(years)
  if hooks.answer_choices then hooks.answer_choices() end
  count_down_cooldowns()
  for _, parts in ipairs(count_down_variables()) do fire("Variable_Expired", parts) end
  count_down_delays()
  settle(REMOVES_PIECES)
  local all, seen = pieces("cities_iterate"), {}
  for i, city in ipairs(all) do seen[i] = look_at_neighbours(city_parts(city)) end
  for i, city in ipairs(all) do
    if city:exists() then
      local parts = city_parts(city)
      parts.neighbours = seen[i]
      fire("City_Turn", parts)
      settle(REMOVES_PIECES)
    end
  end
  if hooks.advance_discoveries then hooks.advance_discoveries(years) end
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
  are_markers_stale = true
  settle(REMOVES_PIECES)
  if last then
    past_date = last
    local went_well, fault = pcall(end_last_turn, now.year - last.year)
    past_date = nil
    if not went_well then error(fault, 0) end
  else
    fire_for_players("Game_Start")
  end
  for player in players_iterate() do
    if player.is_alive and hooks.look_for_changes then hooks.look_for_changes(player, not last) end
  end
  settle(REMOVES_PIECES)
  for _, unit in ipairs(effects_of.Unit_Turn and pieces("units_iterate") or {}) do
    if unit:exists() then fire_for_unit("Unit_Turn", unit, unit_parts(unit, unit.tile:city())) end
  end
  fire_for_players("Turn_Start")
  if hooks.ask_choices then hooks.ask_choices() end
end

function handler.map_generated()
  fire("Map_Generated", {})
  settle(REMOVES_PIECES)
end

local function fire_for_hut(event, unit, hut)
  return fire_for_unit(event, unit, about(unit_parts(unit), "Extra", hut))
end

function handler.hut_enter(unit, hut)
  return fire_for_hut("Hut", unit, hut)
end

function handler.hut_frighten(unit, hut)
  return fire_for_hut("Hut_Frighten", unit, hut)
end

-- The server sends no hut_enter for its weaker computer players, and rewards them itself. But the
-- hut is still there as they move, so the rules can have it first.
local function enter_hut_early(unit)
  local limited, parts = lists["limited huts"], unit_parts(unit)
  if not limited or unit.owner:is_human() or not req.extra_in(parts, limited.huts, "Tile") then return end
  local enters = limited.types[unit.utype:rule_name()]
    or deed.actor == unit and deed.tile == unit.tile and limited.actions[deed.action]
  if not enters or not limited.applies(parts) then return end
  for hut in pairs(limited.huts) do
    if unit:exists() and parts.tile:has_extra(hut) then
      if limited.are_replaced then parts.tile:remove_extra(hut) end
      fire_for_hut("Hut", unit, hut)
    end
  end
end

function handler.unit_moved(unit)
  if not fire_for_unit("Unit_Moved", unit, unit_parts(unit, unit.tile:city())) then
    enter_hut_early(unit)
  end
  return not unit:exists()
end

function handler.unit_built(unit, city)
  fire("Unit_Built", unit_parts(unit, city))
  settle(ADDS_PIECES)
end

function handler.city_built(city)
  if hooks.inherit then hooks.inherit(city) end
  are_markers_stale = true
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
  fire("Building_Built", about(city_parts(city), "Building", building))
  settle(ADDS_PIECES)
end

function handler.disaster_occurred(disaster, city, had_effect)
  if city then
    local parts = about(city_parts(city), "Disaster", disaster)
    parts.reason = had_effect and "Harmful" or "Harmless"
    fire("Disaster", parts)
    settle(ADDS_PIECES)
  end
end

function handler.tech_researched(tech, player, source)
  if tech then
    local reason = ({ researched = "Researched", traded = "Traded", stolen = "Stolen" })[source]
    fire("Tech_Researched", about({ player = player, reason = reason or "Given" }, "Tech", tech))
    settle(ADDS_PIECES)
  end
end

function handler.achievement_gained(achievement, player)
  fire("Achievement_Gained", about({ player = player }, "Achievement", achievement))
  settle(ADDS_PIECES)
end

-- By action, the events that follow if it succeeds. One action may run within another.
local on_success = {}

local function note_deed(action, actor, tile, victim, is_told, victim_unit)
  deed = { action = action:rule_name(), actor = actor, owner = actor.owner, tile = tile, victim = victim }
  if not effects_of.Action_Done and not effects_of.Action_Received then return end
  local done = about(unit_parts(actor, tile:city()), "Action", action)
  done.tile, done.other_tile, done.other_player = tile, actor.tile, victim
  local received = is_told and victim and copy(done) or nil
  if received then
    received.player, received.other_player = victim, actor.owner
    received.unit, received.unit_type = victim_unit, victim_unit and victim_unit.utype
  end
  on_success[deed.action] = { done = done, received = received }
end

function handler.action_started_unit_unit(action, actor, target)
  note_deed(action, actor, target.tile, target.owner, true, target)
end

function handler.action_started_unit_city(action, actor, target)
  note_deed(action, actor, target.tile, target.owner, true)
end

function handler.action_started_unit_units(action, actor, tile)
  local defender = tile:units_iterate()()
  note_deed(action, actor, tile, defender and defender.owner, true)
end

function handler.action_started_unit_tile(action, actor, tile)
  note_deed(action, actor, tile, tile:city() and tile:city().owner or tile.owner)
end

function handler.action_started_unit_extras(action, actor, tile)
  note_deed(action, actor, tile, tile:extra_owner(nil))
end

function handler.action_started_unit_self(action, actor)
  note_deed(action, actor, actor.tile)
end

for _, target in ipairs({ "unit", "units", "city", "tile", "extras", "self" }) do
  handler["action_finished_unit_" .. target] = function(action, has_succeeded)
    local events = has_succeeded and on_success[action:rule_name()]
    if not events then return end
    fire("Action_Done", events.done)
    if events.received then fire("Action_Received", events.received) end
    settle(ADDS_PIECES)
  end
end

local function conqueror_of(city)
  for unit in city.tile:units_iterate() do
    if unit.owner == city.owner and not unit:transporter() then return unit end
  end
end

function handler.city_transferred(city, loser, winner, reason)
  are_markers_stale = true
  if reason ~= "conquest" and reason ~= "incited" then return settle(ADDS_PIECES) end
  local parts = city_parts(city)
  parts.other_player, parts.reason = loser, reason == "conquest" and "Conquest" or "Incited"
  parts.unit = reason == "conquest" and conqueror_of(city) or deed.tile == city.tile and deed.actor or nil
  drop_what_is_gone(parts)
  parts.unit_type = parts.unit and parts.unit.utype
  fire("City_Taken", parts)
  fire("City_Lost", { player = loser, other_player = winner, city = city, tile = city.tile, reason = parts.reason })
  settle(ADDS_PIECES)
end

function handler.city_destroyed(city, loser, destroyer)
  forget(city)
  are_markers_stale = true
  fire("City_Destroyed", { player = loser, other_player = destroyer, tile = city.tile })
  settle(GENTLE, city)
end

-- A unit that is spent, or goes with its player, is not lost.
local spent = set_of({ "used", "disbanded", "detonated", "missile", "bribed", "captured",
  "retired", "player_died", "editor" })
local slain = set_of({ "killed", "executed", "eliminated", "caught", "nuke", "transport_lost" })
local loss_reasons = { barb_unleash = "Barbarians", city_lost = "City_Lost", executed = "Caught",
  eliminated = "Caught", caught = "Caught", sdi = "Shot_Down", nuke = "Nuke", hp_loss = "Worn_Out",
  fuel = "Fuel", nonnative_terr = "Stranded", stack_conflict = "Stranded", starved = "Upkeep",
  transport_lost = "Transport_Lost", sold = "Upkeep", upkeep = "Upkeep", armistice = "Armistice" }

-- Freeciv does not say which unit of a stack defended, so this takes the strongest type.
local function defender_on(tile)
  local best
  local function strength(unit) return lists["defense"][unit.utype:rule_name()] end
  for unit in tile:units_iterate() do
    if not best or strength(unit) > strength(best) then best = unit end
  end
  return best
end

local function note_victory(loser)
  if deed.is_decided or not lists["attacks"][deed.action] then return end
  local winner = loser == deed.actor and defender_on(deed.tile) or loser.tile == deed.tile and deed.actor
  if winner and winner:exists() then
    local parts = unit_parts(winner)
    parts.other_player, deed.is_decided = loser.owner, true
    fire("Combat_Won", parts)
  end
end

function handler.unit_lost(unit, player, reason)
  if spent[reason] then return end
  if effects_of.Combat_Won and reason == "killed" and not allowed then note_victory(unit) end
  local killer = unit == deed.actor and deed.victim or unit.tile == deed.tile and deed.owner
  local is_our_doing = allowed ~= nil
  fire("Unit_Lost", {
    player = player,
    other_player = slain[reason] and not is_our_doing and killer ~= player and killer or nil,
    unit_type = unit.utype,
    tile = unit.tile,
    reason = loss_reasons[reason] or "Killed",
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
