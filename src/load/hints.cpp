#include "load/hints.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace civrules::load {
namespace {

std::string quoted(std::string_view name) {
  return fmt::format("\"{}\"", name);
}

}  // namespace

std::string suggestion(std::string_view name, std::span<const std::string_view> candidates) {
  const auto near = closest_name(name, candidates);
  return near ? fmt::format("did you mean \"{}\"?", *near) : "";
}

std::string choices(std::string_view name, std::span<const std::string_view> candidates) {
  constexpr std::size_t short_list = 12;
  std::string hint = suggestion(name, candidates);
  if (!hint.empty() || candidates.empty() || candidates.size() > short_list) {
    return hint;
  }
  std::vector<std::string> all(candidates.size());
  std::ranges::transform(candidates, all.begin(), quoted);
  return "it can be " + join_list(all, "or");
}

bool wants_hints(const Report& report) {
  constexpr std::size_t max_diagnostics = 500;
  return report.diagnostics().size() < max_diagnostics;
}

}  // namespace civrules::load
