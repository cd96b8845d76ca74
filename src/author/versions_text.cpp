#include "author/versions_text.hpp"

#include <vector>

#include <fmt/format.h>

namespace civrules::author {

std::string versions_text(Dialects set) {
  if (set == dialects::all) {
    return "all";
  }
  if (set == dialects::ours) {
    return "civrules";
  }
  std::vector<std::string> mainline;
  for (const Dialect dialect : set - dialects::fork) {
    mainline.emplace_back(name_of(dialect));
  }
  std::vector<std::string> parts =
      mainline.size() > 1 ? std::vector<std::string>{mainline.front() + " to " + mainline.back()}
                          : mainline;
  if (set.intersects(dialects::fork)) {
    parts.emplace_back(name_of(*(set & dialects::fork).begin()));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string server_name(Dialect dialect) {
  return dialects::fork.contains(dialect) ? "Freeciv21"
                                          : fmt::format("Freeciv {}", name_of(dialect));
}

}  // namespace civrules::author
