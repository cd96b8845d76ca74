#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "author/lsp/analysis.hpp"
#include "author/lsp/script_index.hpp"
#include "help/encyclopedia.hpp"

namespace civrules::author::lsp {

/// A thing that has a name, in a form that means the same in every analysis.
struct Symbol {
  std::string_view kind;
  std::string name;
  /// For a section, the folder or file of its ruleset or plugin.
  std::string scope;
};

/// An analysis, with the tables that requests need. Each is made when it is first asked for, so
/// that typing does not wait for it.
class ProjectIndex {
 public:
  explicit ProjectIndex(std::unique_ptr<Analysis> analysis) : analysis_(std::move(analysis)) {}

  const Analysis& analysis() const { return *analysis_; }
  /// These need an analysis that has rules.
  const Ruleset& rules() const { return *analysis_->rules(); }
  const help::Encyclopedia& encyclopedia();
  const ScriptIndex& scripts();

  /// The names of all things of a kind, by their ids.
  const std::vector<std::string_view>& names_of_kind(std::string_view kind);
  /// Null if no name is there.
  const NameUse* use_at(const std::string& path, std::size_t offset);
  Symbol symbol_of(const NameUse& use);
  /// The definitions come first.
  std::vector<NameUse> uses_of(const Symbol& symbol);

  /// The ruleset or plugin that a file was read for. Null if it was not read.
  const load::RulesPackage* package_of(const std::string& path) const;
  /// How that package is read.
  load::ReadMode mode_of(const std::string& path) const;
  /// The number that the NameUse of each of the package's sections has.
  int section_id_of(const load::RulesPackage& package) const;

 private:
  const std::vector<NameUse>& uses();
  void note_section(const syntax::Section& section, int id, Report& notes);
  void note_entry(std::string_view section, const std::string& key,
                  const syntax::SectionEntry& entry, Report& notes);
  void note_disabled(const load::RulesPackage& package, Report& notes) const;

  std::unique_ptr<Analysis> analysis_;
  std::optional<help::Encyclopedia> encyclopedia_;
  std::optional<ScriptIndex> scripts_;
  std::optional<std::vector<NameUse>> uses_;
  std::map<std::string_view, std::vector<std::string_view>> names_;
  /// The noun of what each key names, by its section's prefix and the key.
  std::map<std::pair<std::string_view, std::string>, std::string_view> key_kinds_;
};

/// Nothing if no requirement names things that go by this noun.
std::optional<RequirementValueKind> value_kind_of(std::string_view noun);
/// Whether rules bring a name of this kind into being by using it, as they do a variable.
bool needs_no_definition(std::string_view kind);

}  // namespace civrules::author::lsp
