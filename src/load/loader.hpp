#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "load/fields.hpp"
#include "rules/ruleset.hpp"

namespace civrules::load {

/// What a section is about, going by the start of its name. Freeciv's topics end with `effect`,
/// and those of discoveries begin with `knowledge`.
enum class SectionTopic : std::uint8_t {
  tech,
  tech_class,
  building,
  unit_type,
  unit_class,
  terrain,
  extra,
  resource,
  base,
  road,
  government,
  multiplier,
  specialist,
  style,
  city_style,
  music_style,
  nation,
  nation_group,
  goods,
  disaster,
  achievement,
  counter,
  clause,
  enabler,
  action,
  effect,
  // Our additions.
  outcome,
  units,
  cities,
  amendment,
  event,
  knowledge,
  biome,
  layer,
  cell,
};

/// A section that has a topic.
struct Source : Fields {
  /// Of what it defines. -1 until that is declared, or if it cannot be.
  int id = -1;
  bool is_event_effect = false;
};

/// A requirement list as written, kept for the checks that need the whole ruleset.
struct WrittenList {
  struct Row {
    Requirement requirement;
    bool present = true;
    Span span;
  };

  std::vector<Row> rows;
  Manner manner;
  /// False for `obsolete_by`, of which any row is enough.
  bool conjunctive = true;
};

/// Section names are local to their plugin.
using LocalName = std::pair<PluginId, std::string_view>;

/// In which of its files a plugin may have a section that a ruleset has in one certain file.
enum class Reach : std::uint8_t { any_file, file_of_that_name };

/// In which sections a load looks for what nothing reads.
enum class Scrutiny : std::uint8_t { strict_sections, all_sections };

/// The state that the steps of a load share: the sections to read and the ruleset that grows.
class Loader {
 public:
  /// The ruleset must be among the packages, which must outlive the loader.
  Loader(std::span<const Package> packages, Ruleset& ruleset, Report& faults, Scrutiny scrutiny);

  /// In load order, without those that a plugin disables.
  std::vector<Source>& sections(SectionTopic topic) { return by_topic_[topic]; }
  /// The sections of this name, such as "civstyle": the ruleset's own in the file `part`, or in any
  /// if none is given, and those of plugins within `reach`. Later ones override earlier ones.
  std::vector<Fields> named_sections(std::optional<Part> part, std::string_view name,
                                     Reach reach = Reach::any_file) const;

  std::span<const Package> packages() const { return packages_; }
  const Package& ruleset_package() const;
  const Manner& manner() const { return ruleset_package().manner; }
  Origin origin_of(const Package& package) const;
  /// Whether what nothing reads is to be reported for a section of this package, read so.
  bool scrutinises(const Package& package, Manner manner) const;
  Scrutiny scrutiny() const { return scrutiny_; }
  Lexicon& lexicon() { return lexicon_; }

  /// Adds an effect that the dialect has built in.
  void imply(EffectType type, int value, Condition condition = {}, Span span = {});

  /// Calls `read(source, definition)` for each declared thing of a topic.
  template <class Definition>
  void define(SectionTopic topic, Catalog<Definition>& catalog, const auto& read) {
    for (const Source& source : sections(topic)) {
      if (source.id >= 0) {
        read(source, catalog[Id<Definition>(source.id)]);
      }
    }
  }

  Ruleset& rules;
  Report& report;
  std::vector<WrittenList> lists;
  /// The `[outcome_*]` sections, and the rows of `[units_*]` and `[cities_*]`.
  std::map<LocalName, OutcomeId> outcome_sections;
  std::map<LocalName, Outcome> tables;
  /// The number of rows that outcomes have copied from `tables`.
  std::size_t copied_rows = 0;
  /// How many variables and dice the author's own files have brought in.
  std::size_t variable_count = 0;
  std::size_t die_count = 0;
  /// The type and traits to whose shares each biome's adds.
  std::map<CellQuantityId, std::vector<CellQuantityId>> biome_sums;

 private:
  void index(const Package& package, const Document& document);
  bool is_disabled(const Package& package, std::string_view section);
  bool applies(const Package& package, const syntax::Section& section) const;
  void report_idle_disables() const;
  void report_repeated_sections(const Package& package) const;

  struct NamedSection {
    Fields fields;
    const syntax::Section* section;
    std::optional<Part> part;
  };

  std::span<const Package> packages_;
  Scrutiny scrutiny_;
  mutable Lexicon lexicon_;
  /// Takes the faults of packages that nobody asked for.
  mutable Report unheard_;
  std::map<SectionTopic, std::vector<Source>> by_topic_;
  std::multimap<std::string_view, NamedSection> by_name_;
  /// Whether each name under a plugin's `disable` has matched a section.
  std::map<std::string_view, bool> disabled_;
};

/// Nothing for a section with a fixed name, or one that does not count in this file.
std::optional<SectionTopic> topic_of(std::string_view section, std::optional<Part> part,
                                     Manner manner);
/// The file in which Freeciv 3.0 looks for such sections, if we insist on one too.
std::optional<Part> part_of(SectionTopic topic);

/// How a section is read in a file that is read in this manner: ours are never held to Freeciv.
Manner manner_of(const syntax::Section& section, Manner of_file);
/// With its prefix in lower case, or all of it if it has no known prefix.
std::string usual_section_name(std::string_view name);

/// The name in the section's Event requirement. Empty if it has none.
std::string_view event_of(const syntax::Section& section);

/// For what is passed over on purpose, so that nobody reports it as unread.
void mark_as_read(const syntax::Section& section);
void mark_as_read(const syntax::Table& table);

}  // namespace civrules::load
