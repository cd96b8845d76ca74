#include "author/export/lua_script.hpp"

#include <algorithm>
#include <set>

#include "author/export/lua_outcomes.hpp"
#include "author/export/lua_runtime.hpp"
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
    case Event::government_changed: break;
  }
  return std::nullopt;
}

class ScriptWriter {
 public:
  explicit ScriptWriter(RuleBook& book) : book_(book), rules_(book.rules), tables_{book.rules} {}

  void add(const EventEffect& effect) {
    const std::string title = qualified_name(rules_, effect.plugin, effect.section);
    const bool is_declared = effect.event > id_of(Event::turn_start);
    const auto signals = is_declared ? std::vector<std::string_view>()
                                     : signals_of(static_cast<Event>(effect.event.index()));
    Obstacles obstacles;
    if (!signals) {
      obstacles.push_back({effect.span, fmt::format("Freeciv 3.0 does not tell a script of {}",
                                                    rules_.events[effect.event].name)});
    }
    // A first pass, so that a refused effect leaves no probe or list behind.
    ScriptTables scratch{rules_};
    write(effect, scratch, obstacles);
    if (!book_.refusals.admit(fmt::format("[{}]", title), obstacles)) {
      left_out_.insert(key_of(effect.span));
      return;
    }
    const Written written = write(effect, tables_, obstacles);
    effects_ += "\n" + lua_comment(fmt::format("[{}]", title)) + written.effect;
    fallbacks_.insert(written.fallbacks.begin(), written.fallbacks.end());
    signals_.insert(signals->begin(), signals->end());
    ++script_.effect_count;
    script_.has_huts = script_.has_huts || effect.event == id_of(Event::hut);
  }

  LuaScript finish() && {
    const std::string silenced = silenced_handlers();
    if (script_.effect_count == 0 && silenced.empty()) {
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
    text +=
        heading("Facts of the ruleset") + "\n" + tables_.lists.text() + tables_.probes.write(book_);
    text += heading("The rules") + effects_;
    for (const auto& [id, fallback] : fallbacks_) {
      text += "\n" + fallback;
    }
    text += "\n" + connections() + silenced + "\nend\ncivrules_events()\n";
    return std::move(script_);
  }

 private:
  struct Written {
    std::string effect;
    std::map<OutcomeId, std::string> fallbacks;
  };

  static std::string heading(std::string_view title) {
    return fmt::format("\n-- ---- {:-<84}\n", fmt::format("{} ", title));
  }

  Written write(const EventEffect& effect, ScriptTables& tables, Obstacles& obstacles) const {
    std::vector<std::string> fields;
    if (const auto& chance = effect.chance) {
      fields.push_back(fmt::format("chance = {{ from = {}, below = {}, of = {}, die = {} }}",
                                   chance->low, chance->high, chance->sides,
                                   lua_string(rules_.dice[chance->die].name)));
    }
    if (!effect.condition.is_trivial()) {
      fields.push_back("when = " +
                       lua_condition(tables, effect.condition, effect.event, obstacles));
    }
    const Outcome& outcome = rules_.outcomes[effect.outcome];
    std::ranges::move(lua_outcome(tables, outcome, obstacles), std::back_inserter(fields));
    Written written{fmt::format("on({}, {})\n", lua_string(rules_.events[effect.event].name),
                                lua_block(fields))};
    for (OutcomeId id = outcome.otherwise; id && !fallbacks_.contains(id);
         id = rules_.outcomes[id].otherwise) {
      written.fallbacks[id] =
          fmt::format("outcomes[{}] = {}\n", lua_outcome_name(rules_, id),
                      lua_block(lua_outcome(tables, rules_.outcomes[id], obstacles)));
    }
    return written;
  }

  std::string connections() const {
    std::string text;
    for (const std::string_view signal : signals_) {
      text += fmt::format("listen(\"{}\")\n", signal);
    }
    return text;
  }

  /// Freeciv's default script gives way where our stock plugins do.
  std::string silenced_handlers() const {
    const auto is_exported = [&](const syntax::Section& section) {
      return !left_out_.contains(key_of(section.span));
    };
    std::string text;
    for (const auto& [rule, signal] : {std::pair(load::StockRule::huts, "hut_enter"),
                                       std::pair(load::StockRule::partisans, "city_transferred")}) {
      if (load::is_displaced(rule, book_.packages, is_exported)) {
        text += fmt::format("silence_default_script(\"{}\")\n", signal);
      }
    }
    return text;
  }

  RuleBook& book_;
  const Ruleset& rules_;
  ScriptTables tables_;
  LuaScript script_;
  std::string effects_;
  std::map<OutcomeId, std::string> fallbacks_;
  /// Variables and postponed outcomes need these, whatever the events.
  std::set<std::string_view> signals_{"turn_begin", "unit_moved", "city_destroyed"};
  /// The headers of the effects that cannot be exported.
  std::set<std::pair<FileId, std::uint32_t>> left_out_;
};

}  // namespace

LuaScript write_script(RuleBook& book) {
  ScriptWriter writer(book);
  for (const EventEffect& effect : book.rules.event_effects) {
    if (!effect.plugin || !is_stock_plugin(book.rules.plugins[effect.plugin].name)) {
      writer.add(effect);
    }
  }
  return std::move(writer).finish();
}

}  // namespace civrules::author
