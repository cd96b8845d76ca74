// A host whose game is a Freeciv save. It prints the tables of `civrules query`, and takes the same
// arguments, but states the save's facts to the shared library and gets every answer from there.
//
// Usage: save-host query TABLE --game FILE --data FOLDER

#include <functional>
#include <iostream>
#include <span>

#include <fmt/core.h>

#include "base/text.hpp"
#include "capi/c_host.hpp"
#include "import/freeciv_save.hpp"
#include "load/load.hpp"

namespace {

using namespace civrules;

/// One line of the questions, by column.
using Question = std::map<std::string, std::string>;

class TablePrinter {
 public:
  TablePrinter(const game::Game& game, testing::CHost& host) : game_(game), host_(host) {}

  void effects() const {
    answer_each("value", [&](const Question& row) {
      const auto name = [&](const char* column) { return row.at(column).c_str(); };
      civrules_context at{.struct_size = sizeof at,
                          .parts = CIVRULES_EXACT,
                          .building = name("building"),
                          .unit_type = name("unit_type"),
                          .output = name("output"),
                          .specialist = name("specialist"),
                          .action = name("action")};
      for (const auto& [column, flag, id] :
           {std::tuple("player", CIVRULES_PLAYER, &at.player),
            {"other_player", CIVRULES_OTHER_PLAYER, &at.other_player},
            {"city", CIVRULES_CITY, &at.city},
            {"unit", CIVRULES_UNIT, &at.unit}}) {
        if (!row.at(column).empty()) {
          at.parts |= flag;
          *id = number(row, column);
        }
      }
      if (!row.at("x").empty()) {
        at.parts |= CIVRULES_TILE;
        at.tile = tile(row, "");
      }
      return std::to_string(ask<int>(civrules_effect, name("effect"), &at));
    });
  }

  void combat() const {
    answer_each("attack_power\tdefense_power\tattacker_firepower\tdefender_firepower\twin_chance",
                [&](const Question& row) {
                  const auto* odds = ask<const civrules_odds*>(
                      civrules_combat_odds, number(row, "attacker"), number(row, "defender"));
                  return fmt::format("{}\t{}\t{}\t{}\t{:.12g}", odds->attack_power,
                                     odds->defense_power, odds->attacker_firepower,
                                     odds->defender_firepower, odds->win_chance);
                });
  }

  void moves() const {
    answer_each("cost", [&](const Question& row) {
      return std::to_string(
          ask<int>(civrules_step_cost, number(row, "unit"), tile(row, "from_"), tile(row, "to_")));
    });
  }

  void cities() const {
    fmt::print("city\tplayer\tsize");
    for (const char* group : {"prod", "waste", "usage", "surplus"}) {
      for (const char* output : host_.names("output")) {
        fmt::print("\t{}_{}", group, output);
      }
    }
    fmt::print("\thappy\tcontent\tunhappy\tangry\tgranary_size\tpollution\n");
    for (const CityId id : game_.world.cities()) {
      const civrules_id city = id.index();
      const auto& got = *ask<const civrules_figures*>(civrules_city_figures, city);
      fmt::print("{}\t{}\t{}", city,
                 ask<const civrules_fact_value*>(civrules_get_all, "city.owner", city)->other,
                 ask<std::int64_t>(civrules_get, "city.size", city, nullptr));
      for (const civrules_outputs& each : {got.production, got.waste, got.usage, got.surplus}) {
        fmt::print("\t{}\t{}\t{}\t{}\t{}\t{}", each.food, each.shield, each.trade, each.gold,
                   each.luxury, each.science);
      }
      fmt::print("\t{}\t{}\t{}\t{}\t{}\t{}\n", got.happy, got.content, got.unhappy, got.angry,
                 got.granary_size, got.pollution);
    }
  }

  void buildable() const {
    fmt::print("city\tkind\tname\n");
    for (const CityId city : game_.world.cities()) {
      const civrules_context at{
          .struct_size = sizeof at, .parts = CIVRULES_CITY, .city = city.index()};
      for (const auto& [kind, title] :
           {std::pair("unit_type", "UnitType"), {"building", "Building"}}) {
        for (const char* name : host_.names(kind)) {
          if (ask<const civrules_verdict*>(civrules_legal, kind, name, &at, nullptr)->is_legal !=
              0) {
            fmt::print("{}\t{}\t{}\n", at.city, title, name);
          } else if (ask<int>(civrules_allows, kind, name, &at, nullptr) != CIVRULES_NO) {
            throw std::runtime_error(
                fmt::format("{} is allowed in {}, but not legal", name, at.city));
          }
        }
      }
    }
  }

  void research() const {
    fmt::print("player\ttech\tcost\tfull_cost\n");
    for (const PlayerId id : game_.world.players()) {
      const civrules_id player = id.index();
      if (!game_.player(id).alive) {
        continue;
      }
      for (const TechId tech : game_.rules().techs.ids()) {
        const char* name = host_.names("tech")[tech.index()];
        if (tech != tech_none && !game_.rules().techs[tech].disabled) {
          const int cost = ask<int>(civrules_tech_cost, player, name);
          const bool is_known = ask<std::int64_t>(civrules_get, "player.tech", player, name) != 0;
          fmt::print("{}\t{}\t{}\t{}\n", player, name, is_known ? 0 : cost, cost);
        }
      }
      fmt::print("{0}\tA_FUTURE\t{1}\t{1}\n", player,
                 ask<int>(civrules_tech_cost, player, nullptr));
    }
  }

 private:
  /// Calls a function of the library whose last argument is its result.
  template <class Result>
  Result ask(auto function, auto... arguments) const {
    Result result{};
    host_.check(function(host_.world(), arguments..., &result));
    return result;
  }

  static civrules_id number(const Question& row, const std::string& column) {
    return std::stoull(row.at(column));
  }
  civrules_id tile(const Question& row, const std::string& prefix) const {
    return number(row, prefix + "y") * game_.grid().width() + number(row, prefix + "x");
  }

  /// Prints each line of the input with its answer.
  static void answer_each(std::string_view columns,
                          const std::function<std::string(const Question&)>& answer) {
    std::string header;
    std::getline(std::cin, header);
    fmt::print("{}\t{}\n", header, columns);
    const std::vector<std::string_view> names = split(header, '\t');
    for (std::string line; std::getline(std::cin, line);) {
      const std::vector<std::string_view> cells = split(line, '\t');
      Question row;
      for (std::size_t i = 0; i < names.size(); ++i) {
        row.emplace(names[i], cells.at(i));
      }
      fmt::print("{}\t{}\n", line, answer(row));
    }
  }

  const game::Game& game_;
  testing::CHost& host_;
};

void print_table(const std::string& table, const std::string& path, const char* data) {
  Report report;
  const auto save = import::FreecivSave::open(path, report);
  const auto rules = save ? load::load_ruleset({save->ruleset(), {}, {data}}, report) : nullptr;
  const auto imported = rules ? save->import(rules, 1, report) : std::nullopt;
  if (!imported) {
    throw std::runtime_error(render(report));
  }
  const std::array<const char*, 2> data_path{data};
  const civrules_load_options options{sizeof options, nullptr, data_path.data()};
  testing::CHost host(imported->game, save->ruleset(), &options);
  const std::map<std::string, void (TablePrinter::*)() const> tables{
      {"effects", &TablePrinter::effects},     {"combat", &TablePrinter::combat},
      {"moves", &TablePrinter::moves},         {"cities", &TablePrinter::cities},
      {"buildable", &TablePrinter::buildable}, {"research", &TablePrinter::research}};
  std::invoke(tables.at(table), TablePrinter(imported->game, host));
}

}  // namespace

int main(int argc, char** argv) try {
  const std::span words(argv, static_cast<std::size_t>(argc));
  if (words.size() != 7) {
    throw std::runtime_error("usage: save-host query TABLE --game FILE --data FOLDER");
  }
  print_table(words[2], words[4], words[6]);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
