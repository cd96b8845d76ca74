-- ---- Targets ----------------------------------------------------------------------------

local function owner_of(kind, thing)
  if kind == "Player" then return thing end
  return kind == "Tile" and thing:city() and thing:city().owner or thing.owner
end

local function is_wanted(e, target, owner)
  if target.kind == "Player" then
    local is_searched_for = target.of == "Foreign" or target.of == "Any"
    if not owner.is_alive or is_searched_for and is_barbarian(owner) then return false end
  end
  return target.of == "Any" or owner ~= nil and (target.of == "Own" and owner == e.player
    or target.of == "Other" and owner == e.other_player or target.of == "Foreign" and owner ~= e.player)
end

-- The things that have a wanted owner and are in reach, oldest first.
local function things_in_reach(e, target)
  local kind, found, seen = target.kind, {}, {}
  local function note(thing)
    if thing and thing ~= leaving and not seen[thing.id] and is_wanted(e, target, owner_of(kind, thing)) then
      found[#found + 1], seen[thing.id] = thing, true
    end
  end
  if target.within then
    if not e.tile then return found end
    local steps = type(target.within) == "function" and target.within(e) or target.within
    local function note_piece(piece) note(kind == "Player" and piece and piece.owner or piece) end
    for tile in e.tile:square_iterate(steps) do
      if kind == "Tile" then note(tile) end
      if kind == "City" or kind == "Player" then note_piece(city_on(tile)) end
      if kind == "Unit" or kind == "Player" then
        for unit in tile:units_iterate() do note_piece(unit) end
      end
    end
  elseif kind == "City" or kind == "Unit" then
    return pieces(kind == "City" and "cities_iterate" or "units_iterate", function(player)
      return is_wanted(e, target, player)
    end)
  else
    for thing in (kind == "Tile" and whole_map_iterate or players_iterate)() do note(thing) end
  end
  return by_id(found)
end

-- The parts with which a thing is tested.
local function candidate_parts(e, kind, thing)
  local own = kind == "City" and city_parts(thing)
    or kind == "Unit" and unit_parts(thing, city_on(thing.tile))
    or kind == "Tile" and { tile = thing, city = city_on(thing) } or {}
  own.player = owner_of(kind, thing) or e.player
  own.other_player = e.player and own.player ~= e.player and e.player or e.other_player
  own.other_tile, own.kind, own.about, own.reason = e.tile, e.kind, e.about, e.reason
  return own
end

-- The parts with which the outcome happens to a thing.
local function picked_parts(e, target, thing)
  local picked, kind, owner = copy(e), target.kind, owner_of(target.kind, thing)
  if kind == "City" then picked.city = thing end
  if kind == "Unit" then picked.unit, picked.unit_type = thing, thing.utype end
  if kind ~= "Player" then
    picked.tile, picked.other_tile = kind == "Tile" and thing or thing.tile, e.tile
  end
  if owner and owner ~= e.player and target.keeps_player then
    picked.other_player = owner
  elseif owner and owner ~= e.player and kind ~= "Tile" then
    picked.player, picked.other_player = owner, e.player or e.other_player
  end
  return picked
end

local function candidates_of(e, target)
  local found = {}
  for _, thing in ipairs(things_in_reach(e, target)) do
    local parts = candidate_parts(e, target.kind, thing)
    if not target.when or target.when(parts) then found[#found + 1] = { thing = thing, parts = parts } end
  end
  return found
end

local function count_of(e, name)
  return #candidates_of(e, targets[name])
end

local function draw_by_weight(candidates)
  local total = 0
  for _, candidate in ipairs(candidates) do total = total + candidate.score end
  local rest = rand(total)
  for i, candidate in ipairs(candidates) do
    rest = rest - candidate.score
    if rest < 0 then return table.remove(candidates, i) end
  end
end

-- Gives what the target picks, and says in `had_candidate` whether it could pick anything.
local function pick(e, target)
  local function number(formula, parts)
    return type(formula) == "function" and formula(parts or e) or formula
  end
  local ranked = {}
  for place, candidate in ipairs(candidates_of(e, target)) do
    candidate.place, candidate.score = place, number(target.by or 1, candidate.parts)
    if target.pick == "Random" then candidate.score = min(candidate.score, 0x7fffffff) end
    if target.pick ~= "Random" or candidate.score > 0 then ranked[#ranked + 1] = candidate end
  end
  if target.pick == "Most" or target.pick == "Least" then
    table.sort(ranked, function(a, b)
      if a.score == b.score then return a.place < b.place end
      return (a.score > b.score) == (target.pick == "Most")
    end)
  end
  local wanted = target.pick == "All" and #ranked or min(#ranked, number(target.count or 1))
  local chance, sides = number(target.chance), number(target.sides)
  local picks = { had_candidate = wanted > 0 }
  for place = 1, wanted do
    local thing = (target.pick == "Random" and draw_by_weight(ranked) or ranked[place]).thing
    if not chance or rand(sides) < chance then
      picks[#picks + 1] = { thing = thing, parts = picked_parts(e, target, thing) }
    end
  end
  return picks
end
