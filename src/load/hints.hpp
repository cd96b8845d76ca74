#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/report.hpp"

// Hints for the diagnostics about unknown names.

namespace civrules::load {

/// The hint `did you mean "x"?`, or empty if no candidate is similar.
std::string suggestion(std::string_view name, std::span<const std::string_view> candidates);
/// Like `suggestion`, but if no candidate is similar and there are few, the hint lists them all.
std::string choices(std::string_view name, std::span<const std::string_view> candidates);
/// Whether hints are still worth computing. The search for a similar name is slow, and nobody reads
/// the hints of a very long report.
bool wants_hints(const Report& report);

}  // namespace civrules::load
