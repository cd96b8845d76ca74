#include "author/export/lua/script.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "author/export/lua/discoveries.hpp"
#include "author/export/lua/events.hpp"
#include "author/export/lua/formulas.hpp"
#include "author/export/lua/outcomes.hpp"
#include "author/export/lua/runtime.hpp"
#include "author/export/lua/targets.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

std::string title_in_script(const Ruleset& rules, EventEffectId id) {
  return fmt::format("[{}]", qualified_name(rules, rules.event_effects[id]));
}

std::string title_in_script(const Ruleset& rules, DiscoveryId id) {
  return fmt::format("the discovery \"{}\"", rules.discoveries[id].name);
}

/// Calls `visit(id, left_out)` with each discovery and event effect that is still to be exported.
/// `left_out` is the set for its kind.
void for_each_scripted_rule(ExportDraft& draft, const auto& visit) {
  for (const DiscoveryId id : draft.rules.discoveries.ids()) {
    if (!draft.left_out.discoveries.contains(id)) {
      visit(id, draft.left_out.discoveries);
    }
  }
  for (const EventEffectId id : draft.rules.event_effects.ids()) {
    const PluginId plugin = draft.rules.event_effects[id].plugin;
    if (!draft.left_out.effects.contains(id) &&
        !(plugin && is_stock_plugin(draft.rules.plugins[plugin].name))) {
      visit(id, draft.left_out.effects);
    }
  }
}

/// Translates rules one by one, and then assembles the script.
class ScriptWriter {
 public:
  explicit ScriptWriter(ExportDraft& draft)
      : draft_(draft), rules_(draft.rules), tables_{draft.rules, draft.left_out} {}

  void add(DiscoveryId id) {
    rule_texts_ += "\n" + lua_discovery(tables_, id, problems);
    ++script_.discovery_count;
    add_named_rules();
  }

  void add(EventEffectId id) {
    const EventEffect& effect = rules_.event_effects[id];
    std::ranges::move(prepare_event(tables_, effect.event, effect.span, problems),
                      std::inserter(signals_, signals_.end()));
    std::vector<std::string> fields = trigger_fields(effect);
    std::ranges::move(lua_outcome(tables_, effect.outcome, problems), std::back_inserter(fields));
    rule_texts_ += fmt::format("\n{}on({}, {})\n", lua_comment(title_in_script(rules_, id)),
                               lua_string(rules_.events[effect.event].name), lua_block(fields));
    ++script_.effect_count;
    add_named_rules();
  }

  LuaScript finish() && {
    const std::string ending = silenced_handlers();
    const std::string markers = marker_texts();
    if (rule_texts_.empty() && ending.empty() && markers.empty()) {
      return {};
    }
    tables_.lists.add("barbarian nations", lua_set(rules_.nations, [](const Nation& nation) {
                        return nation.barbarian != BarbarianKind::none;
                      }));
    if (signals_.contains("hut_enter")) {
      prepare_limited_huts(tables_, is_displaced(load::StockScriptRule::huts));
    }
    const std::string settings = tables_.needs_discoveries ? lua_discovery_settings(tables_) : "";
    std::string& text = script_.text;
    text =
        "-- Events, written by \"civrules export\". The rules themselves are at the end.\n"
        "local function civrules_events()\n" +
        runtime();
    text += heading("Facts of the ruleset") + "\n" + tables_.lists.text() +
            tables_.probes.write(draft_) + settings + markers;
    text += heading("The rules") + rule_texts_ + "\n";
    for (const std::string& signal : signals_) {
      text += fmt::format("listen(\"{}\")\n", signal);
    }
    text += ending + "\nend\ncivrules_events()\n";
    return std::move(script_);
  }

  /// Why a script cannot follow the rules that were added.
  ExportProblems problems;

 private:
  static std::string heading(std::string_view title) {
    return fmt::format("\n-- ---- {:-<84}\n", fmt::format("{} ", title));
  }

  /// The parts that these rules need.
  std::string runtime() const {
    namespace part = lua_runtime;
    std::string text;
    for (const auto& [code, is_needed] : {std::pair(part::state, true),
                                          {part::requirements, true},
                                          {part::formulas, true},
                                          {part::outcomes, true},
                                          {part::targets, !tables_.targets.empty()},
                                          {part::events, true},
                                          {part::signals, true},
                                          {part::since_3_1, rules_.dialect >= Dialect::v3_1},
                                          {part::since_3_2, rules_.dialect >= Dialect::v3_2},
                                          {part::choices, tables_.probes.has_slider()},
                                          {part::discoveries, tables_.needs_discoveries},
                                          {part::markers, !draft_.markers.all().empty()}}) {
      text += is_needed ? code : "";
    }
    return text;
  }

  std::vector<std::string> trigger_fields(const EventEffect& effect) {
    const auto number = [&](const Formula& formula, AmountRange range) {
      return lua_number(tables_, formula, range, effect.span, problems);
    };
    std::vector<std::string> fields{"rule = " + tables_.name_of(effect.outcome)};
    if (const auto& chance = effect.chance) {
      const auto [from, below, sides] = chance->formulas.value_or(std::array<Formula, 3>{
          {{.number = chance->low}, {.number = chance->high}, {.number = chance->sides}}});
      fields.push_back(fmt::format("chance = {{ from = {}, below = {}, of = {}, die = {} }}",
                                   number(from, any_sign), number(below, any_sign),
                                   number(sides, from_one),
                                   lua_string(rules_.dice[chance->die].name)));
    }
    if (effect.once) {
      fields.push_back("once = " + lua_string(name_of(*effect.once)));
    }
    if (effect.cooldown) {
      fields.push_back("cooldown = " + number(*effect.cooldown, from_zero));
    }
    if (!effect.condition.is_trivial()) {
      fields.push_back("when = " +
                       lua_condition(tables_, effect.condition, effect.event, problems));
    }
    return fields;
  }

  /// Writes the outcomes and targets that have been named and not yet written.
  void add_named_rules() {
    while (outcomes_written_ < tables_.outcomes.size() ||
           targets_written_ < tables_.targets.size()) {
      if (outcomes_written_ < tables_.outcomes.size()) {
        const OutcomeId id = tables_.outcomes[outcomes_written_++];
        std::vector<std::string> fields = lua_outcome(tables_, id, problems);
        fields.insert(fields.begin(), "rule = " + tables_.name_of(id));
        rule_texts_ += fmt::format("\ndefine({})\n", lua_block(fields));
      } else {
        rule_texts_ += "\n" + lua_target(tables_, tables_.targets[targets_written_++], problems);
      }
    }
  }

  std::string marker_texts() {
    constexpr auto keys = name_list("counter", "building", "wonder");
    std::string text;
    for (const Marker& marker : draft_.markers.all()) {
      signals_.emplace("building_lost");
      text += fmt::format(
          "table.insert(markers, {})\n",
          lua_block(std::array{
              fmt::format("{} = {}", keys[index_of(marker.kind)], lua_string(marker.name)),
              "when = " + lua_condition(tables_, marker.condition, {}, problems)}));
    }
    return text;
  }

  /// Whether the exported rules replace that part of Freeciv's default script.
  bool is_displaced(load::StockScriptRule rule) const {
    std::set<load::SourceSortKey> left_out;
    for (const EventEffectId id : draft_.left_out.effects) {
      left_out.insert(load::start_of(rules_.event_effects[id].span));
    }
    return load::is_displaced(rule, draft_.packages, [&](const syntax::Section& section) {
      return !left_out.contains(load::start_of(section.span));
    });
  }

  std::string silenced_handlers() const {
    std::string text;
    for (const auto& [rule, signal] :
         {std::pair(load::StockScriptRule::huts, "hut_enter"),
          std::pair(load::StockScriptRule::partisans, "city_transferred")}) {
      text += is_displaced(rule) ? fmt::format("silence_default_script(\"{}\")\n", signal) : "";
    }
    return text;
  }

  ExportDraft& draft_;
  const Ruleset& rules_;
  LuaScriptTables tables_;
  LuaScript script_;
  std::string rule_texts_;
  std::size_t outcomes_written_ = 0;
  std::size_t targets_written_ = 0;
  /// Variables, markers and postponed outcomes need these, whatever the events.
  std::set<std::string> signals_{"turn_begin", "unit_moved", "city_built", "city_transferred",
                                 "city_destroyed"};
};

}  // namespace

void choose_scripted_rules(ExportDraft& draft) {
  for (bool has_lost_more = true; has_lost_more;) {
    has_lost_more = false;
    for_each_scripted_rule(draft, [&](auto id, auto& left_out) {
      ScriptWriter trial(draft);
      trial.add(id);
      if (!draft.unsupported.accept_or_refuse(title_in_script(draft.rules, id), trial.problems) &&
          draft.unsupported.are_skipped()) {
        left_out.insert(id);
        has_lost_more = true;
      }
    });
    draft.left_out.find_consequences();
  }
}

LuaScript write_script(ExportDraft& draft) {
  ScriptWriter writer(draft);
  for_each_scripted_rule(draft, [&](auto id, auto&) { writer.add(id); });
  return std::move(writer).finish();
}

}  // namespace civrules::author
