// The C API for listing and answering the choices that events put to players.

#include "base/utf8.hpp"
#include "capi/boundary.hpp"
#include "rules/wording.hpp"

using namespace civrules;
using namespace civrules::capi;

namespace {

void store_choice(StoredChoices& stored, const host::HostState& state,
                  const OfferedChoice& choice) {
  const Ruleset& rules = state.world.rules();
  const auto names = option_names(rules);
  const auto keep = [&](std::string_view words) { return stored.list.keep(printable(words)); };
  StoredChoices::Details& details = stored.details.emplace_back();
  details.host_context = host_context_of(state, choice.context);
  details.context = context_of(details.host_context);
  for (const OfferedOption& option : choice.options) {
    details.options.add({.name = keep(names[option.id]),
                         .text = keep(option.text),
                         .consequences = keep(option.consequences),
                         .closed_because = option.is_open() ? nullptr : keep(option.closed_because),
                         .is_default = option.is_default ? 1 : 0,
                         .weight = option.weight.value_or(-1)});
  }
  stored.list.add({.number = choice.number,
                   .name = keep(qualified_name(rules, rules.choices[choice.id])),
                   .title = keep(choice.title),
                   .text = keep(choice.text),
                   .context = &details.context,
                   .options = details.options.first()});
}

}  // namespace

civrules_status civrules_choices(civrules_world* world, civrules_id player,
                                 const civrules_choice** first) {
  return answer(world, first, "first", [&](const host::HostState& state) {
    const std::vector<OfferedChoice> choices = world->host.choices(player);
    world->choices.list.clear();
    world->choices.details.clear();
    for (const OfferedChoice& choice : choices) {
      store_choice(world->choices, state, choice);
    }
    return world->choices.list.first();
  });
}

civrules_status civrules_choose(civrules_world* world, int64_t choice, const char* option) {
  return guarded(world, [&] { world->host.choose(choice, optional_text(option)); });
}
