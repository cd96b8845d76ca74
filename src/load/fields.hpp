#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "load/lexicon.hpp"
#include "load/names.hpp"
#include "load/package.hpp"

namespace civrules::load {

using syntax::Token;

/// Whose a section is, and how to read it.
struct Origin {
  const Ruleset* rules = nullptr;
  Report* report = nullptr;
  Manner manner;
  PluginId plugin;
  /// Built in, and so written in no file of the ruleset.
  bool implied = false;
  syntax::Flavour flavour = syntax::Flavour::freeciv;
  /// If not null, it is told of every key that is looked for.
  Lexicon::Family* family = nullptr;
};

/// The default keeps sums and percentages of a few such numbers within 32 bits.
struct Bounds {
  int min = -1'000'000;
  int max = 1'000'000;
};

inline constexpr Bounds any_number{std::numeric_limits<int>::min(),
                                   std::numeric_limits<int>::max()};
inline constexpr Bounds natural{.min = 0};
inline constexpr Bounds positive{.min = 1};
inline constexpr Bounds percentage{0, 100};
/// Of the area that a city works, as in Freeciv.
inline constexpr Bounds city_radius_sq{0, 26};

/// Reads the entries of a section or a row. An absent value leaves its target as it is. One of the
/// wrong type is an error if the manner is strict, and otherwise counts as absent, as in Freeciv.
class Fields {
 public:
  Fields(const syntax::Record& record, const Origin& origin, std::string_view section_name = {});
  Fields(const syntax::Section& section, const Origin& origin);

  const Origin& origin() const { return origin_; }
  const Manner& manner() const { return origin_.manner; }
  Report& report() const { return *origin_.report; }
  const syntax::Record& record() const { return *record_; }
  Span span() const { return record_->span; }
  std::string_view section_name() const { return section_name_; }
  /// The same entries, no longer held to stock Freeciv.
  Fields unbound() const;

  bool has(std::string_view key) const;
  /// Of the key's value, or else of the whole.
  Span span_of(std::string_view key) const;
  const syntax::Value* value(std::string_view key) const;
  /// Null if there is no such table, as in any row.
  const syntax::Table* table(std::string_view name) const;
  std::vector<Fields> rows(std::string_view table_name) const;

  /// A number out of bounds is reported, and brought within them.
  std::optional<int> integer(std::string_view key, Bounds bounds = {}) const;
  std::optional<bool> boolean(std::string_view key) const;
  std::optional<Token> string(std::string_view key) const;
  std::vector<int> integers(std::string_view key, Bounds bounds = {}) const;
  /// Without the empty ones.
  std::vector<Token> strings(std::string_view key) const;
  /// A string for the parsers of conditions and formulas.
  syntax::Text text_of(const syntax::Value& value) const;

  void read(std::string_view key, int& target, Bounds bounds = {}) const;
  void read(std::string_view key, bool& target) const;
  /// Without its qualifier.
  void read(std::string_view key, std::string& target) const;

  /// Reports a value that cannot mean what it says. Unless the manner is strict it is a warning,
  /// which goes on with the `consequence`.
  Diagnostic& reject(Code code, Span span, const std::string& problem,
                     std::string_view consequence) const;
  /// If the manner is strict and the rule does not hold, reports that the key "must" keep it.
  void demand(bool holds, std::string_view key, std::string_view rule) const;

  /// Reports that the key is absent or of the wrong type. True if it is neither.
  bool insist(std::string_view key, syntax::Value::Kind kind) const;
  std::optional<Token> required_string(std::string_view key) const;
  /// As `read`, for a number that a stock ruleset must give.
  void need(std::string_view key, int& target, Bounds bounds = {}) const;
  /// Likewise for the name of a term or a thing.
  template <class Target>
  void need_name(std::string_view key, Target& target) const {
    if (!manner().stock || insist(key, syntax::Value::Kind::string)) {
      read(key, target);
    }
  }

  /// Old dialects give some of these by number.
  template <NamedEnum Enum>
  void read(std::string_view key, Enum& target) const {
    target = static_cast<Enum>(choice(key, names_of<Enum>).value_or(index_of(target)));
  }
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

  /// "None" and "Never" name nothing, unless a thing is so named.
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

  /// The position of a name among the choices for a key. Reports it if it has none.
  std::optional<std::size_t> choice(std::string_view key, Token name,
                                    std::span<const std::string_view> names) const;

 private:
  void note(std::string_view key) const;
  std::optional<std::size_t> choice(std::string_view key,
                                    std::span<const std::string_view> names) const;
  int reference(ValueKind kind, Token name) const;
  bool is_of_kind(std::string_view key, const syntax::Value& value, syntax::Value::Kind kind,
                  bool is_required = false) const;
  int within(Bounds bounds, std::string_view key, const syntax::Value& value) const;

  const syntax::Record* record_;
  const syntax::Section* section_ = nullptr;
  Origin origin_;
  std::string_view section_name_;
};

}  // namespace civrules::load
