// The C API for reading the keys and values of the rules.

#include "host/descriptions.hpp"

#include <cstring>

#include "capi/boundary.hpp"

using namespace civrules;
using namespace civrules::capi;

namespace {

civrules_entry entry_in_c(const RuleEntry& entry, StoredDescription& stored) {
  civrules_entry in_c{.key = stored.entries.keep(entry.key),
                      .type = CIVRULES_TEXT,
                      .text = stored.entries.keep(entry.text())};
  const host::EntryValue value = host::value_of(entry);
  if (const auto* items = std::get_if<std::vector<RuleEntry>>(&value)) {
    ResultList<civrules_entry>& list = stored.lists.emplace_back();
    for (const RuleEntry& item : *items) {
      list.add(entry_in_c(item, stored));
    }
    in_c.type = CIVRULES_LIST;
    in_c.number = std::ssize(*items);
    in_c.items = list.first();
  } else if (const auto* number = std::get_if<std::int64_t>(&value)) {
    in_c.type = CIVRULES_NUMBER;
    in_c.number = *number;
  } else if (const auto* truth = std::get_if<bool>(&value)) {
    in_c.type = CIVRULES_BOOLEAN;
    in_c.number = *truth ? 1 : 0;
  }
  return in_c;
}

const StoredDescription& description_of(const LoadedRules& loaded, host::HostNameKind kind,
                                        int position) {
  const std::lock_guard lock(loaded.descriptions_mutex);
  std::unique_ptr<StoredDescription>& stored = loaded.descriptions[{kind, position}];
  if (!stored) {
    auto made = std::make_unique<StoredDescription>();
    for (const RuleEntry& entry : host::describe(*loaded.host_rules, kind, position)) {
      made->entries.add(entry_in_c(entry, *made));
    }
    stored = std::move(made);
  }
  return *stored;
}

}  // namespace

civrules_status civrules_rules_describe(const civrules_rules* rules, const char* kind,
                                        const char* name, const civrules_entry** first) {
  clear(first);
  return guarded([&] {
    require(first, "first");
    const LoadedRules& loaded = *required(rules, "rules").loaded;
    const host::HostNameKind known = host::find_kind(text(kind, "kind"));
    const int position = loaded.host_rules->find(known, text(name, "name"));
    *first = description_of(loaded, known, position).entries.first();
  });
}

const civrules_entry* civrules_entry_find(const civrules_entry* first, const char* key) {
  for (; first != nullptr && key != nullptr; first = first->next) {
    if (std::strcmp(first->key, key) == 0) {
      return first;
    }
  }
  return nullptr;
}
