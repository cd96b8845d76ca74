#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "cli/games/loading.hpp"
#include "cli/output/json.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "console/text/string_helpers.hpp"
#include "game/game.hpp"
#include "game/unimplemented.hpp"
#include "script/interpreter.hpp"

namespace civrules::cli {
namespace {

bool is_automatic(const Ruleset& rules, PluginId plugin) {
  return plugin && rules.plugins[plugin].automatic;
}

/// One section may load as several rules, and some rules come from none.
std::size_t count_sections(const Ruleset& rules, const auto& loaded) {
  std::set<std::tuple<FileId, std::uint32_t, std::string_view>> sections;
  for (const auto& rule : loaded) {
    if (!rule.section.empty() && !is_automatic(rules, rule.plugin)) {
      sections.emplace(rule.span.file, rule.span.offset, rule.section);
    }
  }
  return sections.size();
}

std::size_t count_discoveries(const Ruleset& rules) {
  return std::count_if(rules.discoveries.begin(), rules.discoveries.end(),
                       [&](const Discovery& found) { return !is_automatic(rules, found.plugin); });
}

void add_unsupported(const Ruleset& rules, RulesetSummary& summary) {
  const game::UnimplementedFeatures unsupported = game::unimplemented_features(rules);
  std::vector<std::string> effects;
  for (const EffectType type : unsupported.effects) {
    effects.emplace_back(name_of(type));
  }
  std::vector<std::string> cosmetic = rules.unused.cosmetic;
  for (const EffectType type : unsupported.cosmetic_effects) {
    cosmetic.emplace_back(name_of(type));
  }
  std::vector<std::string> actions;
  for (const ActionId action : unsupported.actions) {
    actions.push_back(rules.actions[action].name);
  }
  summary.not_acted_on = {{"lua_scripts", rules.scripts.not_run},
                          {"effects", effects},
                          {"actions", actions},
                          {"keys", rules.unused.keys},
                          {"settings", rules.unused.settings},
                          {"cosmetic", cosmetic}};
}

RulesetSummary summarise(const Ruleset& rules) {
  RulesetSummary summary{
      .ruleset = rules.name,
      .dialect = name_of(rules.dialect),
      .verified = dialects::verified.contains(rules.dialect),
      .counts = {{"effects", count_sections(rules, rules.effects) +
                                 count_sections(rules, rules.event_effects)},
                 {"techs", rules.techs.size() - 1},
                 {"unit_types", rules.unit_types.size()},
                 {"buildings", rules.buildings.size()},
                 {"terrains", rules.terrains.size()},
                 {"governments", rules.governments.size()},
                 {"action_enablers", count_sections(rules, rules.enablers)},
                 {"discoveries", count_discoveries(rules)}},
  };
  for (const Plugin& plugin : rules.plugins) {
    summary.plugins.push_back({plugin.name, plugin.version, plugin.automatic});
  }
  for (const ScriptFile& script : rules.scripts.files) {
    summary.scripts.push_back(script::chunk_name(rules, script));
  }
  add_unsupported(rules, summary);
  return summary;
}

std::string summary_text(const RulesetSummary& summary, ColourMode colour) {
  console::TextPage page(page_width);
  const auto row = [&](std::string_view key, const std::string& value) {
    page.add_text(value, console::style::plain,
                  fmt::format("  {:<17}", underscores_to_spaces(key)));
  };
  page.add_heading("Ruleset " + summary.ruleset);
  row("dialect", std::string(summary.dialect));
  if (!summary.verified) {
    row("mechanics", "unverified: they have not been compared with a server of this version");
  }
  for (const RulesetSummary::PluginSummary& plugin : summary.plugins) {
    row("plugin", plugin.name + " " + plugin.version + (plugin.automatic ? " (automatic)" : ""));
  }
  row("scripts", summary.scripts.empty() ? "none are run" : join_list(summary.scripts, "and"));
  for (const auto& [kind, count] : summary.counts) {
    row(kind, std::to_string(count));
  }
  bool headed = false;
  for (const auto& [kind, names] : summary.not_acted_on) {
    if (!names.empty()) {
      if (!std::exchange(headed, true)) {
        page.add_heading("The game does not run or act on");
      }
      row(kind,
          kind == "cosmetic"
              ? fmt::format("{} kinds of key, effect or setting, which --json lists", names.size())
              : join_list(names, "and"));
    }
  }
  if (summary.game) {
    page.add_heading("Game");
    row("turn", std::to_string(summary.game->turn));
    row("state hash", hash_text(summary.game->state_hash));
  }
  return page.render(colour);
}

ExitStatus info(const OptionValues& args) {
  RulesetSummary summary;
  if (args.has(option::game)) {
    const game::Game game = open_game(args, chosen_seed(args).value_or(0));
    summary = summarise(game.rules());
    summary.game = {game.turn(), game.state_hash()};
  } else {
    summary = summarise(*load_rules(rules_request(args), args));
  }
  print(args.has(option::json) ? to_json(summary)
                               : summary_text(summary, colour_for(stdout, args)));
  return ExitStatus::success;
}

}  // namespace

Subcommand info_subcommand() {
  return {.name = "info",
          .summary = "Show what was loaded, and what of it the game does not act on",
          .examples = "Example:\n  civrules info --ruleset civ2civ3 --json",
          .options = {option::game, option::json},
          .run = info};
}

}  // namespace civrules::cli
