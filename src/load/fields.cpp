#include "load/fields.hpp"

#include <algorithm>

namespace civrules::load {
namespace {

std::string_view describe(syntax::Value::Kind kind) {
  switch (kind) {
    case syntax::Value::Kind::integer: return "an integer";
    case syntax::Value::Kind::real: return "a fraction";
    case syntax::Value::Kind::boolean: return "TRUE or FALSE";
    case syntax::Value::Kind::string: return "a string in quotes";
    case syntax::Value::Kind::dropped: return "a value";
  }
  return {};
}

/// Describes a value for a message, such as `the string "10"`.
std::string describe(const syntax::Value& value) {
  constexpr std::size_t longest = 40;
  if (!value.is_string()) {
    return std::string(value.text);
  }
  const bool is_short = value.text.size() <= longest && value.text.find('\n') == std::string::npos;
  return is_short ? fmt::format("the string \"{}\"", value.text) : "this string";
}

}  // namespace

Fields::Fields(const syntax::Record& record, const Origin& origin, std::string_view section_name)
    : record_(&record), origin_(origin), section_name_(section_name) {}

Fields::Fields(const syntax::Section& section, const Origin& origin)
    : record_(&section), section_(&section), origin_(origin), section_name_(section.name) {}

Fields Fields::unbound() const {
  Fields copy = *this;
  copy.origin_.manner = manner().unbound();
  return copy;
}

void Fields::record_lookup(std::string_view key) const {
  if (Lexicon::Family* family = origin_.family) {
    Lexicon::add(section_ != nullptr ? family->keys : family->columns, key);
  }
}

bool Fields::has(std::string_view key) const {
  record_lookup(key);
  const syntax::Entry* entry = record_->peek(key);
  return entry != nullptr && entry->value().kind != syntax::Value::Kind::dropped;
}

Span Fields::span_of(std::string_view key) const {
  const syntax::Entry* entry = record_->peek(key);
  return entry != nullptr ? entry->value().span : span();
}

const syntax::Value* Fields::value(std::string_view key) const {
  record_lookup(key);
  const syntax::Entry* entry = record_->find(key);
  return entry != nullptr && entry->value().kind != syntax::Value::Kind::dropped ? &entry->value()
                                                                                 : nullptr;
}

const syntax::Table* Fields::table(std::string_view name) const {
  if (origin_.family != nullptr) {
    Lexicon::add(origin_.family->tables, name);
  }
  return section_ != nullptr ? section_->table(name) : nullptr;
}

std::vector<Fields> Fields::rows(std::string_view table_name) const {
  std::vector<Fields> all;
  if (const syntax::Table* found = table(table_name)) {
    all.reserve(found->rows.size());
    for (const syntax::Record& row : found->rows) {
      all.emplace_back(row, origin_, section_name_);
    }
  }
  return all;
}

Diagnostic& Fields::reject(Code code, Span span, const std::string& problem,
                           std::string_view consequence) const {
  return report().add(manner().severity(), code, span,
                      manner().is_strict() ? problem : fmt::format("{}, {}", problem, consequence));
}

void Fields::demand(bool holds, std::string_view key, std::string_view rule) const {
  if (!holds && manner().is_strict()) {
    report().error(code::bad_value, span_of(key), "\"{}\" must {}", key, rule);
  }
}

bool Fields::is_of_kind(std::string_view key, const syntax::Value& value, syntax::Value::Kind kind,
                        bool is_required) const {
  if (value.kind != kind) {
    const Severity severity = is_required ? Severity::error : manner().severity();
    Diagnostic& fault =
        report().add(severity, code::wrong_type, value.span,
                     fmt::format("\"{}\" must be {}, {} {}{}", key, describe(kind),
                                 severity == Severity::warning ? "so" : "not", describe(value),
                                 severity == Severity::warning ? " is ignored" : ""));
    const bool is_quoted = kind == syntax::Value::Kind::integer
                               ? parse_integer(value.text).has_value()
                               : same_name(value.text, "TRUE") || same_name(value.text, "FALSE");
    if (value.is_string() && is_quoted) {
      fault.hint("leave out the quotes");
    }
  }
  return value.kind == kind;
}

int Fields::clamp_and_report(Bounds bounds, std::string_view key,
                             const syntax::Value& value) const {
  const int number = std::clamp(value.number, bounds.min, bounds.max);
  if (number != value.number) {
    reject(code::bad_value, value.span,
           fmt::format("\"{}\" must be from {} to {}", key, bounds.min, bounds.max),
           fmt::format("and is taken as {}", number));
  }
  return number;
}

std::optional<int> Fields::integer(std::string_view key, Bounds bounds) const {
  const syntax::Value* found = value(key);
  if (found == nullptr || !is_of_kind(key, *found, syntax::Value::Kind::integer)) {
    return std::nullopt;
  }
  return clamp_and_report(bounds, key, *found);
}

std::optional<bool> Fields::boolean(std::string_view key) const {
  const syntax::Value* found = value(key);
  if (found == nullptr) {
    return std::nullopt;
  }
  const bool is_old_style =
      found->kind == syntax::Value::Kind::integer && manner().dialect <= Dialect::v2_4;
  if (!is_old_style && !is_of_kind(key, *found, syntax::Value::Kind::boolean)) {
    return std::nullopt;
  }
  return found->number != 0;
}

std::optional<Token> Fields::string(std::string_view key) const {
  const syntax::Value* found = value(key);
  if (found == nullptr || !is_of_kind(key, *found, syntax::Value::Kind::string)) {
    return std::nullopt;
  }
  return found->token();
}

std::vector<int> Fields::integers(std::string_view key, Bounds bounds) const {
  record_lookup(key);
  std::vector<int> numbers;
  for (const syntax::Value& item : record_->values(key)) {
    if (is_of_kind(key, item, syntax::Value::Kind::integer)) {
      numbers.push_back(clamp_and_report(bounds, key, item));
    }
  }
  return numbers;
}

std::vector<Token> Fields::strings(std::string_view key) const {
  record_lookup(key);
  const auto values = record_->values(key);
  std::vector<Token> tokens;
  tokens.reserve(values.size());
  for (const syntax::Value& item : values) {
    if (is_of_kind(key, item, syntax::Value::Kind::string) && !item.text.empty()) {
      tokens.push_back(item.token());
    }
  }
  return tokens;
}

syntax::Text Fields::text_of(const syntax::Value& value) const {
  return syntax::text_of(value, report().sources(), origin_.flavour);
}

void Fields::read(std::string_view key, int& target, Bounds bounds) const {
  target = integer(key, bounds).value_or(target);
}

void Fields::read(std::string_view key, bool& target) const {
  target = boolean(key).value_or(target);
}

void Fields::read(std::string_view key, std::string& target) const {
  if (const auto found = string(key)) {
    target = without_qualifier(found->text);
  }
}

bool Fields::insist(std::string_view key, syntax::Value::Kind kind) const {
  if (const syntax::Value* found = value(key)) {
    return is_of_kind(key, *found, kind, true);
  }
  if (record_->damaged) {
    return false;
  }
  std::vector<std::string_view> unread;
  for (const syntax::Entry& entry : record_->entries) {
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

std::optional<Token> Fields::required_string(std::string_view key) const {
  return insist(key, syntax::Value::Kind::string) ? string(key) : std::nullopt;
}

void Fields::need(std::string_view key, int& target, Bounds bounds) const {
  if (!manner().stock || insist(key, syntax::Value::Kind::integer)) {
    read(key, target, bounds);
  }
}

std::optional<std::size_t> Fields::choice(std::string_view key, Token name,
                                          std::span<const std::string_view> names) const {
  if (const auto index = index_of_name(names, name.text)) {
    return index;
  }
  if (manner().may_know_more()) {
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

std::optional<std::size_t> Fields::choice(std::string_view key,
                                          std::span<const std::string_view> names) const {
  const syntax::Value* found = value(key);
  if (found != nullptr && found->kind == syntax::Value::Kind::integer &&
      manner().is_up_to(Dialect::v2_5)) {
    return static_cast<std::size_t>(
        clamp_and_report({0, static_cast<int>(names.size()) - 1}, key, *found));
  }
  const auto name = string(key);
  return name && !name->text.empty() ? choice(key, *name, names) : std::nullopt;
}

int Fields::reference(ValueKind kind, Token name) const {
  if (name.text.empty() || name.text == "Never" || same_name(name.text, "None")) {
    return find_value(*origin_.rules, kind, name.text).value_or(-1);
  }
  return look_up(*origin_.rules, kind, name, report());
}

}  // namespace civrules::load
