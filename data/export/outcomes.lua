-- ---- Messages ---------------------------------------------------------------------------

-- A message is a list of texts and of these, which fill in its placeholders.
local word = {}

function word.player(e) return e.player and e.player.name or "somebody" end
function word.nation(e) return e.player.nation:plural_translation() end
function word.other_player(e) return e.other_player and e.other_player.name or "somebody" end
function word.city(e) return e.city and e.city.name or "a city" end
function word.unit(e) return e.unit_type and e.unit_type:name_translation() or "unit" end
function word.terrain(e) return e.tile and e.tile.terrain:name_translation() or "land" end
function word.thing(e) return e.title or "something" end
function word.value(_, value) return value end
function word.turn() return today().turn end
function word.year() return today().text or today().year end

function word.var(name)
  return function(e) return nearest_value(e, name) end
end

function word.gain(_, value) return (value < 0 and "lose " or "gain ") .. math.abs(value) end
function word.gains(_, value) return (value < 0 and "loses " or "gains ") .. math.abs(value) end

local function listed(names)
  if #names < 2 then return names[1] end
  return table.concat(names, ", ", 1, #names - 1) .. " and " .. names[#names]
end

local with_capital = { somebody = "Somebody", ["a city"] = "A city" }

local function render(e, message, value)
  local text = ""
  for _, part in ipairs(message) do
    if type(part) == "function" then
      part = part(e, value) or ""
      part = (text == "" or text:find("[.!?] $")) and with_capital[part] or part
    end
    text = text .. part
  end
  return text
end

local function tell(e, message, value, audience)
  local text = render(e, message, value)
  audience = audience or { Player = true }
  for player in players_iterate() do
    if audience.Everybody or audience.Player and player == e.player
      or audience.Other and player == e.other_player
      or audience.Team and e.player and is_in_range(e.player, player, "Team") then
      -- The place of another's news would show where its units and cities are.
      notify.event(player, player == e.player and e.tile or nil, E.SCRIPT, "%s", text)
    end
  end
  if audience.Embassies and not audience.Everybody and e.player then
    notify.embassies(e.player, nil, E.SCRIPT, "%s", text)
  end
end

-- ---- Outcomes ---------------------------------------------------------------------------

-- Each gives what {value} stands for, or nothing if it is impossible.
local act = {}

function act.nothing(_, _, amount)
  return amount
end

function act.message(e, outcome, amount)
  return (e.player or outcome.audience and outcome.audience.Everybody) and amount
end

function act.gold(e, outcome, amount)
  local held = whole(e.player:gold())
  e.player:change_gold(at_most(outcome, "the total", held + amount, 1000000000) - held)
  return amount
end

function act.victory(e, _, amount)
  e.player:victory()
  return amount
end

function act.set_variable(e, outcome, amount)
  local key, turns = key_at(e, outcome.range, outcome.name), number_of(e, outcome, "turns", outcome.turns)
  if not key or outcome.turns and not turns then return nil end
  store(key, 1, turns)
  return amount
end

function act.clear_variable(e, outcome, amount)
  local key = key_at(e, outcome.range, outcome.name)
  if key then store(key, 0) end
  return key and amount
end

function act.add_variable(e, outcome, amount)
  local key, turns = key_at(e, outcome.range, outcome.name), number_of(e, outcome, "turns", outcome.turns)
  if not key or outcome.turns and not turns then return nil end
  local before = _G["civrules_value_" .. key] or 0
  if math.abs(before + amount) > 1000000000000000000 then
    complain(outcome, "skipped",
      "its variable would pass the limit of 1000000000000000000 either side of 0")
    return nil
  end
  store(key, before + amount, turns or _G["civrules_turns_" .. key])
  return amount
end

-- Techs

function act.tech(e, outcome)
  local tech = e.player:give_tech(find.tech_type(outcome.name), -1, false, "script")
  return tech and tech:name_translation()
end

function act.free_techs(e, _, amount)
  local given = {}
  for _ = 1, amount do
    local tech = e.player:give_tech(nil, -1, false, "script")
    given[#given + 1] = tech and tech:name_translation() or "a future tech"
  end
  return listed(given)
end

local function can_research(e, tech)
  for _, needed in ipairs(tech.needs) do
    if not req.tech(e, needed) then return false end
  end
  return not req.tech(e, tech.name) and (not tech.when or tech.when({ player = e.player }))
end

function act.random_techs(e, _, amount)
  local given = {}
  for _ = 1, amount do
    local open = {}
    for _, tech in ipairs(lists["techs"]) do
      if not e.named_techs[tech.name] and can_research(e, tech) then open[#open + 1] = tech end
    end
    if #open == 0 then break end
    given[#given + 1] = act.tech(e, open[1 + rand(#open)])
  end
  return listed(given)
end

-- Units and cities

local function tile_of(e, row)
  if row.x then return find.tile(row.x, row.y) end
  return e.tile
end

local function is_open_to(player, tile)
  local function is_foreign(piece) return not is_in_range(player, piece.owner, "Alliance") end
  return not (tile:city() and is_foreign(tile:city())) and not some(tile:units_iterate(), is_foreign)
end

local function may_have(player, unit_type, tile)
  local function is_alike(unit) return unit.utype == unit_type end
  return (unit_type:can_exist_at_tile(tile) or find.transport_unit(player, unit_type, tile))
    and not (unit_type:has_flag("Unique") and some(player:units_iterate(), is_alike))
end

local function pick_type(player, row, tile)
  local fitting = {}
  local newest = row.newest and find.role_unit_type(row.newest, player)
  for _, name in ipairs(row.types) do
    local unit_type = find.unit_type(name)
    if (not row.newest or unit_type == newest) and may_have(player, unit_type, tile) then
      fitting[#fitting + 1] = unit_type
    end
  end
  return fitting[(row.first or #fitting < 2) and 1 or 1 + rand(#fitting)]
end

local function home_for(e, row)
  local home = e.unit and e.unit:get_homecity() or e.city
  if row.home then home = row.home ~= 0 and find.city(e.player, row.home) or nil end
  return home and home.owner == e.player and home or nil
end

local function has_room_for_unit(e, outcome)
  if e.player:num_units() < 2000 then return true end
  complain(outcome, "cut short", "rules give no unit to a player that has the limit of 2000 units")
  return false
end

function act.units(e, outcome)
  local made = {}
  for _, row in ipairs(outcome.rows) do
    local tile = tile_of(e, row)
    local unit_type = tile and is_open_to(e.player, tile) and pick_type(e.player, row, tile)
    if unit_type and has_room_for_unit(e, outcome) then
      local limits = lists["limits of " .. unit_type:rule_name()] or { veteran = 0, hp = -1 }
      local ship = not unit_type:can_exist_at_tile(tile) and find.transport_unit(e.player, unit_type, tile)
      local veteran = at_most(outcome, "its veteran", row.veteran or 0, limits.veteran)
      local health = at_most(outcome, "its hp", row.hp or -1, limits.hp)
      local unit = e.player:create_unit_full(tile, unit_type, veteran, home_for(e, row),
        row.moves or -1, health, ship or nil)
      made[#made + 1] = unit and unit_type:name_translation()
    end
  end
  return listed(made)
end

local function is_city_site(player, tile)
  local steps = tonumber(server.setting.get("citymindist")) - 1
  return not lists["terrains without cities"][tile.terrain:rule_name()]
    and not some(tile:square_iterate(steps), function(near) return near:city() end)
    and is_open_to(player, tile)
end

function act.cities(e, outcome)
  local founded = {}
  for _, row in ipairs(outcome.rows) do
    local tile = tile_of(e, row)
    if tile and is_city_site(e.player, tile) then
      e.player:create_city(tile, row.name or "")
      founded[#founded + 1] = tile:city() and tile:city().name
    end
  end
  return listed(founded)
end

function act.kill_unit(e, _, amount)
  if not e.unit then return nil end
  e.unit:kill("killed", nil)
  return amount
end

function act.partisans(e, outcome, amount)
  if not e.tile or amount < 1 or not find.role_unit_type("Partisan", nil) then return nil end
  if not has_room_for_unit(e, outcome) then return nil end
  local before, city = e.player:num_units(), e.tile:city()
  e.tile:place_partisans(e.player, amount, city and city:map_sq_radius() or outcome.radius_sq)
  return e.player:num_units() > before and whole(e.player:num_units() - before) or nil
end

function act.barbarians(e, _, amount)
  if not e.tile or server.setting.get("barbarians") == "DISABLED" then return nil end
  e.tile:unleash_barbarians()
  return amount
end

-- Tiles

function act.label_tile(e, outcome)
  local label = render(e, outcome.label)
  if e.tile then e.tile:set_label(label) end
  return e.tile and label
end

function act.add_extra(e, outcome)
  if not e.tile or e.tile:has_extra(outcome.name) then return nil end
  if not req.terrain_in(e, outcome.terrains, "Tile") or not outcome.suits({ tile = e.tile }) then
    return nil
  end
  e.tile:create_owned_extra(outcome.name, e.player)
  return outcome.title or outcome.name
end

function act.remove_extra(e, outcome)
  if not e.tile or not e.tile:has_extra(outcome.name) then return nil end
  e.tile:remove_extra(outcome.name)
  return outcome.title or outcome.name
end

function act.change_terrain(e, outcome)
  local terrain = find.terrain(outcome.name)
  if not e.tile or e.tile.terrain == terrain then return nil end
  e.tile:change_terrain(terrain)
  return e.tile.terrain == terrain and terrain:name_translation() or nil
end

local needs_player = set_of({ act.gold, act.victory, act.tech, act.free_techs,
  act.random_techs, act.units, act.cities, act.partisans })
