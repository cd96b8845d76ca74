#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "load/package.hpp"

// The plugins that stand in for Freeciv's default script, and when other rules displace them.

namespace civrules::load {

bool is_stock_plugin(std::string_view name);

using SectionFilter = std::function<bool(const syntax::Section&)>;

/// Whether these rules take the place of the stock rule: a plugin says so, or else one that does
/// not say otherwise has an effect that does the same job. Only effects that are `counted` do.
bool is_displaced(StockRule rule, std::span<const Package> packages, const SectionFilter& counted);

/// Adds what is installed of the stock plugins, but for the rules that are displaced.
void add_stock_plugins(const Request& request, Shelf& shelf, std::vector<Package>& packages);

}  // namespace civrules::load
