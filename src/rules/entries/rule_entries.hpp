#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/definition_kinds.hpp"

// Loaded rules as keys and values again. Rules that mean the same give the same entries, however
// they were written: defaults are filled in, names are spelt as defined, and sets are sorted.

namespace civrules {

/// One key of a section, with its value.
struct RuleEntry {
  enum class Form : std::uint8_t { number, boolean, text, list, all_rows, any_row };

  std::string key;
  Form form = Form::text;
  /// Just one for a number, a boolean or a text. For a condition, its rows.
  std::vector<std::string> items;
  /// Whether the items of a list are numbers.
  bool lists_numbers = false;

  bool is_condition() const { return form >= Form::all_rows; }
  /// The value on one line, such as `4`, `Land, Sea` or `Tech "Pottery" (Player)`.
  std::string text() const;
  bool operator==(const RuleEntry&) const = default;
};

using RuleEntries = std::vector<RuleEntry>;

/// Collects the entries of one section.
class RuleEntryWriter {
 public:
  explicit RuleEntryWriter(const Ruleset& rules) : rules_(rules) {}

  const Ruleset& rules() const { return rules_; }
  RuleEntries take() { return std::exchange(entries_, {}); }

  void add(const std::string& key, RuleEntry::Form form, std::vector<std::string> items);
  void operator()(const std::string& key, std::int64_t number);
  void operator()(const std::string& key, int number) { (*this)(key, std::int64_t{number}); }
  void operator()(const std::string& key, bool truth);
  void operator()(const std::string& key, std::string_view text);
  void operator()(const std::string& key, const char* text) = delete;
  /// A null id gives "None".
  void operator()(const std::string& key, DefinitionRef thing);
  void operator()(const std::string& key, const Condition& condition);
  void operator()(const std::string& key, const Formula& formula);
  void operator()(const std::string& key, const MessageTemplate& message);
  template <NamedEnum Enum>
  void operator()(const std::string& key, Enum value) {
    (*this)(key, name_of(value));
  }
  /// Adds nothing if there is no value.
  template <class Value>
  void operator()(const std::string& key, const std::optional<Value>& value) {
    if (value) {
      (*this)(key, *value);
    }
  }

  /// A list whose order matters.
  void list(const std::string& key, const auto& values) {
    add(key, RuleEntry::Form::list, texts_of(values));
    entries_.back().lists_numbers = std::is_integral_v<std::decay_t<decltype(*values.begin())>>;
  }
  /// A list whose order does not.
  void set(const std::string& key, const auto& values) { add_sorted(key, texts_of(values)); }
  template <class Flag>
  void flags(const std::string& key, const Flags<Flag>& values, const FlagNames<Flag>& names) {
    std::vector<std::string> texts;
    for (const Flag flag : values) {
      texts.emplace_back(names[flag]);
    }
    add_sorted(key, std::move(texts));
  }
  /// A key for each output, such as `uk_food` or `food_incr`.
  void outputs(std::string_view before, std::string_view after, const OutputAmounts& amounts);

 private:
  void add_sorted(const std::string& key, std::vector<std::string> items);

  std::vector<std::string> texts_of(const auto& values) const {
    std::vector<std::string> texts;
    for (const auto& value : values) {
      using Value = std::decay_t<decltype(value)>;
      if constexpr (std::is_integral_v<Value>) {
        texts.push_back(std::to_string(value));
      } else if constexpr (NamedEnum<Value>) {
        texts.emplace_back(name_of(value));
      } else if constexpr (std::is_convertible_v<Value, DefinitionRef>) {
        texts.push_back(definition_of(rules_, value).name);
      } else {
        texts.emplace_back(value);
      }
    }
    return texts;
  }

  const Ruleset& rules_;
  RuleEntries entries_;
};

/// The entries of a definition, without its rule name. Where `versions` have different keys for the
/// same thing, it gives one that can say what each of them does.
RuleEntries entries_of(const Ruleset& rules, DefinitionRef thing, Dialects versions);

/// A section with a fixed name, such as `[civstyle]`.
struct ParameterSectionEntries {
  std::string_view section;
  RuleEntries entries;
};

std::vector<ParameterSectionEntries> parameter_entries(const Ruleset& rules);
/// Adds the keys `veteran_names` and so on.
void write_veteran_levels(const std::vector<VeteranLevel>& levels, RuleEntryWriter& out);

}  // namespace civrules
