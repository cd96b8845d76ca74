#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include <boost/test/unit_test.hpp>

namespace civrules::test {

/// The data of a version of Freeciv: the system's if it is of that version, or else the one that
/// contrib/fetch-freeciv unpacked. Empty if there is neither.
inline std::string freeciv_data_of(const std::string& version) {
  constexpr const char* system = "/usr/share/games/freeciv";
  std::ifstream rules(std::string(system) + "/classic/game.ruleset");
  for (std::string line; std::getline(rules, line);) {
    if (line.find("+Freeciv-" + version + "-ruleset") != std::string::npos) {
      return system;
    }
  }
  const char* servers = std::getenv("CIVRULES_FREECIV_SERVERS");
  const std::string fetched = servers != nullptr ? servers + ("/" + version + "/data") : "";
  return std::filesystem::is_directory(fetched) ? fetched : "";
}

inline const std::string freeciv_data_folder = freeciv_data_of("3.0");

/// Decorates a test case, so that it is skipped where that version's rulesets are missing.
inline boost::unit_test::precondition needs_freeciv_data(const std::string& version = "3.0") {
  return boost::unit_test::precondition(
      [version](auto /*test*/) { return !freeciv_data_of(version).empty(); });
}

}  // namespace civrules::test
