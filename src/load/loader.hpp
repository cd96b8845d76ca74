#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "load/sections/field_reader.hpp"
#include "load/sections/section_topics.hpp"
#include "rules/ruleset.hpp"

namespace civrules::load {

/// A section whose name has a topic's prefix, such as `[unit_settlers]`.
struct TopicSection : FieldReader {
  /// The id of what the section defines. -1 until that is declared, or if declaring it failed.
  int id = -1;
  bool is_event_effect = false;
};

/// One row of a requirement list, as it is written.
struct WrittenRequirement {
  Requirement requirement;
  bool present = true;
  Span span;
};

/// A requirement list as written, kept for the checks that need the whole ruleset.
struct WrittenRequirementList {
  std::vector<WrittenRequirement> rows;
  ReadMode mode;
  /// False for `obsolete_by`, of which any row is enough.
  bool conjunctive = true;
  /// Whether Freeciv looks for rows that clash in this kind of list.
  bool is_checked_by_freeciv = true;
  bool is_of_effect = false;
};

/// A section's name with its plugin, since section names are local to a plugin.
using PluginLocalName = std::pair<PluginId, std::string_view>;

/// Which of a plugin's files may hold a section that a ruleset must keep in one particular file.
enum class PluginFileScope : std::uint8_t { any_file, file_of_that_name };

/// Which sections are checked for keys and values that nothing has read.
enum class UnreadCheckScope : std::uint8_t { strict_sections, all_sections };

/// The state that the steps of a load share: the sections to read and the ruleset that grows.
class RulesetLoader {
 public:
  /// The ruleset must be among the packages, which must outlive the loader.
  RulesetLoader(std::span<const RulesPackage> packages, Ruleset& ruleset, Report& faults,
                UnreadCheckScope unread_scope);

  /// The sections of a topic in load order, without those that a plugin disables.
  std::vector<TopicSection>& sections(SectionTopic topic) { return by_topic_[topic]; }
  /// The sections with a fixed name, such as "civstyle". The ruleset's own must be in the file
  /// `part`, if one is given, and a plugin's in the files that `scope` allows. Later ones override
  /// earlier ones.
  std::vector<FieldReader> named_sections(std::optional<RulesetPart> part, std::string_view name,
                                          PluginFileScope scope = PluginFileScope::any_file) const;

  std::span<const RulesPackage> packages() const { return packages_; }
  const RulesPackage& ruleset_package() const;
  const ReadMode& mode() const { return ruleset_package().mode; }
  SectionOrigin origin_of(const RulesPackage& package) const;
  /// Whether unread keys are reported for a section of this package that is read in this mode.
  bool reports_unread(const RulesPackage& package, ReadMode mode) const;
  UnreadCheckScope unread_scope() const { return unread_scope_; }
  /// Whether the load is for `check`, which also reports what only the ruleset's own server would
  /// refuse.
  bool compares_with_server() const {
    return unread_scope_ == UnreadCheckScope::all_sections && mode().has_known_server();
  }
  ExpectedNames& expected_names() { return expected_names_; }

  /// Adds an effect that the dialect has built in.
  void add_implied_effect(EffectType type, int value, Condition condition = {}, Span span = {});

  /// Calls `read(section, definition)` for each declared definition of a topic.
  template <class Definition>
  void define(SectionTopic topic, DefinitionCatalog<Definition>& catalog, const auto& read) {
    for (const TopicSection& section : sections(topic)) {
      if (section.id >= 0) {
        read(section, catalog[Id<Definition>(section.id)]);
      }
    }
  }
  /// The same for a function that takes the loader too.
  template <class Definition, class Fields>
  void define(SectionTopic topic, DefinitionCatalog<Definition>& catalog,
              void (&read)(RulesetLoader&, const Fields&, Definition&)) {
    define(topic, catalog, std::bind_front(read, std::ref(*this)));
  }

  Ruleset& rules;
  Report& report;
  std::vector<WrittenRequirementList> lists;
  std::map<PluginLocalName, OutcomeId> outcome_sections;
  std::map<PluginLocalName, EventTargetId> target_sections;
  std::map<PluginLocalName, EventChoiceId> choice_sections;
  std::map<PluginLocalName, ChoiceOptionId> option_sections;
  /// By their text, without spaces.
  std::map<std::pair<PluginId, std::string>, ComparedFormulaId> compared_formulas;
  /// The rows of `[units_*]` and `[cities_*]`.
  std::map<PluginLocalName, Outcome> tables;
  /// The number of rows that outcomes have copied from `tables`.
  std::size_t copied_rows = 0;
  /// How many variables and dice the author's own files have brought in.
  std::size_t variable_count = 0;
  std::size_t die_count = 0;
  /// For each biome, the quantities to which its share is added: its type and its traits.
  std::map<CellQuantityId, std::vector<CellQuantityId>> biome_sums;

 private:
  void index(const RulesPackage& package, const RulesDocument& document);
  bool is_disabled(const RulesPackage& package, std::string_view section);
  bool applies(const RulesPackage& package, const syntax::Section& section) const;
  void report_unmatched_disables() const;
  void report_repeated_sections(const RulesPackage& package) const;

  struct NamedSection {
    FieldReader fields;
    const syntax::Section* section;
    std::optional<RulesetPart> part;
  };

  std::span<const RulesPackage> packages_;
  UnreadCheckScope unread_scope_;
  mutable ExpectedNames expected_names_;
  /// Collects and discards the diagnostics of built-in rules and stock plugins, which the user did
  /// not ask for.
  mutable Report discarded_;
  std::map<SectionTopic, std::vector<TopicSection>> by_topic_;
  std::multimap<std::string_view, NamedSection> by_name_;
  /// Whether each name under a plugin's `disable` has matched a section.
  std::map<std::string_view, bool> disabled_;
};

/// These mark what is skipped on purpose, so that it is not reported as unread.
void mark_as_read(const syntax::Section& section);
void mark_as_read(const syntax::SectionTable& table);

}  // namespace civrules::load
