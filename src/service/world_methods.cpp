// The methods `rules.*` and `world.*`, which are the operations of the C API in JSON.

#include <nlohmann/json.hpp>

#include "host/host_world.hpp"
#include "host/questions.hpp"
#include "service/host_json.hpp"
#include "service/rpc_methods.hpp"
#include "service/ruleset_cache.hpp"
#include "wire/diagnostic_json.hpp"

namespace civrules::service {
namespace {

using host::HostId;

constexpr std::size_t max_cities_and_units = 200'000;
constexpr int max_waiting_calls = 100'000;
constexpr std::size_t max_outcomes_at_once = 1000;

/// An array with the JSON of each thing. `more` holds any further arguments of json_of().
Json list_of(const auto& things, const auto&... more) {
  Json list = Json::array();
  for (const auto& thing : things) {
    list.push_back(json_of(thing, more...));
  }
  return list;
}

Json definitions_of(const host::HostRules& host_rules, const Json& params) {
  return list_of(host_rules.list(host::find_kind(text_in(params, "kind"))));
}

Json diagnostics_of(const load::RulesetRequest& request) {
  Report report;
  load::load_ruleset(request, report);
  return wire::json_of(report);
}

// The methods of one world.

/// A world, with the client that made it and the names of its rules.
struct ClientWorld : host::HostWorld {
  ClientWorld(const RpcCaller& its_owner, load::RulesetRequest its_rules,
              RulesetCache::SharedRules host_rules, std::uint64_t seed)
      : HostWorld(std::move(host_rules), seed), owner(&its_owner), rules(std::move(its_rules)) {}

  const RpcCaller* owner;
  load::RulesetRequest rules;
  /// How many calls have added to the event queue since it was last empty.
  int waiting_calls = 0;
};

void check_city_and_unit_limit(const ClientWorld& world) {
  if (world.state().cities.size() + world.state().units.size() >= max_cities_and_units) {
    throw RpcError(RpcErrorCode::over_limit, "a world has at most {} cities and units",
                   max_cities_and_units);
  }
}

/// Runs a call that may add to the queue, unless the queue is at its limit.
void add_to_queue(ClientWorld& world, auto call) {
  const EventQueue& events = world.state().events;
  world.waiting_calls = events.empty() ? 0 : world.waiting_calls;
  if (world.waiting_calls >= max_waiting_calls) {
    throw RpcError(
        RpcErrorCode::over_limit,
        "the queue has had its limit of {} events: take their outcomes until there is none",
        max_waiting_calls);
  }
  call();
  ++world.waiting_calls;
}

void fire(ClientWorld& world, const Json& params) {
  const std::string_view name = text_in(params, "event");
  const auto call = [&] { world.fire(name, host_context_in(params)); };
  // An event that no rule listens to is not queued.
  const host::HostState& state = world.state();
  if (state.world.has_effects(EventId(state.host_rules->find(host::HostNameKind::event, name)))) {
    add_to_queue(world, call);
  } else {
    call();
  }
}

/// Refuses to give a state that would be too long for `world.restore` to take back.
Json save(ClientWorld& world, const Json& /*params*/) {
  std::string state = world.save();
  if (wire::length_in_message(state) > wire::state_bytes) {
    throw RpcError(RpcErrorCode::over_limit, "the world's state is over the limit of {} MiB",
                   wire::state_bytes / limits::mebibyte);
  }
  return state;
}

void set_facts(ClientWorld& world, const Json& params) {
  const Json& facts = params["facts"];
  for (std::size_t i = 0; i < facts.size(); ++i) {
    const Json& fact = facts[i];
    try {
      world.set({text_in(fact, "fact"), id_in(fact, "subject"), value_in<HostId>(fact, "other"),
                 text_in(fact, "name"), value_in<std::int64_t>(fact, "value").value_or(1)});
    } catch (const host::HostError& fault) {
      RpcError error = error_of(fault);
      error.index = i;
      throw error;
    }
  }
}

Json facts_read(ClientWorld& world, const Json& /*params*/) {
  return list_of(world.facts_read(), *world.state().host_rules);
}

Json allows(ClientWorld& world, const Json& params) {
  return json_of(host::allows(world.state(), host::find_kind(text_in(params, "kind")),
                              text_in(params, "name"), host_context_in(params),
                              host_context_in(params, "target")));
}

Json test(ClientWorld& world, const Json& params) {
  return json_of(host::test(world.state(), text_in(params, "type"), text_in(params, "name"),
                            text_in(params, "range"), host_context_in(params)));
}

Json why(ClientWorld& world, const Json& params) {
  return list_of(host::why(world.state(), host::find_kind(text_in(params, "kind")),
                           text_in(params, "name"), host_context_in(params),
                           host_context_in(params, "target")));
}

Json next_outcome(ClientWorld& world, const Json& /*params*/) {
  const std::optional<host::HostOutcome> host_outcome = world.next_outcome();
  return host_outcome ? json_of(*host_outcome, world.message()) : Json();
}

Json take_outcomes(ClientWorld& world, const Json& params) {
  Json taken;
  Json& outcomes = taken["outcomes"] = Json::array();
  try {
    for (Json next; !(next = next_outcome(world, params)).is_null();) {
      outcomes.push_back(std::move(next));
      if (outcomes.size() == max_outcomes_at_once) {
        taken["more"] = true;
        break;
      }
    }
  } catch (const host::HostError& runaway) {
    // An error reply would lose the outcomes that came before it.
    taken["runaway"] = runaway.what();
  }
  return taken;
}

class WorldMethods : public RpcMethodGroup {
 public:
  explicit WorldMethods(const ServiceSettings& settings)
      : settings_(settings), cache_(settings.rules) {}

  void add_methods(RpcMethods& methods) override {
    add_methods_for_rules(methods);
    add_methods_for_facts(methods);
    add_methods_for_questions(methods);
    add_methods_for_events(methods);
  }

  void forget(const RpcCaller& caller) override {
    std::erase_if(worlds_, [&](const auto& entry) { return entry.second.owner == &caller; });
  }

 private:
  using RpcParams = const Json&;

  /// Makes a method that calls `work`, and turns the host layer's errors into JSON-RPC errors.
  static RpcMethod translating_errors(auto work) {
    return [work](RpcCaller& caller, RpcParams params) -> Json {
      try {
        return work(caller, params);
      } catch (const host::HostError& error) {
        throw error_of(error);
      }
    };
  }

  /// Makes a method that calls `work` with the world that the parameters name.
  RpcMethod on_world(auto work) {
    return translating_errors([this, work](RpcCaller& caller, RpcParams params) -> Json {
      const auto world = worlds_.find(id_in(params, "world"));
      if (world == worlds_.end() || world->second.owner != &caller) {
        throw RpcError(RpcErrorCode::unknown_id, "this connection has no world {}",
                       id_in(params, "world"));
      }
      if constexpr (std::is_void_v<decltype(work(world->second, params))>) {
        work(world->second, params);
        return nullptr;
      } else {
        return work(world->second, params);
      }
    });
  }

  load::RulesetRequest request_in(RpcParams params) const {
    using Names = std::vector<std::string>;
    return cache_.request_for(std::string(text_in(params, "ruleset")),
                              value_in<Names>(params, "plugins").value_or(Names()));
  }

  Json new_world(const RpcCaller& caller, RpcParams params) {
    if (worlds_.size() >= settings_.max_worlds) {
      throw RpcError(RpcErrorCode::over_limit, "the service has its limit of {} worlds",
                     settings_.max_worlds);
    }
    const load::RulesetRequest request = request_in(params);
    worlds_.try_emplace(last_world_ + 1, caller, request, cache_.get_or_load(request),
                        id_in(params, "seed"));
    return ++last_world_;
  }

  void make_map(ClientWorld& world, RpcParams params) const {
    const auto width = params["width"].get<std::int64_t>();
    const auto height = params["height"].get<std::int64_t>();
    if (width * height > settings_.max_tiles) {
      throw RpcError(RpcErrorCode::over_limit, "a map of this service has at most {} tiles",
                     settings_.max_tiles);
    }
    std::int64_t topology = 0;
    for (const Json& flag : params.value("topology", Json::array())) {
      topology |= 1 << index_of(parse_name<TopologyFlag>(flag.get<std::string>()).value());
    }
    world.make_map(width, height, topology, text_in(params, "terrain"));
  }

  void add_methods_for_rules(RpcMethods& methods) {
    methods["rules.check"] = [this](RpcCaller&, RpcParams p) {
      return diagnostics_of(request_in(p));
    };
    methods["rules.list"] = translating_errors([this](RpcCaller&, RpcParams p) {
      return definitions_of(*cache_.get_or_load(request_in(p)), p);
    });
    methods["world.new"] =
        translating_errors([this](RpcCaller& caller, RpcParams p) { return new_world(caller, p); });
    methods["world.free"] =
        on_world([this](ClientWorld&, RpcParams p) { worlds_.erase(id_in(p, "world")); });
    methods["world.list"] = on_world(
        [](ClientWorld& w, RpcParams p) { return definitions_of(*w.state().host_rules, p); });
    methods["world.use_rules"] = on_world([this](ClientWorld& w, RpcParams p) {
      load::RulesetRequest request = request_in(p);
      w.use_rules(cache_.get_or_load(request));
      w.rules = std::move(request);
    });
    methods["world.reload"] =
        on_world([this](ClientWorld& w, RpcParams) { w.use_rules(cache_.load(w.rules)); });
    methods["world.save"] = on_world(save);
    methods["world.restore"] =
        on_world([](ClientWorld& w, RpcParams p) { return w.restore(text_in(p, "state")); });
  }

  void add_methods_for_facts(RpcMethods& methods) {
    methods["world.make_map"] = on_world([this](ClientWorld& w, RpcParams p) { make_map(w, p); });
    methods["world.add_player"] =
        on_world([](ClientWorld& w, RpcParams p) { w.add_player(id_in(p, "player")); });
    methods["world.add_city"] = on_world([](ClientWorld& w, RpcParams p) {
      check_city_and_unit_limit(w);
      w.add_city(id_in(p, "city"), id_in(p, "owner"));
    });
    methods["world.add_unit"] = on_world([](ClientWorld& w, RpcParams p) {
      check_city_and_unit_limit(w);
      w.add_unit(id_in(p, "unit"), id_in(p, "owner"), text_in(p, "unit_type"));
    });
    methods["world.remove_player"] =
        on_world([](ClientWorld& w, RpcParams p) { w.remove_player(id_in(p, "player")); });
    methods["world.remove_city"] =
        on_world([](ClientWorld& w, RpcParams p) { w.remove_city(id_in(p, "city")); });
    methods["world.remove_unit"] =
        on_world([](ClientWorld& w, RpcParams p) { w.remove_unit(id_in(p, "unit")); });
    methods["world.set"] = on_world(set_facts);
    methods["world.get"] = on_world([](ClientWorld& w, RpcParams p) {
      return w.get(text_in(p, "fact"), id_in(p, "subject"), text_in(p, "name"));
    });
    methods["world.facts_read"] = on_world(facts_read);
  }

  void add_methods_for_questions(RpcMethods& methods) {
    methods["world.effect"] = on_world([](ClientWorld& w, RpcParams p) {
      return host::effect(w.state(), text_in(p, "effect"), host_context_in(p));
    });
    methods["world.allows"] = on_world(allows);
    methods["world.test"] = on_world(test);
    methods["world.why"] = on_world(why);
  }

  void add_methods_for_events(RpcMethods& methods) {
    methods["world.fire"] = on_world(fire);
    methods["world.next_outcome"] = on_world(next_outcome);
    methods["world.take_outcomes"] = on_world(take_outcomes);
    methods["world.impossible"] = on_world([](ClientWorld& w, RpcParams) { w.impossible(); });
    methods["world.message"] =
        on_world([](ClientWorld& w, RpcParams p) { return w.message(text_in(p, "value")); });
    methods["world.choices"] = on_world([](ClientWorld& w, RpcParams p) {
      return list_of(w.choices(id_in(p, "player")), w.state());
    });
    methods["world.choose"] = on_world([](ClientWorld& w, RpcParams p) {
      w.choose(p["choice"].get<std::int64_t>(), text_in(p, "option"));
    });
    methods["world.expire_variables"] =
        on_world([](ClientWorld& w, RpcParams) { add_to_queue(w, [&] { w.expire_variables(); }); });
    methods["world.advance_discoveries"] = on_world([](ClientWorld& w, RpcParams p) {
      add_to_queue(w,
                   [&] { w.advance_discoveries(value_in<std::int64_t>(p, "days").value_or(0)); });
    });
    methods["world.inherit_discoveries"] =
        on_world([](ClientWorld& w, RpcParams p) { w.inherit_discoveries(id_in(p, "city")); });
  }

  const ServiceSettings& settings_;
  RulesetCache cache_;
  std::map<std::uint64_t, ClientWorld> worlds_;
  std::uint64_t last_world_ = 0;
};

}  // namespace

std::unique_ptr<RpcMethodGroup> world_methods(const ServiceSettings& settings) {
  return std::make_unique<WorldMethods>(settings);
}

}  // namespace civrules::service
