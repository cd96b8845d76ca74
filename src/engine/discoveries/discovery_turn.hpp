#pragma once

#include <cstdint>

#include "engine/context.hpp"

namespace civrules {

class EventQueue;
class World;
struct CityDiscoveryState;
struct Ruleset;

/// The day count and random seed of discoveries. They keep their own time, since their waits are
/// far longer than a game's calendar.
struct DiscoveryClock {
  std::uint64_t seed = 0;
  std::int64_t today = 0;

  static void fields(auto& self, auto& visit) {
    visit("seed", self.seed);
    visit("today", self.today);
  }
};

/// Lets `days` pass in every city: discoveries are scheduled, made, spread and lost, and knowledge
/// drifts. For each net change it queues the discovery's own outcomes and its event.
void advance_discoveries(World& world, EventQueue& events, DiscoveryClock& clock,
                         std::int64_t days);

/// Gives a newly founded city the discoveries and knowledge of its owner's nearest other city, as
/// if settlers had brought them.
void inherit_from_nearest_city(World& world, CityId city);

/// Gives a discovery with its gain effects. Its outcomes and event follow at the next advance.
/// False if the city has it already, or has one that keeps it out.
bool give_discovery(World& world, CityId city, DiscoveryId discovery);
/// The reverse, with the loss effects. False if the city lacks it.
bool remove_discovery(World& world, CityId city, DiscoveryId discovery);
/// A discovery of the group's that keeps this one out, or nothing. One that would drive it out does
/// so too, unless the newcomer drives it out in turn.
DiscoveryId kept_out_by(const Ruleset& rules, const CityDiscoveryState& group, DiscoveryId id);

// These setters are for editors. They change only what they name, and run no effects and fire no
// events.
void set_discovery(World& world, CityId city, DiscoveryId discovery, bool held);
/// A knowledge that is added starts with value 1 and limit 10.
void set_knowledge(World& world, CityId city, CityKnowledgeId knowledge, bool present);
void set_trait(World& world, CityId city, CityTraitId trait, bool present);

/// The longest that the city would wait if the discovery were scheduled now. The wait is uniform
/// from 1 day up to this.
std::int64_t longest_wait(const World& world, CityId city, DiscoveryId discovery);

}  // namespace civrules
