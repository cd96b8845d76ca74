#pragma once

#include <string>

namespace civrules::capi {

/// The folder of the rulesets and plugins that come with civrules, even if the installed tree has
/// been moved.
std::string own_rulesets_folder();

}  // namespace civrules::capi
