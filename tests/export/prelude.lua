-- What a test's Lua can use. It runs as the first turn begins, after the ruleset's own handlers.

told = {}
function notify.event(player, _, kind, ...)
  if kind ~= E.SCRIPT then return end
  told[#told + 1] = (player and player.name or "all") .. ": " .. string.format(...)
end

function say(...)
  local cells = table.pack(...)
  for i = 1, cells.n do
    cells[i] = math.type(cells[i]) and string.format("%d", cells[i]) or tostring(cells[i])
  end
  log.normal("%s", "@@said " .. table.concat(cells, " "))
end

-- Says what the players have been told since the last time.
function report()
  for _, message in ipairs(told) do say(message) end
  told = {}
end

function next_turn(turns)
  for _ = 1, turns or 1 do coroutine.yield() end
end

-- Every die shows so many hundredths.
function roll(hundredths)
  function random(low, high) return low + hundredths * (high - low + 1) // 100 end
end

function unit_of(player, name, tile, home)
  return player:create_unit(tile, find.unit_type(name), 0, home, -1)
end

function types_on(tile)
  local names = {}
  for unit in tile:units_iterate() do names[#names + 1] = unit.utype:rule_name() end
  table.sort(names)
  return table.concat(names, "+")
end

-- A tile amid empty grassland, far from any that was given before.
local taken = {}
function meadow()
  for centre in whole_map_iterate() do
    local is_free = centre.nat_y > 8 and find.tile(centre.nat_x, centre.nat_y + 8) ~= nil
    for tile in centre:square_iterate(3) do
      is_free = is_free and tile:num_units() == 0 and not tile:city() and not taken[tile.id]
    end
    if is_free then
      for tile in centre:square_iterate(2) do
        tile:change_terrain(find.terrain("Grassland"))
        taken[tile.id] = true
      end
      return centre
    end
  end
end

function beside(tile)
  for near in tile:circle_iterate(1) do
    if near ~= tile then return near end
  end
end

function city_of(player, name)
  local tile = meadow()
  player:create_city(tile, name)
  return tile:city()
end

-- From 3.1 on, huts and conquests are actions of their own.
function step(unit, tile)
  if not unit.perform_action then return unit:move(tile, 0) end
  for _, name in ipairs({ "Enter Hut", "Frighten Hut", "Conquer City", "Unit Move" }) do
    local target = name ~= "Conquer City" and tile or tile:city()
    if target and unit:perform_action(find.action(name), target) then return end
  end
end

function enter_hut(player, name, tile)
  tile = tile or meadow()
  local unit = unit_of(player, name or "Warriors", beside(tile))
  tile:create_extra("Hut")
  step(unit, tile)
  return tile, unit
end

function perform(script)
  local thread = coroutine.create(script)
  function stage_turn()
    Ada, Bob = find.player(0), find.player(1)
    if coroutine.status(thread) ~= "suspended" then return end
    local went_well, fault = coroutine.resume(thread)
    if not went_well then log.error("%s", tostring(fault)) end
    if coroutine.status(thread) == "dead" then log.normal("@@end") end
  end
  signal.connect("turn_begin", "stage_turn")
end
