#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fmt/core.h>

#include "author/query/tables.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "syntax/encoding.hpp"

namespace civrules::cli {
namespace {

constexpr CommandLineOption kind_operand{"kind", CommandLineOption::Kind::operand, "KIND",
                                         "effects, cities, buildable, combat, moves or research"};

std::string read_standard_input() {
  std::string text;
  std::array<char, 65'536> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
    text.append(block.data(), count);
    if (text.size() > limits::save_bytes) {
      throw ExitError(ExitStatus::bad_input,
                      fmt::format("the questions are over the limit of {} MiB",
                                  limits::save_bytes / limits::mebibyte));
    }
  }
  if (std::ferror(stdin) != 0) {
    throw ExitError(ExitStatus::bad_input,
                    fmt::format("cannot read standard input: {}", std::strerror(errno)));
  }
  return text;
}

std::string read_questions() {
  std::string bytes = read_standard_input();
  // Excel for the Mac ends its rows with a carriage return alone.
  if (bytes.find('\n') == std::string::npos) {
    std::ranges::replace(bytes, '\r', '\n');
  }
  auto text = syntax::to_utf8(std::move(bytes));
  if (!text) {
    throw ExitError(ExitStatus::bad_input,
                    fmt::format("the table of questions {}", text.error().reason));
  }
  return std::move(*text);
}

ExitStatus query(const OptionValues& args) {
  const auto chosen = args.one_of(kind_operand, names_of<author::QueryKind>);
  if (!chosen || !args.has(option::game)) {
    throw ExitError(ExitStatus::bad_usage, "query needs a kind of table and --game FILE");
  }
  const auto kind = static_cast<author::QueryKind>(*chosen);
  const game::Game game = open_game(args, chosen_seed(args).value_or(0));
  Report report;
  const FileId questions =
      report.sources().add("(standard input)", takes_questions(kind) ? read_questions() : "");
  const auto table = answer_query(game, kind, questions, report);
  if (!table) {
    fail_with_report(report, "the questions", args);
  }
  for (const Diagnostic& warning : report.diagnostics()) {
    print_note(trim(render(warning, report.sources())));
  }
  print(*table);
  return ExitStatus::success;
}

}  // namespace

Subcommand query_subcommand() {
  return {.name = "query",
          .summary = "Print a table of a game's figures, or answer questions from standard input",
          .examples =
              "Examples:\n"
              "  civrules query cities --game late.sav.gz\n"
              "  printf 'effect\\tplayer\\nMax_Rates\\t0\\n' | civrules query effects --game "
              "late.sav.gz",
          .options = {kind_operand, option::game},
          .run = query};
}

}  // namespace civrules::cli
