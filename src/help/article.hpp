#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/words/linked_text.hpp"

namespace civrules::help {

struct ArticleLine {
  LinkedText text;
  /// A line belongs under the last before it that is less deep.
  int depth = 0;
};

/// Something that an article says under a label, such as "Needs". It has at least one line.
struct ArticleFact {
  std::string_view label;
  std::vector<ArticleLine> lines;
};

/// All that a player is told of one thing. The console, the manual and an editor's hover each lay
/// it out in their own way.
struct Article {
  std::string title;
  /// Such as "building".
  std::string_view noun;
  /// The author's own words. It may be empty.
  std::string text;
  std::vector<ArticleFact> facts;

  /// Each of these adds nothing if there is nothing to say.
  void add(std::string_view label, LinkedText line) {
    if (!line.empty()) {
      facts.push_back({label, {{std::move(line)}}});
    }
  }
  /// As one line, such as "a, b and c".
  void add_names(std::string_view label, std::vector<LinkedText> names) {
    add(label, join_linked(std::move(names), "and"));
  }
  void add_lines(std::string_view label, std::vector<ArticleLine> lines) {
    if (!lines.empty()) {
      facts.push_back({label, std::move(lines)});
    }
  }
};

}  // namespace civrules::help
