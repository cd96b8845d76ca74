// The C API's queries: effects, requirements and explanations.

#include "host/questions.hpp"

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

std::string as_lines(const std::vector<std::string>& lines) {
  std::string joined;
  for (const std::string& line : lines) {
    joined += (joined.empty() ? "" : "\n") + line;
  }
  return joined;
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
  clear(total);
  return guarded(world, [&] {
    required(total, "total") =
        host::effect(world->host.state(), text(effect, "effect"), host_context_of(context));
  });
}

civrules_status civrules_effect_number(civrules_world* world, const char* effect, int* number) {
  clear(number);
  return guarded(world, [&] {
    required(number, "number") =
        world->host.state().host_rules->find(host::HostNameKind::effect, text(effect, "effect"));
  });
}

civrules_status civrules_prepare(civrules_world* world, const civrules_context* context,
                                 civrules_prepared** prepared) {
  clear(prepared);
  return guarded(world, [&] {
    require(prepared, "prepared");
    *prepared = new civrules_prepared{{world->host.state(), host_context_of(context)}, world->self};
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
  clear(truth);
  return guarded(world, [&] {
    required(truth, "truth") = truth_in_c(
        host::allows(world->host.state(), host::find_kind(text(kind, "kind")), text(name, "name"),
                     host_context_of(context), host_context_of(target)));
  });
}

civrules_status civrules_test(civrules_world* world, const char* type, const char* name,
                              const char* range, const civrules_context* context, int* truth) {
  clear(truth);
  return guarded(world, [&] {
    required(truth, "truth") =
        truth_in_c(host::test(world->host.state(), text(type, "type"), text(name, "name"),
                              optional_text(range), host_context_of(context)));
  });
}

civrules_status civrules_why(civrules_world* world, const char* kind, const char* name,
                             const civrules_context* context, const civrules_context* target,
                             const civrules_finding** first) {
  clear(first);
  return guarded(world, [&] {
    require(first, "first");
    const std::vector<host::RuleExplanation> findings =
        host::why(world->host.state(), host::find_kind(text(kind, "kind")), text(name, "name"),
                  host_context_of(context), host_context_of(target));
    ResultList<civrules_finding>& list = world->findings;
    list.clear();
    for (const host::RuleExplanation& finding : findings) {
      list.add({.rule = list.keep(finding.rule),
                .place = list.keep(finding.place),
                .obstacles = list.keep_or_null(as_lines(finding.obstacles)),
                .value = finding.value});
    }
    *first = list.first();
  });
}
