#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace civrules::load {

/// The names that a load has looked for, found or not. They are what an author may have meant by a
/// name that nothing read.
class Lexicon {
 public:
  using Words = std::set<std::string, std::less<>>;

  /// Of the sections whose names begin alike, such as every `[unit_*]`.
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

  /// Whole names, such as "civstyle".
  Words sections;
  /// Beginnings of names, such as "unit_".
  Words prefixes;

 private:
  std::map<std::string, Family> families_;
};

}  // namespace civrules::load
