#pragma once

// Values that are fixed by configure. The build generates the definitions from build_info.cpp.in.

namespace civrules::capi {

const char* version();
/// Where `make install` puts the rulesets and plugins that come with civrules.
const char* installed_rulesets();

}  // namespace civrules::capi
