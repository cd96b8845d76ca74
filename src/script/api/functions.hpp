#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <stdexcept>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "script/api/identity.hpp"

// What each entry of rules/scripts/script_api.hpp does. Nothing here knows of Lua: the binding has
// checked the arguments against the entry's row, and every object among them exists.

namespace civrules::script {

/// Raised in the script, as an error of the line that made the call.
struct ApiError : std::runtime_error {
  template <class... Parts>
  explicit ApiError(fmt::format_string<Parts...> text, Parts&&... parts)
      : runtime_error(fmt::format(text, std::forward<Parts>(parts)...)) {}
};

/// One call of an entry. A function that needs only the game may take that instead.
struct ApiCall {
  Game& game;
  std::span<const ScriptValue> arguments;
  /// Whether the ruleset's files are being run, before there is a map or a player to see.
  bool is_loading = false;
  /// What the work counts as, in instructions.
  std::int64_t cost = 0;
  bool is_postponed = false;

  operator Game&() const { return game; }  // NOLINT(google-explicit-constructor)
  Dialect dialect() const { return game.rules().dialect; }
  /// An edit that can remove or move a unit or a city asks this first: see
  /// game/scripts/signals.hpp. If it is true, the function must return at once, and is called again
  /// when the step is over.
  bool must_wait();
};

/// A draw of the scripts' own generator, from 0 to `count` - 1.
std::int64_t draw(Game& game, std::int64_t count);

struct ApiFunction {
  std::function<ScriptValue(ApiCall&)> run;
  bool is_edit = false;
};

/// An argument as the type that a function takes. Nil gives an empty id, 0, false or "".
template <class Type>
Type from_script(const ScriptValue& value) {
  if constexpr (std::is_same_v<Type, ScriptValue>) {
    return value;
  } else if constexpr (IsOptional<Type>) {
    return std::holds_alternative<std::monostate>(value)
               ? Type()
               : from_script<typename Type::value_type>(value);
  } else if constexpr (IsId<Type> || std::is_same_v<Type, Direction>) {
    const auto* object = std::get_if<ScriptObject>(&value);
    return object != nullptr ? Type(object->id) : Type();
  } else if constexpr (std::is_same_v<Type, int>) {
    // As a cast in C gives it on the processors that Freeciv runs on.
    const auto number = from_script<double>(value);
    return number > -0x1p31 && number < 0x1p31 ? static_cast<int>(number)
                                               : std::numeric_limits<int>::min();
  } else {
    using Held = std::conditional_t<std::is_same_v<Type, std::string_view>, std::string, Type>;
    const auto* held = std::get_if<Held>(&value);
    return held != nullptr ? Type(*held) : Type();
  }
}

/// What an iterator yields.
std::vector<ScriptObject> objects_of(const auto& ids) {
  std::vector<ScriptObject> objects;
  for (const auto id : ids) {
    objects.push_back({game::script_type_of(id), id.value()});
  }
  return objects;
}

/// The functions by the names of their entries. Each takes an ApiCall or a Game, and then its
/// arguments as their own types.
class ApiFunctions {
 public:
  static const ApiFunctions& all();

  /// Null if the entry is written in data/script/api.lua, or only forwards to another.
  const ApiFunction* find(std::string_view name) const;

  void query(std::string_view name, auto function) { add(name, false, +function); }
  void edit(std::string_view name, auto function) { add(name, true, +function); }

 private:
  template <class Result, class First, class... Parameters>
  void add(std::string_view name, bool is_edit, Result (*function)(First, Parameters...)) {
    const auto run = [function](ApiCall& call) {
      return invoke(function, call, std::index_sequence_for<Parameters...>());
    };
    functions_[std::string(name)] = {run, is_edit};
  }

  template <class Result, class First, class... Parameters, std::size_t... At>
  static ScriptValue invoke(Result (*function)(First, Parameters...), ApiCall& call,
                            std::index_sequence<At...> /*positions*/) {
    static const ScriptValue nil;
    const auto apply = [&] {
      return function(call, from_script<std::remove_cvref_t<Parameters>>(
                                At < call.arguments.size() ? call.arguments[At] : nil)...);
    };
    if constexpr (std::is_void_v<Result>) {
      apply();
      return {};
    } else {
      return game::script_value(apply());
    }
  }

  std::unordered_map<std::string, ApiFunction> functions_;
};

// One for each file of this folder.
void add_general_functions(ApiFunctions& api);
void add_signal_functions(ApiFunctions& api);
void add_message_functions(ApiFunctions& api);
void add_find_functions(ApiFunctions& api);
void add_definition_functions(ApiFunctions& api);
void add_rule_functions(ApiFunctions& api);
void add_player_functions(ApiFunctions& api);
void add_research_functions(ApiFunctions& api);
void add_city_functions(ApiFunctions& api);
void add_tile_functions(ApiFunctions& api);
void add_unit_functions(ApiFunctions& api);
void add_unit_move_functions(ApiFunctions& api);

/// Queues a line that a script prints or logs, or warns that there is no room for it.
void print_line(Game& game, game::ScriptOutput line);

inline bool shares_research(const Game& game, PlayerId a, PlayerId b) {
  return game.world.research_holder(a) == game.world.research_holder(b);
}

/// Whether a script may give the player units and cities.
inline bool can_receive(const Game& game, PlayerId player) {
  return game.player(player).alive && !game.data(player).pending_elimination;
}

}  // namespace civrules::script
