#include "script/error_reports.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "script/interpreter.hpp"

namespace civrules::script {
namespace {

Span span_of_line(const SourceFiles& sources, FileId file, int line) {
  const std::vector<std::string_view> lines = split(sources.text(file), '\n');
  const auto at =
      static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(line, 1, std::ssize(lines)) - 1);
  return sources.span_of(file, trim(lines[at]).empty() ? lines[at] : trim(lines[at]));
}

/// The innermost line of the ruleset's files that was running, or else the one that the message of
/// a syntax error begins with.
Span place_of(const Ruleset& rules, const LuaError& error) {
  for (const LuaError::Frame& frame : error.traceback) {
    if (const ScriptFile* file = file_of_chunk(rules, frame.chunk)) {
      return span_of_line(rules.sources, file->file, frame.line);
    }
  }
  const std::vector<std::string_view> parts = split(error.message, ':');
  const ScriptFile* file = parts.size() > 2 ? file_of_chunk(rules, parts[0]) : nullptr;
  return file != nullptr ? span_of_line(rules.sources, file->file,
                                        static_cast<int>(parse_integer(parts[1]).value_or(1)))
                         : Span();
}

std::string traceback_text(const LuaError& error) {
  std::string text;
  for (const auto& [chunk, line, function] : error.traceback) {
    text += fmt::format("\n  at {}:{}{}{}", chunk, line, function.empty() ? "" : ", in ", function);
  }
  return text;
}

}  // namespace

const ScriptFile* file_of_chunk(const Ruleset& rules, std::string_view chunk) {
  const auto found = std::ranges::find(
      rules.scripts.files, chunk, [&](const ScriptFile& file) { return chunk_name(rules, file); });
  return found != rules.scripts.files.end() ? &*found : nullptr;
}

void report_error(game::Game& game, const LuaError& error, std::string_view within,
                  bool is_repeatable) {
  int& count = game.scripts.state->error_count;
  count = saturating_add(game, count, 1);
  // A runaway is stopped on whichever line it has reached, so that does not tell one from another.
  const LuaError::Frame place =
      error.traceback.empty() || error.is_overrun ? LuaError::Frame() : error.traceback.front();
  const std::uint64_t key = mix(mix(mix(0, within), within.empty() ? error.message : place.chunk),
                                static_cast<std::uint64_t>(place.line));
  if (is_repeatable || game.warnings.is_first(key)) {
    game.warnings.add({code::script_error,
                       printable(fmt::format("Lua error{}{}: {}{}", within.empty() ? "" : " in ",
                                             within, error.message, traceback_text(error))),
                       place_of(game.rules(), error)});
  }
}

void report_handler_error(game::Game& game, const LuaError& error, std::string_view signal,
                          std::string_view function) {
  report_error(game, error, fmt::format("{}, a handler of {}", function, signal));
}

void report_disconnection(game::Game& game, std::string_view signal, std::string_view function,
                          int overruns) {
  game.warnings.add({code::script_error,
                     printable(fmt::format("{} has been stopped {} times, and no longer hears {}.",
                                           function, overruns, signal))});
}

}  // namespace civrules::script
