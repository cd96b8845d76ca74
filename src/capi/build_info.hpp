#pragma once

// What configure was told. The build writes the definitions.

namespace civrules::capi {

const char* version();
/// Where `make install` puts the rulesets and plugins that come with civrules.
const char* installed_rulesets();

}  // namespace civrules::capi
