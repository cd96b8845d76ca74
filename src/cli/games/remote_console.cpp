#include "cli/games/remote_console.hpp"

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

class RemoteConsole {
 public:
  explicit RemoteConsole(ServiceClient& client) : client_(client) {}

  bool play(console::Terminal& terminal, ColourMode colour);

 private:
  /// Calls a `console.*` method, writes the reply's text to the terminal and records its state.
  void call_console(std::string_view method, wire::Json params, console::Terminal& terminal);
  /// Lets the service's console run until it needs a line from the player.
  void catch_up(console::Terminal& terminal);
  std::vector<std::string> completions(std::string_view start);

  ServiceClient& client_;
  // The console's state in the service's last reply.
  std::string state_;
  std::string prompt_;
  bool went_well_ = true;
};

void RemoteConsole::call_console(std::string_view method, wire::Json params,
                                 console::Terminal& terminal) {
  params["columns"] = terminal.size().columns;
  params["rows"] = terminal.size().rows;
  const wire::Json screen = client_.call(method, params);
  terminal.write(without_unsafe_escapes(screen.at("text").get<std::string>()));
  state_ = screen.at("state").get<std::string>();
  prompt_ = screen.at("prompt").get<std::string>();
  went_well_ = screen.at("went_well").get<bool>();
}

void RemoteConsole::catch_up(console::Terminal& terminal) {
  while (state_ != "finished") {
    client_.take_result();
    if (client_.take_notification() || state_ == "busy") {
      call_console("console.proceed", wire::Json::object(), terminal);
    } else if (state_ == "waiting" && !terminal.is_interactive()) {
      // A script's next line is meant for the next turn.
      client_.await_notification();
    } else {
      return;
    }
  }
}

std::vector<std::string> RemoteConsole::completions(std::string_view start) {
  return client_.call("console.complete", {{"line", start}}).get<std::vector<std::string>>();
}

bool RemoteConsole::play(console::Terminal& terminal, ColourMode colour) {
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
    catch_up(terminal);
    return std::optional(prompt_);
  };
  terminal.watch(client_.descriptor(), [&] {
    return capture_exception(on_socket_readable, std::optional<std::string>());
  });
  const auto redraw = [&] {
    call_console("console.proceed", wire::Json::object(), terminal);
    catch_up(terminal);
    return std::optional(prompt_);
  };
  terminal.on_resize([&] { return capture_exception(redraw, std::optional<std::string>()); });

  disconnect_on_malformed_reply([&] {
    call_console("console.open",
                 {{"colour", colour == ColourMode::on},
                  {"interactive", terminal.is_interactive()},
                  {"ask_first", true}},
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
  });
  return went_well_;
}

}  // namespace

bool play_remote_console(ServiceClient& client, console::Terminal& terminal, ColourMode colour) {
  return RemoteConsole(client).play(terminal, colour);
}

}  // namespace civrules::cli
