#include "load/packages/stock_plugins.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "load/files/file_finder.hpp"
#include "load/loader.hpp"

namespace civrules::load {
namespace {

using syntax::Section;

bool gives_or_takes(OutcomeKind kind) {
  const OutcomeChange change = info_of(kind).changes;
  return change != OutcomeChange::nothing && change != OutcomeChange::variable;
}

bool raises_partisans(OutcomeKind kind) {
  return kind == OutcomeKind::partisans;
}

struct StockScriptRuleInfo {
  std::string_view plugin;
  /// The events on which the plugin's effects implement the rule, separated by spaces.
  std::string_view events;
  /// Whether an outcome of this kind, on one of those events, does the same job as the rule.
  bool (*displaces)(OutcomeKind);
  /// The signal on which the default script implements the rule.
  ScriptSignal signal;
};

constexpr std::array<StockScriptRuleInfo, count_of<StockScriptRule>> stock_rules{{
    {"stock-huts", "hut", gives_or_takes, ScriptSignal::hut_enter},
    {"stock-conquest", "city_taken city_lost", raises_partisans, ScriptSignal::city_transferred},
}};

std::string_view text_of_key(const Section& section, std::string_view key) {
  const syntax::SectionEntry* entry = section.peek(key);
  return entry != nullptr ? entry->value().text : "";
}

std::optional<OutcomeKind> outcome_kind_of(const Section& section) {
  return find_outcome_kind(text_of_key(section, section.peek("type") != nullptr ? "type" : "name"));
}

/// Calls `visit(package, section)` for each section that no plugin disables.
void for_each_section(std::span<const RulesPackage> packages, const auto& visit) {
  std::set<std::string_view> disabled;
  for (const RulesPackage& package : packages) {
    for (const Token name : package.disabled) {
      disabled.insert(name.text);
    }
  }
  for (const RulesPackage& package : packages) {
    for (const RulesDocument& document : package.documents) {
      for (const Section& section : document.syntax.sections) {
        if (disabled.empty() || !disabled.contains(package.qualified(section.name))) {
          visit(package, section);
        }
      }
    }
  }
}

/// Follows events to their outcomes, through `Fire_Event`, `then`, `otherwise` and choices. It
/// works on the syntax trees, because it decides which plugins the loader is given.
class OutcomeSearch {
 public:
  void add(const RulesPackage& package, const Section& section) {
    if (section.name.starts_with("outcome_") || section.name.starts_with("choice_") ||
        section.name.starts_with("option_")) {
      named_[{&package, std::string(section.name)}] = &section;
    } else if (section.name.starts_with("effect_")) {
      effects_[lower_case(without_qualifier(event_of(section)))].emplace_back(&package, &section);
    }
  }

  /// Whether some outcome displaces the rule. Sections are removed as they are visited, so that
  /// cycles end.
  bool finds(const StockScriptRuleInfo& rule) && {
    for (const std::string_view event : split(rule.events, ' ')) {
      follow_event(event);
    }
    while (!pending_.empty()) {
      const auto [package, section] = pending_.back();
      pending_.pop_back();
      const auto kind = outcome_kind_of(*section);
      if (kind && rule.displaces(*kind)) {
        return true;
      }
      if (kind == OutcomeKind::fire_event) {
        follow_event(text_of_key(*section, "value"));
      } else if (kind == OutcomeKind::choice) {
        follow_key(*package, *section, "value");
      }
      follow_key(*package, *section, "options");
      follow_key(*package, *section, "then");
      // No other outcome can be impossible.
      if ((kind && gives_or_takes(*kind)) || same_name(text_of_key(*section, "range"), "City") ||
          section->peek("target") != nullptr) {
        follow_key(*package, *section, "otherwise");
      }
    }
    return false;
  }

 private:
  using SectionInPackage = std::pair<const RulesPackage*, const Section*>;

  void follow_event(std::string_view name) {
    if (const auto found = effects_.extract(lower_case(without_qualifier(name)))) {
      pending_.insert(pending_.end(), found.mapped().begin(), found.mapped().end());
    }
  }

  void follow_key(const RulesPackage& package, const Section& section, std::string_view key) {
    const syntax::SectionEntry* entry = section.peek(key);
    for (const syntax::EntryValue& name :
         entry != nullptr ? entry->values : std::span<const syntax::EntryValue>()) {
      if (const auto found = named_.extract({&package, usual_section_name(name.text)})) {
        pending_.emplace_back(&package, found.mapped());
      }
    }
  }

  /// The effects of each event, by the event's name in lower case.
  std::map<std::string, std::vector<SectionInPackage>> effects_;
  std::map<std::pair<const RulesPackage*, std::string>, const Section*> named_;
  std::vector<SectionInPackage> pending_;
};

/// In release 0.1.0, any Hut effect or Partisans outcome displaced the whole of the stock plugin.
bool displaced_whole_plugin(StockScriptRule rule, std::span<const RulesPackage> packages) {
  bool found = false;
  for_each_section(packages, [&](const RulesPackage& /*package*/, const Section& section) {
    found = found ||
            (section.name.starts_with("effect_") &&
             (rule == StockScriptRule::huts ? same_name(event_of(section), "Hut")
                                            : outcome_kind_of(section) == OutcomeKind::partisans));
  });
  return found;
}

void remove_rule(const StockScriptRuleInfo& rule, RulesPackage& plugin) {
  const auto events = split(rule.events, ' ');
  for (RulesDocument& document : plugin.documents) {
    std::erase_if(document.syntax.sections, [&](const Section& section) {
      return std::ranges::count(events, lower_case(event_of(section))) > 0;
    });
  }
}

bool has_default_script(std::span<const RulesPackage> packages) {
  return std::ranges::any_of(packages, [](const RulesPackage& package) {
    return std::ranges::count(package.script_files, ScriptRole::defaults, &ScriptFile::role) > 0;
  });
}

/// A script cannot be switched off in part, so disabling a section asks for the plugin that has it.
bool has_disabled_section(std::string_view plugin, std::span<const RulesPackage> packages) {
  return std::ranges::any_of(packages, [&](const RulesPackage& package) {
    return std::ranges::any_of(package.disabled, [&](Token name) {
      return name.text.substr(0, name.text.find(':')) == plugin;
    });
  });
}

}  // namespace

bool is_stock_plugin(std::string_view name) {
  return std::ranges::count(stock_rules, name, &StockScriptRuleInfo::plugin) > 0;
}

bool is_displaced(StockScriptRule rule, std::span<const RulesPackage> packages,
                  const SectionFilter& counted) {
  const StockScriptRuleInfo& info = stock_rules[index_of(rule)];
  const auto says = [&](const RulesPackage& package, StockScriptRuleChoice choice) {
    const auto found = package.stock_choices.find(rule);
    return found != package.stock_choices.end() && found->second == choice;
  };
  bool is_replaced = false;
  for (const RulesPackage& package : packages) {
    if (package.role == PackageRole::plugin && package.name == info.plugin) {
      return false;
    }
    is_replaced = is_replaced || says(package, StockScriptRuleChoice::replace);
  }
  OutcomeSearch search;
  for_each_section(packages, [&](const RulesPackage& package, const Section& section) {
    if (package.role != PackageRole::stock_plugin && !says(package, StockScriptRuleChoice::add) &&
        counted(section)) {
      search.add(package, section);
    }
  });
  return is_replaced || std::move(search).finds(info);
}

std::vector<ScriptSignal> displaced_signals(std::span<const RulesPackage> packages) {
  std::vector<ScriptSignal> signals;
  if (!has_default_script(packages)) {
    return signals;
  }
  for (const StockScriptRule rule : values_of<StockScriptRule>()) {
    const StockScriptRuleInfo& info = stock_rules[index_of(rule)];
    if (std::ranges::count(packages, info.plugin, &RulesPackage::name) > 0 ||
        is_displaced(rule, packages, [](const Section&) { return true; })) {
      signals.push_back(info.signal);
    }
  }
  return signals;
}

void add_stock_plugins(const RulesetRequest& request, FileFinder& finder,
                       std::vector<RulesPackage>& packages) {
  const bool is_first_edition = finder.files().is_first_edition();
  for (const StockScriptRule rule : values_of<StockScriptRule>()) {
    const StockScriptRuleInfo& info = stock_rules[index_of(rule)];
    if (std::ranges::count(packages, info.plugin, &RulesPackage::name) > 0 ||
        (has_default_script(packages) && !has_disabled_section(info.plugin, packages)) ||
        (is_first_edition && displaced_whole_plugin(rule, packages))) {
      continue;
    }
    const bool displaced =
        !is_first_edition && is_displaced(rule, packages, [](const Section&) { return true; });
    // The hut rule is the whole of its plugin, so if it is displaced the plugin need not be read or
    // kept in a save.
    auto plugin = displaced && rule == StockScriptRule::huts
                      ? std::nullopt
                      : read_stock_plugin(info.plugin, request, finder);
    if (plugin) {
      if (displaced) {
        remove_rule(info, *plugin);
      }
      packages.push_back(std::move(*plugin));
    }
  }
}

}  // namespace civrules::load
