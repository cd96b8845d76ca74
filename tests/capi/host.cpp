#include "capi/host.hpp"

#include <array>
#include <cstdlib>
#include <fstream>

namespace civrules::testing {
namespace {

constexpr const char* names = R"(
[advance_fire]
name = "Fire"
[advance_pottery]
name = "Pottery"
req1 = "Fire"
[building_granary]
name = "Granary"
reqs = { "type", "name", "range"
  "Tech", "Pottery", "Player"
}
[unit_scout]
name = "Scout"
[terrain_plains]
name = "Plains"
[terrain_hills]
name = "Hills"
)";

std::filesystem::path new_folder() {
  std::string path = std::filesystem::temp_directory_path() / "civrules-XXXXXX";
  BOOST_TEST_REQUIRE(mkdtemp(path.data()) != nullptr);
  return path;
}

Rules load_rules(const std::string& ruleset, const civrules_load_options* options) {
  civrules_rules* rules = nullptr;
  civrules_report* report = nullptr;
  const civrules_status status = civrules_rules_load(ruleset.c_str(), options, &rules, &report);
  std::string faults;
  for (const auto* each = civrules_report_first(report); each != nullptr; each = each->next) {
    faults += each->text;
  }
  civrules_report_free(report);
  BOOST_TEST_REQUIRE(status == CIVRULES_OK, faults);
  return {rules, civrules_rules_free};
}

}  // namespace

civrules_context at_player(civrules_id player) {
  return {.struct_size = sizeof(civrules_context), .parts = CIVRULES_PLAYER, .player = player};
}

civrules_context at_city(civrules_id city) {
  return {.struct_size = sizeof(civrules_context), .parts = CIVRULES_CITY, .city = city};
}

civrules_context at_unit(civrules_id unit) {
  return {.struct_size = sizeof(civrules_context), .parts = CIVRULES_UNIT, .unit = unit};
}

std::string section(const std::string& name, const std::string& keys, const Lines& reqs) {
  std::string text = "[" + name + "]\n" + keys + "\nreqs = { \"type\", \"name\", \"range\"\n";
  for (const std::string& row : reqs) {
    text += row + "\n";
  }
  return text + "}\n";
}

std::string on(const std::string& event, const std::string& name, const std::string& keys) {
  return section("effect_" + name, keys, {R"("Event", ")" + event + R"(", "Local")"});
}

Rules load_hearth() {
  const char* source = std::getenv("CIVRULES_SOURCE");
  BOOST_TEST_REQUIRE(source != nullptr, "CIVRULES_SOURCE must name the source folder");
  const std::string rulesets = std::string(source) + "/rulesets";
  const std::array<const char*, 3> plugins{"tidings", "old-ways"};
  const std::array<const char*, 2> data_path{rulesets.c_str()};
  const civrules_load_options options{sizeof options, plugins.data(), data_path.data()};
  return load_rules("hearth", &options);
}

World new_world(const civrules_rules* rules, std::uint64_t seed) {
  civrules_world* world = nullptr;
  civrules_world_new(rules, seed, &world);
  return {world, civrules_world_free};
}

Lines names_of(const civrules_rules* rules, const char* kind) {
  const civrules_definition* each = nullptr;
  civrules_rules_list(rules, kind, &each);
  Lines found;
  for (; each != nullptr; each = each->next) {
    found.emplace_back(each->name);
  }
  return found;
}

std::string saved_state(civrules_world* world) {
  const void* state = nullptr;
  std::size_t size = 0;
  if (civrules_save(world, &state, &size) != CIVRULES_OK) {
    throw std::runtime_error(civrules_error(world));
  }
  return {static_cast<const char*>(state), size};
}

Host::Host() : folder(new_folder()) {
  write("names.ruleset", names);
}

Host::~Host() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

void Host::write(const std::string& file, const std::string& text) const {
  std::filesystem::create_directories((folder / file).parent_path());
  std::ofstream(folder / file) << text << '\n';
}

Rules Host::load() const {
  return load_rules(folder, nullptr);
}

void Host::start(const std::string& text, std::uint64_t seed) {
  start_with_no_facts(text, seed);
  set("world.turn", 0, nullptr, 1);
  for (const auto& [player, city] : {std::pair(red, rome), {blue, ur}}) {
    set("player.gold", player, nullptr, 0);
    set("city.size", city, nullptr, 1);
  }
}

void Host::start_with_no_facts(const std::string& text, std::uint64_t seed) {
  write("more.ruleset", text);
  world_ = new_world(load().get(), seed);
  ok(civrules_add_player(world(), red));
  ok(civrules_add_player(world(), blue));
  ok(civrules_add_city(world(), rome, red));
  ok(civrules_add_city(world(), ur, blue));
  ok(civrules_add_unit(world(), scout, red, "Scout"));
}

void Host::ok(civrules_status status) const {
  BOOST_TEST_REQUIRE(status == CIVRULES_OK, civrules_error(world()));
}

void Host::refused(civrules_status status, civrules_status expected,
                   const std::string& words) const {
  const std::string message = civrules_error(world());
  BOOST_TEST(status == expected, "status " << status << " where this was due: " << words);
  BOOST_TEST(message.find(words) != std::string::npos, '"' << message << "\" lacks: " << words);
}

void Host::set(const char* fact, civrules_id subject, const char* name, std::int64_t value) const {
  ok(civrules_set(world(), fact, subject, name, value));
}

void Host::link(const char* fact, civrules_id subject, civrules_id other) const {
  ok(civrules_link(world(), fact, subject, other, nullptr, 1));
}

std::int64_t Host::get(const char* fact, civrules_id subject, const char* name) const {
  std::int64_t value = -1;
  ok(civrules_get(world(), fact, subject, name, &value));
  return value;
}

int Host::effect(const char* type, const civrules_context& context) const {
  int total = -1;
  ok(civrules_effect(world(), type, &context, &total));
  return total;
}

Prepared Host::prepare(const civrules_context& context) const {
  civrules_prepared* prepared = nullptr;
  ok(civrules_prepare(world(), &context, &prepared));
  return {prepared, civrules_prepared_free};
}

int Host::effect(const char* type, const Prepared& prepared) const {
  int number = -1;
  int total = -1;
  ok(civrules_effect_number(world(), type, &number));
  ok(civrules_prepared_effect(prepared.get(), number, &total));
  return total;
}

int Host::test(const char* type, const char* name, const char* range,
               const civrules_context& context) const {
  int truth = 2;
  ok(civrules_test(world(), type, name, range, &context, &truth));
  return truth;
}

void Host::fire(const char* event, const civrules_context& context) const {
  ok(civrules_fire(world(), event, &context));
}

const civrules_outcome* Host::next() const {
  const civrules_outcome* outcome = nullptr;
  ok(civrules_next_outcome(world(), &outcome));
  return outcome;
}

std::string Host::outcomes() const {
  std::string all;
  while (const civrules_outcome* outcome = next()) {
    all += all.empty() ? "" : "; ";
    all += outcome->state == CIVRULES_SKIPPED ? "skipped " : "";
    all += std::string(outcome->kind) + " " +
           (outcome->name != nullptr ? outcome->name : std::to_string(outcome->amount));
  }
  return all;
}

std::string Host::outcomes_of(const char* event, const civrules_context& context) const {
  fire(event, context);
  return outcomes();
}

}  // namespace civrules::testing
