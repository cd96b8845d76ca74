#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "load/name_lookup.hpp"
#include "load/packages/package.hpp"
#include "load/sections/expected_names.hpp"

namespace civrules::load {

using syntax::Token;

/// Which ruleset or plugin a section comes from, how to read it, and where its errors go.
struct SectionOrigin {
  const Ruleset* rules = nullptr;
  Report* report = nullptr;
  ReadMode mode;
  PluginId plugin;
  /// Whether the section is built in, and so is in none of the ruleset's files.
  bool implied = false;
  syntax::SyntaxVariant syntax_variant = syntax::SyntaxVariant::freeciv;
  /// If not null, every key that is looked up is recorded here.
  ExpectedNames::SectionFamily* family = nullptr;
  /// Whether the section is an effect of an event whose topic is a hut.
  bool is_about_hut = false;
};

/// The range allowed for an integer. The default keeps sums and percentages of a few such numbers
/// within 32 bits.
struct IntegerBounds {
  int min = -1'000'000;
  int max = 1'000'000;
};

inline constexpr IntegerBounds any_number{std::numeric_limits<int>::min(),
                                          std::numeric_limits<int>::max()};
inline constexpr IntegerBounds non_negative{.min = 0};
inline constexpr IntegerBounds positive{.min = 1};
inline constexpr IntegerBounds percentage{0, 100};
/// The squared radius of the area that a city works, limited as in Freeciv.
inline constexpr IntegerBounds city_radius_sq{0, 26};

/// Reads typed values from a section or a table row. An absent value leaves its target unchanged. A
/// value of the wrong type is an error in strict mode, and otherwise counts as absent, as in
/// Freeciv.
class FieldReader {
 public:
  FieldReader(const syntax::EntrySet& record, const SectionOrigin& origin,
              std::string_view section_name = {});
  FieldReader(const syntax::Section& section, const SectionOrigin& origin);

  const SectionOrigin& origin() const { return origin_; }
  const ReadMode& mode() const { return origin_.mode; }
  Report& report() const { return *origin_.report; }
  const syntax::EntrySet& record() const { return *record_; }
  Span span() const { return record_->span; }
  std::string_view section_name() const { return section_name_; }
  /// A reader of the same entries that is not limited to what stock Freeciv accepts.
  FieldReader non_stock() const;

  bool has(std::string_view key) const;
  /// The span of the key's value, or of the whole section or row if the key is absent.
  Span span_of(std::string_view key) const;
  const syntax::EntryValue* value(std::string_view key) const;
  /// Null if there is no such table. A row never has tables.
  const syntax::SectionTable* table(std::string_view name) const;
  std::vector<FieldReader> rows(std::string_view table_name) const;

  /// A number out of bounds is reported and clamped.
  std::optional<int> integer(std::string_view key, IntegerBounds bounds = {}) const;
  std::optional<bool> boolean(std::string_view key) const;
  std::optional<Token> string(std::string_view key) const;
  std::vector<int> integers(std::string_view key, IntegerBounds bounds = {}) const;
  /// Leaves out empty strings.
  std::vector<Token> strings(std::string_view key) const;
  /// A string value with its source positions, for the parsers of conditions and formulas.
  syntax::LocatedString text_of(const syntax::EntryValue& value) const;

  void read(std::string_view key, int& target, IntegerBounds bounds = {}) const;
  void read(std::string_view key, bool& target) const;
  /// Strips a translation qualifier such as "?unit:".
  void read(std::string_view key, std::string& target) const;

  /// Reports an invalid value. In strict mode it is an error. Otherwise it is a warning, whose
  /// message ends with `consequence`.
  Diagnostic& reject(DiagnosticCode code, Span span, const std::string& problem,
                     std::string_view consequence) const;
  /// In strict mode, reports the error `"key" must <rule>` unless `holds`.
  void validate(bool holds, std::string_view key, std::string_view rule) const;

  /// Returns whether the key is present with a value of this type, and reports an error if not.
  bool expect_key(std::string_view key, syntax::EntryValue::Kind kind) const;
  std::optional<Token> required_string(std::string_view key) const;
  /// Like `read`, for a number that is required in a stock ruleset.
  void read_required(std::string_view key, int& target, IntegerBounds bounds = {}) const;
  /// Like `read`, for an enumerator or a reference that is required in a stock ruleset.
  template <class Target>
  void read_required_name(std::string_view key, Target& target) const {
    if (!mode().stock || expect_key(key, syntax::EntryValue::Kind::string)) {
      read(key, target);
    }
  }

  /// Reads an enumerator by name, or by number in the dialects up to 2.5.
  template <NamedEnum Enum>
  void read(std::string_view key, Enum& target) const {
    target = static_cast<Enum>(choice(key, names_of<Enum>).value_or(index_of(target)));
  }
  /// Reads a list of enumerators' names.
  template <NamedEnum Enum>
  BitSet<Enum> terms(std::string_view key) const {
    BitSet<Enum> set;
    for (const Token name : strings(key)) {
      if (const auto position = choice(key, name, names_of<Enum>)) {
        set.insert(static_cast<Enum>(*position));
      }
    }
    return set;
  }

  /// Reads a reference to a definition. "None" and "Never" give an empty id, unless a definition
  /// has that name.
  template <class Tag>
  void read(std::string_view key, Id<Tag>& target) const {
    if (const auto name = string(key)) {
      target = Id<Tag>(reference(kind_of<Id<Tag>>, *name));
    }
  }
  template <class IdType>
  std::vector<IdType> list(std::string_view key) const {
    std::vector<IdType> ids;
    for (const Token name : strings(key)) {
      if (const IdType id(reference(kind_of<IdType>, name)); id) {
        ids.push_back(id);
      }
    }
    return ids;
  }
  template <class IdType, std::size_t Capacity>
  void read(std::string_view key, BitSet<IdType, Capacity>& target) const {
    for (const IdType id : list<IdType>(key)) {
      target.insert(id);
    }
  }

  /// The index of `name` among the `names` allowed for the key. Reports a name that is not among
  /// them.
  std::optional<std::size_t> choice(std::string_view key, Token name,
                                    std::span<const std::string_view> names) const;

 private:
  void record_lookup(std::string_view key) const;
  /// False for a key that the ruleset's version ignores, which therefore counts as absent.
  bool is_readable(std::string_view key) const;
  std::span<const syntax::EntryValue> values(std::string_view key) const;
  std::optional<std::size_t> choice(std::string_view key,
                                    std::span<const std::string_view> names) const;
  int reference(RequirementValueKind kind, Token name) const;
  bool is_of_kind(std::string_view key, const syntax::EntryValue& value,
                  syntax::EntryValue::Kind kind, bool is_required = false) const;
  int clamp_and_report(IntegerBounds bounds, std::string_view key,
                       const syntax::EntryValue& value) const;

  const syntax::EntrySet* record_;
  const syntax::Section* section_ = nullptr;
  SectionOrigin origin_;
  std::string_view section_name_;
};

}  // namespace civrules::load
