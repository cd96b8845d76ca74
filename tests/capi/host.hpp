#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "capi/civrules.h"

// These tests see the library as a host does: through its header and its exported symbols.

namespace civrules::testing {

using Rules = std::unique_ptr<civrules_rules, decltype(&civrules_rules_free)>;
using World = std::unique_ptr<civrules_world, decltype(&civrules_world_free)>;
using Prepared = std::unique_ptr<civrules_prepared, decltype(&civrules_prepared_free)>;
using Lines = std::vector<std::string>;

inline constexpr civrules_id red = 0;
inline constexpr civrules_id blue = UINT64_MAX;
inline constexpr civrules_id rome = 70;
inline constexpr civrules_id ur = 1ULL << 40U;
inline constexpr civrules_id scout = 70;

civrules_context at_player(civrules_id player);
civrules_context at_city(civrules_id city);
civrules_context at_unit(civrules_id unit);

/// A section with these keys, and these rows of type, name and range as its `reqs`.
std::string section(const std::string& name, const std::string& keys, const Lines& reqs);
/// An event effect.
std::string on(const std::string& event, const std::string& name, const std::string& keys);

/// Hearth, with both of our plugins.
Rules load_hearth();
World new_world(const civrules_rules* rules, std::uint64_t seed);
Lines names_of(const civrules_rules* rules, const char* kind);
std::string saved_state(civrules_world* world);

/// A names-only ruleset in a folder of its own, and a world with no map in which Red has Rome and a
/// Scout, and Blue has Ur. Its methods fail the test if a call does.
class Host {
 public:
  Host();
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  void write(const std::string& file, const std::string& text) const;
  Rules load() const;
  /// Writes `text` as "more.ruleset", and makes the world anew.
  void start(const std::string& text = "", std::uint64_t seed = 1);
  /// The same, but it does not state the turn, the cities' size of 1, or that nobody has gold.
  void start_with_no_facts(const std::string& text, std::uint64_t seed = 1);

  civrules_world* world() const { return world_.get(); }
  void ok(civrules_status status) const;
  /// Checks the status, and that the world's message holds these words.
  void refused(civrules_status status, civrules_status expected, const std::string& words) const;

  void set(const char* fact, civrules_id subject, const char* name, std::int64_t value = 1) const;
  void link(const char* fact, civrules_id subject, civrules_id other) const;
  std::int64_t get(const char* fact, civrules_id subject, const char* name) const;
  int effect(const char* type, const civrules_context& context) const;
  Prepared prepare(const civrules_context& context) const;
  int effect(const char* type, const Prepared& prepared) const;
  int test(const char* type, const char* name, const char* range,
           const civrules_context& context) const;

  void fire(const char* event, const civrules_context& context) const;
  const civrules_outcome* next() const;
  /// Empties the queue. Each outcome is its kind and then its name or amount, with "; " between.
  std::string outcomes() const;
  std::string outcomes_of(const char* event, const civrules_context& context) const;

  const std::filesystem::path folder;

 private:
  World world_{nullptr, civrules_world_free};
};

}  // namespace civrules::testing
