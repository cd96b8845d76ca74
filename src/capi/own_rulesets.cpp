#include "capi/own_rulesets.hpp"

#include <filesystem>

#include <dlfcn.h>

#include "capi/build_info.hpp"

namespace civrules::capi {

std::string own_rulesets_folder() {
  namespace fs = std::filesystem;
  const InstalledFolders configured = installed_folders();
  // Any address within the library tells which file it was loaded from.
  Dl_info library{};
  dladdr(version(), &library);
  // A program that is linked statically may have been installed in the same tree.
  for (const auto& [file, its_folder] : {std::pair(library.dli_fname, configured.libraries),
                                         std::pair("/proc/self/exe", configured.programs)}) {
    std::error_code ignored;
    const fs::path folder = fs::canonical(file != nullptr ? file : "", ignored).parent_path();
    const fs::path rulesets = folder / fs::path(configured.rulesets).lexically_relative(its_folder);
    if (!folder.empty() && fs::is_directory(rulesets, ignored)) {
      return rulesets.lexically_normal();
    }
  }
  return configured.rulesets;
}

}  // namespace civrules::capi
