// Connecting handlers to signals.

#include "base/limits.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

using game::ScriptHandler;

auto is_handler(std::string_view signal, std::string_view function) {
  return
      [=](const ScriptHandler& each) { return each.signal == signal && each.function == function; };
}

bool is_connected(const Game& game, std::string_view signal, std::string_view function) {
  return std::ranges::any_of(game.scripts.state->handlers, is_handler(signal, function));
}

void require_signal(ApiCall& call, std::string_view signal) {
  if (find_script_signal(signal, call.dialect()) == nullptr) {
    throw ApiError("there is no signal \"{}\"", signal);
  }
  call.cost = std::ssize(script_signals()) * std::ssize(call.game.scripts.state->handlers);
}

void connect(ApiCall& call, const std::string& signal, const std::string& function) {
  constexpr std::size_t longest_name = 200;
  require_signal(call, signal);
  std::vector<ScriptHandler>& handlers = call.game.scripts.state->handlers;
  if (is_connected(call.game, signal, function)) {
    throw ApiError("\"{}\" is connected to {} already", function, signal);
  }
  if (handlers.size() >= limits::script_handlers || function.size() > longest_name) {
    throw ApiError("there may be {} handlers, with names of up to {} bytes",
                   limits::script_handlers, longest_name);
  }
  handlers.push_back({signal, function});
  call.game.scripts.note_handlers();
}

void disconnect(ApiCall& call, std::string_view signal, std::string_view function) {
  require_signal(call, signal);
  std::erase_if(call.game.scripts.state->handlers, is_handler(signal, function));
  call.game.scripts.note_handlers();
}

std::optional<std::string_view> nth_signal(const Game& game, int index) {
  for (const ScriptSignalInfo& info : script_signals()) {
    if (info.dialects.contains(game.rules().dialect) && index >= 0 && index-- == 0) {
      return info.name;
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> nth_handler(const Game& game, std::string_view signal, int index) {
  for (const ScriptHandler& handler : game.scripts.state->handlers) {
    if (handler.signal == signal && index >= 0 && index-- == 0) {
      return handler.function;
    }
  }
  return std::nullopt;
}

}  // namespace

void add_signal_functions(ApiFunctions& api) {
  api.query("signal.connect", connect);
  api.query("signal.remove", disconnect);
  api.query("signal.defined", is_connected);
  api.query("find.signal", nth_signal);
  api.query("find.signal_callback", nth_handler);
}

}  // namespace civrules::script
