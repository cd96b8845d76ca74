-- The entries of the API that call others through the globals, as they do in Freeciv, so that a
-- script which replaces one changes them too. src/script/binding.cpp installs those that the
-- ruleset's version has.

local host = ...
local version, class_of, hidden = host.version, host.class_of, host.hidden
local api = {}

print = host.print
api["E"] = host.message_kinds

api["tolua.type"] = function(value)
  return type(value) == "userdata" and class_of(value) or type(value)
end

-- `const`, whose fields can be set once. Its values are in its metatable's `__index`.

function hidden.refuse_change(_, key)
  log.error("The constant %s cannot be changed.", tostring(key))
end

local constants = {}

api["const_mt"] = {
  __index = constants,
  __newindex = function(t, key, value)
    if constants[key] ~= nil then return hidden.refuse_change(t, key) end
    if type(value) == "table" then
      value = setmetatable({}, {__index = value, __newindex = hidden.refuse_change})
    end
    constants[key] = value
  end,
}
api["const"] = setmetatable({}, api["const_mt"])

-- The log and messages.

for _, level in ipairs{"FATAL", "ERROR", "WARN", "NORMAL", "VERBOSE", "DEBUG"} do
  api["log." .. level:lower()] = function(...) log.base(log.level[level], string.format(...)) end
end

for name, fixed in pairs{event = 3, embassies = 3, research = 3, research_embassies = 2} do
  api["notify." .. name] = function(...)
    local arguments = {...}
    arguments[fixed + 1] = string.format(select(fixed + 1, ...))
    notify[name .. "_msg"](table.unpack(arguments, 1, fixed + 1))
  end
end

api["notify.all"] = function(...) notify.event_msg(nil, nil, E.SCRIPT, string.format(...)) end
api["notify.player"] = function(player, ...) notify.event_msg(player, nil, E.SCRIPT, string.format(...)) end

local function log_value(name, value, depth, seen)
  log.normal("%s = %s", name, type(value) == "string" and string.format("%q", value) or tostring(value))
  if type(value) == "table" and depth > 0 and not seen[value] then
    seen[value] = true
    for key, inner in pairs(value) do log_value(name .. "." .. tostring(key), inner, depth - 1, seen) end
  end
  return seen
end

api["fce"] = function(value, depth, prefix) return log_value(prefix or "value", value, depth or 8, {}) end
api["listenv"] = function() log_value("_G", _G, 2, {}) end

-- Signals.

api["signal.replace"] = function(name, handler)
  signal.remove(name, handler)
  signal.connect(name, handler)
end

api["signal.list"] = function()
  for index = 0, math.maxinteger do
    local name = find.signal(index)
    if not name then return end
    local handlers = {}
    while find.signal_callback(name, #handlers) do
      handlers[#handlers + 1] = find.signal_callback(name, #handlers)
    end
    log.normal("%s: %s", name, table.concat(handlers, ", "))
  end
end

-- Edits.

api["create_player"] = function(username, nation) return edit.create_player(username, nation, nil) end

for _, name in ipairs{"edit.give_technology", "give_technology", "Player:give_technology"} do
  api[name] = function(player, tech, reason) return edit.give_tech(player, tech, -1, false, reason) end
end

-- With its flags left out, a move takes the short form in 3.1, and later the long one.
for method, fixed in pairs{teleport = 2, move = 3} do
  if version ~= "3.0" and not version:find("freeciv21") then
    api["Unit:" .. method] = function(...)
      local arguments = {...}
      local is_short = version == "3.1" and arguments[fixed + 1] == nil and arguments[fixed + 2] == nil
      return edit["unit_" .. method](table.unpack(arguments, 1, is_short and fixed or fixed + 6))
    end
  end
end

api["Unit:perform_action"] = function(unit, action, target, detail)
  if target == nil then return edit.perform_action(unit, action) end
  if detail == nil then return edit.perform_action(unit, action, target) end
  return edit.perform_action(unit, action, target, detail)
end

-- Freeciv21's.

local function share_of_health(unit, percent) return math.ceil(unit.utype.hp * percent / 100) end

api["Unit:hp_pct"] = function(unit) return unit.hp * 100 / unit.utype.hp end
api["Unit:veteran_power_bonus"] = function(unit) return unit.veteran_power_fact_pct / 100 end
api["Unit:set_hp_pct"] = function(unit, percent) edit.unit_set_hp(unit, share_of_health(unit, percent)) end
api["Unit:recover_hp_pct"] = function(unit, percent) edit.unit_recover_hp(unit, share_of_health(unit, percent)) end
api["Unit:damage_hp_pct"] = function(unit, percent, reason, killer)
  return edit.unit_damage_hp(unit, share_of_health(unit, percent), reason, killer)
end

for _, name in ipairs{"activity_count", "fuel", "moves_left", "veteran_level"} do
  api["Unit:" .. name .. "_add"] = function(unit, amount)
    edit["unit_" .. name .. "_set"](unit, unit[name == "veteran_level" and "veteran" or name] + amount)
  end
end

-- What Freeciv's server saves of the globals: a line of Lua for each that is not a table, a function
-- or a coroutine. As there, a name is not escaped; our own saves do not use this.

local function finder_arguments(object, class)
  if class == "City" or class == "Unit" then return string.format("nil,%d", object.id) end
  local name = object.rule_name and object:rule_name() or (class ~= "Player" or version ~= "3.0") and object.name
  if name then return "'" .. name .. "'" end
  return object.id and string.format("%d", object.id) or ""
end

api["_freeciv_state_dump"] = function()
  local lines = {}
  for name, value in pairs(_G) do
    local kind, text = tolua.type(value), nil
    if kind == "boolean" or kind == "number" then
      text = tostring(value)
    elseif kind == "string" then
      text = name ~= "_VERSION" and string.format("%q", value)
    elseif type(value) == "userdata" and (kind ~= "Direction" or version ~= "3.0") then
      text = string.format("find.%s(%s)", kind:lower(), finder_arguments(value, kind))
    end
    lines[#lines + 1] = text and name .. "=" .. text .. "\n" or nil
  end
  return table.concat(lines)
end

return api
