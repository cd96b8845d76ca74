#include "cli/json.hpp"

#include <nlohmann/json.hpp>

#include "author/odds/odds.hpp"
#include "author/simulate/findings.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "command/explanation.hpp"
#include "rules/wording.hpp"
#include "wire/diagnostic_json.hpp"

namespace civrules::cli {
namespace {

using Json = nlohmann::ordered_json;
using wire::add_place;

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json json_of(const command::Ruling& ruling, const Sources& sources) {
  Json object;
  object["name"] = printable(ruling.name);
  add_place(object, sources.place(ruling.span));
  object["applies"] = ruling.applies;
  object["verdict"] = printable(ruling.verdict);
  if (ruling.value) {
    object["value"] = *ruling.value;
  }
  object["obstacles"] = Json::array();
  for (const command::Cause& obstacle : ruling.obstacles) {
    Json& entry = object["obstacles"].emplace_back();
    entry["message"] = printable(obstacle.text);
    add_place(entry, sources.place(obstacle.rule));
  }
  return object;
}

/// By kind of happening.
constexpr std::array count_keys{"events", "fired", "discoveries"};

Json json_of(std::uint64_t seed, const store::GameRecord& game) {
  Json json;
  json["seed"] = seed;
  json["turns"] = game.turns;
  json["state_hash"] = hash_text(game.state_hash);
  json["players"] = Json::array();
  for (const store::GameRecord::Player& player : game.players) {
    Json& entry = json["players"].emplace_back();
    entry["name"] = printable(player.name);
    for (const store::Figure figure : values_of<store::Figure>()) {
      entry[std::string(name_of(figure))] = player.figures[index_of(figure)];
    }
    entry["alive"] = player.alive;
    entry["won"] = player.won;
  }
  for (const char* key : count_keys) {
    json[key] = Json::object();
  }
  for (const store::GameRecord::Count& count : game.counts) {
    json[count_keys[index_of(count.kind)]][printable(count.name)] = count.total();
  }
  return json;
}

Json json_of(const author::Measurement& measured, bool is_compared) {
  Json object;
  object["mean"] = measured.with.mean();
  if (is_compared) {
    object["without"] = measured.without.mean();
    object["change"] = measured.change.mean();
    const auto interval = measured.change.interval();
    object["interval"] = interval ? Json::array({interval->low, interval->high}) : Json();
  }
  return object;
}

}  // namespace

std::string to_json(const Report& report) {
  Json json;
  json["diagnostics"] = wire::json_of(report);
  return line_of(json);
}

std::string to_json(const Summary& summary) {
  Json json;
  json["ruleset"] = printable(summary.ruleset);
  json["dialect"] = summary.dialect;
  json["plugins"] = Json::array();
  for (const Summary::Plugin& plugin : summary.plugins) {
    Json& entry = json["plugins"].emplace_back();
    entry["name"] = printable(plugin.name);
    entry["version"] = printable(plugin.version);
    entry["automatic"] = plugin.automatic;
  }
  for (const auto& [kind, count] : summary.counts) {
    json["counts"][std::string(kind)] = count;
  }
  for (const auto& [kind, names] : summary.not_acted_on) {
    Json& list = json["not_acted_on"][std::string(kind)] = Json::array();
    for (const std::string& name : names) {
      list.push_back(printable(name));
    }
  }
  if (summary.game) {
    json["game"]["turn"] = summary.game->turn;
    json["game"]["state_hash"] = hash_text(summary.game->state_hash);
  }
  return line_of(json);
}

std::string to_json(std::span<const author::ScenarioResult> results,
                    const author::Coverage* coverage) {
  Json json;
  json["tests"] = Json::array();
  for (const author::ScenarioResult& result : results) {
    for (const author::TestResult& test : result.tests) {
      Json& entry = json["tests"].emplace_back();
      entry["file"] = printable(result.file);
      entry["line"] = test.line;
      entry["title"] = printable(test.title);
      entry["passed"] = test.passed();
      entry["diagnostics"] = wire::json_of(test.report);
    }
  }
  if (coverage != nullptr) {
    json["coverage"]["rules"] = coverage->rule_count();
    Json& missed = json["coverage"]["missed"] = Json::array();
    for (const author::Coverage::Rule& rule : coverage->missed()) {
      Json& entry = missed.emplace_back();
      entry["file"] = printable(rule.file);
      entry["line"] = rule.line;
      entry["name"] = printable(rule.name);
    }
  }
  return line_of(json);
}

std::string to_json(const command::Explanation& explanation, const Ruleset& rules) {
  Json json;
  json["summary"] = printable(explanation.summary);
  if (explanation.total) {
    json["total"] = *explanation.total;
  }
  json["rules"] = Json::array();
  for (const command::Ruling& ruling : explanation.rulings) {
    json["rules"].push_back(json_of(ruling, rules.sources));
  }
  return line_of(json);
}

std::string to_json(const author::EventOdds& odds, const Ruleset& rules) {
  const auto names = event_effect_names(rules);
  Json json;
  json["results"] = Json::array();
  for (const auto& [effects, chance] : odds.results) {
    Json& entry = json["results"].emplace_back();
    entry["fired"] = Json::array();
    for (const EventEffectId id : effects) {
      entry["fired"].push_back(printable(names[id]));
    }
    entry["chance"] = chance;
  }
  json["unlisted"] = odds.unlisted;
  json["nothing"] = odds.nothing;
  return line_of(json);
}

std::string to_json(const author::DiscoveryOdds& odds) {
  Json json;
  json["held"] = odds.held;
  json["can_gain"] = odds.can_gain;
  json["due_in"] = odds.due_in ? Json(*odds.due_in) : Json();
  json["mean"] = odds.mean;
  for (const auto& [turns, chance] : odds.milestones) {
    Json& entry = json["within"].emplace_back();
    entry["turns"] = turns;
    entry["chance"] = chance;
  }
  return line_of(json);
}

std::string to_json(const store::Trial& trial) {
  std::string lines;
  for (const store::GameRecord& game : trial.games) {
    Json json = json_of(trial.seed, game);
    if (trial.games.size() > 1) {
      json["with_plugin"] = &game == &trial.games.back();
    }
    lines += line_of(json);
  }
  return lines;
}

std::string to_json(const author::Findings& findings) {
  const bool is_compared = !findings.compared_plugin().empty();
  Json json;
  for (const auto& [name, value] : findings.design().terms) {
    json["design"][printable(name)] = printable(value);
  }
  json["seeds"] = findings.seed_count();
  for (const author::Measurement& figure : findings.figures()) {
    json["figures"][figure.name] = json_of(figure, is_compared);
  }
  for (const store::Happening kind : values_of<store::Happening>()) {
    Json& table = json[count_keys[index_of(kind)]] = Json::object();
    for (const author::Frequency* it : findings.frequencies(kind)) {
      Json& entry = table[printable(it->per_game.name)] = json_of(it->per_game, is_compared);
      entry["games"] = it->games;
      entry["first_turn"] = it->by_turn.empty() ? Json() : Json(it->by_turn.begin()->first);
    }
  }
  return line_of(json);
}

}  // namespace civrules::cli
