#include "host/facts/required_facts.hpp"

#include <algorithm>

namespace civrules::host {

void UnstatedFacts::add(EntityKind kind, std::size_t thing) {
  std::vector<RequiredFacts>& things = unstated_[kind];
  things.resize(std::max(things.size(), thing + 1));
  for (const RequiredFact fact : values_of<RequiredFact>()) {
    if (subject_of(fact) == kind) {
      set_stated(fact, thing, false);
    }
  }
}

void UnstatedFacts::remove(EntityKind kind, std::size_t thing) {
  for (const RequiredFact fact : RequiredFacts(unstated_[kind][thing])) {
    set_stated(fact, thing, true);
  }
}

bool UnstatedFacts::set_stated(RequiredFact fact, std::size_t thing, bool is_stated) {
  if (lacks(fact, thing) != is_stated) {
    return false;
  }
  unstated_[subject_of(fact)][thing].set(fact, !is_stated);
  counts_[fact] += is_stated ? -1 : 1;
  anywhere_.set(fact, counts_[fact] > 0);
  return true;
}

std::size_t UnstatedFacts::first_without(RequiredFact fact) const {
  std::size_t thing = 0;
  while (!lacks(fact, thing)) {
    ++thing;
  }
  return thing;
}

}  // namespace civrules::host
