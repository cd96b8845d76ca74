-- ---- Markers ----------------------------------------------------------------------------

-- Freeciv's own rules cannot read a script's variables. So each test of one is a marker that they
-- can read: a counter or a building in each city that passes, or a small wonder for each player.
local markers = {}

local function mark_player(marker, player)
  local wonder, all = find.building_type(marker.wonder), pieces("cities_iterate", function(owner)
    return owner == player
  end)
  local holds = marker.when({ player = player }) or false
  if all[1] and holds and not player:has_wonder(wonder) then all[1]:create_building(wonder) end
  for _, city in ipairs(holds and {} or all) do
    if city:has_building(wonder) then city:remove_building(wonder) end
  end
end

local function mark_city(marker, city)
  local holds = marker.when(city_parts(city)) or false
  local counter = marker.counter and find.counter(marker.counter)
  local building = marker.building and find.building_type(marker.building)
  if counter and holds ~= (counter:get(city) > 0) then
    if holds then counter:increase(city) else counter:zero(city) end
  elseif building and holds ~= city:has_building(building) then
    if holds then city:create_building(building) else city:remove_building(building) end
  end
end

function hooks.update_markers()
  are_markers_stale = false
  for _, marker in ipairs(markers) do
    for player in players_iterate() do
      if marker.wonder then
        mark_player(marker, player)
      else
        for city in player:cities_iterate() do mark_city(marker, city) end
      end
    end
  end
end

-- No rule can forbid a sale, so it is undone.
function handler.building_lost(city, building, reason)
  are_markers_stale = true
  for _, marker in ipairs(markers) do
    if reason == "sold" and marker.building == building:rule_name() then
      city.owner:change_gold(-max(1, tonumber(server.setting.get("shieldbox")) // 100))
      city:create_building(building)
    end
  end
end
