#include "cli/output/man_page.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/build_info.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {
namespace {

constexpr std::string_view man_opening = R"(.SH NAME
civrules \- play, check and test Freeciv rulesets, with events and discoveries
.SH SYNOPSIS
.B civrules
.I subcommand
.RI [ options ]
.SH DESCRIPTION
civrules reads Freeciv rulesets, plugins of declarative events, and discoveries.
It plays them in a terminal, serves them over JSON\-RPC, and has the tools to check and test them.
Results go to standard output, and logs and progress to standard error.
)";

constexpr std::string_view man_closing = R"(.SH ENVIRONMENT
.TP
.B FREECIV_DATA_PATH
Where to look for rulesets.
.TP
.BI CIVRULES_ NAME
Stands for a lasting option, as CIVRULES_RULESET does for \-\-ruleset.
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.IR ./civrules.ini ", " ~/.config/civrules/civrules.ini
Settings. An option beats the environment, which beats this file.
.TP
.I ~/.local/share/civrules/games
Saved games.
.SH EXIT STATUS
0 for success, 1 for errors in the input or a failed test, 2 for wrong usage.
.SH SEE ALSO
The manual, which is installed in the folder
.IR share/doc/civrules .
)";

std::string as_roff(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  }
  return escaped;
}

std::string man_entry(const CommandLineOption& option) {
  const std::string flag =
      option.is_operand() ? "" : fmt::format("\\-\\-{} ", as_roff(option.name));
  return fmt::format(".TP\n\\fB{}\\fI{}\\fR\n\\&{}\n", flag, as_roff(option.value),
                     as_roff(option.help));
}

}  // namespace

std::string man_page() {
  std::string page = fmt::format(".TH CIVRULES 1 \"\" \"civrules {}\"\n{}.SH COMMON OPTIONS\n",
                                 build_info::version, man_opening);
  for (const CommandLineOption& option : common_options) {
    page += man_entry(option);
  }
  page += ".SH SUBCOMMANDS\n";
  for (const Subcommand& subcommand : all_subcommands()) {
    page += fmt::format(".SS {}\n{}.\n", subcommand.name, as_roff(subcommand.summary));
    for (const CommandLineOption& option : subcommand.options) {
      if (std::ranges::count(common_options, option.name, &CommandLineOption::name) == 0) {
        page += man_entry(option);
      }
    }
    page += fmt::format(".PP\n.EX\n{}\n.EE\n", as_roff(subcommand.examples));
  }
  return page.append(man_closing);
}

}  // namespace civrules::cli
