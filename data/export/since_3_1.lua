-- ---- What Freeciv 3.1 added -------------------------------------------------------------

function req.unit_probe(e, name)
  return e.unit and probe_holds(name, e.unit.owner, effects.unit_bonus, e.unit, nil)
end

-- Only an effect for a unit can ask about one other player, so the player needs a unit.
function req.relation(e, name)
  local unit = e.player and e.other_player and e.player:units_iterate()()
  return unit and probe_holds(name, e.player, effects.unit_bonus, unit, e.other_player)
end

function req.is_claimed(e, range)
  return some_tile(e, range, function(tile) return tile.owner ~= nil end)
end

function act.bulbs(e, _, amount)
  e.player:give_bulbs(amount < 0 and max(amount, -max(bulbs(e), 0)) or amount)
  return amount
end

function act.move_unit(e, _, amount)
  local unit, tile = e.unit, e.tile
  if not unit or not tile or unit.tile == tile or not is_open_to(unit.owner, tile) then return nil end
  local ship = not unit.utype:can_exist_at_tile(tile) and find.transport_unit(unit.owner, unit.utype, tile)
  if ship == nil then return nil end
  unit:teleport(tile, ship or nil, true, false, false, false, false)
  return (not unit:exists() or unit.tile == tile) and amount or nil
end

function act.give_building(e, outcome)
  local building = find.building_type(outcome.name)
  if not e.city or e.city:has_building(building) then return nil end
  local range = building:is_great_wonder() and "World" or building:is_small_wonder() and "Player"
  if range and req.building({ player = e.city.owner }, outcome.name, range) then return nil end
  e.city:create_building(building)
  return building:name_translation()
end

function act.remove_building(e, outcome)
  local building = find.building_type(outcome.name)
  if not e.city or not e.city:has_building(building) then return nil end
  e.city:remove_building(building)
  return building:name_translation()
end

function act.reveal_map(e, _, amount)
  if not e.tile then return nil end
  for tile in e.tile:circle_iterate(amount) do tile:show(e.player) end
  return amount
end

needs_player[act.bulbs], needs_player[act.reveal_map] = true, true

-- There is no signal for a new government or a first contact, so each turn looks for them.
function hooks.look_for_changes(player, is_first_turn)
  local name = "civrules_government_" .. holder_name("player", player)
  if effects_of.Government_Changed and _G[name] ~= escaped(player.government:rule_name()) then
    if _G[name] then fire("Government_Changed", about({ player = player }, "Gov", player.government)) end
    _G[name] = escaped(player.government:rule_name())
  end
  if not effects_of.First_Contact then return end
  for other in players_iterate() do
    local parts = { player = player, other_player = other }
    name = "civrules_met_" .. variable_key(holder_name("player", other), "player", player)
    if other ~= player and not _G[name] and req.relation(parts, lists["never met"]) == false then
      _G[name] = true
      if not is_first_turn then fire("First_Contact", parts) end
    end
  end
end
