#pragma once

#include "base/report.hpp"
#include "rules/dialect.hpp"

namespace civrules::load {

/// How a section is read: in which dialect, and how strictly.
struct ReadMode {
  Dialect dialect = Dialect::v3_0;
  /// Whether the rules are written for stock Freeciv, and so are limited to what that version
  /// accepts. Otherwise they may use the names of every dialect, and only `name` keys are required.
  bool stock = false;
  /// Whether the rules were written while the version was in development, when the older spellings
  /// still worked.
  bool development = false;
  /// Whether `[datafile] options` has the token `civrules`, which declares that the rules need our
  /// extensions.
  bool extended = false;
  /// Whether faults are tolerated because nobody can fix them: the rules are built in, or come from
  /// a game saved by release 0.1.0.
  bool tolerant = false;

  /// Whether an invalid value is an error. Otherwise it is a warning, and is read as Freeciv would
  /// read it.
  bool is_strict() const { return !stock && !tolerant; }
  /// Whether the sections and keys of stories are read. Release 0.1.0 passed over those names, so a
  /// game that it saved may have them with another meaning.
  bool has_stories() const { return !tolerant; }
  Severity severity() const { return is_strict() ? Severity::error : Severity::warning; }
  /// The same mode without `stock`. It is for the sections of our own language, which may appear in
  /// a stock ruleset's files.
  ReadMode non_stock() const { return {dialect, false, development, extended, tolerant}; }
  /// Whether the rules are for stock Freeciv in one of these dialects.
  bool is(Dialects set) const { return stock && set.contains(dialect); }
  bool is_up_to(Dialect last) const { return is(dialects::between(Dialect::v2_1, last)); }
  /// Whether the rules are for a release whose server our checks have been compared with: 3.0, 3.1
  /// or 3.2. What that server refuses is then an error.
  bool has_known_server() const {
    return !tolerant && (is({Dialect::v3_0}) ||
                         (!development && is(dialects::between(Dialect::v3_1, Dialect::v3_2))));
  }
  /// Whether the rules get nothing that their version lacks, as they have not asked for it.
  bool is_stock_only() const { return stock && !extended && !tolerant; }
  /// Whether the dialect may have built-in names that the enumerations in rules/ lack.
  bool may_have_unlisted_names() const { return stock && dialect != Dialect::v3_0; }
};

}  // namespace civrules::load
