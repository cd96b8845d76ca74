#include "author/lsp/project_index.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/lsp/key_values.hpp"
#include "author/lsp/positions.hpp"
#include "load/name_lookup.hpp"
#include "load/sections/outline.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lsp {
namespace {

bool is_told_by_text(std::string_view kind) {
  return kind == load::section_noun || kind == lua_global_noun;
}

std::string_view noun_of(const KeyValues& values) {
  switch (values.other) {
    case OtherValueKind::resource: return load::noun_of(RequirementValueKind::extra);
    case OtherValueKind::tech_class: return load::tech_class_noun;
    default: return values.kind == RequirementValueKind::nothing ? "" : load::noun_of(values.kind);
  }
}

const syntax::EntryValue* rule_name_of(const syntax::Section& section) {
  const syntax::SectionEntry* entry = section.peek("rule_name");
  entry = entry != nullptr ? entry : section.peek("name");
  return entry != nullptr ? &entry->value() : nullptr;
}

bool is_tech_class(const syntax::Section& section) {
  return section.name.starts_with("techclass_") && rule_name_of(section) != nullptr;
}

}  // namespace

std::optional<RequirementValueKind> value_kind_of(std::string_view noun) {
  for (std::size_t i = 0; i <= index_of(RequirementValueKind::cell_quantity); ++i) {
    if (const auto kind = static_cast<RequirementValueKind>(i); load::noun_of(kind) == noun) {
      return kind;
    }
  }
  return std::nullopt;
}

bool needs_no_definition(std::string_view kind) {
  return value_kind_of(kind) == RequirementValueKind::variable ||
         value_kind_of(kind) == RequirementValueKind::trait;
}

const help::Encyclopedia& ProjectIndex::encyclopedia() {
  return encyclopedia_ ? *encyclopedia_ : encyclopedia_.emplace(rules());
}

const ScriptIndex& ProjectIndex::scripts() {
  return scripts_ ? *scripts_ : scripts_.emplace(*analysis_);
}

const std::vector<std::string_view>& ProjectIndex::names_of_kind(std::string_view kind) {
  const auto [entry, is_new] = names_.try_emplace(kind);
  std::vector<std::string_view>& names = entry->second;
  if (!is_new) {
    return names;
  }
  if (const auto value = value_kind_of(kind)) {
    names = value_names(rules(), *value);
  } else if (kind == load::multiplier_noun) {
    names = rules().multipliers.names();
  } else if (kind == load::tech_class_noun) {
    const load::SectionOutline outline(analysis_->loaded.packages);
    for (const syntax::Section* section : outline.sections()) {
      if (is_tech_class(*section)) {
        names.push_back(load::without_qualifier(rule_name_of(*section)->text));
      }
    }
  }
  return names;
}

int ProjectIndex::section_id_of(const load::RulesPackage& package) const {
  return package.role == load::PackageRole::ruleset
             ? 0
             : rules().plugins.find(package.name).value() + 1;
}

const load::RulesPackage* ProjectIndex::package_of(const std::string& path) const {
  const std::vector<load::RulesPackage>& packages = analysis_->loaded.packages;
  const auto last = std::find_if(packages.rbegin(), packages.rend(), [&](const auto& package) {
    return Project{.root = package.path}.holds(path);
  });
  if (last != packages.rend()) {
    return &*last;
  }
  return packages.empty() || analysis_->files_at(path).empty() ? nullptr : &packages.front();
}

load::ReadMode ProjectIndex::mode_of(const std::string& path) const {
  const load::RulesPackage* package = package_of(path);
  return package != nullptr ? package->mode : load::ReadMode();
}

/// The loader resolves some names by other ways than its usual one, and others not at all.
void ProjectIndex::note_entry(std::string_view section, const std::string& key,
                              const syntax::SectionEntry& entry, Report& notes) {
  const std::size_t stem = section.find('_');
  const auto [kind, is_new] = key_kinds_.try_emplace(
      {section.starts_with("nation_") ? section.substr(0, stem) : section, key});
  if (is_new) {
    kind->second = noun_of(values_of_key(section, key));
  }
  if (kind->second.empty()) {
    return;
  }
  const auto value_kind = value_kind_of(kind->second);
  for (const syntax::EntryValue& value : entry.values) {
    if (value_kind) {
      load::note_name(*value_kind, load::find_value(rules(), *value_kind, value.text).value_or(-1),
                      value.token(), notes);
    } else if (const auto id = index_of_name(names_of_kind(kind->second),
                                             load::without_qualifier(value.text))) {
      load::note_name(kind->second, static_cast<int>(*id), value.token(), notes);
    }
  }
}

void ProjectIndex::note_section(const syntax::Section& section, int id, Report& notes) {
  load::note_name(load::section_noun, id, {section.name, section.span}, notes,
                  NameRole::definition);
  if (is_tech_class(section)) {
    const syntax::Token name = rule_name_of(section)->token();
    const auto position =
        index_of_name(names_of_kind(load::tech_class_noun), load::without_qualifier(name.text));
    load::note_name(load::tech_class_noun, static_cast<int>(*position), name, notes,
                    NameRole::definition);
  }
  for (const syntax::SectionEntry& entry : section.entries) {
    if (entry.value().is_string()) {
      note_entry(section.name, std::string(entry.key.text), entry, notes);
    }
  }
  for (const syntax::SectionTable& table : section.tables) {
    for (const syntax::EntrySet& row :
         std::span(table.rows).first(load::holds_requirements(table) ? 0 : table.rows.size())) {
      for (const syntax::SectionEntry& cell : row.entries) {
        note_entry(section.name, fmt::format("{}.{}", table.name.text, cell.key.text), cell, notes);
      }
    }
  }
}

void ProjectIndex::note_disabled(const load::RulesPackage& package, Report& notes) const {
  for (const syntax::Token name : package.disabled) {
    const std::size_t colon = name.text.find(':');
    const int id = colon == std::string_view::npos
                       ? 0
                       : rules().plugins.find(name.text.substr(0, colon)).value() + 1;
    load::note_name(load::section_noun, id, {name.text.substr(colon + 1), name.span}, notes);
  }
}

const std::vector<NameUse>& ProjectIndex::uses() {
  if (uses_ || analysis_->rules() == nullptr) {
    return uses_ ? *uses_ : uses_.emplace();
  }
  std::vector<NameUse>& all = uses_.emplace(analysis_->names);
  std::ranges::copy(scripts().names(), std::back_inserter(all));
  Report notes;
  notes.sources() = analysis_->sources();
  notes.collect_names(all);
  for (const load::RulesPackage& package : analysis_->loaded.packages) {
    for (const load::RulesDocument& document : package.documents) {
      for (const syntax::Section& section : document.syntax.sections) {
        note_section(section, section_id_of(package), notes);
      }
    }
    note_disabled(package, notes);
  }
  const auto place_of = [](const NameUse& use) { return load::start_of(use.span); };
  std::ranges::stable_sort(all, {}, place_of);
  all.erase(std::ranges::unique(all, {}, place_of).begin(), all.end());
  return all;
}

const NameUse* ProjectIndex::use_at(const std::string& path, std::size_t offset) {
  const std::vector<FileId> files = analysis_->files_at(path);
  const std::vector<NameUse>& all = uses();
  // A cursor on a name's quote counts too, unless it is on another name.
  for (const std::size_t margin : {0U, 1U}) {
    const auto found = std::ranges::find_if(all, [&](const NameUse& use) {
      return use.span.offset <= offset + margin && offset <= use.span.offset + use.span.length &&
             std::ranges::count(files, use.span.file) > 0;
    });
    if (found != all.end()) {
      return &*found;
    }
  }
  return nullptr;
}

Symbol ProjectIndex::symbol_of(const NameUse& use) {
  if (!is_told_by_text(use.kind)) {
    return {use.kind, std::string(names_of_kind(use.kind).at(static_cast<std::size_t>(use.id)))};
  }
  Symbol symbol{use.kind, std::string(analysis_->sources().text(use.span))};
  for (const load::RulesPackage& package : analysis_->loaded.packages) {
    if (use.kind == load::section_noun && section_id_of(package) == use.id) {
      symbol.scope = identity_of(package.path);
    }
  }
  return symbol;
}

std::vector<NameUse> ProjectIndex::uses_of(const Symbol& symbol) {
  std::vector<NameUse> found;
  std::ranges::copy_if(uses(), std::back_inserter(found), [&](const NameUse& use) {
    if (use.kind != symbol.kind) {
      return false;
    }
    if (!is_told_by_text(use.kind)) {
      return same_name(names_of_kind(use.kind).at(static_cast<std::size_t>(use.id)), symbol.name);
    }
    const std::string_view text = analysis_->sources().text(use.span);
    return use.kind == lua_global_noun
               ? text == symbol.name
               : same_name(text, symbol.name) && symbol_of(use).scope == symbol.scope;
  });
  std::ranges::stable_partition(
      found, [](const NameUse& use) { return use.role == NameRole::definition; });
  return found;
}

}  // namespace civrules::author::lsp
