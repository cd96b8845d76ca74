#include "load/sections/field_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "load/dialects/dated_entries.hpp"
#include "load/dialects/vocabulary.hpp"

namespace civrules::load {
namespace {

std::string_view describe(syntax::EntryValue::Kind kind) {
  switch (kind) {
    case syntax::EntryValue::Kind::integer: return "an integer";
    case syntax::EntryValue::Kind::real: return "a fraction";
    case syntax::EntryValue::Kind::boolean: return "TRUE or FALSE";
    case syntax::EntryValue::Kind::string: return "a string in quotes";
    case syntax::EntryValue::Kind::dropped: return "a value";
  }
  return {};
}

/// Describes a value for a message, such as `the string "10"`.
std::string describe(const syntax::EntryValue& value) {
  constexpr std::size_t longest = 40;
  if (!value.is_string()) {
    return std::string(value.text);
  }
  const bool is_short = value.text.size() <= longest && value.text.find('\n') == std::string::npos;
  return is_short ? fmt::format("the string \"{}\"", value.text) : "this string";
}

}  // namespace

FieldReader::FieldReader(const syntax::EntrySet& record, const SectionOrigin& origin,
                         std::string_view section_name)
    : record_(&record), origin_(origin), section_name_(section_name) {}

FieldReader::FieldReader(const syntax::Section& section, const SectionOrigin& origin)
    : record_(&section), section_(&section), origin_(origin), section_name_(section.name) {}

FieldReader FieldReader::non_stock() const {
  FieldReader copy = *this;
  copy.origin_.mode = mode().non_stock();
  return copy;
}

void FieldReader::record_lookup(std::string_view key) const {
  if (ExpectedNames::SectionFamily* family = origin_.family) {
    ExpectedNames::add(section_ != nullptr ? family->keys : family->columns, key);
  }
}

bool FieldReader::is_readable(std::string_view key) const {
  return section_ == nullptr || find_ignored_key(section_name_, key, mode()) == nullptr;
}

std::span<const syntax::EntryValue> FieldReader::values(std::string_view key) const {
  record_lookup(key);
  return is_readable(key) ? record_->values(key) : std::span<const syntax::EntryValue>();
}

bool FieldReader::has(std::string_view key) const {
  record_lookup(key);
  const syntax::SectionEntry* entry = record_->peek(key);
  return entry != nullptr && entry->value().kind != syntax::EntryValue::Kind::dropped &&
         is_readable(key);
}

Span FieldReader::span_of(std::string_view key) const {
  const syntax::SectionEntry* entry = record_->peek(key);
  return entry != nullptr ? entry->value().span : span();
}

const syntax::EntryValue* FieldReader::value(std::string_view key) const {
  record_lookup(key);
  const syntax::SectionEntry* entry = is_readable(key) ? record_->find(key) : nullptr;
  return entry != nullptr && entry->value().kind != syntax::EntryValue::Kind::dropped
             ? &entry->value()
             : nullptr;
}

const syntax::SectionTable* FieldReader::table(std::string_view name) const {
  if (origin_.family != nullptr) {
    ExpectedNames::add(origin_.family->tables, name);
  }
  return section_ != nullptr && is_readable(name) ? section_->table(name) : nullptr;
}

std::vector<FieldReader> FieldReader::rows(std::string_view table_name) const {
  std::vector<FieldReader> all;
  if (const syntax::SectionTable* found = table(table_name)) {
    all.reserve(found->rows.size());
    for (const syntax::EntrySet& row : found->rows) {
      all.emplace_back(row, origin_, section_name_);
    }
  }
  return all;
}

Diagnostic& FieldReader::reject(DiagnosticCode code, Span span, const std::string& problem,
                                std::string_view consequence) const {
  return report().add(mode().severity(), code, span,
                      mode().is_strict() ? problem : fmt::format("{}, {}", problem, consequence));
}

void FieldReader::validate(bool holds, std::string_view key, std::string_view rule) const {
  if (!holds && mode().is_strict()) {
    report().error(code::bad_value, span_of(key), "\"{}\" must {}", key, rule);
  }
}

bool FieldReader::is_of_kind(std::string_view key, const syntax::EntryValue& value,
                             syntax::EntryValue::Kind kind, bool is_required) const {
  if (value.kind != kind) {
    const Severity severity = is_required ? Severity::error : mode().severity();
    Diagnostic& fault =
        report().add(severity, code::wrong_type, value.span,
                     fmt::format("\"{}\" must be {}, {} {}{}", key, describe(kind),
                                 severity == Severity::warning ? "so" : "not", describe(value),
                                 severity == Severity::warning ? " is ignored" : ""));
    const bool is_quoted = kind == syntax::EntryValue::Kind::integer
                               ? parse_integer(value.text).has_value()
                               : same_name(value.text, "TRUE") || same_name(value.text, "FALSE");
    if (value.is_string() && is_quoted) {
      fault.hint("leave out the quotes");
    }
  }
  return value.kind == kind;
}

int FieldReader::clamp_and_report(IntegerBounds bounds, std::string_view key,
                                  const syntax::EntryValue& value) const {
  const int number = std::clamp(value.number, bounds.min, bounds.max);
  if (number != value.number) {
    reject(code::bad_value, value.span,
           fmt::format("\"{}\" must be from {} to {}", key, bounds.min, bounds.max),
           fmt::format("and is taken as {}", number));
  }
  return number;
}

std::optional<int> FieldReader::integer(std::string_view key, IntegerBounds bounds) const {
  const syntax::EntryValue* found = value(key);
  if (found == nullptr || !is_of_kind(key, *found, syntax::EntryValue::Kind::integer)) {
    return std::nullopt;
  }
  return clamp_and_report(bounds, key, *found);
}

std::optional<bool> FieldReader::boolean(std::string_view key) const {
  const syntax::EntryValue* found = value(key);
  if (found == nullptr) {
    return std::nullopt;
  }
  const bool is_old_style =
      found->kind == syntax::EntryValue::Kind::integer && mode().dialect <= Dialect::v2_4;
  if (!is_old_style && !is_of_kind(key, *found, syntax::EntryValue::Kind::boolean)) {
    return std::nullopt;
  }
  return found->number != 0;
}

std::optional<Token> FieldReader::string(std::string_view key) const {
  const syntax::EntryValue* found = value(key);
  if (found == nullptr || !is_of_kind(key, *found, syntax::EntryValue::Kind::string)) {
    return std::nullopt;
  }
  return found->token();
}

std::vector<int> FieldReader::integers(std::string_view key, IntegerBounds bounds) const {
  std::vector<int> numbers;
  for (const syntax::EntryValue& item : values(key)) {
    if (is_of_kind(key, item, syntax::EntryValue::Kind::integer)) {
      numbers.push_back(clamp_and_report(bounds, key, item));
    }
  }
  return numbers;
}

std::vector<Token> FieldReader::strings(std::string_view key) const {
  const auto items = values(key);
  std::vector<Token> tokens;
  tokens.reserve(items.size());
  for (const syntax::EntryValue& item : items) {
    if (is_of_kind(key, item, syntax::EntryValue::Kind::string) && !item.text.empty()) {
      tokens.push_back(item.token());
    }
  }
  return tokens;
}

syntax::LocatedString FieldReader::text_of(const syntax::EntryValue& value) const {
  return syntax::text_of(value, report().sources(), origin_.syntax_variant);
}

void FieldReader::read(std::string_view key, int& target, IntegerBounds bounds) const {
  target = integer(key, bounds).value_or(target);
}

void FieldReader::read(std::string_view key, bool& target) const {
  target = boolean(key).value_or(target);
}

void FieldReader::read(std::string_view key, std::string& target) const {
  if (const auto found = string(key)) {
    target = without_qualifier(found->text);
  }
}

bool FieldReader::expect_key(std::string_view key, syntax::EntryValue::Kind kind) const {
  if (const syntax::EntryValue* found = value(key)) {
    return is_of_kind(key, *found, kind, true);
  }
  if (record_->damaged) {
    return false;
  }
  std::vector<std::string_view> unread;
  for (const syntax::SectionEntry& entry : record_->entries) {
    if (!entry.value().read && entry.key.text.size() <= key.size() + 2) {
      unread.push_back(entry.key.text);
    }
  }
  Diagnostic& fault =
      report().error(code::missing_key, span_of(key), "{} has no \"{}\"",
                     section_ != nullptr ? fmt::format("[{}]", section_name_) : "this row", key);
  if (const auto near = closest_name(key, unread)) {
    fault.hint("is \"{}\" a slip for it?", *near)
        .also(record_->peek(*near)->key.span, "it stands here");
  }
  return false;
}

std::optional<Token> FieldReader::required_string(std::string_view key) const {
  return expect_key(key, syntax::EntryValue::Kind::string) ? string(key) : std::nullopt;
}

void FieldReader::read_required(std::string_view key, int& target, IntegerBounds bounds) const {
  if (!mode().stock || expect_key(key, syntax::EntryValue::Kind::integer)) {
    read(key, target, bounds);
  }
}

std::optional<std::size_t> FieldReader::choice(std::string_view key, Token name,
                                               std::span<const std::string_view> names) const {
  const auto known_to =
      mode().has_known_server() ? dialects_with_choice(key, name.text) : std::nullopt;
  if (known_to && !check_dialect(fmt::format("\"{}\" for \"{}\"", name.text, key), name.span,
                                 *known_to, mode(), Severity::error, report())) {
    return std::nullopt;
  }
  if (const auto index = index_of_name(names, name.text)) {
    return index;
  }
  // Freeciv drops a row of a unit type's `bonuses` that it cannot read.
  const bool is_combat_bonus = section_ == nullptr && section_name_.starts_with("unit_");
  const bool is_refused = mode().has_known_server() && !known_to && !is_combat_bonus;
  if (mode().may_have_unlisted_names() && !is_refused) {
    report()
        .warning(code::unknown_name, name.span,
                 "civrules does not know \"{}\" for \"{}\", and ignores it", name.text, key)
        .advice = suggestion(name.text, names);
  } else {
    report()
        .error(code::unknown_name, name.span, "\"{}\" cannot be \"{}\"", key, name.text)
        .advice = choices(name.text, names);
  }
  return std::nullopt;
}

std::optional<std::size_t> FieldReader::choice(std::string_view key,
                                               std::span<const std::string_view> names) const {
  const syntax::EntryValue* found = value(key);
  if (found != nullptr && found->kind == syntax::EntryValue::Kind::integer &&
      mode().is_up_to(Dialect::v2_5)) {
    return static_cast<std::size_t>(
        clamp_and_report({0, static_cast<int>(names.size()) - 1}, key, *found));
  }
  const auto name = string(key);
  return name && !name->text.empty() ? choice(key, *name, names) : std::nullopt;
}

int FieldReader::reference(RequirementValueKind kind, Token name) const {
  if (name.text.empty() || name.text == "Never" || same_name(name.text, "None")) {
    return find_value(*origin_.rules, kind, name.text).value_or(-1);
  }
  return look_up(*origin_.rules, kind, name, report());
}

}  // namespace civrules::load
