#include "host/host_state.hpp"

namespace civrules::host {
namespace {

/// The index of the context's thing of that kind, or -1 if it has none.
int thing_in(const Context& context, EntityKind kind) {
  switch (kind) {
    case EntityKind::player: return context.player.value();
    case EntityKind::city: return context.city.value();
    case EntityKind::unit: return context.unit.value();
    default: return 0;
  }
}

}  // namespace

std::optional<HostState::UnstatedFact> HostState::first_unstated(const Needs& needs,
                                                                 const Context& context) const {
  RequiredFacts own = needs.of_context;
  if ((own | needs.of_all).contains(RequiredFact::year_text) && year_label.empty()) {
    own.insert(RequiredFact::year);
    if (rules().calendar.fragments > 0) {
      own.insert(RequiredFact::fragment);
    }
  }
  RequiredFacts open = unstated.anywhere() - RequiredFacts{RequiredFact::year_text};
  if (context.tile || !has_map()) {
    open = open - tile_facts;
  }
  if (rules().governments.size() < 2) {
    open.erase(RequiredFact::government);
  }
  for (const RequiredFact fact : (own & open)) {
    if (const int thing = thing_in(context, subject_of(fact));
        thing >= 0 && unstated.lacks(fact, thing)) {
      return UnstatedFact(fact, thing);
    }
  }
  const RequiredFacts of_some = needs.of_all & open;
  return of_some.empty() ? std::optional<UnstatedFact>()
                         : UnstatedFact(*of_some.begin(), unstated.first_without(*of_some.begin()));
}

void HostState::throw_if_unstated(const Needs& needs, const Context& context,
                                  std::string_view reader) const {
  const std::optional<UnstatedFact> found = first_unstated(needs, context);
  if (!found) {
    return;
  }
  const auto [fact, thing] = *found;
  std::string subject;
  switch (subject_of(fact)) {
    case EntityKind::player: subject = " for " + players.describe(PlayerId(thing)); break;
    case EntityKind::city: subject = " for " + cities.describe(CityId(thing)); break;
    case EntityKind::unit: subject = " for " + units.describe(UnitId(thing)); break;
    default: break;
  }
  throw HostError(HostErrorKind::missing_fact, "{} needs {}, which has not been stated{}", reader,
                  name_of(fact), subject);
}

void HostState::note_added(EntityKind kind, std::size_t thing) {
  unstated.add(kind, thing);
  if (!host_rules->needs().of_all_effects().of_all.empty()) {
    revise_all();
  }
}

void HostState::set_stated(RequiredFact fact, std::size_t thing, bool is_stated) {
  const Needs& needs = host_rules->needs().of_all_effects();
  if (!unstated.set_stated(fact, thing, is_stated) ||
      !(needs.of_context | needs.of_all).contains(fact)) {
    return;
  }
  if (subject_of(fact) == EntityKind::unit && !needs.of_all.contains(fact)) {
    revise_units();
  } else {
    revise_all();
  }
}

TaxRates HostState::rates(PlayerId id) const {
  const TaxRates stated = formula_facts.players[id].rates;
  if (const int sum = stated.science + stated.tax + stated.luxury; sum != 100) {
    throw HostError(
        HostErrorKind::missing_fact,
        "a city's output needs player.rate, whose science, gold and luxury add up to {} "
        "for {}, and not to 100",
        sum, players.describe(id));
  }
  return stated;
}

}  // namespace civrules::host
