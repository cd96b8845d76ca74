#include "fuzz/support.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include "engine/events/event_queue.hpp"
#include "engine/events/message.hpp"
#include "game/consistency/invariants.hpp"
#include "game/setup.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  civrules::fuzz::try_input({data, size});
  return 0;
}

namespace civrules::fuzz {
namespace {

constexpr std::string_view few_names = R"(
[advance_sailing]
name = "Sailing"
[building_harbour]
name = "Harbour"
[government_chiefs]
name = "Chiefs"
[terrain_meadow]
name = "Meadow"
[unit_scout]
name = "Scout"
)";

void use(const std::shared_ptr<const Ruleset>& rules) {
  World world(rules);
  const Context context = world.context(world.add_city(world.add_player({}), {}));
  for (const EffectTypeInfo& info : effect_types()) {
    world.effect(info.type, context);
  }
  EventQueue events(*rules, 1);
  for (const EventId event : rules->events.ids()) {
    events.fire(world, event, context);
    while (const QueuedOutcome* queued = events.next(world)) {
      render_message(world, *queued, {});
    }
  }
}

}  // namespace

void insist(bool truth, std::string_view complaint) {
  if (!truth) {
    fmt::print(stderr, "{}\n", complaint);
    std::abort();
  }
}

std::string source_folder() {
  const char* folder = std::getenv("CIVRULES_SOURCE");
  insist(folder != nullptr, "CIVRULES_SOURCE must name the source tree");
  return folder;
}

load::RecordedFiles small_ruleset_files() {
  return {.files = {{"data/few/names.ruleset", std::string(few_names)}}};
}

bool load_and_use(const load::RulesetRequest& request, const load::RecordedFiles& disk) {
  Report report;
  load::FileSystem files(disk);
  const auto rules = load::load_ruleset(request, files, report);
  insist((rules == nullptr) == report.has_errors(), render(report));
  if (rules) {
    use(rules);
  }
  return rules != nullptr;
}

void load_and_use_plugin(const std::string& file_name, std::string_view text) {
  const auto attempt = [](const std::string& path, std::string_view plugin) {
    load::RecordedFiles disk = small_ruleset_files();
    disk.files[path] = plugin;
    return load_and_use({.ruleset = "data/few", .plugins = {path}}, disk);
  };
  // Or else every input would be turned away at the door, and the fuzzer would pass.
  static const bool loads_alone = attempt("data/empty.ruleset", "");
  insist(loads_alone, "the few names do not load");
  attempt("data/" + file_name, text);
}

game::Game small_game() {
  static const game::Game game = [] {
    Report report;
    const auto rules = load::load_ruleset(
        {.ruleset = "hearth", .own_folders = {source_folder() + "/rulesets"}}, report);
    insist(rules != nullptr, render(report));
    auto begun = game::new_game(rules, {.seed = 1,
                                        .players = {{.name = "Ash"}, {.ai = AiLevel::hard}},
                                        .width = 20,
                                        .height = 20});
    insist(static_cast<bool>(begun), begun ? "" : begun.error().reason);
    return std::move(*begun);
  }();
  return game;
}

void insist_on_invariants(const game::Game& game) {
  for (const std::string& breach : game::check_invariants(game)) {
    insist(false, breach);
  }
}

}  // namespace civrules::fuzz
