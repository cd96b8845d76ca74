-- ---- Discoveries ------------------------------------------------------------------------

local discoveries, knowledges, discovery_settings = {}, {}, {}
local discovery_named = {}

local function discovery(rule)
  discoveries[#discoveries + 1], discovery_named[rule.name] = rule, rule
end

-- A city's group has a number for each of "held_ID", "told_ID", "due_ID" (in days), "value_NAME"
-- and "limit_NAME" of a knowledge (in hundredths), "trait_NAME" and "modifier_NAME".
local groups = {} -- By city: the group, and the saved text that it was read from.

local function group_name(city)
  return "civrules_group_" .. variable_key("all", "city", city)
end

local function group_of(city)
  local text, known = _G[group_name(city)] or discovery_settings.first_group, groups[city.id]
  if not known or known.text ~= text then
    known = { text = text, group = from_text(text) }
    groups[city.id] = known
  end
  return known.group
end

local function set_group(city, group)
  _G[group_name(city)], are_markers_stale = to_text(group), true
end

-- Tiles and neighbours

local function cell_value(tile, cell)
  local sum = cell.terrains[tile.terrain:rule_name()] or 0
  for extra, amount in pairs(cell.extras) do sum = sum + (tile:has_extra(extra) and amount or 0) end
  return cell.most and max(0, min(sum, cell.most)) or sum
end

local function share(number) return max(0, min(number, 1)) end

local function mean_around(tile, cell, only_of_those_there)
  local sum, there = 0, 0
  for near in tile:square_iterate(1) do sum, there = sum + cell_value(near, cell), there + 1 end
  return sum / (only_of_those_there and there or server.setting.get("topology"):find("HEX") and 7 or 9)
end

local function neighbours_of(city)
  local near = {}
  for tile in city.tile:square_iterate(discovery_settings.neighbour_distance) do
    near[#near + 1] = tile ~= city.tile and city_on(tile) or nil
  end
  return by_id(near)
end

function req.group(e, key, range, passes)
  local function test(city)
    local number = group_of(city)[key] or 0
    if passes then return passes(number) end
    return number ~= 0
  end
  if range == "City" then return e.city and test(e.city) end
  return some_player(e, range, function(player) return some(player:cities_iterate(), test) end)
end

function req.cell(e, cell, passes)
  return e.tile and passes(cell_value(e.tile, cell))
end

-- Each gives how many of the neighbours pass.

function req.cells_around(e, test)
  return e.tile and count(e.tile:square_iterate(1), function(tile)
    return tile ~= e.tile and test({ player = e.player, tile = tile })
  end)
end

function req.groups_around(e, test)
  if not e.city then return nil end
  local passing = 0
  for _, city in ipairs(neighbours_of(e.city)) do
    passing = passing + (test(city_parts(city)) and 1 or 0)
  end
  return passing
end

-- Gains and losses

-- What a discovery does to a group. Removals and changes of a limit come after all additions.
local change, is_late = {}, set_of({ "remove_knowledge", "remove_trait", "modify_limit" })

function change.add_trait(group, name) group["trait_" .. name] = 1 end
function change.remove_trait(group, name) group["trait_" .. name] = nil end
function change.remove_knowledge(group, name) group["value_" .. name], group["limit_" .. name] = nil, nil end

function change.add_knowledge(group, name, limit)
  group["value_" .. name] = group["value_" .. name] or 100
  group["limit_" .. name] = max(group["limit_" .. name] or limit, limit)
end

function change.modify_limit(group, name, amount)
  local limit = group["limit_" .. name]
  group["limit_" .. name] = limit and max(100, min(limit + amount, 1000000))
end

function change.modify(group, name, amount)
  group["modifier_" .. name] = (group["modifier_" .. name] or 0) + amount
end

local function begin_update(city)
  return { city = city, group = copy(group_of(city)), late = {} }
end

local function finish_update(update)
  for _, step in ipairs(update.late) do change[step[1]](update.group, step[2], step[3]) end
  update.late = {}
end

local function set_held(update, rule, is_held)
  update.group["held_" .. rule.name], update.group["due_" .. rule.name] = is_held and 1 or nil, nil
  for _, step in ipairs((is_held and rule.gain or rule.loss).changes or {}) do
    if is_late[step[1]] then table.insert(update.late, step) else change[step[1]](update.group, step[2], step[3]) end
  end
end

local function is_kept_out(group, rule)
  for _, name in ipairs(rule.kept_out_by or {}) do
    if group["held_" .. name] then return true end
  end
  return false
end

local function gain(update, rule)
  if update.group["held_" .. rule.name] or is_kept_out(update.group, rule) then return false end
  for _, name in ipairs(rule.drives_out or {}) do
    if update.group["held_" .. name] then
      local at_once = { group = update.group, late = {} }
      set_held(at_once, discovery_named[name], false)
      finish_update(at_once)
    end
  end
  set_held(update, rule, true)
  return true
end

local function edit_group(city, edit)
  local update = begin_update(city)
  local result = edit(update)
  finish_update(update)
  set_group(city, update.group)
  return result
end

function act.give_discovery(e, outcome)
  local rule = discovery_named[outcome.name]
  return e.city and edit_group(e.city, function(update) return gain(update, rule) end) and rule.title or nil
end

function act.remove_discovery(e, outcome)
  local rule = discovery_named[outcome.name]
  if not req.group(e, "held_" .. rule.name, "City") then return nil end
  edit_group(e.city, function(update) set_held(update, rule, false) end)
  return rule.title
end

-- Takes in the knowledge and skills of migrants, who are then this share of the people.
local function merge(group, source, percent)
  for _, knowledge in ipairs(knowledges) do
    local key = "value_" .. knowledge.name
    if source[key] then
      group["limit_" .. knowledge.name] = group["limit_" .. knowledge.name] or knowledge.base_limit
      group[key] = (group[key] or 0) + divide((source[key] - (group[key] or 0)) * percent, 100)
    end
  end
  for name in pairs(discovery_settings.learnt_traits) do
    group["trait_" .. name] = group["trait_" .. name] or source["trait_" .. name]
  end
end

local function may_take(city, source, rule)
  return group_of(source)["held_" .. rule.name] and not group_of(city)["held_" .. rule.name]
    and (not rule.spreads_when or rule.spreads_when(city_parts(city)))
end

function hooks.inherit(city)
  local nearest
  for _, other in ipairs(pieces("cities_iterate", function(player) return player == city.owner end)) do
    local function away(from) return from.tile:sq_distance(city.tile) end
    if other ~= city and (not nearest or away(other) < away(nearest)) then nearest = other end
  end
  if not nearest then return end
  edit_group(city, function(update)
    merge(update.group, group_of(nearest), 100)
    for _, rule in ipairs(discoveries) do
      if rule.spread_chance ~= 0 and may_take(city, nearest, rule) then gain(update, rule) end
    end
  end)
end

-- A turn

local function fraction() return rand(1 << 30) / (1 << 30) end

-- Starts the wait if it can, and says whether the discovery is made in these days.
local function comes_due(update, rule, days)
  local group, key = update.group, "due_" .. rule.name
  if group["held_" .. rule.name] then return false end
  if not group[key] or group[key] <= days then
    if rule.gain.when and not rule.gain.when(city_parts(update.city)) or is_kept_out(group, rule) then
      group[key] = nil
      return false
    end
    local factor = rule.factor and rule.factor(update.city.tile) or 1
    group[key] = group[key] or min(whole(fraction() * rule.days * factor), rule.days - 1) + 1
  end
  if group[key] <= days then return true end
  group[key] = group[key] - days
  return false
end

local function farmland_drive(city)
  local function raised(name)
    local base = share(cell_value(city.tile, lists["cell " .. name]) / 1000000)
    return base + (1 - base) * share((group_of(city)["modifier_" .. name] or 0) / 100)
  end
  local accessible = raised("accessibility")
  return share(raised("arability") * accessible * (accessible - 0.2) / 0.8)
end

local function population_drive(city, limit)
  if discovery_settings.polity and group_of(city)["trait_" .. discovery_settings.polity] then return 1 end
  local people = 5000 * city.size * (city.size + 1)
  return 0.1 + 0.9 * people / (people + 100 * limit)
end

local function drift(update, knowledge, days)
  local value, limit = update.group["value_" .. knowledge.name], update.group["limit_" .. knowledge.name]
  if not value then return end
  local pull = max(-1, min(knowledge.drive(update.city, limit, update.city.tile) - fraction() ^ 2, 1))
  local gap = math.modf(pull > 0 and (limit - value) * pull or value * pull)
  update.group["value_" .. knowledge.name] = whole(value + gap * days / (days + knowledge.days) + fraction())
end

-- What the city's neighbours pass on to it, or bring with their migrants.
local function arrivals_at(update)
  local city, arrivals, near = update.city, {}, neighbours_of(update.city)
  local migrants = near[1] and rand(100) < discovery_settings.contact_percent and near[1 + rand(#near)]
  if migrants then merge(update.group, group_of(migrants), discovery_settings.contact_share) end
  for _, rule in ipairs(discoveries) do
    local arrives = not rule.spread_chance and migrants and may_take(city, migrants, rule)
    for _, other in ipairs(rule.spread_chance and near or {}) do
      arrives = arrives or may_take(city, other, rule) and rand(100) < rule.spread_chance
    end
    arrivals[#arrivals + 1] = arrives and rule or nil
  end
  return arrivals
end

-- Every other city is still as it was before the turn.
local function update_of(city, days)
  local update, made = begin_update(city), {}
  for _, rule in ipairs(discoveries) do made[#made + 1] = comes_due(update, rule, days) and rule or nil end
  for _, knowledge in ipairs(knowledges) do drift(update, knowledge, days) end
  local arrivals, rivals = arrivals_at(update), {}
  for _, rule in ipairs(table.move(made, 1, #made, #arrivals + 1, arrivals)) do
    -- Of two rivals that arrive together, neither is to win by its place in the files.
    if rule.is_rival then table.insert(rivals, 1 + rand(#rivals + 1), rule) else gain(update, rule) end
  end
  for _, rule in ipairs(rivals) do gain(update, rule) end

  local before = _G[group_name(city)]
  set_group(city, update.group)
  for _, rule in ipairs(discoveries) do
    if update.group["held_" .. rule.name] and rule.holds and not rule.holds(city_parts(city)) then
      set_held(update, rule, false)
    end
  end
  _G[group_name(city)] = before
  finish_update(update)
  return update
end

-- A people hears when it first has a discovery or has it no more, but not twice in ten turns.
local function tell_of(rule, player)
  local name = "civrules_told_" .. variable_key(rule.name, "player", player)
  local told, first = _G[name] or 0, nil -- The turn of the last news, negative for a loss.
  for city in player:cities_iterate() do
    if group_of(city)["held_" .. rule.name] and (not first or city.id < first.id) then first = city end
  end
  if (first ~= nil) ~= (told > 0) and (told == 0 or today().turn >= math.abs(told) + 10) then
    _G[name] = first and today().turn or -today().turn
    local e = about(first and city_parts(first) or { player = player }, "Discovery", rule.name, rule.title)
    tell(e, (first and rule.gain or rule.loss).message)
  end
end

function hooks.advance_discoveries(years)
  local updates = {}
  for i, city in ipairs(pieces("cities_iterate")) do
    updates[i] = update_of(city, discovery_settings.days_per_turn or max(years, 1) * 365)
  end
  for _, update in ipairs(updates) do
    for _, rule in ipairs(discoveries) do
      local is_held = update.group["held_" .. rule.name]
      if is_held ~= update.group["told_" .. rule.name] then
        update.group["told_" .. rule.name] = is_held
        local e = about(city_parts(update.city), "Discovery", rule.name, rule.title)
        for _, name in ipairs((is_held and rule.gain or rule.loss).outcomes or {}) do post(name, e) end
        fire(is_held and "Discovery_Gained" or "Discovery_Lost", e)
      end
    end
    set_group(update.city, update.group)
  end
  for player in players_iterate() do
    for _, rule in ipairs(player.is_alive and discoveries or {}) do tell_of(rule, player) end
  end
  settle(REMOVES_PIECES)
end
