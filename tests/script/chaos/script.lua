-- Makes a random edit, now and then, in every signal: most often to the very things that the signal
-- is about. Whatever the API refuses is no concern here, so each edit is in a pcall.

local function pick(iterator)
  local list = {}
  for item in iterator do list[#list + 1] = item end
  return list[random(1, #list)]
end

local function any(finder)
  local count = 0
  while finder(count) do count = count + 1 end
  return finder(random(0, count - 1))
end

local function flag() return random(0, 1) == 1 end

-- A player, a city, a unit and a tile, from the signal's arguments or from near them.
local function subjects(...)
  local s = {}
  for _, value in pairs{...} do
    if type(value) == "userdata" and random(1, 5) > 1 then s[tolua.type(value)] = value end
  end
  s.Player = s.Player or pick(players_iterate())
  s.Tile = s.Tile or s.Unit and s.Unit.tile or s.City and s.City.tile
  s.City = s.City or s.Tile and s.Tile:city() or s.Unit and s.Unit:get_homecity() or pick(s.Player:cities_iterate())
  s.Unit = s.Unit or s.Tile and pick(s.Tile:units_iterate()) or pick(s.Player:units_iterate())
  s.Tile = s.Tile or s.Unit and s.Unit.tile or find.tile(0)
  s.near, s.other = pick(s.Tile:square_iterate(1)), pick(players_iterate())
  return s
end

local extras = {"Road", "River", "Railroad", "Fortress", "Hut", "Ruins", "Irrigation", "Airbase", "Buoy"}

local edits = {
  function(s) s.Unit:kill("killed", s.other) end,
  function(s) s.Unit:transporter():kill("used") end,
  function(s) for unit in s.near:units_iterate() do unit:kill("retired") end end,
  function(s) s.Unit:teleport(s.near, nil, flag(), flag(), flag(), flag(), false) end,
  function(s) s.Unit:teleport(pick(s.other:cities_iterate()).tile, nil, true, true, true, true, false) end,
  function(s) s.Unit:teleport(s.near) end,
  function(s) s.Unit:move(s.near, 1, pick(s.near:units_iterate()), true, flag(), flag(), false, flag()) end,
  function(s) s.Unit:transform(any(find.unit_type), 1) end,
  function(s) s.Unit:movement_disallow() end,
  function(s) edit.unit_add_hitpoints(s.Unit, random(-12, 5), "hp_loss", nil) end,
  function(s) edit.unit_add_movepoints(s.Unit, random(-20, 20)) end,
  function(s)
    for _ = 1, 20 do
      local targets = {s.near, s.City, pick(s.near:units_iterate()), s.Tile}
      pcall(s.Unit.perform_action, s.Unit, any(find.action), targets[random(1, 5)])
    end
  end,
  function(s) s.Player:create_unit(s.Tile, any(find.unit_type), 1, s.City, -1) end,
  function(s) for _ = 1, 5 do s.other:create_unit(s.near, any(find.unit_type), 0, s.City, -1) end end,
  function(s) s.Unit.owner:create_unit_full(s.Unit.tile, any(find.unit_type), 0, nil, -1, 1, s.Unit) end,
  function(s) s.Tile:place_partisans(s.other, 2, 5) end,
  function(s) s.Tile:unleash_barbarians() end,
  function(s) s.City:remove() end,
  function(s) s.City:transfer(s.other) end,
  function(s) s.Player:create_city(pick(s.Tile:square_iterate(4)), nil) end,
  function(s) s.other:create_city(pick(whole_map_iterate()), "Chaos") end,
  function(s) s.City:create_building(any(find.building_type)) end,
  function(s) s.City:remove_building(any(find.building_type)) end,
  function(s) s.near:change_terrain(any(find.terrain)) end,
  function(s) s.near:create_owned_extra(extras[random(1, #extras)], s.other) end,
  function(s) s.Tile:remove_extra(extras[random(1, #extras)]) end,
  function(s) for tile in s.Tile:square_iterate(3) do tile:hide(s.Player) end end,
  function(s) s.Player:give_tech(nil, -1, true, "chaos") end,
  function(s) s.Player:give_bulbs(random(-50, 200), flag() and any(find.tech_type) or nil) end,
  function(s) s.Player:change_gold(random(-500, 500)) end,
  function(s) if random(1, 5) == 1 then s.Player:civil_war(100) end end,
  function(s) if random(1, 20) == 1 then s.Player:lose(flag() and s.other or nil) end end,
  function() if random(1, 5) == 1 then edit.create_player("Player " .. random(1, 9), nil, nil) end end,
  function() edit.climate_change(random(0, 1), 5) end,
}

edit_count = 0
local depth = 0

-- Steps are so common that editing at each would leave nothing else to happen.
local one_in = {unit_moved = 30, action_started_unit_tile = 30, action_finished_unit_tile = 30}

for index = 0, math.maxinteger do
  local name = find.signal(index)
  if not name then break end
  _G["chaos_" .. name] = function(...)
    if depth < 3 and random(1, one_in[name] or 4) == 1 then
      depth = depth + 1
      if pcall(edits[random(1, #edits)], select(2, pcall(subjects, ...))) then edit_count = edit_count + 1 end
      depth = depth - 1
    end
  end
  signal.connect(name, "chaos_" .. name)
end
