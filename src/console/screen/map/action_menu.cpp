#include "console/screen/map/action_menu.hpp"

#include <fmt/core.h>

#include "command/word_reader.hpp"
#include "console/input/screen_direction.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/screen/widgets/text_prompt.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

std::string target_text(const game::View& view, const game::Act& act, TileId tile) {
  const TileId from = view.unit(act.unit).tile;
  const std::optional<KnownCity> city = view.city_at(tile);
  std::string text = city ? city->name : "";
  for (const game::SeenUnit& unit : view.units_at(tile)) {
    text = unit.id == act.target.unit && unit.id != act.unit
               ? title_of(view.rules().unit_types[unit.type])
               : text;
  }
  for (const ScreenDirection direction : values_of<ScreenDirection>()) {
    if (tile_toward(direction, from, view.grid()) == tile) {
      return fmt::format("{}{}to the {}", text, text.empty() ? "" : ", ", full_name_of(direction));
    }
  }
  return text;
}

/// Offers each building or tech that the action could be aimed at.
template <class Definition>
void ask_for_target(ScreenContext& screen, game::Act act, Id<Definition> ActionTargetChoice::*part,
                    const DefinitionCatalog<Definition>& catalog) {
  open_menu(screen, [&screen, act, part, &catalog]() mutable {
    ListContents list{.title = title_of(screen.view().rules().actions[act.action])};
    for (const Id<Definition> id : catalog.ids()) {
      act.target.*part = id;
      if (!screen.view().check(act)) {
        list.rows.push_back({{title_of(catalog[id])}, [&screen, act] { screen.send(act); }});
      }
    }
    return list;
  });
}

void ask_for_offer(ScreenContext& screen, game::Act act, int least) {
  const int gold = screen.view().player().gold;
  ask_for_gold(screen, fmt::format("The most that you will pay, from {} to {} gold: ", least, gold),
               [&screen, act, gold](int offer) mutable {
                 act.target.offer = std::min(offer, gold);
                 screen.send(act);
               });
}

void start_action(ScreenContext& screen, const game::Act& act, std::optional<int> price) {
  const Ruleset& rules = screen.view().rules();
  const ActionType& action = rules.actions[act.action];
  if (action.result == ActionResult::steal_chosen_tech) {
    ask_for_target(screen, act, &ActionTargetChoice::tech, rules.techs);
  } else if (action.result == ActionResult::sabotage_building ||
             action.result == ActionResult::strike_building) {
    ask_for_target(screen, act, &ActionTargetChoice::building, rules.buildings);
  } else if (price && has_secret_price(action)) {
    ask_for_offer(screen, act, *price);
  } else {
    screen.send(act);
  }
}

void add_actions_at(ScreenContext& screen, UnitId unit, TileId tile, ListContents& list) {
  const game::View view = screen.view();
  for (const game::Act& act : view.actions_at(unit, tile)) {
    const ActionType& action = view.rules().actions[act.action];
    const std::optional<int> price =
        action.acts_as ? view.price(unit, *action.acts_as, act.target) : std::nullopt;
    list.rows.push_back(
        {{title_of(action),
          target_text(view, act, tile),
          price ? fmt::format("{}{} gold", has_secret_price(action) ? "at least " : "", *price)
                : "",
          {action.spends_actor ? "uses up the unit" : "", style::faint}},
         [&screen, act, price] { start_action(screen, act, price); }});
  }
}

}  // namespace

void open_action_menu(ScreenContext& screen, UnitId unit, TileId tile) {
  open_menu(screen, [&screen, unit, tile] {
    const game::View view = screen.view();
    ListContents list{.title = "What shall " + unit_title(view, unit) + " do?",
                      .headings = {"", "", ">", ""}};
    for (const TileId each : view.grid().within(tile ? tile : view.unit(unit).tile, tile ? 0 : 1)) {
      add_actions_at(screen, unit, each, list);
    }
    return list;
  }).lasts_while([&screen, unit] { return screen.view().owns(unit); });
}

bool enter_tile(ScreenContext& screen, UnitId unit, TileId tile) {
  const game::View view = screen.view();
  const game::Move move{unit, tile};
  const bool has_target = view.has_stranger(tile) || view.city_id_at(tile);
  if (has_target && view.check(move) && !view.actions_at(unit, tile).empty()) {
    open_action_menu(screen, unit, tile);
    return true;
  }
  return screen.send(move);
}

bool has_special_action(const game::View& view, UnitId unit) {
  using enum ActionResult;
  constexpr BitSet<ActionResult> with_keys{attack,       conquer_city, found_city, join_city,
                                           disband_unit, recycle_unit, home_city,  upgrade_unit};
  return std::ranges::any_of(view.grid().within(view.unit(unit).tile, 1), [&](TileId tile) {
    return std::ranges::any_of(view.actions_at(unit, tile), [&](const game::Act& act) {
      return !with_keys.contains(view.rules().actions[act.action].result);
    });
  });
}

}  // namespace civrules::console
