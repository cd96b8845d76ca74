#pragma once

#include <string_view>
#include <vector>

#include "load/sections/expected_names.hpp"
#include "rules/dialect.hpp"
#include "syntax/section_file.hpp"

namespace civrules::load {

/// The keys that Freeciv reads and civrules does not need, such as graphics. They are not reported
/// as unread.
class IgnoredKeys {
 public:
  /// Names in which a `*` at either end is a wildcard.
  using Patterns = std::vector<std::string_view>;

  /// The ignored keys of one section.
  struct OfSection {
    /// Whether we or Freeciv read the section at all.
    bool is_known = false;
    Patterns keys;

    bool has(std::string_view key) const;
  };

  /// Adds the ignored sections and keys to `expected_names`, which must outlive this object.
  IgnoredKeys(Dialect dialect, ExpectedNames& expected_names);

  /// In a strict section, `comment*` and `helptext` are ignored too.
  OfSection of(const syntax::Section& section, bool is_strict) const;

 private:
  /// The keys that are ignored in the sections that match.
  struct KeyPatterns {
    Patterns sections;
    Patterns keys;
  };

  const ExpectedNames& expected_names_;
  std::vector<KeyPatterns> rules_;
};

/// Whether the name fits one of the patterns, which are separated by spaces.
bool matches_any(std::string_view name, std::string_view patterns);

/// The pattern that the key matches, if Freeciv reads it only for graphics, sound, help or its
/// computer players. Otherwise empty.
std::string_view cosmetic_pattern_of(Dialect dialect, std::string_view section,
                                     std::string_view key);

/// For an ignored key whose value has the wrong type, describes the type that Freeciv expects.
/// Empty if the type is right or unknown.
std::string_view expected_type_if_wrong(const syntax::SectionEntry& entry);

}  // namespace civrules::load
