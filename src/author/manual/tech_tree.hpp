#pragma once

#include <string>

#include "author/manual/site.hpp"
#include "base/failure.hpp"
#include "base/result.hpp"

namespace civrules::author {

/// The techs that can be researched, each with what it allows, as an SVG picture that links to
/// their pages. It may stand in a page at the top of the manual, or in a file of its own there.
Result<std::string, Failure> tech_tree_picture(const ManualSite& site);

}  // namespace civrules::author
