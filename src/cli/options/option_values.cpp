#include "cli/options/option_values.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/exit_error.hpp"
#include "rules/enum_names.hpp"

namespace civrules::cli {

void OptionValues::set_if_unset(const CommandLineOption& option, GivenValue given) {
  given_.emplace(option.name, std::move(given));
}

OptionValues OptionValues::with(const CommandLineOption& option,
                                std::vector<std::string> values) const {
  OptionValues changed = *this;
  changed.given_.erase(option.name);
  changed.set_if_unset(option, {std::move(values)});
  return changed;
}

bool OptionValues::is_on_command_line(const CommandLineOption& option) const {
  return has(option) && given_.at(option.name).origin.empty();
}

std::vector<std::string> OptionValues::all(const CommandLineOption& option) const {
  return has(option) ? given_.at(option.name).values : std::vector<std::string>();
}

std::optional<std::string> OptionValues::text(const CommandLineOption& option) const {
  const std::vector<std::string> values = all(option);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<std::int64_t> OptionValues::number(const CommandLineOption& option, std::int64_t min,
                                                 std::int64_t max) const {
  const auto given = text(option);
  if (!given) {
    return std::nullopt;
  }
  const auto value = parse_integer(*given);
  if (!value || *value < min || *value > max) {
    refuse(option, fmt::format("\"{}\" is not a whole number from {} to {}", *given, min, max));
  }
  return value;
}

std::optional<std::size_t> OptionValues::one_of(const CommandLineOption& option,
                                                std::span<const std::string_view> words) const {
  const auto given = text(option);
  return given ? std::optional(index_among(option, *given, words)) : std::nullopt;
}

std::size_t OptionValues::index_among(const CommandLineOption& option, std::string_view given,
                                      std::span<const std::string_view> words) const {
  if (const auto found = index_of_name(words, given)) {
    return *found;
  }
  const std::vector<std::string> known(words.begin(), words.end());
  refuse(option, fmt::format("\"{}\" is not one of {}", given, join_list(known, "or")));
}

void OptionValues::refuse(const CommandLineOption& option, std::string_view why) const {
  if (has(option) && !is_on_command_line(option)) {
    const std::string& origin = given_.at(option.name).origin;
    throw ExitError(ExitStatus::bad_input, fmt::format("{}: {}: {}", origin, option.name, why));
  }
  const std::string name =
      option.is_operand() ? std::string(option.value) : fmt::format("--{}", option.name);
  throw ExitError(ExitStatus::bad_usage, fmt::format("{}: {}", name, why));
}

}  // namespace civrules::cli
