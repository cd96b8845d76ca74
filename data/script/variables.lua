-- Saves and restores all that scripts can reach: globals, tables, functions and their upvalues.
--
-- The saved form is a Lua table constructor, with one record in it for each thing:
--
--   {"serial", NUMBER}                                 the next serial number
--   {"table", ID, METATABLE, LENGTH, KEY, VALUE, ...}  of a built-in table, only what has changed
--   {"source", NAME, TEXT}                             a chunk that is not one of the ruleset's files
--   {"function", ID, SOURCE, NUMBER, CELL, ...}        the NUMBERth function in that source's text
--   {"cell", VALUE}                                    an upvalue, which functions may share
--
-- An ID is a serial number, or the name of a built-in table or function. Sources and cells go by
-- their order, and a file by its name. A value is a literal, {ID}, {CLASS, KEY} for an object of the
-- game, or {} for nil. No bytecode is stored: functions are compiled again from their text.

local host = ...
local debug, compile, sorted_keys = host.debug, host.load, host.sorted_keys
local serial_of, set_serial, sources = host.serial_of, host.set_serial, host.sources
local assert, ipairs, rawequal, rawget, rawset, type = assert, ipairs, rawequal, rawget, rawset, type
local byte, char, dump, format, sub = string.byte, string.char, string.dump, string.format, string.sub
local concat, math_type, rawlen = table.concat, math.type, rawlen

-- What exists before any script runs.

local name_of, built_in, original, built_in_tables = {}, {}, {}, {}

local function add_built_in(name, value)
  local kind = type(value)
  if name_of[value] or (kind ~= "table" and kind ~= "function") then return end
  name_of[value], built_in[name] = name, value
  if kind == "table" then built_in_tables[#built_in_tables + 1] = value end
end

for _, name in ipairs(sorted_keys(host.files)) do host.remember(name, host.files[name]) end

add_built_in("_G", _G)
add_built_in("(strings)", debug.getmetatable(""))
add_built_in("(ipairs)", (ipairs{}))
add_built_in("(hidden)", host.hidden)
for _, t in ipairs(built_in_tables) do
  local prefix = t == _G and "" or name_of[t] .. "."
  original[t] = {entries = {}, metatable = debug.getmetatable(t)}
  add_built_in(prefix .. "(metatable)", debug.getmetatable(t))
  for _, key in ipairs(sorted_keys(t)) do
    original[t].entries[key] = t[key]
    add_built_in(prefix .. key, t[key])
  end
end

-- The functions of a chunk. Lua can give the bytecode of a whole chunk only, so these cut up what it
-- has just compiled. The layout is that of Lua 5.4's string.dump.

local header_size = 31

local function read_size(code, at)
  local size = 0
  repeat
    local part = byte(code, at)
    size, at = size << 7 | part & 0x7F, at + 1
  until part >= 0x80
  return size, at
end

local function skip_size(code, at)
  local _, after = read_size(code, at)
  return after
end

local function skip_string(code, at)
  local size, after = read_size(code, at)
  return size == 0 and after or after + size - 1
end

local function skip_constant(code, at)
  local kind = byte(code, at) & 0x0F
  return kind == 3 and at + 9 or kind == 4 and skip_string(code, at + 1) or at + 1
end

local function skip_list(code, at, skip_item, found)
  local count, after = read_size(code, at)
  if type(skip_item) == "number" then return after + count * skip_item, count end
  for _ = 1, count do after = skip_item(code, after, found) end
  return after
end

local function skip_two_sizes(code, at) return skip_size(code, skip_size(code, at)) end
local function skip_local(code, at) return skip_two_sizes(code, skip_string(code, at)) end

-- Adds the function at that position to `found`, and then those inside it.
local function read_function(code, at, found)
  local entry, start = {}, skip_string(code, at)
  found[#found + 1] = entry
  at = skip_list(code, skip_two_sizes(code, start) + 3, 4)
  at, entry.upvalues = skip_list(code, skip_list(code, at, skip_constant), 3)
  at = skip_list(code, at, read_function, found)
  at = skip_list(code, skip_list(code, at, 1), skip_two_sizes)
  at = skip_list(code, skip_list(code, at, skip_local), skip_string)
  entry.body = sub(code, start, at - 1)
  return at
end

local function body_of(code) return sub(code, skip_string(code, header_size + 2)) end

local chunks = {}

-- The chunk's functions in the order of its text, and `number_of` each by its bytecode.
local function functions_of(name, source)
  chunks[name] = chunks[name] or {}
  local found = chunks[name][source]
  if not found then
    local code = dump(assert(compile(source, name, "t")))
    local name_end = skip_string(code, header_size + 2) - 1
    found = {header = sub(code, 1, header_size), name = sub(code, header_size + 2, name_end), number_of = {}}
    read_function(code, header_size + 2, found)
    for number = #found, 1, -1 do found.number_of[found[number].body] = number end
    chunks[name][source] = found
  end
  return found
end

local function instantiate(functions, number)
  local entry = functions[number]
  return assert(compile(functions.header .. char(entry.upvalues) .. functions.name .. entry.body, "", "b"))
end

-- The name and the text of the chunk that defines a Lua function, and its number there. Nothing for
-- one that a built-in function has made.
local function find_definition(f)
  local info = debug.getinfo(f, "S")
  if info.what == "C" then return end
  local name, body = info.source, body_of(dump(f))
  for _, source in ipairs(sorted_keys(sources[name] or {})) do
    local number = functions_of(name, source).number_of[body]
    if number then return name, source, number end
  end
end

-- Saving.

-- A place is {the place of its table, key}.
local function place_name(place)
  local name = ""
  for _ = 1, 8 do
    local key = place[2]
    name = (type(key) == "string" and "." .. sub(key, 1, 60) or format("[%s]", math_type(key) and key or "?")) .. name
    place = place[1]
    if not place then break end
  end
  return sub(name, 1, 4) == "._G." and sub(name, 5) or sub(name, 2)
end

-- Gives the saved form, and the names of what it lacks.
function host.save(next_serial)
  local records, left_out, queue, ids = {'"serial",' .. next_serial}, {}, {}, {}
  local cells, cell_count = {}, 0
  local source_numbers, source_count = {}, 0

  -- Gives nothing for what cannot be saved.
  local function encode(value, parent, key)
    local kind = type(value)
    if kind == "nil" then return "{}" end
    if kind == "userdata" then return format("{%q,%q}", host.describe(value)) end
    if kind == "string" or kind == "number" or kind == "boolean" then return format("%q", value) end
    if name_of[value] then return format("{%q}", name_of[value]) end
    if not ids[value] and (kind == "table" or (kind == "function" and find_definition(value))) then
      ids[value] = format("{%d}", serial_of(value))
      queue[#queue + 1] = {value, {parent, key}}
    end
    if not ids[value] and #left_out < 20 then
      left_out[#left_out + 1] = (kind == "thread" and "coroutine " or "iterator ") .. place_name{parent, key}
    end
    return ids[value]
  end

  local function save_table(t, place)
    local before, metatable = original[t], debug.getmetatable(t)
    local entries = before and before.entries or {}
    local id = format("%q", name_of[t] or serial_of(t))
    local parts = {'"table"', id, encode(metatable, place, "(metatable)"), rawlen(t)}
    for _, key in ipairs(sorted_keys(t)) do
      local value = rawget(t, key)
      local saved_key = not rawequal(value, entries[key]) and encode(key, place, "(key)")
      if saved_key then parts[#parts + 1] = saved_key .. "," .. (encode(value, place, key) or "{}") end
    end
    for _, key in ipairs(before and sorted_keys(entries) or entries) do
      if rawget(t, key) == nil then parts[#parts + 1] = format("%q,{}", key) end
    end
    if not before or #parts > 4 or not rawequal(metatable, before.metatable) then
      records[#records + 1] = concat(parts, ",")
    end
  end

  local function source_reference(name, source)
    if host.files[name] == source then return format("%q", name) end
    local functions = functions_of(name, source)
    if not source_numbers[functions] then
      source_count = source_count + 1
      source_numbers[functions] = source_count
      records[#records + 1] = format('"source",%q,%q', name, source)
    end
    return source_numbers[functions]
  end

  local function save_function(f, place)
    local name, source, number = find_definition(f)
    local parts = {'"function"', serial_of(f), source_reference(name, source), number}
    for index = 1, debug.getinfo(f, "u").nups do
      local cell = debug.upvalueid(f, index)
      if not cells[cell] then
        local variable, value = debug.getupvalue(f, index)
        cell_count = cell_count + 1
        cells[cell] = cell_count
        records[#records + 1] = '"cell",' .. (encode(value, place, variable) or "{}")
      end
      parts[#parts + 1] = cells[cell]
    end
    records[#records + 1] = concat(parts, ",")
  end

  for _, t in ipairs(built_in_tables) do save_table(t, {nil, name_of[t]}) end
  for _, item in ipairs(queue) do
    (type(item[1]) == "table" and save_table or save_function)(item[1], item[2])
  end
  return "{" .. concat(records, "},\n{") .. "}", left_out
end

-- Restoring.

-- The length of a list with holes depends on its layout, so the table is made with room for all.
local function table_for(record)
  local length, others = record[4] <= 8 * #record and record[4] or 0, 0
  for at = 5, #record, 2 do
    local key = record[at]
    if math_type(key) ~= "integer" or key < 1 or key > length then others = others + 1 end
  end
  return host.new_table(length, others)
end

-- Gives the next serial number.
function host.restore(text)
  local records = assert(compile("return {" .. text .. "}", "=saved variables", "t", {}))()
  local things, cells, saved_sources = {}, {}, {}

  local function decode(value)
    if type(value) ~= "table" then return value end
    if value[2] ~= nil then return host.object(value[1], value[2]) end
    return things[value[1]] or built_in[value[1]]
  end

  for _, record in ipairs(records) do
    local kind, id = record[1], record[2]
    if kind == "cell" then
      cells[#cells + 1] = {value = id}
    elseif kind == "source" then
      host.remember(id, record[3])
      saved_sources[#saved_sources + 1] = functions_of(id, record[3])
    elseif kind == "function" then
      local from = record[3]
      things[id] = instantiate(saved_sources[from] or functions_of(from, host.files[from]), record[4])
      set_serial(things[id], id)
    elseif kind == "table" and type(id) == "number" then
      things[id] = table_for(record)
      set_serial(things[id], id)
    end
  end

  for _, record in ipairs(records) do
    local thing = things[record[2]] or built_in[record[2]]
    if record[1] == "table" and thing then
      for at = 5, #record, 2 do rawset(thing, decode(record[at]), decode(record[at + 1])) end
    elseif record[1] == "function" then
      for index = 1, #record - 4 do
        local cell = cells[record[4 + index]]
        if cell.owner then
          debug.upvaluejoin(thing, index, cell.owner, cell.index)
        else
          debug.setupvalue(thing, index, decode(cell.value))
          cell.owner, cell.index = thing, index
        end
      end
    end
  end

  for _, record in ipairs(records) do
    local thing = record[1] == "table" and (things[record[2]] or built_in[record[2]])
    local metatable = thing and decode(record[3])
    if metatable then
      -- As in library.lua, no table gets a finalizer.
      rawset(metatable, "__gc", nil)
    end
    if type(thing) == "table" then debug.setmetatable(thing, metatable) end
  end
  return records[1][2]
end

-- The set of lines of a file on which an instruction inside a function starts. The `end` of a
-- function is left out, since a `return` before it may leave no way there.
function host.lines_of(name)
  local functions, lines = functions_of(name, host.files[name]), {}
  for number = 2, #functions do
    local info = debug.getinfo(instantiate(functions, number), "SL")
    for _, line in ipairs(sorted_keys(info.activelines)) do
      lines[line] = lines[line] or line ~= info.lastlinedefined or info.linedefined == line or nil
    end
  end
  return sorted_keys(lines)
end
