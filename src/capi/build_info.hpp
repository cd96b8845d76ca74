#pragma once

// Values that are fixed by configure. The build generates the definitions from build_info.cpp.in.

namespace civrules::capi {

const char* version();

/// Where `make install` puts things.
struct InstalledFolders {
  const char* programs;
  const char* libraries;
  /// The rulesets and plugins that come with civrules.
  const char* rulesets;
};
InstalledFolders installed_folders();

}  // namespace civrules::capi
