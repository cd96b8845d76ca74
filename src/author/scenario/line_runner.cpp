#include "author/scenario/line_runner.hpp"

#include <utility>

#include "ai/computer_player.hpp"
#include "base/copy_of.hpp"
#include "base/utf8.hpp"
#include "command/command.hpp"
#include "command/expectation.hpp"
#include "game/execute.hpp"
#include "match/computer_turn.hpp"

namespace civrules::author {
namespace {

constexpr std::size_t max_clues_shown = 5;

/// Runs a scenario's lines on a game one at a time, and reports what goes wrong.
class ScenarioLineRunner {
 public:
  ScenarioLineRunner(const ScenarioDefaults& defaults, game::Game& game, Report& report)
      : defaults_(defaults), game_(game), report_(report), events_at_start_(game.events) {}

  /// Returns false if the line failed in a way that stops the lines after it.
  bool run(const ScenarioLine& line) {
    command::WordReader reader(line.words);
    const auto done = command::catch_parse_error([&] {
      return reader.accept_keyword("expect") ? expect(reader, line.span)
                                             : run_command(reader, line.span);
    });
    if (!done) {
      report_fault(done.error(), line.span.file, report_);
    }
    report_warnings(line.span);
    return done && *done;
  }

 private:
  void report_warnings(Span span) {
    for (const game::ScriptOutput& line : game_.outbox.take_printed()) {
      if (clues_.size() < max_clues_shown) {
        clues_.push_back({span, "a script printed: " + printable(line.text)});
      }
    }
    for (RuleWarning& warning : game_.warnings.take()) {
      const bool is_error = warning.code == code::script_error;
      Diagnostic& fault = report_.add(is_error ? Severity::error : Severity::warning, warning.code,
                                      span, std::move(warning.text));
      if (warning.rule.file) {
        fault.also(warning.rule, is_error ? "the script fails here" : "the rule is here");
      }
    }
  }

  bool expect(command::WordReader& reader, Span span) {
    const auto wrong = command::check_expectation(reader, game_, &events_at_start_);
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
    for (auto& [where, text] : std::exchange(clues_, {})) {
      fault.also(where, std::move(text));
    }
    return true;
  }

  bool run_command(command::WordReader& reader, Span span) {
    const bool computers_move = reader.accept_keyword("autoplay");
    const command::IssuedCommand order =
        computers_move ? read_turns(reader)
                       : command::read_issued_command(reader, command::SubjectNameResolver(game_));
    for (int i = 0; i < order.times && (i == 0 || !game_.is_over()); ++i) {
      if (defaults_.is_past_deadline()) {
        report_.warning(code::limit_exceeded, span, "there was no time to run the lines from here")
            .hint("civrules test runs them all");
        return false;
      }
      if (std::holds_alternative<game::AdvanceTurn>(order.command)) {
        let_computers_act(computers_move);
      }
      if (computers_move && game_.is_over()) {
        break;
      }
      if (const std::optional<game::Refusal> refusal = execute(game_, order.actor, order.command)) {
        report_.add(Severity::error, code::refused, span, refusal->text);
        return false;
      }
      collect_skipped_outcomes(span);
    }
    return true;
  }

  static command::IssuedCommand read_turns(command::WordReader& reader) {
    const int turns = reader.at_end()
                          ? 1
                          : reader.number("number of turns", 1, command::IssuedCommand::most_times);
    reader.finish();
    return {.actor = game::the_operator, .command = game::AdvanceTurn(), .times = turns};
  }

  /// Unless they move, they only answer their choices.
  void let_computers_act(bool they_move) {
    // An answer may bring in barbarians.
    for (const PlayerId player : copy_of(game_.world.players())) {
      const ai::SubmitCommand submit = [&](const game::Command& command) {
        return !execute(game_, player, command);
      };
      if (game_.player(player).ai && they_move) {
        match::play_computer_turn(computer_, game_, player, submit);
      } else if (game_.player(player).ai && game_.events.deferred.count_choices(player) > 0) {
        computer_.choose(game::View(game_, player), submit);
      }
    }
  }

  void collect_skipped_outcomes(Span span) {
    for (game::LogEntry& entry : game_.outbox.take_log()) {
      if (entry.kind == game::LogEntry::Kind::skipped && clues_.size() < max_clues_shown) {
        clues_.push_back({span, std::move(entry.text)});
      }
    }
  }

  const ScenarioDefaults& defaults_;
  game::Game& game_;
  Report& report_;
  ai::ComputerPlayer computer_;
  const EventQueue events_at_start_;
  /// Outcomes that were impossible and lines that scripts printed, which may tell why an
  /// expectation fails.
  std::vector<Diagnostic::RelatedPlace> clues_;
};

}  // namespace

void run_lines(std::span<const ScenarioLine> lines, const ScenarioDefaults& defaults,
               game::Game& game, Report& report) {
  ScenarioLineRunner runner(defaults, game, report);
  for (const ScenarioLine& line : lines) {
    if (!is_header_line(line) && !runner.run(line)) {
      return;
    }
  }
}

}  // namespace civrules::author
