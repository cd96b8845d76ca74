// The C API's queries: effects, requirements and explanations.

#include "host/questions.hpp"

#include <fmt/format.h>

#include "capi/boundary.hpp"

using namespace civrules;
using namespace civrules::capi;

namespace {

int truth_in_c(Truth truth) {
  switch (truth) {
    case Truth::no: return CIVRULES_NO;
    case Truth::yes: return CIVRULES_YES;
    case Truth::maybe: break;
  }
  return CIVRULES_MAYBE;
}

/// The slow path of a prepared query: it checks the arguments, and resolves the context again.
[[gnu::noinline, gnu::cold]] civrules_status checked_effect(civrules_prepared* prepared, int number,
                                                            int* total) {
  clear(total);
  return guarded(prepared != nullptr ? prepared->world.get() : nullptr, [&] {
    host::check_range("the effect's number", number, 0, effect_type_count - 1);
    prepared->context.refresh();
    required(total, "total") = prepared->context.effect(static_cast<EffectType>(number));
  });
}

/// A prepared query that the cache cannot answer. It is not inlined, so that the cached query needs
/// no stack frame.
[[gnu::noinline]] civrules_status uncached_effect(civrules_prepared* prepared, int number,
                                                  int* total) {
  if (!prepared->context.is_current()) {
    return checked_effect(prepared, number, total);
  }
  try {
    *total = prepared->context.effect(static_cast<EffectType>(number));
    return CIVRULES_OK;
  } catch (...) {
    *total = 0;
    return handle_failure(prepared->world.get());
  }
}

}  // namespace

civrules_status civrules_effect(civrules_world* world, const char* effect,
                                const civrules_context* context, int* total) {
  return answer(world, total, "total", [&](const host::HostState& state) {
    return host::effect(state, text(effect, "effect"), host_context_of(context));
  });
}

civrules_status civrules_effect_number(civrules_world* world, const char* effect, int* number) {
  return answer(world, number, "number", [&](const host::HostState& state) {
    return state.host_rules->find(host::HostNameKind::effect, text(effect, "effect"));
  });
}

civrules_status civrules_prepare(civrules_world* world, const civrules_context* context,
                                 civrules_prepared** prepared) {
  return answer(world, prepared, "prepared", [&](const host::HostState& state) {
    return new civrules_prepared{{state, host_context_of(context)}, world->self};
  });
}

civrules_status civrules_prepared_effect(civrules_prepared* prepared, int number, int* total) {
  if (prepared == nullptr || total == nullptr ||
      static_cast<unsigned>(number) >= effect_type_count) {
    return checked_effect(prepared, number, total);
  }
  if (const auto cached = prepared->context.cached_effect(static_cast<EffectType>(number)))
      [[likely]] {
    *total = *cached;
    return CIVRULES_OK;
  }
  return uncached_effect(prepared, number, total);
}

void civrules_prepared_free(civrules_prepared* prepared) {
  delete prepared;
}

civrules_status civrules_allows(civrules_world* world, const char* kind, const char* name,
                                const civrules_context* context, const civrules_context* target,
                                int* truth) {
  return answer(world, truth, "truth", [&](const host::HostState& state) {
    return truth_in_c(host::allows(state, host::find_kind(text(kind, "kind")), text(name, "name"),
                                   host_context_of(context), host_context_of(target)));
  });
}

civrules_status civrules_test(civrules_world* world, const char* type, const char* name,
                              const char* range, const civrules_context* context, int* truth) {
  return answer(world, truth, "truth", [&](const host::HostState& state) {
    return truth_in_c(host::test(state, text(type, "type"), text(name, "name"),
                                 optional_text(range), host_context_of(context)));
  });
}

civrules_status civrules_why(civrules_world* world, const char* kind, const char* name,
                             const civrules_context* context, const civrules_context* target,
                             const civrules_finding** first) {
  return answer(world, first, "first", [&](const host::HostState& state) {
    const std::vector<host::RuleExplanation> findings =
        host::why(state, host::find_kind(text(kind, "kind")), text(name, "name"),
                  host_context_of(context), host_context_of(target));
    ResultList<civrules_finding>& list = world->findings;
    list.clear();
    for (const host::RuleExplanation& finding : findings) {
      list.add({.rule = list.keep(finding.rule),
                .place = list.keep(finding.place),
                .obstacles = list.keep_or_null(fmt::to_string(fmt::join(finding.obstacles, "\n"))),
                .value = finding.value});
    }
    return list.first();
  });
}
