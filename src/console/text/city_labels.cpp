#include "console/text/city_labels.hpp"

#include <fmt/core.h>

#include "console/text/labels.hpp"
#include "console/text/string_helpers.hpp"

namespace civrules::console {

std::string growth_text(const game::View& view, CityId city, const CityFigures& figures) {
  const int surplus = figures.surplus[OutputType::food];
  const int stock = view.city(city).food_stock;
  if (surplus < 0) {
    return "famine in " + counted(stock / -surplus + 1, "turn");
  }
  return view.can_grow(city) ? turns_needed_text(view.granary_size(city) - stock, surplus)
                             : "at its limit";
}

StyledLine mood_text(const CityFigures& figures) {
  if (figures.mood.in_disorder()) {
    return {"disorder", style::bad};
  }
  if (figures.happy) {
    return {figures.celebrating ? "celebrating" : "happy", style::good};
  }
  return "calm";
}

std::string citizens_text(const game::View& view, CityId city, const CitizenMoods& mood) {
  std::vector<std::string> groups;
  const auto add = [&](int count, std::string_view kind) {
    if (count > 0) {
      groups.push_back(fmt::format("{} {}", count, kind));
    }
  };
  add(mood.happy, "happy");
  add(mood.content, "content");
  add(mood.unhappy, "unhappy");
  add(mood.angry, "angry");
  const SpecialistCounts& specialists = view.data(city).specialists;
  for (const SpecialistId id : specialists.ids()) {
    add(specialists[id], lower_case(title_of(view.rules().specialists[id])));
  }
  return join_list(groups, "and");
}

std::vector<std::string> building_titles(const Ruleset& rules, const City& city) {
  std::vector<std::string> titles;
  for (const BuildingId building : city.buildings) {
    titles.push_back(title_of(rules.buildings[building]));
  }
  return titles;
}

std::vector<std::string> discovery_titles(const Ruleset& rules, const City& city) {
  std::vector<std::string> titles;
  for (const DiscoveryId id : city.group.discoveries.ids()) {
    if (city.group.discoveries[id].held) {
      titles.push_back(title_of(rules.discoveries[id]));
    }
  }
  return titles;
}

std::vector<std::string> worklist_titles(const game::View& view, CityId city) {
  std::vector<std::string> titles;
  for (const BuildItem item : view.data(city).worklist) {
    titles.push_back(item_title(view.rules(), item));
  }
  return titles;
}

std::string product_notes(const Ruleset& rules, BuildItem item) {
  if (item.unit) {
    const UnitType& type = rules.unit_types[item.unit];
    const std::string strength =
        fmt::format("attack {}, defence {}, moves {}", type.attack, type.defense, type.move_rate);
    const bool shows_strength =
        type.help.empty() || (type.attack > 0 && type.transport_capacity == 0);
    return shows_strength ? strength : first_sentence(type.help);
  }
  if (is_endless(rules, item)) {
    return "turns shields into gold";
  }
  const Building& building = rules.buildings[item.building];
  return (building.is_wonder() ? "Wonder. " : "") + first_sentence(building.help);
}

std::string build_time_text(const game::View& view, CityId city, BuildItem item) {
  return is_endless(view.rules(), item)
             ? ""
             : turns_needed_text(view.cost(city, item) - view.stock_after_change(city, item),
                                 view.figures(city).surplus[OutputType::shield]);
}

int rough_worth(const OutputAmounts& yield) {
  return 3 * yield[OutputType::food] + 2 * yield[OutputType::shield] + yield[OutputType::trade];
}

}  // namespace civrules::console
