#pragma once

#include <span>

#include "ai/realm.hpp"

// Everything is priced in one currency, *worth*: what it brings in a turn, with a gold piece at
// about 1.

namespace civrules::ai {

/// Food and shields are dear because they compound: they become citizens and cities.
inline constexpr EnumArray<Output, double, count_of<Output>> output_worth{
    {1.6, 1.4, 1.3, 1.0, 0.4, 1.5}};

/// What the perks would bring a town in a turn. Those that reach further count for all towns.
double worth_of(const Seat& seat, const Realm& realm, const Town& town,
                std::span<const Perk> perks);
/// Its perks, less its upkeep.
double worth_of(const Seat& seat, const Realm& realm, const Town& town, BuildingId building);
/// To the whole realm, judged by a few of its towns. Only differences between governments mean
/// anything.
double worth_of(const Seat& seat, const Realm& realm, GovernmentId government);

/// A few towns from the oldest to the newest, which stand for all.
std::vector<const Town*> sample_towns(const Realm& realm);
/// A rough measure of all that the realm yields in a turn.
double realm_worth(const Realm& realm);

}  // namespace civrules::ai
