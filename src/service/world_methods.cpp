// The methods `rules.*` and `world.*`, which are the operations of the C API in JSON.

#include <mutex>

#include <nlohmann/json.hpp>

#include "host/host_world.hpp"
#include "service/host_json.hpp"
#include "service/rpc_methods.hpp"
#include "service/ruleset_cache.hpp"
#include "service/world_questions.hpp"
#include "wire/diagnostic_json.hpp"

namespace civrules::service {
namespace {

using host::HostId;

constexpr std::size_t max_cities_and_units = 200'000;
constexpr int max_waiting_calls = 100'000;
constexpr std::size_t max_outcomes_at_once = 1000;

using Names = std::vector<std::string>;

// The methods of one world.

/// A world, with the client that made it and the names of its rules. Only that client's requests
/// touch it, and those come one at a time, so it needs no lock.
struct ClientWorld : host::HostWorld {
  using HostWorld::HostWorld;

  std::uint64_t number = 0;
  const RpcCaller* owner = nullptr;
  load::RulesetRequest rules;
  std::optional<Names> kept_facts;
  /// How many calls have added to the event queue since it was last empty.
  int waiting_calls = 0;
};

/// Sends `world.warnings`, if the world's client has said which facts it keeps.
void warn_of_unkept_facts(const ClientWorld& world) {
  if (world.kept_facts) {
    Report report;
    report.sources() = world.state().rules().sources;
    host::check_kept_facts(*world.state().host_rules, *world.kept_facts, report);
    const Json diagnostics = wire::json_of(report);
    world.owner->send(wire::request_message(
        "world.warnings", {{"world", world.number}, {"diagnostics", diagnostics}}));
  }
}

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
    for (const auto& [method, answer] : world_questions()) {
      methods[std::string(method)] =
          on_world([ask = answer](ClientWorld& w, RpcParams p) { return ask(w.state(), p); });
    }
    add_methods_for_events(methods);
  }

  void forget(const RpcCaller& caller) override {
    // They are destroyed after the lock is released.
    std::vector<std::unique_ptr<ClientWorld>> dropped;
    const std::lock_guard lock(mutex_);
    for (auto& [number, world] : worlds_) {
      if (world->owner == &caller) {
        dropped.push_back(std::move(world));
      }
    }
    std::erase_if(worlds_, [](const auto& entry) { return !entry.second; });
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
      ClientWorld& world = find_world(caller, id_in(params, "world"));
      if constexpr (std::is_void_v<decltype(work(world, params))>) {
        work(world, params);
        return nullptr;
      } else {
        return work(world, params);
      }
    });
  }

  ClientWorld& find_world(const RpcCaller& caller, std::uint64_t number) {
    const std::lock_guard lock(mutex_);
    const auto found = worlds_.find(number);
    if (found == worlds_.end() || found->second->owner != &caller) {
      throw RpcError(RpcErrorCode::unknown_id, "this connection has no world {}", number);
    }
    return *found->second;
  }

  std::unique_ptr<ClientWorld> take_out(std::uint64_t number) {
    const std::lock_guard lock(mutex_);
    return std::move(worlds_.extract(number).mapped());
  }

  load::RulesetRequest request_in(RpcParams params) const {
    return cache_.request_for(std::string(text_in(params, "ruleset")),
                              value_in<Names>(params, "plugins").value_or(Names()));
  }

  Json check_rules(RpcParams params) {
    Report report;
    std::shared_ptr<const Ruleset> rules = cache_.read(request_in(params), report);
    if (const auto kept = value_in<Names>(params, "kept_facts"); kept && !report.has_errors()) {
      host::check_kept_facts(host::HostRules(std::move(rules)), *kept, report);
    }
    return wire::json_of(report);
  }

  /// Returns the lock on the table of worlds, or throws if that is full.
  std::unique_lock<std::mutex> lock_with_room() {
    std::unique_lock lock(mutex_);
    if (worlds_.size() >= settings_.max_worlds) {
      throw RpcError(RpcErrorCode::over_limit, "the service has its limit of {} worlds",
                     settings_.max_worlds);
    }
    return lock;
  }

  Json new_world(const RpcCaller& caller, RpcParams params) {
    // Checked before the rules are loaded too, so that a refusal is quick.
    lock_with_room();
    const load::RulesetRequest request = request_in(params);
    auto made = std::make_unique<ClientWorld>(cache_.get_or_load(request), id_in(params, "seed"));
    ClientWorld& world = *made;
    world.owner = &caller;
    world.rules = request;
    world.kept_facts = value_in<Names>(params, "kept_facts");
    for (const std::string& fact : world.kept_facts.value_or(Names())) {
      world.state().host_rules->find(host::HostNameKind::fact, fact);
    }
    {
      const auto lock = lock_with_room();
      world.number = ++last_world_;
      worlds_.emplace(world.number, std::move(made));
    }
    warn_of_unkept_facts(world);
    return world.number;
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
    methods["rules.check"] = [this](RpcCaller&, RpcParams p) { return check_rules(p); };
    methods["rules.list"] = translating_errors([this](RpcCaller&, RpcParams p) {
      return list_definitions(*cache_.get_or_load(request_in(p)), p);
    });
    methods["rules.describe"] = translating_errors([this](RpcCaller&, RpcParams p) {
      return describe_definition(*cache_.get_or_load(request_in(p)), p);
    });
    methods["world.new"] =
        translating_errors([this](RpcCaller& caller, RpcParams p) { return new_world(caller, p); });
    methods["world.free"] = on_world([this](ClientWorld& w, RpcParams) { take_out(w.number); });
    methods["world.use_rules"] = on_world([this](ClientWorld& w, RpcParams p) {
      load::RulesetRequest request = request_in(p);
      w.use_rules(cache_.get_or_load(request));
      w.rules = std::move(request);
      warn_of_unkept_facts(w);
    });
    methods["world.reload"] = on_world([this](ClientWorld& w, RpcParams) {
      w.use_rules(cache_.load(w.rules));
      warn_of_unkept_facts(w);
    });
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
    methods["world.facts_read"] = on_world(facts_read);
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
  /// Guards the next two.
  std::mutex mutex_;
  std::map<std::uint64_t, std::unique_ptr<ClientWorld>> worlds_;
  std::uint64_t last_world_ = 0;
};

}  // namespace

std::unique_ptr<RpcMethodGroup> world_methods(const ServiceSettings& settings) {
  return std::make_unique<WorldMethods>(settings);
}

}  // namespace civrules::service
