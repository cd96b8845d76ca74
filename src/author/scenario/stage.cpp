#include "author/scenario/stage.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <map>
#include <set>

#include "command/command.hpp"
#include "command/expectation.hpp"
#include "game/execute.hpp"
#include "game/setup.hpp"
#include "match/open_game.hpp"

namespace civrules::author {
namespace {

namespace fs = std::filesystem;
using command::Reader;

enum class Heading : std::uint8_t { ruleset, plugin, seed, game };
constexpr auto heading_words = name_list("ruleset", "plugin", "seed", "game");

constexpr std::size_t most_skips_shown = 5;

/// What the headings ask for.
struct Playbill {
  load::Request rules;
  std::uint64_t seed = 0;
  std::string saved_game;
  bool names_ruleset = false;
  /// The first heading, and the one for each of `rules.plugins`, if any.
  Span span;
  std::map<std::string, Span> plugin_lines;

  /// For a fault that has no place of its own.
  Span line_to_blame(const Diagnostic& fault) const {
    const auto named = std::ranges::find_if(plugin_lines, [&](const auto& plugin) {
      return fault.message.find(plugin.first) != std::string::npos;
    });
    return named != plugin_lines.end() ? named->second : span;
  }
};

/// A bare name is a path only if something of that name lies beside the scenario.
std::string beside(const fs::path& scenario, const std::string& name, bool may_be_name) {
  const fs::path path = (scenario.has_parent_path() ? scenario.parent_path() : ".") / name;
  std::error_code ignored;
  const bool is_name =
      may_be_name && name.find('/') == std::string::npos && !fs::exists(path, ignored);
  if (is_name) {
    return name;
  }
  // Without its `..`, unless a link would make that another place.
  const fs::path plain = path.lexically_normal();
  return plain.has_parent_path() && fs::equivalent(plain, path, ignored) ? plain : path;
}

void read_heading(Reader& reader, const fs::path& scenario, Playbill& bill) {
  switch (static_cast<Heading>(reader.name("heading", heading_words))) {
    case Heading::ruleset:
      bill.rules.ruleset = beside(scenario, reader.word("ruleset"), true);
      bill.names_ruleset = true;
      break;
    case Heading::plugin:
      bill.rules.plugins.push_back(beside(scenario, reader.word("plugin"), true));
      break;
    case Heading::seed:
      bill.seed = static_cast<std::uint64_t>(
          reader.big_number("seed", 0, std::numeric_limits<std::int64_t>::max()));
      break;
    case Heading::game: bill.saved_game = beside(scenario, reader.word("file"), false); break;
  }
  reader.finish();
}

/// The word after each `Variable`, without its comparison.
void declare_variables(std::span<const Script::Line> lines, std::set<std::string>& seen,
                       std::vector<std::string>& names) {
  for (const Script::Line& line : lines) {
    for (std::size_t i = 2; i + 1 < line.words.size(); ++i) {
      const std::string_view text = line.words[i + 1].text;
      const std::string name(trim(text.substr(0, text.find_first_of("<>=!"))));
      if (same_name(line.words[i].text, name_of(RequirementKind::variable)) && !name.empty() &&
          seen.insert(name).second) {
        names.push_back(name);
      }
    }
  }
}

std::optional<game::Game> load_game(Playbill bill, Report& report) {
  if (!bill.saved_game.empty()) {
    if (!bill.names_ruleset) {
      bill.rules.ruleset.clear();
    }
    auto opened = match::open_game(bill.saved_game, {bill.rules, bill.seed}, report);
    return opened ? std::optional(std::move(opened->game)) : std::nullopt;
  }
  auto rules = load::load_ruleset(bill.rules, report);
  if (!rules) {
    return std::nullopt;
  }
  auto game = game::empty_game(std::move(rules), bill.seed);
  if (!game) {
    report.error(code::incomplete_rules, bill.span, "{}", game.error().reason);
    return std::nullopt;
  }
  return std::move(*game);
}

/// Runs lines on a game, and reports what goes wrong.
class Performance {
 public:
  Performance(game::Game& game, Report& report)
      : game_(game), report_(report), earlier_(game.events) {}

  /// False if the lines after it cannot run.
  bool run(const Script::Line& line) {
    Reader reader(line.words);
    const auto done = command::catch_fault([&] {
      return reader.accept_keyword("expect") ? expect(reader, line.span) : obey(reader, line.span);
    });
    if (!done) {
      report_fault(done.error(), line.span.file, report_);
    }
    for (game::Warning& warning : game_.warnings.take()) {
      Diagnostic& fault =
          report_.add(Severity::warning, warning.code, line.span, std::move(warning.text));
      if (warning.rule.file) {
        fault.also(warning.rule, "the rule is here");
      }
    }
    return done && *done;
  }

 private:
  bool expect(Reader& reader, Span span) {
    const auto wrong = command::check_expectation(reader, game_, &earlier_);
    if (!wrong) {
      return true;
    }
    Diagnostic& fault = report_.add(Severity::error, code::failed_expectation, span, wrong->found);
    for (const auto& cause : wrong->causes) {
      if (cause.rule.file) {
        fault.also(cause.rule, cause.text);
      } else {
        fault.advice += (fault.advice.empty() ? "" : "; ") + cause.text;
      }
    }
    for (auto& [where, text] : std::exchange(skips_, {})) {
      fault.also(where, std::move(text));
    }
    return true;
  }

  bool obey(Reader& reader, Span span) {
    const command::Order order = command::read_order(reader, command::Scope(game_));
    for (int i = 0; i < order.times && (i == 0 || !game_.is_over()); ++i) {
      if (const std::optional<Failure> refusal = execute(game_, order.actor, order.command)) {
        report_.add(Severity::error, code::refused, span, refusal->reason);
        return false;
      }
      read_log(span);
    }
    return true;
  }

  void read_log(Span span) {
    for (game::LogEntry& entry : game_.mail.take_log()) {
      if (entry.kind == game::LogEntry::Kind::skipped && skips_.size() < most_skips_shown) {
        skips_.push_back({span, std::move(entry.text)});
      }
    }
  }

  game::Game& game_;
  Report& report_;
  const EventQueue earlier_;
  /// Outcomes that were impossible, which may be why an expectation fails.
  std::vector<Diagnostic::Related> skips_;
};

}  // namespace

bool is_heading(const Script::Line& line) {
  return std::ranges::any_of(heading_words, [&](auto word) { return line.starts_with(word); });
}

std::optional<game::Game> set_stage(const Script& script, std::span<const Script::Line> lines,
                                    const ScenarioDefaults& defaults, Report& report) {
  Playbill bill{.rules = defaults.rules, .seed = defaults.seed};
  for (const Script::Line& line : lines) {
    if (!is_heading(line)) {
      continue;
    }
    Reader reader(line.words);
    const auto done = command::catch_fault([&] {
      read_heading(reader, report.sources().path(line.span.file), bill);
      return true;
    });
    if (!done) {
      report_fault(done.error(), line.span.file, report);
      return std::nullopt;
    }
    bill.span = bill.span.file ? bill.span : line.span;
    if (line.starts_with("plugin")) {
      bill.plugin_lines.emplace(bill.rules.plugins.back(), line.span);
    }
  }
  std::set<std::string> seen(bill.rules.variables.begin(), bill.rules.variables.end());
  declare_variables(script.setup, seen, bill.rules.variables);
  for (const Script::Test& test : script.tests) {
    declare_variables(test.lines, seen, bill.rules.variables);
  }

  // Other warnings about the rules are for `check` to give.
  Report loading;
  loading.sources() = report.sources();
  auto game = load_game(bill, loading);
  report.sources() = loading.sources();
  for (const Diagnostic& fault : loading.diagnostics()) {
    if (fault.severity == Severity::error || fault.code == code::encoding ||
        fault.code == code::bad_value || fault.code.name == "unread-file") {
      report.add(fault).span = fault.span.file ? fault.span : bill.line_to_blame(fault);
    }
  }
  return game;
}

void perform(std::span<const Script::Line> lines, game::Game& game, Report& report) {
  Performance performance(game, report);
  for (const Script::Line& line : lines) {
    if (!is_heading(line) && !performance.run(line)) {
      return;
    }
  }
}

}  // namespace civrules::author
