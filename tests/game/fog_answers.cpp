#include "game/fog_answers.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "ai/computer_player.hpp"
#include "base/fields.hpp"
#include "command/command.hpp"
#include "console/line/map_picture.hpp"
#include "console/reports/city_reports.hpp"
#include "console/reports/diplomacy_reports.hpp"
#include "console/reports/unit_reports.hpp"
#include "console/reports/world_overview.hpp"
#include "game/fog_games.hpp"
#include "rules/wording.hpp"
#include "wire/views.hpp"

using namespace civrules;
using namespace civrules::game;

namespace {

constexpr console::ScreenSize screen{.columns = 120, .rows = 60};

std::string page_of(const auto& write) {
  console::TextPage page(screen.columns);
  write(page);
  return page.render(ColourMode{});
}

std::string text_of(const CombatOdds& odds) {
  return fmt::format("{} {} {} {} {}", odds.attack_power, odds.defense_power,
                     odds.attacker_firepower, odds.defender_firepower, odds.win_chance);
}

class Questioner {
 public:
  Questioner(const View& view, std::uint64_t seed)
      : view_(view), rules_(view.rules()), random_(seed, "questions") {}

  Answers ask_all() {
    for (const UnitId unit : view_.player().units) {
      ask_of_unit(unit);
      ask_ways(unit);
      for (const TileId tile : view_.grid().within(view_.unit(unit).tile, 2)) {
        ask_of_target(unit, tile);
      }
    }
    for (const CityId city : view_.player().cities) {
      ask_of_city(city);
    }
    for (const PlayerId other : view_.others()) {
      ask_of_rival(other);
    }
    ask_of_map();
    ask_conditions();
    return std::move(answers_);
  }

 private:
  template <class... Args>
  void note(const char* kind, fmt::format_string<Args...> text, Args&&... args) {
    answers_[kind].push_back(fmt::format(text, std::forward<Args>(args)...));
  }
  void check(const char* kind, const Command& command, int about) {
    const std::optional<Refusal> refusal = view_.check(command);
    // The hash covers the parts that the English leaves out, such as ids.
    StateHasher hash;
    hash.add(refusal);
    note(kind, "about {}: {} ({:x})", about, refusal ? refusal->text : "allowed", hash.value());
  }

  void ask_of_unit(UnitId unit) {
    for (const Activity activity : values_of<Activity>()) {
      check("work", SetActivity{unit, {activity}}, unit.value());
    }
    check("transport", Load{unit, {}}, unit.value());
    check("transport", Unload{unit}, unit.value());
    check("names", NameUnit{unit, "Secret"}, unit.value());
    check("names", NameUnit{unit, fmt::format("Unit {}", random_.below(100))}, unit.value());
    check("names", Act{unit, id_of(Action::found_city), {}, "Secret"}, unit.value());
    // By an id that was never shown to the player.
    const UnitId guess(random_.below(150));
    check("transport", Load{unit, guess}, unit.value());
    check("refusals", Act{unit, id_of(Action::bribe_unit), {.unit = guess}}, unit.value());
    note("lists of actions", "{}", page_of([&](auto& page) { list_actions(view_, unit, page); }));
  }

  void ask_ways(UnitId unit) {
    PathRequest request = view_.path_request(unit);
    request.through_unknown = random_.chance(50);
    std::vector<std::pair<int, int>> costs;
    PathSearch search = view_.search(request);
    while (const TileId tile = search.next()) {
      costs.emplace_back(tile.value(), search.cost(tile));
    }
    note("paths", "unit {} at rate {}: {}", unit.value(), request.rate, costs);
    check("paths", GoTo{unit, TileId(random_.below(view_.grid().size()))}, unit.value());
  }

  void ask_of_target(UnitId unit, TileId tile) {
    const bool is_near = view_.grid().step_distance(view_.unit(unit).tile, tile) <= 1;
    if (is_near) {
      check("moves", Move{unit, tile}, tile.value());
      note("moves", "{} to {}: {}", unit.value(), tile.value(),
           tile != view_.unit(unit).tile && view_.can_step(unit, tile));
      note("looks", "{}", page_of([&](auto& page) { report_tile(view_, tile, unit, page); }));
    }
    for (const Action action : values_of<Action>()) {
      if (is_near || rules_.actions[id_of(action)].max_distance > 1) {
        const ActionTargetChoice target{.tile = tile, .tech = any_of_the(rules_.techs, random_)};
        check("refusals", Act{unit, id_of(action), target}, tile.value());
      }
    }
    for (const Action action : {Action::bribe_unit, Action::incite_city}) {
      note("prices", "{} at {}: {}", unit.value(), tile.value(),
           view_.price(unit, action, {tile}).value_or(-1));
    }
    if (const auto odds = view_.odds(unit, tile)) {
      note("odds", "{} at {}: {}", unit.value(), tile.value(), text_of(*odds));
    }
    if (const auto city = view_.city_at(tile)) {
      const Combatant guard{city->owner, any_of_the(rules_.unit_types, random_), tile};
      note("odds", "{} at {}: {}", unit.value(), city->name,
           text_of(view_.odds(view_.combatant(unit), guard)));
    }
  }

  void ask_of_city(CityId city) {
    for (const TileId tile : view_.grid().within(view_.city(city).tile, 3)) {
      check("citizens", SetWorker{city, tile}, tile.value());
      note("citizens", "{}: {}", tile.value(), view_.can_work(city, tile));
    }
    check("names", RenameCity{city, "Secret"}, city.value());
  }

  void ask_of_rival(PlayerId other) {
    note("treaties", "{}: {}", other.value(), view_.known_player(other).can_negotiate);
    check("treaties", Answer{other}, other.value());
    check("treaties", CancelTreaty{other}, other.value());
    for (const TreatyClauseKind kind : values_of<TreatyClauseKind>()) {
      for (const PlayerId giver : {other, view_.me()}) {
        check("treaties", Propose{other, {{kind, giver, random_.below(20)}}}, other.value());
      }
    }
  }

  void ask_of_map() {
    for (const TileId tile : view_.grid().tiles()) {
      note("tiles", "{}: {} {}", tile.value(), view_.is_city_site(tile),
           page_of([&](auto& page) { report_tile(view_, tile, {}, page); }));
    }
    note("maps", "{}", wire::known_tiles(view_, {0, 0}, {screen.columns, screen.rows}).dump());
    note("maps", "{}", page_of([&](auto& page) { draw_overview(view_, screen, page); }));
    for (const console::StyledLine& line : console::draw_map(view_, TileId(0), {}, screen).lines) {
      note("maps", "{}", line.render(ColourMode{}));
    }
    note("treaties", "{}", page_of([&](auto& page) { list_players(view_, page); }));
  }

  /// As a computer player weighs what a building or a tech would bring.
  void ask_conditions() {
    const std::vector<Condition> atoms = every_requirement(rules_, random_);
    for (const UnitId unit : view_.player().units) {
      const Context context{.other_player = random_.pick(view_.others()),
                            .city = random_.pick(view_.player().cities),
                            .tile = view_.unit(unit).tile,
                            .unit = unit};
      for (const Condition& atom : atoms) {
        note("conditions", "{} at {}: {}", name_of(atom.requirement.kind),
             name_of(atom.requirement.range), view_.may_hold(atom, context));
      }
    }
    for (const CityId city : view_.player().cities) {
      ask_forecasts(view_.context(city));
    }
  }

  void ask_forecasts(const Context& context) {
    for (const EventEffectId rule : rules_.event_effects.ids()) {
      note("forecasts", "{}: {}", rule.value(), view_.is_used_up(rule, context));
      for (const OutcomeForecast& each :
           view_.forecast(rules_.event_effects[rule].outcome, context)) {
        const AmountRange amount = each.amount.value_or(AmountRange());
        note("forecasts", "{}: {} {} {} {}", each.outcome.value(), each.times, each.chance,
             amount.min, amount.max);
      }
    }
  }

  const View& view_;
  const Ruleset& rules_;
  RandomStream random_;
  Answers answers_;
};

}  // namespace

Answers ask_about_the_world(const View& view, std::uint64_t seed) {
  return Questioner(view, seed).ask_all();
}

Answers ask_about_the_realm(const Game& game) {
  const View view(game, viewer);
  Answers answers;
  answers["the view on the wire"] = {wire::json_of(view).dump()};
  for (const CityId city : view.player().cities) {
    answers["city reports"].push_back(page_of([&](auto& page) {
      report_city(view, city, false, {}, page);
      list_products(view, city, {}, page);
    }));
  }
  // With every command refused, it goes through all that it can think of.
  ai::ComputerPlayer().play_turn(view, [&](const Command& command) {
    answers["computer players"].push_back(command::format(viewer, command, game));
    return false;
  });
  return answers;
}
