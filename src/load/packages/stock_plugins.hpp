#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "load/packages/package.hpp"

// The stock plugins do the work of Freeciv's default script (huts and partisans) where that is not
// run, unless other rules displace them.

namespace civrules::load {

bool is_stock_plugin(std::string_view name);

/// A predicate that selects sections.
using SectionFilter = std::function<bool(const syntax::Section&)>;

/// Whether the packages replace the stock rule. They do if a plugin declares `replace`, or if a
/// package that does not declare `add` has an effect that does the same job. Only the sections that
/// `counted` accepts are considered.
bool is_displaced(StockScriptRule rule, std::span<const RulesPackage> packages,
                  const SectionFilter& counted);

/// The signals on which the default script's work is done by the packages' rules instead.
std::vector<ScriptSignal> displaced_signals(std::span<const RulesPackage> packages);

/// Appends the stock plugins that are installed, without the rules that are displaced.
void add_stock_plugins(const RulesetRequest& request, FileFinder& finder,
                       std::vector<RulesPackage>& packages);

}  // namespace civrules::load
