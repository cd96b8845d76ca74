#include "author/lint/scripts/built_in_names.hpp"

#include <array>
#include <utility>

#include <fmt/core.h>

namespace civrules::author::lint {
namespace {

/// The functions of Lua's library that Freeciv leaves to scripts, by module.
constexpr auto library_functions = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"",
      "assert collectgarbage error getmetatable ipairs load next pairs pcall print rawequal rawget "
      "rawlen rawset select setmetatable tonumber tostring type warn xpcall"},
     {"coroutine.", "close create isyieldable resume running status wrap yield"},
     {"math.",
      "abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp ldexp log log10 max min "
      "modf pow rad random randomseed sin sinh sqrt tan tanh tointeger type ult"},
     {"string.",
      "byte char dump find format gmatch gsub len lower match pack packsize rep reverse sub unpack "
      "upper"},
     {"table.", "concat insert move pack remove sort unpack"},
     {"utf8.", "char codepoint codes len offset"}});
constexpr auto library_values = name_list("_ENV", "_G", "_VERSION", "math.huge", "math.maxinteger",
                                          "math.mininteger", "math.pi", "utf8.charpattern");

}  // namespace

BuiltInNames::BuiltInNames(Dialect dialect) {
  using enum InferredValue::Kind;
  for (const auto& [prefix, names] : library_functions) {
    for (const std::string_view name : split(names, ' ')) {
      add(fmt::format("{}{}", prefix, name), {.kind = built_in, .name = name});
    }
  }
  for (const std::string_view name : library_values) {
    add(name, {unknown});
  }
  for (const ScriptEntry& entry : script_entries()) {
    if (find_script_entry(entry.name, dialect) == &entry) {
      add(entry.name, entry.kind == ScriptEntryKind::field
                          ? InferredValue::of(result_of(entry).value_or(ScriptType::any), &entry)
                          : InferredValue{.kind = built_in, .name = entry.name, .entry = &entry});
    }
  }
  for (const std::string_view kind : script_message_kinds(dialect)) {
    add(fmt::format("E.{}", kind), InferredValue::of(ScriptType::number));
  }
  // The one class that is a global.
  if (owners_.contains("Counter")) {
    add("Counter", {unknown});
  }
}

void BuiltInNames::add(std::string_view name, InferredValue value) {
  const std::size_t dot = name.find_last_of(".:");
  if (dot == std::string_view::npos) {
    owners_[""][std::string(name)] = value;
    return;
  }
  auto& [owner, members] = *owners_.try_emplace(std::string(name.substr(0, dot))).first;
  members[std::string(name.substr(dot + 1))] = value;
  if (value.entry == nullptr || !class_of(*value.entry)) {
    add(owner, {.kind = InferredValue::Kind::module, .name = owner});
  }
}

InferredValue BuiltInNames::find(std::string_view owner, std::string_view key) const {
  if (const auto members = owners_.find(owner); members != owners_.end()) {
    if (const auto found = members->second.find(key); found != members->second.end()) {
      return found->second;
    }
  }
  return {InferredValue::Kind::missing};
}

std::vector<std::string_view> BuiltInNames::members_of(std::string_view owner) const {
  std::vector<std::string_view> names;
  if (const auto members = owners_.find(owner); members != owners_.end()) {
    for (const auto& [name, value] : members->second) {
      names.emplace_back(name);
    }
  }
  return names;
}

Dialects versions_having(std::string_view owner, std::string_view key) {
  static const auto by_version = [] {
    std::map<Dialect, BuiltInNames> all;
    for (const Dialect dialect : dialects::since(Dialect::v3_0)) {
      all.try_emplace(dialect, dialect);
    }
    return all;
  }();
  Dialects versions;
  for (const auto& [dialect, names] : by_version) {
    versions.set(dialect, names.find(owner, key).kind != InferredValue::Kind::missing);
  }
  return versions;
}

std::string_view owner_of(const InferredValue& value) {
  if (value.kind == InferredValue::Kind::module) {
    return value.name;
  }
  return value.is_object() || value.is(ScriptType::string) ? name_of(value.type) : "";
}

}  // namespace civrules::author::lint
