#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace civrules::load {

/// The names of the sections, keys, tables and columns that a load has looked for, whether or not
/// it found them. They are the candidates for "did you mean" when a name is left unread.
class ExpectedNames {
 public:
  using NameSet = std::set<std::string, std::less<>>;

  /// The names looked for in the sections that share a prefix, such as every `[unit_*]`.
  struct SectionFamily {
    NameSet keys;
    NameSet tables;
    NameSet columns;
  };

  /// The name up to its first underscore.
  static std::string_view stem_of(std::string_view section) {
    return section.substr(0, section.find('_'));
  }
  static void add(NameSet& words, std::string_view word) {
    if (!words.contains(word)) {
      words.emplace(word);
    }
  }

  SectionFamily& family_of(std::string_view section) {
    return families_[std::string(stem_of(section))];
  }
  /// Null if no section of the family has been read.
  const SectionFamily* find_family(std::string_view section) const {
    const auto found = families_.find(std::string(stem_of(section)));
    return found == families_.end() ? nullptr : &found->second;
  }

  /// Complete section names, such as "civstyle".
  NameSet sections;
  /// Prefixes of section names, such as "unit_".
  NameSet prefixes;

 private:
  std::map<std::string, SectionFamily> families_;
};

}  // namespace civrules::load
