#include "cli/output/json.hpp"

#include <nlohmann/json.hpp>

#include "author/diff/rule_changes.hpp"
#include "author/odds/odds.hpp"
#include "author/simulate/study_statistics.hpp"
#include "base/utf8.hpp"
#include "cli/output/standard_streams.hpp"
#include "command/explanation.hpp"
#include "rules/wording.hpp"
#include "wire/diagnostic_json.hpp"

namespace civrules::cli {
namespace {

using OrderedJson = nlohmann::ordered_json;
using wire::add_place;

std::string json_line(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

OrderedJson json_of(const command::RuleEvaluation& evaluation, const SourceFiles& sources) {
  OrderedJson object;
  object["name"] = printable(evaluation.name);
  add_place(object, sources.place(evaluation.span));
  object["applies"] = evaluation.applies;
  object["verdict"] = printable(evaluation.verdict);
  if (evaluation.value) {
    object["value"] = *evaluation.value;
  }
  object["obstacles"] = OrderedJson::array();
  for (const command::ExplanationReason& obstacle : evaluation.obstacles) {
    OrderedJson& entry = object["obstacles"].emplace_back();
    entry["message"] = printable(obstacle.text);
    add_place(entry, sources.place(obstacle.rule));
  }
  return object;
}

/// The JSON member for each kind of occurrence, in the enum's order.
constexpr std::array count_keys{"events", "fired", "discoveries", "options",
                                "techs",  "units", "buildings",   "governments"};
static_assert(count_keys.size() == count_of<author::OccurrenceKind>);

OrderedJson json_of(std::uint64_t seed, const author::SimulatedGameRecord& game) {
  OrderedJson json;
  json["seed"] = seed;
  json["turns"] = game.turns;
  json["state_hash"] = hash_text(game.state_hash);
  json["ending"] = game.ending.empty() ? OrderedJson() : OrderedJson(printable(game.ending));
  json["players"] = OrderedJson::array();
  for (const author::SimulatedGameRecord::PlayerResult& player : game.players) {
    OrderedJson& entry = json["players"].emplace_back();
    entry["name"] = printable(player.name);
    for (const author::PlayerMetric metric : values_of<author::PlayerMetric>()) {
      entry[std::string(name_of(metric))] = player.metrics[index_of(metric)];
    }
    entry["alive"] = player.alive;
    entry["won"] = player.won;
    entry["level"] = printable(player.level);
  }
  for (const char* key : count_keys) {
    json[key] = OrderedJson::object();
  }
  json["tech_turns"] = OrderedJson::object();
  for (const author::SimulatedGameRecord::OccurrenceCount& count : game.counts) {
    json[count_keys[index_of(count.kind)]][printable(count.name)] = count.total();
    if (count.kind == author::OccurrenceKind::tech && !count.by_turn.empty()) {
      json["tech_turns"][printable(count.name)] = count.by_turn.begin()->first;
    }
  }
  return json;
}

OrderedJson json_of(const author::PairedStatistics& measured, bool is_compared) {
  OrderedJson object;
  object["mean"] = measured.with.mean();
  if (is_compared) {
    object["without"] = measured.without.mean();
    object["change"] = measured.change.mean();
    const auto interval = measured.change.interval();
    object["interval"] =
        interval ? OrderedJson::array({interval->low, interval->high}) : OrderedJson();
  }
  return object;
}

OrderedJson json_of(const author::TargetOdds& odds, const Ruleset& rules) {
  OrderedJson json{{"target", printable(rules.targets[odds.target].section)}, {"picks", nullptr}};
  if (odds.candidates) {
    json["picks"] = OrderedJson::array();
    for (const auto& [name, chance] : *odds.candidates) {
      json["picks"].push_back({{"thing", printable(name)}, {"chance", chance}});
    }
  }
  return json;
}

}  // namespace

std::string to_json(const Report& report) {
  OrderedJson json;
  json["diagnostics"] = wire::json_of(report);
  return json_line(json);
}

std::string to_json(const RulesetSummary& summary) {
  OrderedJson json;
  json["ruleset"] = printable(summary.ruleset);
  json["dialect"] = summary.dialect;
  json["mechanics_verified"] = summary.verified;
  json["plugins"] = OrderedJson::array();
  for (const RulesetSummary::PluginSummary& plugin : summary.plugins) {
    OrderedJson& entry = json["plugins"].emplace_back();
    entry["name"] = printable(plugin.name);
    entry["version"] = printable(plugin.version);
    entry["automatic"] = plugin.automatic;
  }
  json["scripts"] = OrderedJson::array();
  for (const std::string& script : summary.scripts) {
    json["scripts"].push_back(printable(script));
  }
  for (const auto& [kind, count] : summary.counts) {
    json["counts"][std::string(kind)] = count;
  }
  for (const auto& [kind, names] : summary.not_acted_on) {
    OrderedJson& list = json["not_acted_on"][std::string(kind)] = OrderedJson::array();
    for (const std::string& name : names) {
      list.push_back(printable(name));
    }
  }
  if (summary.game) {
    json["game"]["turn"] = summary.game->turn;
    json["game"]["state_hash"] = hash_text(summary.game->state_hash);
  }
  return json_line(json);
}

std::string to_json(std::span<const author::ScenarioResult> results,
                    const author::RuleCoverage* coverage) {
  OrderedJson json;
  json["tests"] = OrderedJson::array();
  for (const author::ScenarioResult& result : results) {
    for (const author::TestResult& test : result.tests) {
      OrderedJson& entry = json["tests"].emplace_back();
      entry["file"] = printable(result.file);
      entry["line"] = test.line;
      entry["title"] = printable(test.title);
      entry["passed"] = test.passed();
      entry["diagnostics"] = wire::json_of(test.report);
    }
  }
  if (coverage != nullptr) {
    json["coverage"]["rules"] = coverage->rule_count();
    OrderedJson& missed = json["coverage"]["missed"] = OrderedJson::array();
    for (const author::RuleCoverage::TestedRule& rule : coverage->missed()) {
      OrderedJson& entry = missed.emplace_back();
      entry["file"] = printable(rule.file);
      entry["line"] = rule.line;
      entry["name"] = printable(rule.name);
    }
    json["coverage"]["script_lines"] = coverage->scripts.line_count();
    OrderedJson& ranges = json["coverage"]["missed_lines"] = OrderedJson::array();
    for (const auto& [file, first, last] : coverage->scripts.missed()) {
      ranges.push_back({{"file", printable(file)}, {"first", first}, {"last", last}});
    }
  }
  return json_line(json);
}

std::string to_json(const command::Explanation& explanation, const Ruleset& rules) {
  OrderedJson json;
  json["summary"] = printable(explanation.summary);
  if (explanation.total) {
    json["total"] = *explanation.total;
  }
  json["rules"] = OrderedJson::array();
  for (const command::RuleEvaluation& evaluation : explanation.evaluations) {
    json["rules"].push_back(json_of(evaluation, rules.sources));
  }
  return json_line(json);
}

std::string to_json(const author::EventOdds& odds, const Ruleset& rules) {
  const auto names = event_effect_names(rules);
  OrderedJson json;
  json["results"] = OrderedJson::array();
  for (const auto& [effects, chance, script_edits] : odds.results) {
    OrderedJson& entry = json["results"].emplace_back();
    entry["fired"] = OrderedJson::array();
    for (const EventEffectId id : effects) {
      entry["fired"].push_back(printable(names[id]));
    }
    if (!script_edits.empty()) {
      entry["script"] = script_edits;
    }
    entry["chance"] = chance;
  }
  json["unlisted"] = odds.unlisted;
  if (odds.has_untried_branches) {
    json["incomplete"] = true;
  }
  json["nothing"] = odds.nothing;
  for (const author::TargetOdds& picks : odds.targets) {
    json["targets"].push_back(json_of(picks, rules));
  }
  return json_line(json);
}

std::string to_json(const author::TargetOdds& odds, const Ruleset& rules) {
  return json_line(json_of(odds, rules));
}

std::string to_json(const author::DiscoveryOdds& odds) {
  OrderedJson json;
  json["held"] = odds.held;
  json["can_gain"] = odds.can_gain;
  json["due_in"] = odds.due_in ? OrderedJson(*odds.due_in) : OrderedJson();
  json["mean"] = odds.mean;
  for (const auto& [turns, chance] : odds.quantiles) {
    OrderedJson& entry = json["within"].emplace_back();
    entry["turns"] = turns;
    entry["chance"] = chance;
  }
  return json_line(json);
}

std::string to_json(const std::vector<author::RuleChange>& changes) {
  const auto value = [](const std::optional<RuleEntry>& entry) {
    return entry ? OrderedJson(entry->text()) : OrderedJson();
  };
  OrderedJson json{{"changes", OrderedJson::array()}};
  for (const author::RuleChange& change : changes) {
    OrderedJson& row = json["changes"].emplace_back(OrderedJson{
        {"kind", change.kind}, {"name", change.name}, {"change", name_of(change.change)}});
    if (!change.key.empty()) {
      row["key"] = change.key;
      row["old"] = value(change.before);
      row["new"] = value(change.after);
    }
    row["file"] = change.file;
    row["line"] = change.line;
    if (!change.description.empty()) {
      row["description"] = change.description;
    }
    if (!change.other_name.empty()) {
      row[change.change == author::RuleChangeKind::added ? "renamed_from" : "renamed_to"] =
          change.other_name;
    }
    if (change.is_cosmetic) {
      row["cosmetic"] = true;
    }
  }
  return json_line(json);
}

std::string to_json(const author::StudyTrial& trial) {
  std::string lines;
  for (const author::SimulatedGameRecord& game : trial.games) {
    OrderedJson json = json_of(trial.seed, game);
    if (trial.games.size() > 1) {
      json["with_plugin"] = &game == &trial.games.back();
    }
    lines += json_line(json);
  }
  return lines;
}

std::string to_json(const author::StudyStatistics& statistics) {
  const bool is_compared = statistics.design().is_comparison();
  OrderedJson json;
  for (const auto& [name, value] : statistics.design().terms) {
    json["design"][printable(name)] = printable(value);
  }
  json["seeds"] = statistics.seed_count();
  for (const author::PairedStatistics& metric : statistics.metrics()) {
    json["figures"][metric.name] = json_of(metric, is_compared);
  }
  for (const author::OccurrenceKind kind : values_of<author::OccurrenceKind>()) {
    OrderedJson& table = json[count_keys[index_of(kind)]] = OrderedJson::object();
    for (const author::OccurrenceStatistics* it : statistics.frequencies(kind)) {
      OrderedJson& entry = table[printable(it->per_game.name)] = json_of(it->per_game, is_compared);
      entry["games"] = it->games;
      entry["first_turn"] =
          it->by_turn.empty() ? OrderedJson() : OrderedJson(it->by_turn.begin()->first);
      if (kind == author::OccurrenceKind::tech) {
        entry["turn"] =
            it->turn_reached.with.empty() ? OrderedJson() : json_of(it->turn_reached, is_compared);
      } else if (kind == author::OccurrenceKind::government) {
        entry["share"] = json_of(it->share, is_compared);
      }
    }
  }
  json["never_built"] = OrderedJson::array();
  for (const author::OccurrenceStatistics* it :
       statistics.unseen(author::occurrence_kinds::built)) {
    json["never_built"].push_back(printable(it->per_game.name));
  }
  return json_line(json);
}

}  // namespace civrules::cli
