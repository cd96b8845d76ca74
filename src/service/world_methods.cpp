// Worlds for hosts: the C API's operations, in JSON.

#include <nlohmann/json.hpp>

#include "engine/host/host_world.hpp"
#include "engine/host/questions.hpp"
#include "service/library.hpp"
#include "service/methods.hpp"

namespace civrules::service {
namespace {

using host::HostId;
using host::Situation;

constexpr std::size_t most_pieces = 200'000;
constexpr int most_waiting_calls = 100'000;
constexpr std::size_t most_outcomes_at_once = 1000;

// From JSON. The schema has seen to the types.

/// Empty if it is left out.
std::string_view text_in(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() ? found->get_ref<const std::string&>() : std::string_view();
}

template <class Value>
std::optional<Value> value_in(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() ? std::optional(found->get<Value>()) : std::nullopt;
}

HostId id_in(const Json& object, std::string_view key) {
  return value_in<HostId>(object, key).value_or(0);
}

constexpr auto id_parts =
    std::to_array<std::pair<std::string_view, std::optional<HostId> Situation::*>>({
        {"player", &Situation::player},
        {"other_player", &Situation::other_player},
        {"city", &Situation::city},
        {"unit", &Situation::unit},
        {"tile", &Situation::tile},
        {"other_tile", &Situation::other_tile},
    });

constexpr auto named_parts = std::to_array<std::pair<std::string_view, std::string Situation::*>>({
    {"building", &Situation::building},
    {"unit_type", &Situation::unit_type},
    {"output", &Situation::output},
    {"specialist", &Situation::specialist},
    {"action", &Situation::action},
    {"extra", &Situation::extra},
    {"activity", &Situation::activity},
    {"vision_layer", &Situation::vision_layer},
    {"intelligence", &Situation::intelligence},
    {"thing", &Situation::thing},
});

Situation situation_in(const Json& params, std::string_view key = "context") {
  Situation situation;
  if (const auto context = params.find(key); context != params.end()) {
    for (const auto& [name, part] : id_parts) {
      situation.*part = value_in<HostId>(*context, name);
    }
    for (const auto& [name, part] : named_parts) {
      situation.*part = text_in(*context, name);
    }
    situation.exact = value_in<bool>(*context, "exact").value_or(false);
  }
  return situation;
}

Error error_of(const host::Error& error) {
  const auto code = [&] {
    switch (error.fault()) {
      case host::Fault::unknown_name: return ErrorCode::unknown_name;
      case host::Fault::unknown_id: return ErrorCode::unknown_id;
      case host::Fault::out_of_range: return ErrorCode::out_of_range;
      case host::Fault::conflict: return ErrorCode::conflict;
      case host::Fault::busy: return ErrorCode::busy;
      case host::Fault::bad_rules: return ErrorCode::bad_rules;
      case host::Fault::bad_state: return ErrorCode::bad_state;
      case host::Fault::runaway: return ErrorCode::runaway;
      case host::Fault::bad_argument: break;
    }
    return ErrorCode::invalid_params;
  };
  return {code(), "{}", error.what()};
}

// To JSON.

void add_unless_empty(Json& object, std::string_view key, std::string_view text) {
  if (!text.empty()) {
    object[key] = text;
  }
}

Json json_of(const Situation& situation) {
  Json context = Json::object();
  for (const auto& [name, part] : id_parts) {
    if (situation.*part) {
      context[name] = *(situation.*part);
    }
  }
  for (const auto& [name, part] : named_parts) {
    add_unless_empty(context, name, situation.*part);
  }
  if (situation.exact) {
    context["exact"] = true;
  }
  return context;
}

Json json_of(const host::Order& order, std::string_view message) {
  using enum Delivery::Status;
  Json outcome;
  outcome["state"] = order.status == to_apply  ? "to_apply"
                     : order.status == applied ? "applied"
                                               : "skipped";
  outcome["kind"] = order.kind;
  outcome["amount"] = order.amount;
  // Many JSON readers would round a number of 64 bits.
  outcome["draw"] = std::to_string(order.draw);
  outcome["context"] = json_of(order.situation);
  outcome["rule"] = order.rule;
  add_unless_empty(outcome, "place", order.place);
  add_unless_empty(outcome, "name", order.name);
  add_unless_empty(outcome, "event", order.event);
  add_unless_empty(outcome, "message", message);
  for (const host::TableCell& cell : order.table) {
    Json& written = outcome["cells"].emplace_back();
    written = {{"row", cell.row}, {"column", cell.column}, {"value", cell.value}};
    add_unless_empty(written, "name", cell.name);
  }
  return outcome;
}

Json json_of(Truth truth) {
  return truth == Truth::yes ? "yes" : truth == Truth::no ? "no" : "maybe";
}

Json definitions_of(const host::Rulebook& book, const Json& params) {
  Json list = Json::array();
  for (const host::Definition& each : book.list(host::find_kind(text_in(params, "kind")))) {
    list.push_back({{"name", each.name},
                    {"display_name", printable(each.display_name)},
                    {"help", printable(each.help)}});
  }
  return list;
}

Json diagnostics_of(const load::Request& request) {
  Report report;
  load::load_ruleset(request, report);
  Json list = Json::array();
  for (const Diagnostic& fault : report.diagnostics()) {
    const Place place = report.sources().place(fault.span);
    list.push_back({{"severity", name_of(fault.severity)},
                    {"code", fault.code.name},
                    {"file", printable(place.file)},
                    {"line", place.line},
                    {"column", place.column},
                    {"message", printable(fault.message)},
                    {"text", render(fault, report.sources())}});
  }
  return list;
}

// The methods of one world.

struct OpenWorld : host::HostWorld {
  OpenWorld(const Caller& its_owner, load::Request its_rules, Library::Book book,
            std::uint64_t seed)
      : HostWorld(std::move(book), seed), owner(&its_owner), rules(std::move(its_rules)) {}

  const Caller* owner;
  load::Request rules;
  /// Those that have added to the queue since it was last empty.
  int waiting_calls = 0;
};

void require_room_for_piece(const OpenWorld& world) {
  if (world.state().cities.size() + world.state().units.size() >= most_pieces) {
    throw Error(ErrorCode::over_limit, "a world has at most {} cities and units", most_pieces);
  }
}

void require_room_in_queue(OpenWorld& world) {
  if (world.waiting_calls >= most_waiting_calls) {
    throw Error(ErrorCode::over_limit, "{} events are waiting: take their outcomes first",
                most_waiting_calls);
  }
  ++world.waiting_calls;
}

void set_facts(OpenWorld& world, const Json& params) {
  const Json& facts = params["facts"];
  for (std::size_t i = 0; i < facts.size(); ++i) {
    const Json& fact = facts[i];
    try {
      world.set({text_in(fact, "fact"), id_in(fact, "subject"), value_in<HostId>(fact, "other"),
                 text_in(fact, "name"), value_in<std::int64_t>(fact, "value").value_or(1)});
    } catch (const host::Error& fault) {
      Error error = error_of(fault);
      error.index = i;
      throw error;
    }
  }
}

Json facts_read(OpenWorld& world, const Json& /*params*/) {
  Json list = Json::array();
  for (const host::FactRead& read : world.facts_read()) {
    list.push_back({{"fact", read.fact}, {"was_set", read.was_set}});
    add_unless_empty(list.back(), "name", read.name);
    add_unless_empty(list.back(), "place", world.state().book->place(read.span));
  }
  return list;
}

Json allows(OpenWorld& world, const Json& params) {
  return json_of(host::allows(world.state(), host::find_kind(text_in(params, "kind")),
                              text_in(params, "name"), situation_in(params),
                              situation_in(params, "target")));
}

Json test(OpenWorld& world, const Json& params) {
  const host::State& state = world.state();
  const auto requirement =
      load::resolve_requirement(state.world.rules(), text_in(params, "type"),
                                text_in(params, "name"), text_in(params, "range"));
  if (!requirement) {
    throw Error(ErrorCode::unknown_name, "{}", requirement.error());
  }
  return json_of(evaluate(state.world, *requirement, resolve(state, situation_in(params))));
}

Json why(OpenWorld& world, const Json& params) {
  Json list = Json::array();
  for (const host::Finding& finding :
       host::why(world.state(), host::find_kind(text_in(params, "kind")), text_in(params, "name"),
                 situation_in(params), situation_in(params, "target"))) {
    list.push_back(
        {{"rule", finding.rule}, {"value", finding.value}, {"obstacles", finding.obstacles}});
    add_unless_empty(list.back(), "place", finding.place);
  }
  return list;
}

Json next_outcome(OpenWorld& world, const Json& /*params*/) {
  const std::optional<host::Order> order = world.next_order();
  world.waiting_calls = order ? world.waiting_calls : 0;
  return order ? json_of(*order, world.message()) : Json();
}

Json take_outcomes(OpenWorld& world, const Json& params) {
  Json taken;
  Json& outcomes = taken["outcomes"] = Json::array();
  try {
    for (Json next; !(next = next_outcome(world, params)).is_null();) {
      outcomes.push_back(std::move(next));
      if (outcomes.size() == most_outcomes_at_once) {
        taken["more"] = true;
        break;
      }
    }
  } catch (const host::Error& runaway) {
    // As an error, it would lose the outcomes that came before it.
    taken["runaway"] = runaway.what();
  }
  return taken;
}

class WorldMethods : public MethodGroup {
 public:
  explicit WorldMethods(const Settings& settings) : settings_(settings), library_(settings.rules) {}

  void offer(Methods& methods) override {
    offer_rules(methods);
    offer_facts(methods);
    offer_questions(methods);
    offer_events(methods);
  }

  void forget(const Caller& caller) override {
    std::erase_if(worlds_, [&](const auto& entry) { return entry.second.owner == &caller; });
  }

 private:
  using Params = const Json&;

  static Method guarded(auto work) {
    return [work](Caller& caller, Params params) -> Json {
      try {
        return work(caller, params);
      } catch (const host::Error& error) {
        throw error_of(error);
      }
    };
  }

  /// The method that calls `work` with the world that the parameters name.
  Method on_world(auto work) {
    return guarded([this, work](Caller& caller, Params params) -> Json {
      const auto world = worlds_.find(id_in(params, "world"));
      if (world == worlds_.end() || world->second.owner != &caller) {
        throw Error(ErrorCode::unknown_id, "this connection has no world {}",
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

  load::Request request_in(Params params) const {
    using Names = std::vector<std::string>;
    return library_.request_for(std::string(text_in(params, "ruleset")),
                                value_in<Names>(params, "plugins").value_or(Names()));
  }

  Json new_world(const Caller& caller, Params params) {
    if (worlds_.size() >= settings_.max_worlds) {
      throw Error(ErrorCode::over_limit, "the service has its limit of {} worlds",
                  settings_.max_worlds);
    }
    const load::Request request = request_in(params);
    worlds_.try_emplace(last_world_ + 1, caller, request, library_.borrow(request),
                        id_in(params, "seed"));
    return ++last_world_;
  }

  void make_map(OpenWorld& world, Params params) const {
    const auto width = params["width"].get<std::int64_t>();
    const auto height = params["height"].get<std::int64_t>();
    if (width * height > settings_.max_tiles) {
      throw Error(ErrorCode::over_limit, "a map of this service has at most {} tiles",
                  settings_.max_tiles);
    }
    std::int64_t topology = 0;
    for (const Json& flag : params.value("topology", Json::array())) {
      topology |= 1 << index_of(parse_name<TopologyFlag>(flag.get<std::string>()).value());
    }
    world.make_map(width, height, topology, text_in(params, "terrain"));
  }

  void offer_rules(Methods& methods) {
    methods["rules.check"] = [this](Caller&, Params p) { return diagnostics_of(request_in(p)); };
    methods["rules.list"] = guarded(
        [this](Caller&, Params p) { return definitions_of(*library_.borrow(request_in(p)), p); });
    methods["world.new"] =
        guarded([this](Caller& caller, Params p) { return new_world(caller, p); });
    methods["world.free"] =
        on_world([this](OpenWorld&, Params p) { worlds_.erase(id_in(p, "world")); });
    methods["world.list"] =
        on_world([](OpenWorld& w, Params p) { return definitions_of(*w.state().book, p); });
    methods["world.use_rules"] = on_world([this](OpenWorld& w, Params p) {
      load::Request request = request_in(p);
      w.use_rules(library_.borrow(request));
      w.rules = std::move(request);
    });
    methods["world.reload"] =
        on_world([this](OpenWorld& w, Params) { w.use_rules(library_.load(w.rules)); });
    methods["world.save"] = on_world([](OpenWorld& w, Params) { return w.save(); });
    methods["world.restore"] =
        on_world([](OpenWorld& w, Params p) { return w.restore(text_in(p, "state")); });
  }

  void offer_facts(Methods& methods) {
    methods["world.make_map"] = on_world([this](OpenWorld& w, Params p) { make_map(w, p); });
    methods["world.add_player"] =
        on_world([](OpenWorld& w, Params p) { w.add_player(id_in(p, "player")); });
    methods["world.add_city"] = on_world([](OpenWorld& w, Params p) {
      require_room_for_piece(w);
      w.add_city(id_in(p, "city"), id_in(p, "owner"));
    });
    methods["world.add_unit"] = on_world([](OpenWorld& w, Params p) {
      require_room_for_piece(w);
      w.add_unit(id_in(p, "unit"), id_in(p, "owner"), text_in(p, "unit_type"));
    });
    methods["world.remove_player"] =
        on_world([](OpenWorld& w, Params p) { w.remove_player(id_in(p, "player")); });
    methods["world.remove_city"] =
        on_world([](OpenWorld& w, Params p) { w.remove_city(id_in(p, "city")); });
    methods["world.remove_unit"] =
        on_world([](OpenWorld& w, Params p) { w.remove_unit(id_in(p, "unit")); });
    methods["world.set"] = on_world(set_facts);
    methods["world.get"] = on_world([](OpenWorld& w, Params p) {
      return w.get(text_in(p, "fact"), id_in(p, "subject"), text_in(p, "name"));
    });
    methods["world.facts_read"] = on_world(facts_read);
  }

  void offer_questions(Methods& methods) {
    methods["world.effect"] = on_world([](OpenWorld& w, Params p) {
      return host::effect(w.state(), text_in(p, "effect"), situation_in(p));
    });
    methods["world.allows"] = on_world(allows);
    methods["world.test"] = on_world(test);
    methods["world.why"] = on_world(why);
  }

  void offer_events(Methods& methods) {
    methods["world.fire"] = on_world([](OpenWorld& w, Params p) {
      require_room_in_queue(w);
      w.fire(text_in(p, "event"), situation_in(p));
    });
    methods["world.next_outcome"] = on_world(next_outcome);
    methods["world.take_outcomes"] = on_world(take_outcomes);
    methods["world.impossible"] = on_world([](OpenWorld& w, Params) { w.impossible(); });
    methods["world.message"] =
        on_world([](OpenWorld& w, Params p) { return w.message(text_in(p, "value")); });
    methods["world.expire_variables"] =
        on_world([](OpenWorld& w, Params) { w.expire_variables(); });
    methods["world.advance_discoveries"] = on_world([](OpenWorld& w, Params p) {
      require_room_in_queue(w);
      w.advance_discoveries(value_in<std::int64_t>(p, "days").value_or(0));
    });
    methods["world.inherit_discoveries"] =
        on_world([](OpenWorld& w, Params p) { w.inherit_discoveries(id_in(p, "city")); });
  }

  const Settings& settings_;
  Library library_;
  std::map<std::uint64_t, OpenWorld> worlds_;
  std::uint64_t last_world_ = 0;
};

}  // namespace

std::unique_ptr<MethodGroup> world_methods(const Settings& settings) {
  return std::make_unique<WorldMethods>(settings);
}

}  // namespace civrules::service
