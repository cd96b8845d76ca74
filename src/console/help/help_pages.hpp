#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "console/text/layout.hpp"
#include "rules/ruleset.hpp"

namespace civrules::console {

/// A command as the help shows it.
struct CommandUsage {
  std::string_view name;
  std::string operands;
  std::string_view help;
  /// The topic whose page lists it.
  std::string_view topic;
};

/// Answers `help`, about topics, commands and the things of the ruleset.
class HelpPages {
 public:
  /// `folder` has a file NAME.txt for each topic. `own` describes the console's own commands.
  HelpPages(const std::string& folder, std::vector<CommandUsage> own);

  /// Every name that `help` accepts.
  std::vector<std::string_view> subjects(const Ruleset& rules) const;
  /// Writes every topic, command and article of that name.
  void write(std::string_view subject, const Ruleset& rules, TextPage& page) const;
  /// Such as "build [CITY] ITEM". Empty if there is no such command.
  std::string usage_of(std::string_view verb) const;

 private:
  struct Topic {
    std::string name;
    std::string text;
  };

  std::vector<Topic> topics_;
  std::vector<CommandUsage> usages_;
};

}  // namespace civrules::console
