// When the stock huts and partisans stay, and when other rules displace them.

#include <boost/test/unit_test.hpp>

#include "load/tiny_ruleset.hpp"

using namespace civrules;
using testing::on_event, testing::plugin_names, testing::TinyRuleset;

namespace {

TinyRuleset with_stock_plugins() {
  TinyRuleset tiny;
  tiny.with_file("own/stock-huts/e.ruleset", on_event("hut", "Hut", "Gold", "25"))
      .with_file("own/stock-conquest/e.ruleset",
                 on_event("partisans", "City_Lost", "Partisans", "2") +
                     on_event("fall", "City_Destroyed", "Gold", "1") +
                     on_event("ruins", "City_Destroyed", "Add_Extra", "No such extra"));
  tiny.request.own_folders = {"own"};
  tiny.request.stock_plugins = true;
  return tiny;
}

std::string stock_effects(TinyRuleset& tiny) {
  const Ruleset& rules = tiny.rules();
  std::string names;
  for (const EventEffect& effect : rules.event_effects) {
    if (effect.plugin && rules.plugins[effect.plugin].name.starts_with("stock-")) {
      names += effect.section.substr(std::string_view("effect_").size()) + " ";
    }
  }
  return names;
}

std::string stock_effects_beside(const std::string& plugin) {
  return stock_effects(with_stock_plugins().with_plugin(plugin));
}

const std::string all_stock = "hut partisans fall ";
const std::string no_huts = "partisans fall ";
const std::string hut_note = on_event("note", "hut", "Message", "Another hut.");
const std::string hut_gift = on_event("gift", "hut", "Gold", "1");

}  // namespace

BOOST_AUTO_TEST_CASE(stock_plugins_fill_in_only_what_is_missing_and_suits) {
  TinyRuleset tiny = with_stock_plugins();
  BOOST_TEST(tiny.faults() == "");
  BOOST_TEST(plugin_names(tiny.rules()) == "stock-huts* stock-conquest* ");
  BOOST_TEST(stock_effects(tiny) == all_stock);
  BOOST_TEST(plugin_names(tiny.with_plugin(hut_gift).rules()) == "p stock-conquest* ");
  tiny.request.stock_plugins = false;
  BOOST_TEST(plugin_names(tiny.rules()) == "p ");
}

BOOST_AUTO_TEST_CASE(a_hut_rule_that_speaks_or_counts_leaves_the_stock_huts) {
  BOOST_TEST(stock_effects_beside(hut_note) == all_stock);
  for (const std::string_view type : {"Variable", "Add_Variable", "Clear_Variable"}) {
    BOOST_TEST(stock_effects_beside(on_event("count", "Hut", type, "seen")) == all_stock);
  }
  BOOST_TEST(stock_effects_beside(hut_note + on_event("loss", "Hut", "Kill_Unit", "1")) == no_huts);
}

BOOST_AUTO_TEST_CASE(what_a_hut_rule_leads_to_counts_as_its_own) {
  const std::string relay = "[event_found]\nname = \"Found\"\n" +
                            on_event("relay", "Hut", "Fire_Event", "Found") +
                            on_event("again", "Found", "Fire_Event", "Found");
  BOOST_TEST(stock_effects_beside(relay + on_event("x", "Found", "Message", "Oh.")) == all_stock);
  BOOST_TEST(stock_effects_beside(relay + on_event("x", "Found", "Gold", "1")) == no_huts);
  BOOST_TEST(stock_effects_beside(on_event("x", "Hut", "Variable", "seen",
                                           "range = \"City\"\notherwise = \"outcome_tip\"\n") +
                                  "[outcome_tip]\ntype = \"Gold\"\n") == no_huts);
}

BOOST_AUTO_TEST_CASE(a_plugin_can_say_that_it_adds_or_replaces) {
  BOOST_TEST(stock_effects_beside("[plugin]\nhuts = \"add\"\n" + hut_gift) == all_stock);
  BOOST_TEST(stock_effects_beside("[plugin]\nhuts = \"replace\"\n" + hut_note) == no_huts);
  BOOST_TEST(stock_effects_beside("[plugin]\npartisans = \"replace\"\n") == "hut fall ");

  TinyRuleset tiny = with_stock_plugins();
  tiny.with_file("data/a/gift.ruleset", hut_gift)
      .with_plugin("[plugin]\nhuts = add\n", "data/a/plugin.ini");
  BOOST_TEST(stock_effects(tiny) == all_stock);
  BOOST_TEST(stock_effects(tiny.with_plugin(hut_gift)) == no_huts);
  BOOST_TEST(tiny.with_file("data/a/plugin.ini", "[plugin]\nhuts = keep\n").faults() ==
             "a/plugin.ini:2:8 unknown-name");
}

BOOST_AUTO_TEST_CASE(only_partisans_of_a_conquest_displace_the_stock_ones_and_nothing_else) {
  BOOST_TEST(stock_effects_beside(on_event("x", "Disaster", "Partisans", "1")) == all_stock);
  BOOST_TEST(stock_effects_beside(on_event("x", "City_Lost", "Partisans", "1")) == "hut fall ");
}

BOOST_AUTO_TEST_CASE(a_game_of_the_first_edition_keeps_the_stock_plugins_that_it_began_with) {
  TinyRuleset tiny = with_stock_plugins();
  tiny.as_first_edition().with_plugin(hut_note + on_event("x", "Disaster", "Partisans", "1"));
  BOOST_TEST(plugin_names(tiny.rules()) == "p ");
}
