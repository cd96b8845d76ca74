#pragma once

#include <filesystem>

#include <boost/test/unit_test.hpp>

namespace civrules::test {

inline constexpr const char* freeciv_data_folder = "/usr/share/games/freeciv";

/// Decorates a test case, so that it is skipped where Freeciv's rulesets are not installed.
inline boost::unit_test::precondition needs_freeciv_data() {
  return boost::unit_test::precondition(
      [](auto /*test*/) { return std::filesystem::is_directory(freeciv_data_folder); });
}

}  // namespace civrules::test
