-- Records the signals of a turn's end. Players and cities take their turns in a random order, so each
-- has a record of its own, into which the signals of the whole game go too.

heard = {}

local function show(value)
  local class = tolua.type(value)
  if class == "Unit" then return value.utype:rule_name() end
  if class == "City" then return value.name .. " of size " .. value.size end
  -- Version 3.0 passes a negative number with 2^32 added.
  if math.type(value) == "integer" and value >= 1 << 31 then return tostring(value - (1 << 32)) end
  return tostring(value)
end

for player in players_iterate() do
  heard[player.name] = ""
  for city in player:cities_iterate() do heard[city.name] = "" end
end

local function subjects_of(...)
  for _, class in ipairs{"City", "Player"} do
    for _, value in pairs{...} do
      if tolua.type(value) == class then
        local names = {[value.name] = true}
        if class == "Player" then
          for city in value:cities_iterate() do names[city.name] = true end
        end
        return names
      end
    end
  end
  return heard
end

local names = [[turn_begin turn_started player_phase_begin player_alive_phase_end player_phase_end
  city_growth city_size_change unit_built building_built unit_cant_be_built building_cant_be_built
  building_lost tech_researched disaster_occurred disaster]]

for name in names:gmatch("%S+") do
  _G["record_" .. name] = function(...)
    local cells = table.pack(...)
    for i = 1, cells.n do cells[i] = show(cells[i]) end
    local record = name .. "(" .. table.concat(cells, ", ") .. ")"
    for subject in pairs(subjects_of(...)) do
      heard[subject] = heard[subject] .. record .. " "
      log.normal("@@ %s: %s", subject, record)
    end
  end
  pcall(signal.connect, name, "record_" .. name)
end

function expect_heard(subject, wanted)
  local ours, theirs = heard[subject]:gmatch("%S+%b()"), wanted:gmatch("%S+%b()")
  repeat
    local here, there = ours(), theirs()
    assert(here == there, ("%s: %s here, %s there"):format(subject, here, there))
  until not here
end
