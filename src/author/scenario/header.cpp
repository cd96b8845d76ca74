#include "author/scenario/header.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <map>
#include <set>

#include "command/word_reader.hpp"
#include "game/setup.hpp"
#include "load/requirements/requirements.hpp"
#include "match/new_game.hpp"
#include "match/open_game.hpp"

namespace civrules::author {
namespace {

namespace fs = std::filesystem;
using command::WordReader;

enum class ScenarioHeaderKeyword : std::uint8_t { ruleset, plugin, seed, game };

/// What a scenario's header lines ask to load.
struct ScenarioHeader {
  load::RulesetRequest rules;
  std::uint64_t seed = 0;
  std::string saved_game;
  bool names_ruleset = false;
  /// The first header line, if there is one.
  Span span;
  /// The line that named each plugin.
  std::map<std::string, Span> plugin_lines;

  /// Where to report a loading fault that has no span: at the line of the plugin that its message
  /// names, or else at the first header line.
  Span line_to_blame(const Diagnostic& fault) const {
    const auto named = std::ranges::find_if(plugin_lines, [&](const auto& plugin) {
      return fault.message.find(plugin.first) != std::string::npos;
    });
    return named != plugin_lines.end() ? named->second : span;
  }
};

/// Resolves a path against the scenario's folder. With `may_be_name`, a word with no slash stays a
/// ruleset's or plugin's name, unless a file or folder of that name lies beside the scenario.
std::string resolve_path(const fs::path& scenario_path, const std::string& name, bool may_be_name) {
  const fs::path path =
      (scenario_path.has_parent_path() ? scenario_path.parent_path() : ".") / name;
  std::error_code ignored;
  const bool is_name =
      may_be_name && name.find('/') == std::string::npos && !fs::exists(path, ignored);
  if (is_name) {
    return name;
  }
  // Remove each `..`, unless a symbolic link makes the shorter path lead somewhere else.
  const fs::path plain = path.lexically_normal();
  return plain.has_parent_path() && fs::equivalent(plain, path, ignored) ? plain : path;
}

void read_header_line(WordReader& reader, const fs::path& scenario_path, ScenarioHeader& header) {
  switch (static_cast<ScenarioHeaderKeyword>(reader.name("heading", header_keywords))) {
    case ScenarioHeaderKeyword::ruleset:
      header.rules.ruleset = resolve_path(scenario_path, reader.word("ruleset"), true);
      header.names_ruleset = true;
      break;
    case ScenarioHeaderKeyword::plugin:
      header.rules.plugins.push_back(resolve_path(scenario_path, reader.word("plugin"), true));
      break;
    case ScenarioHeaderKeyword::seed:
      header.seed = static_cast<std::uint64_t>(
          reader.big_number("seed", 0, std::numeric_limits<std::int64_t>::max()));
      break;
    case ScenarioHeaderKeyword::game:
      header.saved_game = resolve_path(scenario_path, reader.word("file"), false);
      break;
  }
  reader.finish();
}

/// Adds to `names` the word after each `Variable`, cut off at any comparison sign.
void declare_variables(std::span<const ScenarioLine> lines, std::set<std::string>& seen,
                       std::vector<std::string>& names) {
  for (const ScenarioLine& line : lines) {
    for (std::size_t i = 2; i + 1 < line.words.size(); ++i) {
      const std::string name(load::subject_of_comparison(line.words[i + 1].text));
      if (same_name(line.words[i].text, name_of(RequirementKind::variable)) && !name.empty() &&
          seen.insert(name).second) {
        names.push_back(name);
      }
    }
  }
}

/// Reports the first line that cannot be read, and stops there.
ScenarioHeader read_header(const ScenarioFile& scenario, std::span<const ScenarioLine> lines,
                           const ScenarioDefaults& defaults, Report& report) {
  ScenarioHeader header{.rules = defaults.rules, .seed = defaults.seed};
  for (const ScenarioLine& line : lines) {
    if (!is_header_line(line)) {
      continue;
    }
    WordReader reader(line.words);
    const auto done = command::catch_parse_error([&] {
      read_header_line(reader, report.sources().path(line.span.file), header);
      return true;
    });
    if (!done) {
      report_fault(done.error(), line.span.file, report);
      break;
    }
    header.span = header.span.file ? header.span : line.span;
    if (line.starts_with("plugin")) {
      header.plugin_lines.emplace(header.rules.plugins.back(), line.span);
    }
  }
  std::set<std::string> seen(header.rules.variables.begin(), header.rules.variables.end());
  declare_variables(scenario.setup, seen, header.rules.variables);
  for (const ScenarioTest& test : scenario.tests) {
    declare_variables(test.lines, seen, header.rules.variables);
  }
  return header;
}

std::optional<game::Game> load_game(ScenarioHeader header, const ScenarioDefaults& defaults,
                                    Report& report) {
  game::ScriptObserver* observer = defaults.script_observer;
  if (!header.saved_game.empty()) {
    if (!header.names_ruleset) {
      header.rules.ruleset.clear();
    }
    auto opened = match::open_game(
        header.saved_game,
        {.request = header.rules, .seed = header.seed, .script_observer = observer}, report);
    if (opened) {
      opened->game.scripts.observer = observer;
    }
    return opened ? std::optional(std::move(opened->game)) : std::nullopt;
  }
  load::FileSystem files = defaults.files;
  auto rules = load::load_ruleset(header.rules, files, report);
  if (!rules) {
    return std::nullopt;
  }
  auto game = match::empty_game(std::move(rules), header.seed, observer);
  if (!game) {
    report.error(code::incomplete_rules, header.span, "{}", game.error().reason);
    return std::nullopt;
  }
  return std::move(*game);
}

}  // namespace

bool is_header_line(const ScenarioLine& line) {
  return std::ranges::any_of(header_keywords, [&](auto word) { return line.starts_with(word); });
}

load::RulesetRequest rules_of(const ScenarioFile& scenario, const ScenarioDefaults& defaults,
                              const SourceFiles& sources) {
  Report ignored;
  ignored.sources() = sources;
  return read_header(scenario, scenario.setup, defaults, ignored).rules;
}

std::optional<game::Game> load_starting_game(const ScenarioFile& scenario,
                                             std::span<const ScenarioLine> lines,
                                             const ScenarioDefaults& defaults, Report& report) {
  const int errors = report.error_count();
  const ScenarioHeader header = read_header(scenario, lines, defaults, report);
  if (report.error_count() > errors) {
    return std::nullopt;
  }
  // Other warnings about the rules are for `check` to give.
  Report loading;
  loading.sources() = report.sources();
  auto game = load_game(header, defaults, loading);
  report.sources() = loading.sources();
  for (const Diagnostic& fault : loading.diagnostics()) {
    if (fault.severity == Severity::error || fault.code == code::encoding ||
        fault.code == code::bad_value || fault.code == code::unread_file) {
      report.add(fault).span = fault.span.file ? fault.span : header.line_to_blame(fault);
    }
  }
  return game;
}

}  // namespace civrules::author
