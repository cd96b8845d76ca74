#include "cli/games/remote_game.hpp"

#include <exception>

#include <nlohmann/json.hpp>

#include "base/utf8.hpp"

namespace civrules::cli {
namespace {

/// Keeps only the escape sequences that a console draws with: colours, clearing and cursor moves.
std::string without_unsafe_escapes(std::string_view text) {
  constexpr std::string_view opening = "\x1b[";
  constexpr std::string_view endings = "mAHJK";
  std::string kept;
  for (std::size_t start = 0; (start = text.find(opening)) != std::string_view::npos;) {
    kept += printable(text.substr(0, start));
    text.remove_prefix(start);
    const std::size_t end = text.find_first_not_of("0123456789;", opening.size());
    if (end != std::string_view::npos && endings.find(text[end]) != std::string_view::npos) {
      kept += text.substr(0, end + 1);
      text.remove_prefix(end + 1);
    } else {
      text.remove_prefix(1);
    }
  }
  return kept + printable(text);
}

/// Calls `read`, and throws wire::ConnectionError if a reply lacks the JSON members that it
/// expects.
auto disconnect_on_malformed_reply(auto read) {
  try {
    return read();
  } catch (const wire::Json::exception&) {
    throw wire::ConnectionError("what answers there is not a civrules service");
  }
}

}  // namespace

std::optional<wire::Json> RemoteGame::handle_message(const std::string& line) {
  wire::Json message = wire::parse_message(line);
  if (message.contains("error")) {
    const wire::Json& error = message["error"];
    throw wire::RpcError(error.at("code").get<wire::RpcErrorCode>(), "{}",
                         error.at("message").get<std::string>());
  }
  if (message.contains("result")) {
    return std::optional<wire::Json>(std::in_place, std::move(message["result"]));
  }
  if (message.at("method") == "game.unseated") {
    throw wire::ConnectionError(message.at("params").at("reason").get<std::string>());
  }
  has_changed_ = true;
  return std::nullopt;
}

wire::Json RemoteGame::call(std::string_view method, const wire::Json& params) {
  socket_.send(wire::request_message(method, params, ++last_id_));
  while (true) {
    if (std::optional<wire::Json> result = handle_message(socket_.receive())) {
      return std::move(*result);
    }
  }
}

void RemoteGame::log_in(const std::string& token) {
  disconnect_on_malformed_reply([&] { return call("service.login", {{"token", token}}); });
}

SeatCredentials RemoteGame::join(const SeatCredentials& wanted) {
  wire::Json params{{"console", true}};
  if (!wanted.token.empty()) {
    params["token"] = wanted.token;
  } else if (!wanted.player.empty()) {
    params["player"] = wanted.player;
  }
  return disconnect_on_malformed_reply([&] {
    const wire::Json seat = call("game.join", params);
    return SeatCredentials{seat.at("player").get<std::string>(),
                           seat.at("token").get<std::string>()};
  });
}

void RemoteGame::call_console(std::string_view method, wire::Json params,
                              console::Terminal& terminal) {
  params["columns"] = terminal.size().columns;
  params["rows"] = terminal.size().rows;
  const wire::Json screen = call(method, params);
  terminal.write(without_unsafe_escapes(screen.at("text").get<std::string>()));
  state_ = screen.at("state").get<std::string>();
  prompt_ = screen.at("prompt").get<std::string>();
  went_well_ = screen.at("went_well").get<bool>();
}

void RemoteGame::catch_up(console::Terminal& terminal) {
  while (state_ != "finished") {
    while (const auto line = socket_.take_received()) {
      handle_message(*line);
    }
    if (std::exchange(has_changed_, false) || state_ == "busy") {
      call_console("console.proceed", wire::Json::object(), terminal);
    } else if (state_ == "waiting" && !terminal.is_interactive()) {
      // A script's next line is meant for the next turn.
      handle_message(socket_.receive());
    } else {
      return;
    }
  }
}

std::vector<std::string> RemoteGame::completions(std::string_view start) {
  return call("console.complete", {{"line", start}}).get<std::vector<std::string>>();
}

bool RemoteGame::play(console::Terminal& terminal, ColourMode colour) {
  // The line editor calls these callbacks from C code, so an exception is kept and rethrown later.
  std::exception_ptr failure;
  const auto capture_exception = [&]<class Value>(auto work, Value otherwise) -> Value {
    try {
      return failure ? otherwise : work();
    } catch (...) {
      failure = std::current_exception();
      return otherwise;
    }
  };
  const auto complete = [&](std::string_view start) {
    return capture_exception([&] { return completions(start); }, std::vector<std::string>());
  };
  const auto on_socket_readable = [&] {
    handle_message(socket_.receive());
    catch_up(terminal);
    return std::optional(prompt_);
  };
  terminal.watch(socket_.descriptor(), [&] {
    return capture_exception(on_socket_readable, std::optional<std::string>());
  });
  const auto redraw = [&] {
    has_changed_ = true;
    catch_up(terminal);
    return std::optional(prompt_);
  };
  terminal.on_resize([&] { return capture_exception(redraw, std::optional<std::string>()); });

  return disconnect_on_malformed_reply([&] {
    call_console("console.open",
                 {{"colour", colour == ColourMode::on}, {"interactive", terminal.is_interactive()}},
                 terminal);
    for (catch_up(terminal); state_ != "finished"; catch_up(terminal)) {
      const auto line = terminal.read_line(prompt_, complete);
      if (failure) {
        std::rethrow_exception(failure);
      }
      if (!line) {
        break;
      }
      call_console("console.enter", {{"line", *line}}, terminal);
    }
    return went_well_;
  });
}

}  // namespace civrules::cli
