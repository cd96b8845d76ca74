#include "cli/json.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/output.hpp"

namespace civrules::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

void add_place(Json& object, const Place& place) {
  object["file"] = printable(place.file);
  object["line"] = place.line;
  object["column"] = place.column;
}

Json json_of(const Diagnostic& fault, const Sources& sources) {
  Json object;
  object["severity"] = name_of(fault.severity);
  object["code"] = fault.code.name;
  object["message"] = printable(fault.message);
  object["hint"] = printable(fault.advice);
  add_place(object, sources.place(fault.span));
  object["related"] = Json::array();
  for (const Diagnostic::Related& related : fault.related) {
    Json& other = object["related"].emplace_back();
    add_place(other, sources.place(related.span));
    other["message"] = printable(related.note);
  }
  return object;
}

Json json_of(const Report& report) {
  Json list = Json::array();
  for (const Diagnostic& fault : report.diagnostics()) {
    list.push_back(json_of(fault, report.sources()));
  }
  return list;
}

Json json_of(const author::GameOutcome::Counts& counts) {
  Json object = Json::object();
  for (const auto& [name, count] : counts) {
    object[printable(name)] = count;
  }
  return object;
}

}  // namespace

std::string to_json(const Report& report) {
  Json json;
  json["diagnostics"] = json_of(report);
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
      entry["diagnostics"] = json_of(test.report);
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

std::string to_json(const author::GameOutcome& outcome) {
  Json json;
  json["seed"] = outcome.seed;
  json["turns"] = outcome.turns;
  json["state_hash"] = hash_text(outcome.state_hash);
  json["players"] = Json::array();
  for (const author::GameOutcome::Player& player : outcome.players) {
    Json& entry = json["players"].emplace_back();
    entry["name"] = printable(player.name);
    entry["cities"] = player.cities;
    entry["units"] = player.units;
    entry["techs"] = player.techs;
    entry["gold"] = player.gold;
    entry["score"] = player.score;
    entry["alive"] = player.alive;
    entry["won"] = player.won;
  }
  json["events"] = json_of(outcome.events);
  json["fired"] = json_of(outcome.fired);
  json["discoveries"] = json_of(outcome.discoveries);
  return line_of(json);
}

}  // namespace civrules::cli
