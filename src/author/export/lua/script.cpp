#include "author/export/lua/script.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "author/export/lua/outcomes.hpp"
#include "author/export/lua/runtime.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

/// The signals that the event needs, beyond those that every script listens to. Nothing if Freeciv
/// sends none for it.
std::optional<std::vector<std::string_view>> signals_of(Event event) {
  using Signals = std::vector<std::string_view>;
  switch (event) {
    case Event::hut: return Signals{"hut_enter"};
    case Event::hut_frighten: return Signals{"hut_frighten"};
    case Event::city_taken: return Signals{"city_transferred", "action_started_unit_city"};
    case Event::city_lost: return Signals{"city_transferred"};
    case Event::city_built: return Signals{"city_built"};
    case Event::city_grew: return Signals{"city_size_change"};
    case Event::building_built: return Signals{"building_built"};
    case Event::disaster: return Signals{"disaster_occurred"};
    case Event::unit_built: return Signals{"unit_built"};
    case Event::unit_lost:
      return Signals{"unit_lost", "action_started_unit_unit", "action_started_unit_units",
                     "action_started_unit_city", "action_started_unit_tile"};
    case Event::tech_researched: return Signals{"tech_researched"};
    case Event::achievement_gained: return Signals{"achievement_gained"};
    case Event::city_destroyed:
    case Event::unit_moved:
    case Event::city_turn:
    case Event::game_start:
    case Event::turn_start: return Signals{};
    case Event::discovery_gained:
    case Event::discovery_lost:
    case Event::combat_won:
    case Event::first_contact:
    case Event::war_declared:
    case Event::government_changed:
    case Event::unit_turn:
    case Event::action_done:
    case Event::action_received:
    case Event::variable_expired:
    case Event::map_generated: break;
  }
  return std::nullopt;
}

/// Translates event effects one by one, and then assembles the script.
class ScriptWriter {
 public:
  explicit ScriptWriter(ExportDraft& draft)
      : draft_(draft), rules_(draft.rules), tables_{draft.rules} {}

  void add(const EventEffect& effect) {
    const std::string title = qualified_name(rules_, effect.plugin, effect.section);
    const bool is_declared = !is_built_in(effect.event);
    const auto signals = is_declared ? std::vector<std::string_view>()
                                     : signals_of(static_cast<Event>(effect.event.index()));
    ExportProblems problems;
    if (!signals) {
      problems.push_back({effect.span, fmt::format("Freeciv 3.0 does not tell a script of {}",
                                                   rules_.events[effect.event].name)});
    }
    if (effect.once || (effect.chance && effect.chance->formulas)) {
      problems.push_back(
          {effect.span,
           "an exported script has no \"once\", \"cooldown\" or formula for a chance"});
    }
    // A first pass, so that a refused effect leaves no probe or list behind.
    LuaScriptTables scratch{rules_};
    write(effect, scratch, problems);
    if (!draft_.unsupported.accept_or_refuse(fmt::format("[{}]", title), problems)) {
      left_out_.insert(load::start_of(effect.span));
      return;
    }
    const EffectCode written = write(effect, tables_, problems);
    effects_ += "\n" + lua_comment(fmt::format("[{}]", title)) + written.effect;
    fallbacks_.insert(written.fallbacks.begin(), written.fallbacks.end());
    signals_.insert(signals->begin(), signals->end());
    ++script_.effect_count;
    script_.has_huts = script_.has_huts || effect.event == id_of(Event::hut);
  }

  LuaScript finish() && {
    const std::string disabled_handlers = disabled_default_handlers();
    if (script_.effect_count == 0 && disabled_handlers.empty()) {
      return {};
    }
    tables_.lists.add("barbarian nations", lua_set(rules_.nations, [](const Nation& nation) {
                        return nation.barbarian != BarbarianKind::none;
                      }));
    std::string& text = script_.text;
    text = fmt::format(
        "-- Events, written by \"civrules export\". The rules themselves are at the end.\n"
        "local function civrules_events()\n{}",
        lua_runtime);
    text += heading("Facts of the ruleset") + "\n" + tables_.lists.text() +
            tables_.probes.write(draft_);
    text += heading("The rules") + effects_;
    for (const auto& [id, fallback] : fallbacks_) {
      text += "\n" + fallback;
    }
    text += "\n" + listen_calls() + disabled_handlers + "\nend\ncivrules_events()\n";
    return std::move(script_);
  }

 private:
  /// The Lua for an effect, and for those of its `otherwise` outcomes that are not written yet.
  struct EffectCode {
    std::string effect;
    std::map<OutcomeId, std::string> fallbacks;
  };

  static std::string heading(std::string_view title) {
    return fmt::format("\n-- ---- {:-<84}\n", fmt::format("{} ", title));
  }

  EffectCode write(const EventEffect& effect, LuaScriptTables& tables,
                   ExportProblems& problems) const {
    std::vector<std::string> fields;
    if (const auto& chance = effect.chance) {
      fields.push_back(fmt::format("chance = {{ from = {}, below = {}, of = {}, die = {} }}",
                                   chance->low, chance->high, chance->sides,
                                   lua_string(rules_.dice[chance->die].name)));
    }
    if (!effect.condition.is_trivial()) {
      fields.push_back("when = " + lua_condition(tables, effect.condition, effect.event, problems));
    }
    const Outcome& outcome = rules_.outcomes[effect.outcome];
    std::ranges::move(lua_outcome(tables, outcome, problems), std::back_inserter(fields));
    EffectCode written{fmt::format("on({}, {})\n", lua_string(rules_.events[effect.event].name),
                                   lua_block(fields))};
    for (OutcomeId id = outcome.otherwise;
         id && !fallbacks_.contains(id) && !written.fallbacks.contains(id);
         id = rules_.outcomes[id].otherwise) {
      written.fallbacks[id] =
          fmt::format("outcomes[{}] = {}\n", lua_outcome_name(rules_, id),
                      lua_block(lua_outcome(tables, rules_.outcomes[id], problems)));
    }
    return written;
  }

  std::string listen_calls() const {
    std::string text;
    for (const std::string_view signal : signals_) {
      text += fmt::format("listen(\"{}\")\n", signal);
    }
    return text;
  }

  /// Lua that turns off the handlers of Freeciv's default script for huts and partisans, where the
  /// exported rules replace the stock plugins for them.
  std::string disabled_default_handlers() const {
    const auto is_exported = [&](const syntax::Section& section) {
      return !left_out_.contains(load::start_of(section.span));
    };
    std::string text;
    for (const auto& [rule, signal] :
         {std::pair(load::StockScriptRule::huts, "hut_enter"),
          std::pair(load::StockScriptRule::partisans, "city_transferred")}) {
      if (load::is_displaced(rule, draft_.packages, is_exported)) {
        text += fmt::format("silence_default_script(\"{}\")\n", signal);
      }
    }
    return text;
  }

  ExportDraft& draft_;
  const Ruleset& rules_;
  LuaScriptTables tables_;
  LuaScript script_;
  std::string effects_;
  std::map<OutcomeId, std::string> fallbacks_;
  /// Variables and postponed outcomes need these, whatever the events.
  std::set<std::string_view> signals_{"turn_begin", "unit_moved", "city_destroyed"};
  /// The headers of the effects that cannot be exported.
  std::set<load::SourceSortKey> left_out_;
};

}  // namespace

LuaScript write_script(ExportDraft& draft) {
  ScriptWriter writer(draft);
  for (const EventEffect& effect : draft.rules.event_effects) {
    if (!effect.plugin || !is_stock_plugin(draft.rules.plugins[effect.plugin].name)) {
      writer.add(effect);
    }
  }
  return std::move(writer).finish();
}

}  // namespace civrules::author
