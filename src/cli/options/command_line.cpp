#include "cli/options/command_line.hpp"

// The only file that includes CLI11, which is slow to compile.

#include <sstream>
#include <vector>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include "base/spelling.hpp"
#include "cli/build_info.hpp"
#include "cli/output/standard_streams.hpp"
#include "load/hints.hpp"

namespace civrules::cli {
namespace {

constexpr std::string_view introduction =
    "civrules plays, checks and tests Freeciv rulesets, with events and discoveries.";
constexpr std::string_view first_steps = R"(To begin:
  civrules play                      a game of Hearth, the built-in ruleset
  civrules play --ruleset classic    a game of Freeciv's classic rules
  civrules SUBCOMMAND --help         the options of a subcommand

Exit status: 0 success, 1 bad input or a failed test, 2 wrong usage.)";

/// Leaves out the marks with which CLI11 decorates an option's value.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(24); }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() || option->get_type_size() == 0 ||
                   option->get_items_expected_max() == 0
               ? ""
               : " " + option->get_type_name();
  }
};

struct DeclaredOption {
  const CommandLineOption* option;
  const CLI::Option* parsed;
};

CLI::Option* declare(CLI::App& app, const CommandLineOption& option) {
  const std::string help(option.help);
  const std::string name =
      option.is_operand() ? std::string(option.value) : "--" + std::string(option.name);
  if (option.kind == CommandLineOption::Kind::flag) {
    return app.add_flag(name)->description(help)->disable_flag_override();
  }
  CLI::Option* declared = app.add_option(name)->description(help);
  declared->type_name(std::string(option.value));
  if (option.kind == CommandLineOption::Kind::operands) {
    return declared->expected(1, -1)->allow_extra_args()->take_all()->required();
  }
  return option.kind == CommandLineOption::Kind::operand ? declared : declared->take_all();
}

ExitStatus refuse(const std::string& why, std::string_view subcommand) {
  print_error(why);
  print_note(
      fmt::format("Try \"civrules {}{}--help\".", subcommand, subcommand.empty() ? "" : " "));
  return ExitStatus::bad_usage;
}

/// The error message for the first word of the command line that CLI11 did not recognise.
std::string unexpected_word_message(const std::string& word, const Subcommand* chosen,
                                    std::span<const Subcommand> subcommands) {
  std::vector<std::string_view> names;
  if (chosen == nullptr) {
    if (word.starts_with('-')) {
      return fmt::format("the subcommand comes first, before \"{}\"", word);
    }
    for (const Subcommand& subcommand : subcommands) {
      names.push_back(subcommand.name);
    }
    return with_hint(fmt::format("there is no subcommand \"{}\"", word),
                     load::suggestion(word, names));
  }
  if (!word.starts_with('-')) {
    return fmt::format("\"{}\" was not expected", word);
  }
  for (const CommandLineOption& option : chosen->options) {
    if (!option.is_operand()) {
      names.push_back(option.name);
    }
  }
  const auto near = closest_name(word.substr(std::min<std::size_t>(2, word.size())), names);
  return fmt::format("{} has no option \"{}\"{}", chosen->name, word,
                     near ? fmt::format("; did you mean \"--{}\"?", *near) : "");
}

}  // namespace

Result<ParsedCommandLine, ExitStatus> parse_command_line(std::span<const Subcommand> subcommands,
                                                         int argc, const char* const* argv) {
  CLI::App app(std::string(introduction), "civrules");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_help_flag("-h,--help", "Show this help");
  app.set_version_flag("--version", fmt::format("civrules {}", build_info::version))
      ->description("Show the version");
  app.require_subcommand(0, 1)->allow_extras()->footer(std::string(first_steps));

  ParsedCommandLine command_line;
  std::vector<DeclaredOption> declared_options;
  for (const Subcommand& subcommand : subcommands) {
    CLI::App* parser = app.add_subcommand(std::string(subcommand.name));
    parser->description(std::string(subcommand.summary))->footer(std::string(subcommand.examples));
    parser->preparse_callback([&](std::size_t) { command_line.subcommand = &subcommand; });
    // Declaring every subcommand's options would take longer than loading a small ruleset.
    if (std::find(argv, argv + argc, subcommand.name) == argv + argc) {
      continue;
    }
    for (const CommandLineOption& option : subcommand.options) {
      declared_options.push_back({&option, declare(*parser, option)});
    }
  }

  const auto chosen = [&] { return command_line.subcommand ? command_line.subcommand->name : ""; };
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    std::ostringstream text;
    app.exit(answer, text);
    print(text.view());
    return ExitStatus::success;
  } catch (const CLI::ParseError& error) {
    return refuse(error.what(), chosen());
  }
  if (const auto extras = app.remaining(true); !extras.empty()) {
    const Subcommand* blamed = app.remaining().empty() ? command_line.subcommand : nullptr;
    return refuse(unexpected_word_message(extras.front(), blamed, subcommands), chosen());
  }
  if (command_line.subcommand == nullptr) {
    print_note(app.help());
    return ExitStatus::bad_usage;
  }
  for (const DeclaredOption& declared : declared_options) {
    if (declared.parsed->count() > 0) {
      command_line.args.set_if_unset(*declared.option, {.values = declared.parsed->results()});
    }
  }
  return command_line;
}

}  // namespace civrules::cli
