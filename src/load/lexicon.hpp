#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace civrules::load {

/// The names of the sections, keys, tables and columns that a load has looked for, whether or not
/// it found them. They are the candidates for "did you mean" when a name is left unread.
class Lexicon {
 public:
  using Words = std::set<std::string, std::less<>>;

  /// The names looked for in the sections that share a prefix, such as every `[unit_*]`.
  struct Family {
    Words keys;
    Words tables;
    Words columns;
  };

  /// The name up to its first underscore.
  static std::string_view stem_of(std::string_view section) {
    return section.substr(0, section.find('_'));
  }
  static void add(Words& words, std::string_view word) {
    if (!words.contains(word)) {
      words.emplace(word);
    }
  }

  Family& family_of(std::string_view section) { return families_[std::string(stem_of(section))]; }

  /// Complete section names, such as "civstyle".
  Words sections;
  /// Prefixes of section names, such as "unit_".
  Words prefixes;

 private:
  std::map<std::string, Family> families_;
};

}  // namespace civrules::load
