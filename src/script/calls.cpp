#include "script/calls.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "script/lua/objects.hpp"

namespace civrules::script {
namespace {

// What a call counts as, in instructions, beyond any cost of its own.
constexpr std::int64_t cost_of_query = 5;
constexpr std::int64_t cost_of_edit = 500;
constexpr std::int64_t bytes_per_instruction = 4;

std::string_view type_name_at(lua_State* lua, int index) {
  const std::optional<ScriptObject> object = object_at(lua, index);
  return object ? name_of(present_type(*ScriptSession::of(lua).game, *object))
                : luaL_typename(lua, index);
}

bool suits(lua_State* lua, int index, const ScriptParameter& parameter) {
  if (lua_isnoneornil(lua, index)) {
    return parameter.may_be_nil || parameter.is_optional || parameter.type == ScriptType::boolean;
  }
  const std::optional<ScriptObject> object = object_at(lua, index);
  const ScriptType type =
      object ? present_type(*ScriptSession::of(lua).game, *object) : ScriptType::any;
  switch (parameter.type) {
    case ScriptType::any: return type != ScriptType::nonexistent;
    case ScriptType::boolean: return lua_isboolean(lua, index);
    case ScriptType::number: return lua_isnumber(lua, index) != 0;
    case ScriptType::string: return lua_isstring(lua, index) != 0;
    default: return type == parameter.type;
  }
}

const ScriptParameter& parameter_at(const ScriptCallForm& form, int index) {
  static constexpr ScriptParameter further{ScriptType::any, "...", true};
  return index <= std::ssize(form.parameters) ? form.parameters[static_cast<std::size_t>(index - 1)]
                                              : further;
}

bool has_right_count(lua_State* lua, const ScriptCallForm& form) {
  const int count = lua_gettop(lua);
  return count >= std::ranges::count(form.parameters, false, &ScriptParameter::is_optional) &&
         (form.takes_more || count <= std::ssize(form.parameters));
}

/// The position of the first argument that does not suit the form, or 0.
int first_misfit(lua_State* lua, const ScriptCallForm& form) {
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    if (!suits(lua, index, parameter_at(form, index))) {
      return index;
    }
  }
  return 0;
}

[[noreturn]] void refuse_arguments(lua_State* lua, const BoundEntry& entry) {
  const ScriptCallForm& form = entry.forms.front();
  if (entry.forms.size() == 1 && has_right_count(lua, form)) {
    const int index = first_misfit(lua, form);
    const ScriptParameter& parameter = parameter_at(form, index);
    raise(lua,
          fmt::format("{} takes {} as its {}, and not {}", entry.row->name, name_of(parameter.type),
                      class_of(*entry.row) && index == 1 ? "object" : parameter.name,
                      type_name_at(lua, index)));
  }
  std::string given;
  for (int index = class_of(*entry.row) ? 2 : 1; index <= std::min(lua_gettop(lua), LUA_MINSTACK);
       ++index) {
    given += fmt::format("{}{}", given.empty() ? "" : ", ", type_name_at(lua, index));
  }
  raise(lua,
        fmt::format("{} takes ({}), and not ({})", entry.row->name, entry.row->parameters, given));
}

ScriptValue value_at(lua_State* lua, int index, ScriptType wanted) {
  const int type = lua_type(lua, index);
  if (type == LUA_TNIL) {
    return {};
  }
  if (const std::optional<ScriptObject> object = object_at(lua, index)) {
    return *object;
  }
  if (wanted == ScriptType::number || (wanted != ScriptType::string && type == LUA_TNUMBER)) {
    return lua_tonumber(lua, index);
  }
  if (lua_isstring(lua, index) == 0) {
    return lua_toboolean(lua, index) != 0;
  }
  const std::string_view text = check_string(lua, index);
  Sandbox::of(lua).charge(lua, std::ssize(text) / bytes_per_instruction);
  return std::string(text);
}

/// While the ruleset's files run, a game that is being opened must look as empty as a new one.
ScriptValue without_world(ScriptValue value) {
  const auto is_of_world = [](ScriptObject object) {
    using enum ScriptType;
    return BitSet<ScriptType>{player, team, city, unit, tile}.contains(object.type);
  };
  if (auto* list = std::get_if<std::vector<ScriptObject>>(&value)) {
    std::erase_if(*list, is_of_world);
  }
  return is_of_world(from_script<ScriptObject>(value)) ? ScriptValue() : value;
}

}  // namespace

const std::vector<BoundEntry>& bound_entries() {
  static const std::vector<BoundEntry> entries = [] {
    std::vector<BoundEntry> all;
    for (const ScriptEntry& row : script_entries()) {
      all.push_back({&row, call_forms(row), ApiFunctions::all().find(row.name)});
      std::ranges::stable_sort(all.back().forms, std::greater(), [](const ScriptCallForm& form) {
        return std::ranges::count(form.parameters, ScriptType::number, &ScriptParameter::type);
      });
    }
    return all;
  }();
  return entries;
}

int call_from_lua(lua_State* lua, const BoundEntry& entry) {
  if (entry.row->kind != ScriptEntryKind::checked) {
    lua_settop(lua, static_cast<int>(entry.forms.front().parameters.size()));
  }
  const auto form = std::ranges::find_if(entry.forms, [&](const ScriptCallForm& each) {
    return has_right_count(lua, each) && first_misfit(lua, each) == 0;
  });
  if (form == entry.forms.end()) {
    refuse_arguments(lua, entry);
  }
  std::vector<ScriptValue> arguments;
  arguments.reserve(static_cast<std::size_t>(lua_gettop(lua)));
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    arguments.push_back(value_at(lua, index, parameter_at(*form, index).type));
  }
  call_entry(lua, entry, arguments);
  return entry.row->result.empty() ? 0 : 1;
}

void call_entry(lua_State* lua, const BoundEntry& entry, std::span<const ScriptValue> arguments) {
  ScriptSession& session = ScriptSession::of(lua);
  Sandbox& sandbox = Sandbox::of(lua);
  Game& game = *session.game;
  const bool is_edit = entry.function->is_edit;
  sandbox.charge(lua, is_edit ? cost_of_edit : cost_of_query);
  if (is_edit && session.is_loading) {
    raise(lua, fmt::format("{} cannot be called before the game has begun", entry.row->name));
  }
  if (is_edit && game.scripts.observer != nullptr) {
    game.scripts.observer->on_edit(game, entry.row->name, arguments);
  }
  game.scripts.edit_count += is_edit ? 1 : 0;
  sandbox.enter(lua);
  ApiCall call{game, arguments, session.is_loading};
  ScriptValue result;
  try {
    result = entry.function->run(call);
  } catch (const ApiError& error) {
    raise(lua, fmt::format("{}: {}", entry.row->name, error.what()));
  }
  if (call.is_postponed) {
    session.waiting.push_back({&entry, {arguments.begin(), arguments.end()}});
    game.scripts.progress.has_waiting_edits = true;
  }
  const auto* list = std::get_if<std::vector<ScriptObject>>(&result);
  sandbox.charge(lua, call.cost + (list != nullptr ? std::ssize(*list) : 0));
  if (session.is_loading) {
    result = without_world(std::move(result));
  }
  push_value(lua, result, NumberForm::as_float);
}

}  // namespace civrules::script
