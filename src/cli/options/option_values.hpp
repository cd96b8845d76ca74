#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options/option.hpp"

namespace civrules::cli {

/// The value of each option that the user gave, on the command line, in the environment or in the
/// config file.
class OptionValues {
 public:
  struct GivenValue {
    std::vector<std::string> values;
    /// The environment variable, or the place in the config file. Empty for the command line.
    std::string origin;
  };

  /// An option keeps its first value, so add the sources in order of precedence.
  void set_if_unset(const CommandLineOption& option, GivenValue given);
  /// A copy in which the command line gives the option these values.
  OptionValues with(const CommandLineOption& option, std::vector<std::string> values) const;

  bool has(const CommandLineOption& option) const { return given_.contains(option.name); }
  bool is_on_command_line(const CommandLineOption& option) const;
  std::vector<std::string> all(const CommandLineOption& option) const;
  std::optional<std::string> text(const CommandLineOption& option) const;

  // These throw an ExitError if the value is wrong.

  std::optional<std::int64_t> number(const CommandLineOption& option, std::int64_t min,
                                     std::int64_t max) const;
  /// The value's position among `words`.
  std::optional<std::size_t> one_of(const CommandLineOption& option,
                                    std::span<const std::string_view> words) const;
  /// The same for one word of a value that is a list.
  std::size_t index_among(const CommandLineOption& option, std::string_view given,
                          std::span<const std::string_view> words) const;
  /// Throws an ExitError that rejects the option's value, and says where the value came from.
  [[noreturn]] void refuse(const CommandLineOption& option, std::string_view why) const;

 private:
  std::map<std::string_view, GivenValue> given_;
};

}  // namespace civrules::cli
