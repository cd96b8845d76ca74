-- ---- Events -----------------------------------------------------------------------------

local MOST_FIRINGS = 10000
-- For each saved list, since Freeciv cuts off the globals of a compressed save that has too many.
local MOST_WAITING = 2000

-- Freeciv sends some signals in the midst of its work on a unit or a city, and would crash if
-- that were taken from it. While it takes a piece away itself, it cannot even look over the map,
-- as a new tech or extra makes it do. An outcome whose `disruption` is more than the signal
-- allows waits for the next move or turn.
local GENTLE, ADDS_PIECES, REMOVES_PIECES = 0, 1, 2

-- A die whose sides are a formula has this many faces, which most small numbers divide.
local MANY_FACES = 1801800000

local faces_of = {} -- By event and die: enough faces for every range that shares the die.
local waiting = {} -- The events, and outcomes by themselves, that are yet to be run.
local allowed = nil -- The most disruption that the signal under way allows.

local function gcd(a, b)
  return b == 0 and a or gcd(b, a % b)
end

local function define(outcome)
  outcomes[outcome.rule] = outcome
end

local function on(event, effect)
  define(effect)
  effects_of[event] = effects_of[event] or {}
  faces_of[event] = faces_of[event] or {}
  table.insert(effects_of[event], effect)
  local chance = effect.chance
  if chance then
    local faces = faces_of[event][chance.die] or 1
    local sides = math.type(chance.of) and chance.of or MANY_FACES
    faces_of[event][chance.die] = min(faces * sides // gcd(faces, sides), 0x7fffffff)
  end
end

local function fire(event, parts)
  if effects_of[event] then waiting[#waiting + 1] = { e = copy(parts), event = event } end
end

local function post(rule, parts, stage)
  waiting[#waiting + 1] = { e = copy(parts), rule = rule, stage = stage }
end

function act.fire_event(e, outcome)
  fire(outcome.name, e)
  return outcome.title or outcome.name
end

-- In a round of City_Turn, each city sees its neighbours as they were when the round began.
local function look_at_neighbours(e)
  local found = {}
  for name, test in pairs(lists) do
    if name:find("^Neighbours: ") then found[name] = test(e) end
  end
  return found
end

local function at_round_start(e, name)
  if e.neighbours then return e.neighbours[name] end
  return lists[name](e)
end

local function drop_what_is_gone(e)
  for _, name in ipairs({ "city", "unit", "other_player" }) do
    if e[name] and not e[name]:exists() then e[name] = nil end
  end
end

-- Keeps an outcome, with its parts, in one of the saved lists. False if that is full.
local function put_off(list, e, outcome, fields)
  if (_G[list] or 0) >= MOST_WAITING then
    complain(outcome, "skipped", "the limit of " .. MOST_WAITING .. " outcomes are waiting")
    return false
  end
  for _, name in ipairs({ "player", "other_player", "city", "unit", "tile", "other_tile" }) do
    fields[name] = e[name] and e[name].id
  end
  fields.rule, fields.unit_type = outcome.rule, e.unit_type and e.unit_type:rule_name()
  fields.kind, fields.about, fields.title, fields.reason = e.kind, e.about, e.title, e.reason
  add_to_list(list, fields)
  return true
end

-- Those of its parts that are left.
local function parts_from(fields)
  local function player(id) return id and find.player(id) and find.player(id).is_alive and find.player(id) or nil end
  local e = copy(fields)
  e.player, e.other_player = player(e.player), player(e.other_player)
  e.city, e.unit = e.city and find.city(nil, e.city), e.unit and find.unit(nil, e.unit)
  e.tile, e.other_tile = e.tile and find.tile(e.tile), e.other_tile and find.tile(e.other_tile)
  e.unit_type = e.unit_type and find.unit_type(e.unit_type)
  return e
end

local function resume(fields)
  -- A saved game may be older than the rules.
  if outcomes[fields.rule] then post(fields.rule, parts_from(fields), fields.stage) end
end

local function count_down_delays()
  for _, fields in ipairs(take_list("civrules_delayed")) do
    fields.turns = fields.turns - 1
    if fields.turns > 0 then add_to_list("civrules_delayed", fields) else resume(fields) end
  end
end

local function picks_of(e, outcome)
  return number_of(e, outcome, "target", function() return pick(e, targets[outcome.target]) end) or {}
end

-- `stage` says how far the outcome has come: "due" once its delay is over, and then "picked".
local function apply(e, outcome, stage, picks)
  drop_what_is_gone(e)
  local value
  local turns = outcome.delay and not stage and number_of(e, outcome, "delay", outcome.delay)
  if turns and turns > 0 then
    if put_off("civrules_delayed", e, outcome, { turns = turns, stage = "due" }) then return end
  elseif outcome.delay and not stage and not turns then
    value = nil
  elseif outcome.target and stage ~= "picked" then
    picks = picks or picks_of(e, outcome)
    for _, picked in ipairs(picks) do
      if not picked.thing.exists or picked.thing:exists() then apply(picked.parts, outcome, "picked") end
    end
    if #picks > 0 then return end
  elseif (outcome.disruption or GENTLE) > allowed then
    if put_off("civrules_postponed", e, outcome, { stage = "picked" }) then return end
  elseif e.player or not needs_player[outcome.does] then
    local amount = number_of(e, outcome, "amount", outcome.amount or 0)
    value = amount and outcome.does(e, outcome, amount)
    drop_what_is_gone(e)
  end
  if value and outcome.message then tell(e, outcome.message, value, outcome.audience) end
  for _, name in ipairs(value and (outcome.next or {}) or { outcome.otherwise }) do
    apply(e, outcomes[name])
  end
end

local function is_lucky(event, e, effect, rolls)
  local chance, faces = effect.chance, faces_of[event][effect.chance.die]
  local function number(formula) return number_of(e, effect, "req_random_range", formula) end
  local from, below, sides = number(chance.from), number(chance.below), number(chance.of)
  rolls[chance.die] = rolls[chance.die] or rand(faces)
  local face = sides and rolls[chance.die] * sides // faces
  return face and from and below and from <= face and face < below
end

-- The global that has the turns until the effect may fire again, or -1 for never.
local function once_name(e, effect)
  local key = key_at(e, effect.once, effect.rule)
  return key and "civrules_once_" .. key
end

local function count_down_cooldowns()
  for _, name in ipairs(globals_matching("^civrules_once_.*")) do
    if _G[name] > 0 then _G[name] = _G[name] > 1 and _G[name] - 1 or nil end
  end
end

local function start(e, effect)
  drop_what_is_gone(e)
  local picks = effect.target and not effect.delay and not effect.otherwise and picks_of(e, effect)
  if picks and not picks.had_candidate then return end
  local name = effect.once and once_name(e, effect)
  if name then
    local turns = number_of(e, effect, "cooldown", effect.cooldown or -1)
    if not turns then return end
    _G[name] = turns ~= 0 and turns or nil
  end
  apply(e, effect, nil, picks)
end

-- All of the effects are tested before any outcome changes the game.
local function run(event, e)
  drop_what_is_gone(e)
  local passed, rolls = {}, {}
  for _, effect in ipairs(effects_of[event]) do
    if (not effect.once or once_name(e, effect) and not _G[once_name(e, effect)])
      and (not effect.chance or is_lucky(event, e, effect, rolls))
      and (not effect.when or effect.when(e)) then
      passed[#passed + 1] = effect
      if effect.does == act.tech then e.named_techs[effect.name] = true end
    end
  end
  for _, effect in ipairs(passed) do start(e, effect) end
end

local function run_all()
  if allowed == REMOVES_PIECES and civrules_postponed then
    local later = waiting
    waiting = {}
    for _, fields in ipairs(take_list("civrules_postponed")) do resume(fields) end
    table.move(later, 1, #later, #waiting + 1, waiting)
  end
  local first_ones = #waiting
  for number, due in ipairs(waiting) do
    if number - first_ones > MOST_FIRINGS then
      log.error("The event %s is in a loop: %d firings have followed from one.", due.event, MOST_FIRINGS)
      return
    end
    due.e.named_techs = {}
    if due.event then run(due.event, due.e) else apply(due.e, outcomes[due.rule], due.stage) end
  end
  -- The markers wait until the whole of a turn's end is done.
  if hooks.update_markers and are_markers_stale and allowed > GENTLE and not past_date then
    hooks.update_markers()
  end
end

-- An event that an outcome causes waits for the one under way.
local function settle(most_disruption, lost_piece)
  if allowed then return end
  allowed, leaving = most_disruption, lost_piece
  local went_well, fault = pcall(run_all)
  allowed, leaving, waiting = nil, nil, {}
  if not went_well then error(fault, 0) end
end
