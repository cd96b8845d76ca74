-- ---- Requirements -----------------------------------------------------------------------

-- Each gives true or false, or nil where the event `e` lacks the part that it is about.
local req = {}

function req.player_probe(e, name)
  local player = e.player or name:find("%(World") and players_iterate()() or nil
  return player and probe_holds(name, player, effects.player_bonus, player)
end

function req.city_probe(e, name)
  return e.city and probe_holds(name, e.city.owner, effects.city_bonus, e.city)
end

local function some_player(e, range, test)
  if range ~= "World" and not e.player then return nil end
  if range == "Player" then return test(e.player) end
  return some(players_iterate(), function(player)
    return test(player) and is_in_range(e.player, player, range)
  end)
end

function req.tech(e, name)
  return e.player and e.player:knows_tech(find.tech_type(name))
end

function req.min_techs_of_world(_, least)
  local known = 0
  for name in pairs(lists["all techs"]) do
    local function knows_it(player) return req.tech({ player = player }, name) end
    known = known + (some(players_iterate(), knows_it) and 1 or 0)
  end
  return known >= least
end

function req.min_cities(e, least)
  return e.player and count(e.player:cities_iterate()) >= least
end

function req.has_capital(e)
  return e.player and some(e.player:cities_iterate(), function(city)
    return effects.city_bonus(city, "Capital_City") > 0
  end)
end

function req.min_culture(e, least, range)
  if range == "City" then return e.city and e.city:culture() >= least end
  return some_player(e, range, function(player)
    return player.is_alive and player:culture() >= least
  end)
end

function req.variable(e, name, range, passes)
  passes = passes or function(n) return n ~= 0 end
  if range == "City" then return e.city and passes(value_of(name, "city", e.city)) end
  return range == "World" and passes(value_of(name))
    or some_player(e, range, function(player) return passes(value_of(name, "player", player)) end)
end

-- Whether the thing that the event is about is one of these.
function req.about(e, kind, names)
  if e.kind == kind then return names[e.about] == true end
end

function req.effect(e, name)
  return e.city and effects.city_bonus(e.city, name) or e.player and effects.player_bonus(e.player, name)
    or effects.world_bonus(name)
end

-- Cities and buildings

local function are_on_same_region(start, goal)
  local class, seen, waiting = start.terrain:class_name(), { [start.id] = true }, { start }
  while #waiting > 0 and not seen[goal.id] do
    for tile in table.remove(waiting):square_iterate(1) do
      if not seen[tile.id] and tile.terrain:class_name() == class then
        seen[tile.id] = true
        waiting[#waiting + 1] = tile
      end
    end
  end
  return seen[goal.id] == true
end

-- Obsolete or not.
function req.building(e, name, range)
  local building = find.building_type(name)
  local function has_it(city) return city:has_building(building) end
  if range == "Tile" then
    return e.tile and city_on(e.tile) ~= nil and has_it(e.tile:city())
  elseif range == "City" then
    return e.city and has_it(e.city)
  elseif range == "Continent" then
    return e.city and e.player and some(e.player:cities_iterate(), function(city)
      return has_it(city) and are_on_same_region(e.city.tile, city.tile)
    end)
  end
  return some_player(e, range, function(player) return some(player:cities_iterate(), has_it) end)
end

function req.min_size(e, least)
  return e.city and e.city.size >= least
end

function req.founded_by(e, nation)
  return e.city and e.city.original and e.city.original.nation:rule_name() == nation
end

-- Tiles

local function some_tile(e, range, test)
  if range == "Tile" then return e.tile and test(e.tile) end
  return e.tile and some(e.tile:circle_iterate(range == "Adjacent" and 2 or 1), test)
end

local function has_any_extra(tile, extras)
  for extra in pairs(extras) do
    if tile:has_extra(extra) then return true end
  end
  return false
end

function req.terrain_in(e, terrains, range)
  return some_tile(e, range, function(tile) return terrains[tile.terrain:rule_name()] == true end)
end

function req.extra_in(e, extras, range)
  return some_tile(e, range, function(tile) return has_any_extra(tile, extras) end)
end

function req.city_centre(e, range)
  return some_tile(e, range, function(tile)
    if e.city then return tile == e.city.tile end
    return city_on(tile) ~= nil
  end)
end

function req.city_nearby(e, squared_distance)
  return e.tile and some(players_iterate(), function(player)
    return some(player:cities_iterate(), function(city)
      return e.tile:sq_distance(city.tile) <= squared_distance
    end)
  end)
end

function req.max_units(e, most, range)
  return some_tile(e, range, function(tile) return count(tile:units_iterate()) <= most end)
end

function req.max_top_units(e, most, range)
  return some_tile(e, range, function(tile)
    return count(tile:units_iterate(), function(unit) return not unit:transporter() end) <= most
  end)
end

-- Units

function req.unit_type_in(e, types, range)
  if range == "Local" then return e.unit_type and types[e.unit_type:rule_name()] == true end
  return some_tile(e, range, function(tile)
    return some(tile:units_iterate(), function(unit) return types[unit.utype:rule_name()] end)
  end)
end

function req.is_transported(e)
  return e.unit and e.unit:transporter() ~= nil
end

function req.is_transporting(e)
  return e.unit and count(e.unit:cargo_iterate()) > 0
end

function req.has_home(e)
  return e.unit and e.unit.homecity ~= 0
end

function req.can_live_here(e)
  return e.unit and e.unit.utype:can_exist_at_tile(e.unit.tile)
end

-- Each habitat has the unit types of one class, and the terrains and extras that suit them.
function req.in_habitat(e, habitats)
  if not e.unit then return nil end
  local tile = e.unit.tile
  for _, habitat in ipairs(habitats) do
    if habitat.types[e.unit.utype:rule_name()] then
      return habitat.terrains[tile.terrain:rule_name()] or has_any_extra(tile, habitat.extras)
    end
  end
  return false
end
