-- ---- Formulas ---------------------------------------------------------------------------

local min, max = math.min, math.max

-- The words of a formula. Each is 0 if the event lacks its part.
local function size(e) return e.city and whole(e.city.size) or 0 end
local function cities(e) return e.player and count(e.player:cities_iterate()) or 0 end
local function units(e) return e.player and count(e.player:units_iterate()) or 0 end
local function gold(e) return e.player and whole(e.player:gold()) or 0 end
local function bulbs(e) return e.player and whole(e.player.bulbs) or 0 end

local function techs(e)
  if not e.player then return 0 end
  local known = e.player.num_future_techs and whole(e.player:num_future_techs()) or 0
  for name in pairs(lists["all techs"]) do known = known + (req.tech(e, name) and 1 or 0) end
  return known
end

-- No field has a unit's health, so there is a probe for each figure.
local function hp(e)
  local found = 0
  for figure, name in ipairs(lists["hit points"]) do
    if not req.unit_probe(e, name) then break end
    found = figure
  end
  return found
end

local function distance(e)
  local steps, here = 0, e.other_tile
  while here and e.tile and here ~= e.tile do
    for near in here:square_iterate(1) do
      if near:sq_distance(e.tile) < here:sq_distance(e.tile) then here = near end
    end
    steps = steps + 1
  end
  return steps
end

-- A formula is exact in 64 bits. Otherwise it throws a table that says why it has no value.
local function fail(why) error({ why = why }) end
local OVERFLOW = "overflows 64 bits"

local function rand(sides)
  if sides < 0 then fail("takes rand() of a number below 0") end
  if sides <= 0x7fffffff then return sides > 0 and whole(random(0, sides - 1)) or 0 end
  -- Freeciv's own numbers have 32 bits.
  local bits = 0
  for _ = 1, 3 do bits = bits << 21 | whole(random(0, 0x1fffff)) end
  return bits % sides
end

local function add(a, b)
  if (a + b < a) ~= (b < 0) then fail(OVERFLOW) end
  return a + b
end

local function subtract(a, b)
  if (a - b > a) ~= (b < 0) then fail(OVERFLOW) end
  return a - b
end

local function multiply(a, b)
  if a == -1 then return subtract(0, b) end
  if a ~= 0 and a * b // a ~= b then fail(OVERFLOW) end
  return a * b
end

local function divide(a, b)
  if b == 0 then fail("divides by 0") end
  return b == -1 and subtract(0, a) or (a - math.fmod(a, b)) // b
end

local function within(amount, least, most)
  if amount < least then fail("is below the limit of " .. least) end
  if amount > most then fail("is above the limit of " .. most) end
  return amount
end

-- A formula is a number or a function. If it has no value, this gives nothing and the reason.
local function work_out(e, formula)
  if type(formula) ~= "function" then return formula end
  local went_well, result = pcall(formula, e)
  if went_well then return result end
  if type(result) ~= "table" then error(result, 0) end
  return nil, result.why
end

function req.formula(e, comparison)
  return (work_out(e, comparison))
end

local function complain(outcome, verdict, why)
  log.error("%s", "The outcome of [" .. outcome.rule .. "] is " .. verdict .. ": " .. why .. ".")
end

-- One of the rule's numbers. Nothing, after a complaint, if it has no value.
local function number_of(e, outcome, noun, formula)
  local number, why = work_out(e, formula)
  if why then complain(outcome, "skipped", "its " .. noun .. " " .. why) end
  return number
end

local function at_most(outcome, what, figure, limit)
  if figure <= limit then return figure end
  complain(outcome, "cut short", what .. " is beyond the limit of " .. limit)
  return limit
end
