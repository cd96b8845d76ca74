-- ---- Events -----------------------------------------------------------------------------

local MOST_FIRINGS = 10000

-- Freeciv sends some signals in the midst of its work on a unit or a city, and would crash if
-- that were taken from it. While it takes a piece away itself, it cannot even look over the map,
-- as a new tech or extra makes it do. An outcome whose `disruption` is more than the signal
-- allows waits for the next move or turn.
local GENTLE, ADDS_PIECES, REMOVES_PIECES = 0, 1, 2

local faces_of = {} -- By event and die: enough faces for every range that shares the die.
local waiting = {} -- The events that are yet to be run.
local postponed = {} -- The outcomes that were too disruptive.
local allowed = nil -- The most disruption that the signal under way allows.

local function gcd(a, b)
  return b == 0 and a or gcd(b, a % b)
end

local function on(event, effect)
  effects_of[event] = effects_of[event] or {}
  faces_of[event] = faces_of[event] or {}
  table.insert(effects_of[event], effect)
  local chance = effect.chance
  if chance then
    local faces = faces_of[event][chance.die] or 1
    faces_of[event][chance.die] = min(faces * chance.of // gcd(faces, chance.of), 0x7fffffff)
  end
end

local function fire(event, parts)
  if effects_of[event] then
    local e = {}
    for name, part in pairs(parts) do e[name] = part end
    e.event, e.named_techs = event, {}
    waiting[#waiting + 1] = e
  end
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

-- Nothing if its formula has no value.
local function amount_of(e, outcome)
  if type(outcome.amount) ~= "function" then return outcome.amount or 0 end
  local went_well, result = pcall(outcome.amount, e)
  if went_well then return result end
  if type(result) ~= "table" then error(result, 0) end
  complain(e, outcome, "skipped", result.why)
end

local function apply(e, outcome)
  if (outcome.disruption or GENTLE) > allowed then
    postponed[#postponed + 1] = { e = e, outcome = outcome }
    return
  end
  drop_what_is_gone(e)
  local amount = amount_of(e, outcome)
  local value = amount and outcome.does(e, outcome, amount)
  drop_what_is_gone(e)
  if value and outcome.message then
    tell(e, outcome.message, value)
  elseif not value and outcome.otherwise then
    apply(e, outcomes[outcome.otherwise])
  end
end

local function is_lucky(e, chance, rolls)
  local faces = faces_of[e.event][chance.die]
  rolls[chance.die] = rolls[chance.die] or rand(faces)
  local face = rolls[chance.die] * chance.of // faces
  return chance.from <= face and face < chance.below
end

-- All of the effects are tested before any outcome changes the game.
local function run(e)
  drop_what_is_gone(e)
  local passed, rolls = {}, {}
  for _, effect in ipairs(effects_of[e.event]) do
    if (not effect.chance or is_lucky(e, effect.chance, rolls))
      and (not effect.when or effect.when(e)) then
      passed[#passed + 1] = effect
      if effect.does == act.tech then e.named_techs[effect.name] = true end
    end
  end
  for _, effect in ipairs(passed) do apply(e, effect) end
end

local function run_all()
  if allowed == REMOVES_PIECES then
    while postponed[1] do
      local due = table.remove(postponed, 1)
      if due.e.player:exists() and due.e.player.is_alive then apply(due.e, due.outcome) end
    end
  end
  for number, e in ipairs(waiting) do
    if number - 1 > MOST_FIRINGS then
      log.error("The event %s is in a loop: %d firings have followed from one.", e.event, MOST_FIRINGS)
      return
    end
    run(e)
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
