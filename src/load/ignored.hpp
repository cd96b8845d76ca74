#pragma once

#include <string_view>
#include <vector>

#include "load/lexicon.hpp"
#include "rules/dialect.hpp"
#include "syntax/section_file.hpp"

namespace civrules::load {

/// What Freeciv reads and we have no use for, such as graphics.
class IgnoredKeys {
 public:
  /// Names in which a `*` at either end stands for anything.
  using Patterns = std::vector<std::string_view>;

  struct OfSection {
    /// Whether we or Freeciv read the section at all.
    bool is_known = false;
    Patterns keys;

    bool has(std::string_view key) const;
  };

  /// Adds their names to the lexicon, which must outlive it.
  IgnoredKeys(Dialect dialect, Lexicon& lexicon);

  /// A strict section may also have comments and help of any kind.
  OfSection of(const syntax::Section& section, bool is_strict) const;

 private:
  struct Rule {
    Patterns sections;
    Patterns keys;
  };

  const Lexicon& lexicon_;
  std::vector<Rule> rules_;
};

/// What Freeciv wants for such a key, if we know it and the entry's value is of another type.
/// Otherwise empty.
std::string_view missed_type(const syntax::Entry& entry);

}  // namespace civrules::load
