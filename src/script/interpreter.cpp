#include "script/interpreter.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/utf8.hpp"
#include "game/scripts/signals.hpp"
#include "script/binding.hpp"
#include "script/built_in_lua.hpp"
#include "script/calls.hpp"
#include "script/error_reports.hpp"
#include "script/lua/library.hpp"
#include "script/lua/objects.hpp"

namespace civrules::script {
namespace {

using game::ScriptHandler;

/// Saving and restoring take several times the memory and instructions that the variables did.
constexpr int allowances_for_saving = 16;
/// A handler that is stopped this often is disconnected, or it would slow every later signal.
constexpr int most_overruns = 3;
/// Scripts' own tables and functions are numbered from here, whatever the built-in ones have taken.
constexpr std::int64_t first_script_serial = 1 << 20;
constexpr const char* host_key = "host";

/// Pushes a function of the table `host`.
void push_host_function(lua_State* lua, const char* name) {
  lua_getfield(lua, LUA_REGISTRYINDEX, host_key);
  lua_getfield(lua, -1, name);
  lua_remove(lua, -2);
}

void open_state(lua_State* lua, const Ruleset& rules) {
  open_library(lua);
  const int host = lua_gettop(lua);
  open_api(lua, host);
  luaL_getsubtable(lua, host, "files");
  for (const ScriptFile& file : rules.scripts.files) {
    push_string(lua, file.code(rules.sources));
    lua_setfield(lua, -2, ("@" + chunk_name(rules, file)).c_str());
  }
  run_built_in(lua, variables_lua, host);
  lua_pushvalue(lua, host);
  lua_setfield(lua, LUA_REGISTRYINDEX, host_key);
}

/// The function of the handler that follows `after` among those of the signal, or with nothing of
/// the first.
std::optional<std::string> next_handler(const Game& game, std::string_view signal,
                                        const std::optional<std::string>& after) {
  bool is_due = !after;
  for (const ScriptHandler& each : game.scripts.state->handlers) {
    if (each.signal == signal && std::exchange(is_due, each.function == after)) {
      return each.function;
    }
  }
  return std::nullopt;
}

class LuaInterpreter final : public game::ScriptInterpreter {
 public:
  explicit LuaInterpreter(Game& game) : rules_(game.world.shared_rules()) {
    session_.game = &game;
    if (const auto error = sandbox_.run([&](lua_State* lua) { open_state(lua, *rules_); })) {
      throw std::logic_error("Lua cannot be set up: " + error->message);
    }
    sandbox_.next_serial = first_script_serial;
    if (game.scripts.state && !game.scripts.state->variables.empty()) {
      restore(game);
    }
  }

  void run_files(Game& game) override {
    session_.is_loading = true;
    for (const ScriptFile& file : rules_->scripts.files) {
      const std::vector<ScriptHandler> before = game.scripts.state->handlers;
      run_chunk(game, "@" + chunk_name(*rules_, file), file.code(rules_->sources), false);
      if (file.role == ScriptRole::defaults) {
        disconnect_displaced(game, before);
      }
    }
    session_.is_loading = false;
  }

  bool run(Game& game, std::string_view name, std::string_view code) override {
    return run_chunk(game, fmt::format("={}", name), code, true);
  }

  void call_handlers(Game& game, ScriptSignal signal,
                     std::span<const ScriptValue> arguments) override {
    const std::string_view name = script_signals()[index_of(signal)].name;
    const bool is_outermost = begin_call(game);
    // As in Freeciv, the next handler is chosen before this one runs.
    for (auto function = next_handler(game, name, {}); function;) {
      std::optional<std::string> next = next_handler(game, name, function);
      bool is_last = false;
      const auto error =
          sandbox_.run([&](lua_State* lua) { is_last = call_handler(lua, *function, arguments); });
      if (error && (is_outermost || !error->is_overrun)) {
        report_handler_error(game, *error, name, *function);
      }
      if (error && error->is_overrun) {
        is_last = !is_outermost;
        if (is_outermost) {
          note_overrun(game, name, *function);
          sandbox_.renew_limits();
        }
      }
      function = is_last ? std::nullopt : std::move(next);
    }
  }

  void make_waiting_edits(Game& game) override {
    begin_call(game);
    while (!session_.waiting.empty()) {
      const WaitingEdit edit = std::move(session_.waiting.front());
      session_.waiting.pop_front();
      const auto is_gone = [&](const ScriptValue& value) {
        return std::holds_alternative<ScriptObject>(value) &&
               !exists(game, std::get<ScriptObject>(value));
      };
      if (std::ranges::any_of(edit.arguments, is_gone)) {
        continue;
      }
      if (const auto error =
              sandbox_.run([&](lua_State* lua) { call_entry(lua, *edit.entry, edit.arguments); })) {
        report_error(game, *error, "an edit that waited for the end of a step");
      }
    }
    game.scripts.progress.has_waiting_edits = false;
  }

  void drop_waiting_edits(Game& game) override {
    session_.waiting.clear();
    report_error(game,
                 {fmt::format("each leads to another, beyond the limit of {} rounds",
                              limits::script_edit_rounds)},
                 "the edits that waited for the end of a step");
  }

  SavedVariables save(const Game& game) override {
    SavedVariables saved;
    const std::int64_t next_serial = sandbox_.next_serial;
    use_variables(game, [&](lua_State* lua) {
      push_host_function(lua, "save");
      lua_pushinteger(lua, next_serial);
      lua_call(lua, 1, 2);
      saved.bytes = check_string(lua, 1);
      for (lua_Integer at = 1; lua_rawgeti(lua, 2, at) != LUA_TNIL; ++at) {
        saved.left_out.emplace_back(check_string(lua, -1));
        lua_pop(lua, 1);
      }
    });
    sandbox_.next_serial = next_serial;
    return saved;
  }

  std::vector<int> lines_in_functions(const ScriptFile& file) {
    std::vector<int> lines;
    static_cast<void>(sandbox_.run([&](lua_State* lua) {
      push_host_function(lua, "lines_of");
      push_string(lua, "@" + chunk_name(*rules_, file));
      lua_call(lua, 1, 1);
      for (lua_Integer at = 1; lua_rawgeti(lua, 1, at) != LUA_TNIL; ++at) {
        lines.push_back(static_cast<int>(lua_tointeger(lua, -1)));
        lua_pop(lua, 1);
      }
    }));
    return lines;
  }

 private:
  /// Returns whether no script is running yet, in which case the limits start afresh.
  bool begin_call(Game& game) {
    if (sandbox_.is_running()) {
      return false;
    }
    session_.game = &game;
    sandbox_.line_hook = nullptr;
    if (game::ScriptObserver* observer = game.scripts.observer) {
      sandbox_.line_hook = [this, observer](std::string_view chunk, int line) {
        if (const ScriptFile* file = file_of_chunk(*rules_, chunk)) {
          observer->on_line(*rules_, file->file, line);
        }
      };
    }
    sandbox_.renew_limits();
    return true;
  }

  bool run_chunk(Game& game, const std::string& name, std::string_view code, bool is_repeatable) {
    begin_call(game);
    const auto error = sandbox_.run([&](lua_State* lua) {
      compile(lua, code, name.c_str());
      push_host_function(lua, "remember");
      push_string(lua, name);
      push_string(lua, code);
      lua_call(lua, 2, 0);
      lua_call(lua, 0, 0);
    });
    if (error) {
      report_error(game, *error, "", is_repeatable);
    }
    return !error;
  }

  /// Returns whether the handler asks that no other be called.
  bool call_handler(lua_State* lua, const std::string& function,
                    std::span<const ScriptValue> arguments) const {
    if (lua_getglobal(lua, function.c_str()) != LUA_TFUNCTION) {
      raise(lua, fmt::format("\"{}\" is not a function", function));
    }
    for (const ScriptValue& argument : arguments) {
      push_value(lua, argument, NumberForm::as_given);
    }
    lua_call(lua, static_cast<int>(arguments.size()), 1);
    return lua_isboolean(lua, -1) && lua_toboolean(lua, -1) != 0;
  }

  static void note_overrun(Game& game, std::string_view signal, const std::string& function) {
    std::vector<ScriptHandler>& handlers = game.scripts.state->handlers;
    const auto found = std::ranges::find_if(handlers, [&](const ScriptHandler& each) {
      return each.signal == signal && each.function == function;
    });
    if (found != handlers.end() && found->overruns++ >= most_overruns - 1) {
      handlers.erase(found);
      game.scripts.note_handlers();
      report_disconnection(game, signal, function, most_overruns);
    }
  }

  /// Disconnects the handlers of default.lua whose work the rules do.
  void disconnect_displaced(Game& game, const std::vector<ScriptHandler>& before) const {
    for (const ScriptSignal signal : rules_->scripts.displaced_signals) {
      std::erase_if(game.scripts.state->handlers, [&](const ScriptHandler& each) {
        return each.signal == script_signals()[index_of(signal)].name &&
               std::ranges::count(before, each) == 0;
      });
    }
    game.scripts.note_handlers();
  }

  /// Runs a part of variables.lua, which changes nothing of the game.
  void use_variables(const Game& game, const Sandbox::Body& body) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
    session_.game = const_cast<Game*>(&game);
    sandbox_.line_hook = nullptr;
    sandbox_.renew_limits(allowances_for_saving);
    if (const std::optional<LuaError> error = sandbox_.run(body)) {
      game.warnings.add(
          {code::script_error, "The scripts' variables are lost: " + printable(error->message)});
    }
  }

  void restore(Game& game) {
    use_variables(game, [&](lua_State* lua) {
      push_host_function(lua, "restore");
      push_string(lua, game.scripts.state->variables);
      lua_call(lua, 1, 1);
      sandbox_.next_serial =
          std::clamp<lua_Integer>(lua_tointeger(lua, 1), first_script_serial, INT64_MAX / 2);
    });
  }

  std::shared_ptr<const Ruleset> rules_;
  ScriptSession session_;
  Sandbox sandbox_{&session_};
};

std::unique_ptr<game::ScriptInterpreter> make_interpreter(Game& game) {
  return std::make_unique<LuaInterpreter>(game);
}

}  // namespace

void start(Game& game) {
  start_scripts(game, make_interpreter);
}

std::string chunk_name(const Ruleset& rules, const ScriptFile& file) {
  switch (file.role) {
    case ScriptRole::ruleset: return "script.lua";
    case ScriptRole::parser: return "parser.lua";
    case ScriptRole::plugin: return rules.plugins[file.plugin].name + "/script.lua";
    case ScriptRole::defaults: break;
  }
  return "default.lua";
}

std::vector<int> lines_in_functions(const Game& game, const ScriptFile& file) {
  Game bare(game.world.shared_rules(), 0);
  return LuaInterpreter(bare).lines_in_functions(file);
}

}  // namespace civrules::script
