-- The parts of Lua's library that are written again in Lua: so that the limit on instructions counts
-- their loops, or so that they give the same result on every run. src/script/lua/library.cpp has
-- the rest. A script may replace any global, so this file keeps its own references.

local host = ...
local charge, is_stopped, epoch = host.charge, host.is_stopped, host.epoch
local sorted_keys, first_key = host.sorted_keys, host.first_key
local metatable_of, compile = host.debug.getmetatable, host.load
local error, pcall, rawequal, rawget, rawset = error, pcall, rawequal, rawget, rawset
local select, type, concat, to_integer = select, type, table.concat, math.tointeger

dofile, loadfile = nil, nil

local function check(holds, position, name, complaint)
  if not holds then
    error("bad argument #" .. position .. " to '" .. name .. "' (" .. complaint .. ")", 3)
  end
end

-- Traversal, in the order of src/script/lua/key_order.hpp.

-- Gives the next key of the list that the table still has, and its value.
local function advance(t, walk)
  local keys = walk.keys
  while true do
    walk.at = walk.at + 1
    local key = keys[walk.at]
    if key == nil then return nil end
    local value = rawget(t, key)
    if value ~= nil then return key, value end
  end
end

function pairs(t)
  local metatable = metatable_of(t)
  local own = metatable and rawget(metatable, "__pairs")
  if own then
    local step, state, first = own(t)
    return step, state, first
  end
  check(type(t) == "table", 1, "for iterator", "table expected, got " .. type(t))
  local walk = {keys = sorted_keys(t), at = 0}
  return function() return advance(t, walk) end, t, nil
end

-- Where `next` last stopped in each table, so that a loop sorts the keys once.
local walks = setmetatable({}, {__mode = "k"})

function next(t, key)
  check(type(t) == "table", 1, "next", "table expected, got " .. type(t))
  if key == nil then
    walks[t] = nil
    key = first_key(t)
    if key == nil then return nil end
    return key, rawget(t, key)
  end
  local walk = walks[t]
  if not (walk and walk.epoch == epoch() and rawequal(walk.keys[walk.at], key)) then
    walk = {keys = sorted_keys(t, key), at = 0, epoch = epoch()}
    walks[t] = walk
  end
  return advance(t, walk)
end

-- The garbage collector runs at other moments in a game that has been saved and opened again, so
-- scripts cannot watch it. Lua would also run a finalizer outside every limit.

local set_metatable = setmetatable

function setmetatable(t, metatable)
  if type(metatable) == "table" then
    rawset(metatable, "__gc", nil)
    rawset(metatable, "__mode", nil)
  end
  return set_metatable(t, metatable)
end

function collectgarbage() return 0 end

-- Lua counts no instructions in a message handler or a `__close` that the limit's own error leads
-- to, unless a pcall has caught it first.

local protected_call = xpcall

function xpcall(f, handler, ...)
  check(type(handler) == "function", 2, "xpcall", "function expected")
  return protected_call(f, function(problem)
    if is_stopped() then return problem end
    return handler(problem)
  end, ...)
end

local function results_or_error(succeeded, ...)
  if not succeeded then error((...), 0) end
  return ...
end

for _, name in ipairs{"create", "wrap"} do
  local original = coroutine[name]
  coroutine[name] = function(f)
    check(type(f) == "function", 1, name, "function expected")
    -- A new coroutine runs so many instructions before it is first counted.
    charge(1000)
    return original(function(...) return results_or_error(pcall(f, ...)) end)
  end
end

-- Code, which is only ever text.

-- The sources of the chunks that have been compiled, as a set for each name. variables.lua needs
-- them to save functions.
local sources = {}
host.sources = sources

function host.remember(name, source)
  sources[name] = sources[name] or {}
  sources[name][source] = true
end
local remember = host.remember

function load(source, name, _, ...)
  if type(source) == "function" then
    local pieces = {}
    repeat
      local piece = source()
      pieces[#pieces + 1] = piece
    until piece == nil or piece == ""
    source, name = concat(pieces), name or "=(load)"
  end
  check(type(source) == "string", 1, "load", "function expected, got " .. type(source))
  charge(10 * #source)
  name = name or source
  local compiled, problem = compile(source, name, "t", ...)
  if not compiled then return nil, problem end
  remember(host.debug.getinfo(compiled, "S").source, source)
  return compiled
end

-- Tables. Lua's own loops here are as long as a `__len` says, and its sort picks pivots by the clock.

local function position_in(value, position, name)
  local whole = to_integer(type(value) == "string" and value + 0 or value)
  check(whole, position, name, "integer expected")
  return whole
end

function table.insert(t, ...)
  check(type(t) == "table", 1, "insert", "table expected, got " .. type(t))
  local last, count, at, value = #t + 1, select("#", ...), ...
  if count == 1 then
    t[last] = at
    return
  end
  if count ~= 2 then error("wrong number of arguments to 'insert'", 2) end
  at = position_in(at, 2, "insert")
  check(at >= 1 and at <= last, 2, "insert", "position out of bounds")
  for i = last, at + 1, -1 do t[i] = t[i - 1] end
  t[at] = value
end

function table.remove(t, at)
  check(type(t) == "table", 1, "remove", "table expected, got " .. type(t))
  local size = #t
  at = at == nil and size or position_in(at, 2, "remove")
  check(at == size or (at >= 1 and at <= size + 1), 2, "remove", "position out of bounds")
  local removed = t[at]
  for i = at, size - 1 do t[i] = t[i + 1] end
  t[at > size and at or size] = nil
  return removed
end

local move = table.move

function table.move(from, first, last, ...)
  local count = position_in(last, 3, "move") + 0.0 - position_in(first, 2, "move")
  charge(count > 1e9 and 1e9 or count < 0 and 0 or count)
  return move(from, first, last, ...)
end

local function is_less(a, b) return a < b end

-- A merge sort, so equal elements keep their order.
function table.sort(t, before)
  check(type(t) == "table", 1, "sort", "table expected, got " .. type(t))
  before = before or is_less
  local size, from, into, width = #t, {}, {}, 1
  for i = 1, size do from[i] = t[i] end
  while width < size do
    for start = 1, size, 2 * width do
      local middle, stop = start + width, start + 2 * width - 1
      if stop > size then stop = size end
      local left, right = start, middle
      for at = start, stop do
        if right > stop or (left < middle and not before(from[right], from[left])) then
          into[at], left = from[left], left + 1
        else
          into[at], right = from[right], right + 1
        end
      end
    end
    from, into, width = into, from, 2 * width
  end
  for i = 1, size do t[i] = from[i] end
end

-- Chance, which comes from the game's seed.

function math.random(low, high)
  if low == nil then return host.draw(1 << 53) / (1 << 53) end
  if high == nil and low == 0 then return host.draw(1 << 32) << 32 | host.draw(1 << 32) end
  if high == nil then low, high = 1, low end
  low, high = position_in(low, 1, "random"), position_in(high, 2, "random")
  check(low <= high, 2, "random", "interval is empty")
  check(high - low + 1 > 0, 2, "random", "interval too large")
  return low + host.draw(high - low + 1)
end

function math.randomseed() end
