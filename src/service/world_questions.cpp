#include "service/world_questions.hpp"

#include "service/host_json.hpp"

namespace civrules::service {
namespace answers {
namespace {

using State = const host::HostState&;
using Params = const Json&;

host::HostNameKind kind_in(Params params) {
  return host::find_kind(text_in(params, "kind"));
}

constexpr auto all = std::to_array<WorldQuestion>({
    {"world.list", [](State s, Params p) { return list_definitions(*s.host_rules, p); }},
    {"world.describe", [](State s, Params p) { return describe_definition(*s.host_rules, p); }},
    {"world.get", [](State s, Params p) -> Json {
       return host::read_fact(s, {text_in(p, "fact"), id_in(p, "subject"), value_in<host::HostId>(p, "other"), text_in(p, "name")});
     }},
    {"world.get_all", [](State s, Params p) {
       return list_of(host::read_all(s, text_in(p, "fact"), id_in(p, "subject")));
     }},

    {"world.effect", [](State s, Params p) -> Json {
       return host::effect(s, text_in(p, "effect"), host_context_in(p));
     }},
    {"world.allows", [](State s, Params p) {
       return json_of(host::allows(s, kind_in(p), text_in(p, "name"), host_context_in(p), host_context_in(p, "target")));
     }},
    {"world.test", [](State s, Params p) {
       return json_of(host::test(s, text_in(p, "type"), text_in(p, "name"), text_in(p, "range"), host_context_in(p)));
     }},
    {"world.why", [](State s, Params p) {
       return list_of(host::why(s, kind_in(p), text_in(p, "name"), host_context_in(p), host_context_in(p, "target")));
     }},

    {"world.tile_output", [](State s, Params p) { return json_of(host::tile_output(s, host_context_in(p))); }},
    {"world.city_figures", [](State s, Params p) { return json_of(host::city_report(s, id_in(p, "city"))); }},
    {"world.upkeep", [](State s, Params p) { return json_of(host::upkeep(s, host_context_in(p))); }},
    {"world.combat_odds", [](State s, Params p) {
       return json_of(host::combat_odds(s, id_in(p, "attacker"), id_in(p, "defender")));
     }},
    {"world.best_defender", [](State s, Params p) {
       const auto defender = host::best_defender(s, id_in(p, "attacker"), id_in(p, "tile"));
       return defender ? Json(*defender) : Json();
     }},
    {"world.move_rate", [](State s, Params p) -> Json { return host::move_rate(s, id_in(p, "unit")); }},
    {"world.step_cost", [](State s, Params p) -> Json {
       return host::step_cost(s, id_in(p, "unit"), id_in(p, "from"), id_in(p, "to"));
     }},
    {"world.tiles_within", [](State s, Params p) -> Json {
       return host::tiles_within(s, id_in(p, "tile"), p["radius_sq"].get<std::int64_t>());
     }},
    {"world.build_cost", [](State s, Params p) -> Json {
       return host::build_cost(s, id_in(p, "city"), kind_in(p), text_in(p, "name"));
     }},
    {"world.buy_price", [](State s, Params p) -> Json { return host::buy_price(s, id_in(p, "city")); }},
    {"world.tech_cost", [](State s, Params p) -> Json {
       return host::tech_cost(s, id_in(p, "player"), text_in(p, "tech"));
     }},
    {"world.legal", [](State s, Params p) {
       return json_of(host::legality(s, text_in(p, "kind"), text_in(p, "name"), host_context_in(p), host_context_in(p, "target")));
     }},
});

}  // namespace
}  // namespace answers

std::span<const WorldQuestion> world_questions() {
  return answers::all;
}

Json list_definitions(const host::HostRules& host_rules, const Json& params) {
  return list_of(host_rules.list(answers::kind_in(params)));
}

Json describe_definition(const host::HostRules& host_rules, const Json& params) {
  const host::HostNameKind kind = answers::kind_in(params);
  Json json;
  for (const RuleEntry& entry :
       host::describe(host_rules, kind, host_rules.find(kind, text_in(params, "name")))) {
    json[entry.key] = json_of(entry);
  }
  return json;
}

}  // namespace civrules::service
