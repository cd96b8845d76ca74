#include "syntax/section_file.hpp"

#include <algorithm>

#include "syntax/section_builder.hpp"

namespace civrules::syntax {
namespace {

const Value* value_of_kind(const Record& record, std::string_view key, Value::Kind kind) {
  const Entry* entry = record.find(key);
  return entry != nullptr && entry->value().kind == kind ? &entry->value() : nullptr;
}

}  // namespace

const Entry* Record::peek(std::string_view key) const {
  const auto key_of = [](const Entry& entry) { return entry.key.text; };
  const auto found = sorted ? std::ranges::lower_bound(entries, key, KeyOrder(), key_of)
                            : std::ranges::find(entries, key, key_of);
  return found != entries.end() && found->key.text == key ? &*found : nullptr;
}

const Entry* Record::find(std::string_view key) const {
  const Entry* entry = peek(key);
  if (entry != nullptr) {
    entry->value().read = true;
  }
  return entry;
}

std::optional<int> Record::integer(std::string_view key) const {
  const Value* value = value_of_kind(*this, key, Value::Kind::integer);
  return value != nullptr ? std::optional(value->number) : std::nullopt;
}

std::optional<bool> Record::boolean(std::string_view key) const {
  const Value* value = value_of_kind(*this, key, Value::Kind::boolean);
  return value != nullptr ? std::optional(value->number != 0) : std::nullopt;
}

std::optional<std::string_view> Record::string(std::string_view key) const {
  const Value* value = value_of_kind(*this, key, Value::Kind::string);
  return value != nullptr ? std::optional(value->text) : std::nullopt;
}

std::span<const Value> Record::values(std::string_view key) const {
  const Entry* entry = find(key);
  if (entry == nullptr) {
    return {};
  }
  // A vector ends at its first gap.
  const std::span<const Value> whole{
      entry->values.begin(), std::ranges::find(entry->values, Value::Kind::dropped, &Value::kind)};
  for (const Value& value : whole) {
    value.read = true;
  }
  return whole;
}

const Table* Section::table(std::string_view table_name) const {
  const auto found =
      std::ranges::find(tables, table_name, [](const Table& one) { return one.name.text; });
  if (found == tables.end()) {
    return nullptr;
  }
  found->read = true;
  return &*found;
}

std::span<const Record> Section::rows(std::string_view table_name) const {
  const Table* found = table(table_name);
  return found != nullptr ? std::span(found->rows) : std::span<const Record>();
}

const Section* SectionFile::find(std::string_view name) const {
  const auto found = std::ranges::find(sections, name, &Section::name);
  if (found == sections.end()) {
    return nullptr;
  }
  found->read = true;
  return &*found;
}

}  // namespace civrules::syntax
