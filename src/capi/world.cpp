// The C API for creating a world, filling it with players, cities, units and facts, and saving it.

#include "capi/boundary.hpp"
#include "host/facts/fact_reading.hpp"

using namespace civrules;
using namespace civrules::capi;

civrules_status civrules_world_new(const civrules_rules* rules, uint64_t seed,
                                   civrules_world** world) {
  clear(world);
  return guarded([&] {
    require(world, "world");
    const auto made = std::make_shared<civrules_world>(required(rules, "rules"), seed);
    made->self = made;
    *world = made.get();
  });
}

void civrules_world_free(civrules_world* world) {
  if (world != nullptr) {
    // Moved out first, since this may be the last reference to the world that holds it.
    const std::shared_ptr<civrules_world> reference = std::move(world->self);
  }
}

civrules_status civrules_make_map(civrules_world* world, int width, int height, unsigned topology,
                                  const char* terrain) {
  return guarded(world,
                 [&] { world->host.make_map(width, height, topology, text(terrain, "terrain")); });
}

civrules_status civrules_add_player(civrules_world* world, civrules_id player) {
  return guarded(world, [&] { world->host.add_player(player); });
}

civrules_status civrules_add_city(civrules_world* world, civrules_id city, civrules_id owner) {
  return guarded(world, [&] { world->host.add_city(city, owner); });
}

civrules_status civrules_add_unit(civrules_world* world, civrules_id unit, civrules_id owner,
                                  const char* unit_type) {
  return guarded(world, [&] { world->host.add_unit(unit, owner, text(unit_type, "unit_type")); });
}

civrules_status civrules_remove_player(civrules_world* world, civrules_id player) {
  return guarded(world, [&] { world->host.remove_player(player); });
}

civrules_status civrules_remove_city(civrules_world* world, civrules_id city) {
  return guarded(world, [&] { world->host.remove_city(city); });
}

civrules_status civrules_remove_unit(civrules_world* world, civrules_id unit) {
  return guarded(world, [&] { world->host.remove_unit(unit); });
}

civrules_status civrules_set(civrules_world* world, const char* fact, civrules_id subject,
                             const char* name, int64_t value) {
  return guarded(world, [&] {
    world->host.set({text(fact, "fact"), subject, std::nullopt, optional_text(name), value});
  });
}

civrules_status civrules_link(civrules_world* world, const char* fact, civrules_id subject,
                              civrules_id other, const char* name, int64_t value) {
  return guarded(world, [&] {
    world->host.set({text(fact, "fact"), subject, other, optional_text(name), value});
  });
}

civrules_status civrules_get(civrules_world* world, const char* fact, civrules_id subject,
                             const char* name, int64_t* value) {
  return answer(world, value, "value", [&](const host::HostState& state) {
    return host::read_fact(state, {text(fact, "fact"), subject, std::nullopt, optional_text(name)});
  });
}

civrules_status civrules_get_link(civrules_world* world, const char* fact, civrules_id subject,
                                  civrules_id other, const char* name, int64_t* value) {
  return answer(world, value, "value", [&](const host::HostState& state) {
    return host::read_fact(state, {text(fact, "fact"), subject, other, optional_text(name)});
  });
}

civrules_status civrules_get_all(civrules_world* world, const char* fact, civrules_id subject,
                                 const civrules_fact_value** first) {
  return answer(world, first, "first", [&](const host::HostState& state) {
    const std::vector<host::FactValue> values = host::read_all(state, text(fact, "fact"), subject);
    ResultList<civrules_fact_value>& list = world->fact_values;
    list.clear();
    for (const host::FactValue& each : values) {
      list.add({.is_link = each.other ? 1 : 0,
                .other = each.other.value_or(0),
                .name = list.keep_or_null(each.name),
                .value = each.value});
    }
    return list.first();
  });
}

civrules_status civrules_facts_read(civrules_world* world, const civrules_fact_read** first) {
  return answer(world, first, "first", [&](const host::HostState& state) {
    ResultList<civrules_fact_read>& list = world->facts_read;
    list.clear();
    for (const host::FactRead& read : world->host.facts_read()) {
      list.add({.fact = list.keep(read.fact),
                .name = list.keep_or_null(read.name),
                .place = list.keep(state.host_rules->place(read.span)),
                .was_set = read.was_set ? 1 : 0});
    }
    return list.first();
  });
}

civrules_status civrules_save(civrules_world* world, const void** state, size_t* size) {
  clear(state);
  clear(size);
  return guarded(world, [&] {
    require(state, "state");
    require(size, "size");
    world->saved_state = world->host.save();
    *state = world->saved_state.data();
    *size = world->saved_state.size();
  });
}

civrules_status civrules_restore(civrules_world* world, const void* state, size_t size,
                                 size_t* dropped) {
  clear(dropped);
  return guarded(world, [&] {
    require(state, "state");
    const int count = world->host.restore({static_cast<const char*>(state), size});
    if (dropped != nullptr) {
      *dropped = static_cast<size_t>(count);
    }
  });
}
