#include "syntax/section_file.hpp"

#include <algorithm>

#include "syntax/section_builder.hpp"

namespace civrules::syntax {
namespace {

const EntryValue* value_of_kind(const EntrySet& record, std::string_view key,
                                EntryValue::Kind kind) {
  const SectionEntry* entry = record.find(key);
  return entry != nullptr && entry->value().kind == kind ? &entry->value() : nullptr;
}

}  // namespace

const SectionEntry* EntrySet::peek(std::string_view key) const {
  const auto key_of = [](const SectionEntry& entry) { return entry.key.text; };
  const auto found = sorted ? std::ranges::lower_bound(entries, key, KeyOrder(), key_of)
                            : std::ranges::find(entries, key, key_of);
  return found != entries.end() && found->key.text == key ? &*found : nullptr;
}

const SectionEntry* EntrySet::find(std::string_view key) const {
  const SectionEntry* entry = peek(key);
  if (entry != nullptr) {
    entry->value().read = true;
  }
  return entry;
}

std::optional<int> EntrySet::integer(std::string_view key) const {
  const EntryValue* value = value_of_kind(*this, key, EntryValue::Kind::integer);
  return value != nullptr ? std::optional(value->number) : std::nullopt;
}

std::optional<bool> EntrySet::boolean(std::string_view key) const {
  const EntryValue* value = value_of_kind(*this, key, EntryValue::Kind::boolean);
  return value != nullptr ? std::optional(value->number != 0) : std::nullopt;
}

std::optional<std::string_view> EntrySet::string(std::string_view key) const {
  const EntryValue* value = value_of_kind(*this, key, EntryValue::Kind::string);
  return value != nullptr ? std::optional(value->text) : std::nullopt;
}

std::span<const EntryValue> EntrySet::values(std::string_view key) const {
  const SectionEntry* entry = find(key);
  if (entry == nullptr) {
    return {};
  }
  // A vector ends at its first gap.
  const std::span<const EntryValue> whole{
      entry->values.begin(),
      std::ranges::find(entry->values, EntryValue::Kind::dropped, &EntryValue::kind)};
  for (const EntryValue& value : whole) {
    value.read = true;
  }
  return whole;
}

const SectionTable* Section::table(std::string_view table_name) const {
  const auto found =
      std::ranges::find(tables, table_name, [](const SectionTable& one) { return one.name.text; });
  if (found == tables.end()) {
    return nullptr;
  }
  found->read = true;
  return &*found;
}

std::span<const EntrySet> Section::rows(std::string_view table_name) const {
  const SectionTable* found = table(table_name);
  return found != nullptr ? std::span(found->rows) : std::span<const EntrySet>();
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
