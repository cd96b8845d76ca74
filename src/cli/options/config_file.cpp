#include "cli/options/config_file.hpp"

#include <algorithm>
#include <filesystem>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "cli/folders.hpp"
#include "load/files/file_finder.hpp"
#include "load/files/ini_file.hpp"
#include "load/hints.hpp"
#include "load/load.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;
using load::IniEntry;

constexpr std::string_view file_name = "civrules.ini";
constexpr std::string_view common_section = "civrules";

std::string variable_for(const CommandLineOption& option) {
  std::string name = "CIVRULES_";
  for (const char letter : option.name) {
    name += letter == '-' ? '_' : static_cast<char>(letter - 'a' + 'A');
  }
  return name;
}

/// Splits the text at commas if the option is repeatable.
std::vector<std::string> values_in(std::string_view text, const CommandLineOption& option) {
  if (!option.is_repeatable()) {
    return {std::string(text)};
  }
  std::vector<std::string> values;
  for (const std::string_view value : split(text, ',')) {
    if (!trim(value).empty()) {
      values.emplace_back(trim(value));
    }
  }
  return values;
}

/// Finds civrules.ini in the folder under any letter case, preferring lower case.
std::optional<std::string> config_file_in(const fs::path& folder) {
  std::error_code ignored;
  if (fs::exists(folder / file_name, ignored)) {
    return folder / file_name;
  }
  std::optional<std::string> found;
  for (const fs::path& path : fs::directory_iterator(folder / ".", ignored)) {
    if (same_name(path.filename().native(), file_name)) {
      found = std::max<std::optional<std::string>>(found, folder / path.filename());
    }
  }
  return found;
}

std::optional<std::string> find_config_file(const OptionValues& args) {
  if (auto named = args.text(option::config)) {
    return named;
  }
  if (const std::string_view named = environment("CIVRULES_CONFIG"); !named.empty()) {
    return std::string(named);
  }
  const auto here = config_file_in({});
  const std::string folder = user_config_folder();
  return here || folder.empty() ? here : config_file_in(folder);
}

std::vector<std::string_view> keys_of(std::string_view section, std::span<const Subcommand> all) {
  std::vector<std::string_view> keys;
  for (const Subcommand& subcommand : all) {
    for (const CommandLineOption& option : subcommand.options) {
      if (option.persistence == CommandLineOption::Persistence::setting &&
          (section == common_section || section == subcommand.name)) {
        keys.push_back(option.name);
      }
    }
  }
  return keys;
}

std::vector<std::string_view> repeatable_keys(std::span<const Subcommand> all) {
  std::vector<std::string_view> keys;
  for (const Subcommand& subcommand : all) {
    for (const CommandLineOption& option : subcommand.options) {
      if (option.is_repeatable()) {
        keys.push_back(option.name);
      }
    }
  }
  return keys;
}

void check_keys(std::span<const IniEntry> entries, std::span<const Subcommand> all,
                Report& report) {
  for (const IniEntry& entry : entries) {
    const auto keys = keys_of(lower_case(entry.section), all);
    if (keys.empty()) {
      report
          .error(code::unknown_key, entry.key.span, "\"{}\" is in no known section", entry.key.text)
          .hint("put it under [{}], or under the name of a subcommand", common_section);
    } else if (std::ranges::count(keys, lower_case(entry.key.text)) == 0) {
      report
          .error(code::unknown_key, entry.key.span, "[{}] has no setting \"{}\"", entry.section,
                 entry.key.text)
          .advice = load::choices(entry.key.text, keys);
    }
  }
}

/// The values of one entry of the config file. Relative paths start from that file's folder.
OptionValues::GivenValue given_value_of(const IniEntry& entry, const CommandLineOption& option,
                                        const SourceFiles& sources) {
  const fs::path folder = fs::path(sources.path(entry.key.span.file)).parent_path();
  OptionValues::GivenValue given{.origin = sources.describe(entry.key.span)};
  for (const syntax::Token& line : entry.lines) {
    for (const std::string& value : values_in(load::unquoted(line.text), option)) {
      const bool may_be_path = option.value.ends_with("DIR") || option.value.ends_with("PATH");
      const bool is_name = option.value.starts_with("NAME") && value.find('/') == std::string::npos;
      given.values.push_back(may_be_path && !is_name ? (folder / value).string() : value);
    }
  }
  return given;
}

}  // namespace

void add_environment(const Subcommand& subcommand, OptionValues& args) {
  for (const CommandLineOption& option : subcommand.options) {
    // Freeciv's own variable stands for --data, and so overrides the config file too.
    const bool is_data = option.name == option::data.name;
    const std::string variable = is_data ? "FREECIV_DATA_PATH" : variable_for(option);
    const std::string_view text = environment(variable.c_str());
    if (option.persistence == CommandLineOption::Persistence::setting && !text.empty()) {
      args.set_if_unset(option,
                        {is_data ? load::default_data_path() : values_in(text, option), variable});
    }
  }
}

std::optional<std::string> config_file_above(const std::string& folder) {
  std::optional<std::string> found = config_file_in(folder);
  for (fs::path above = folder; !found && above != above.parent_path();) {
    above = above.parent_path();
    found = config_file_in(above);
  }
  return found;
}

std::optional<std::string> add_config_file(const Subcommand& subcommand,
                                           std::span<const Subcommand> all, OptionValues& args,
                                           Report& report) {
  auto path = find_config_file(args);
  if (!path) {
    return std::nullopt;
  }
  const std::vector<std::string_view> lists = repeatable_keys(all);
  const auto source = load::open_text_file(*path, report);
  const auto entries = source ? load::read_ini(*source, lists, report) : std::vector<IniEntry>();
  check_keys(entries, all, report);
  if (report.has_errors()) {
    return path;
  }
  for (const std::string_view section : {subcommand.name, common_section}) {
    for (const IniEntry& entry : entries) {
      const auto option = std::ranges::find(subcommand.options, lower_case(entry.key.text),
                                            &CommandLineOption::name);
      if (same_name(entry.section, section) && option != subcommand.options.end()) {
        args.set_if_unset(*option, given_value_of(entry, *option, report.sources()));
      }
    }
  }
  return path;
}

}  // namespace civrules::cli
