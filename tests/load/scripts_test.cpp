// Which Lua files a ruleset runs, and which stock rules stand in for them.

#include <boost/test/unit_test.hpp>

#include "load/tiny_ruleset.hpp"

using namespace civrules;
using testing::on_event, testing::plugin_names, testing::TinyRuleset;

namespace {

TinyRuleset with_scripts(std::string_view options = "+Freeciv-3.0-ruleset") {
  TinyRuleset tiny(options);
  tiny.with_file("data/tiny/script.lua", "own")
      .with_file("data/tiny/parser.lua", "parser")
      .with_file("data/tiny/luadata.txt", "[turn_1]\nmsg = \"Hello\", \"again\"\nsize = 3\n")
      .with_file("data/default/default.lua", "default")
      .with_file("data/extra/plugin.ini", "")
      .with_file("data/extra/script.lua", "plugin")
      .with_file("own/stock-huts/e.ruleset", on_event("hut", "Hut", "Gold", "25"));
  tiny.request.plugins = {"extra"};
  tiny.request.own_folders = {"own"};
  tiny.request.stock_plugins = true;
  return tiny;
}

std::string texts_run(const Ruleset& rules) {
  std::string texts;
  for (const ScriptFile& script : rules.scripts.files) {
    texts.append(rules.sources.text(script.file)).append(" ");
  }
  return texts;
}

std::string displaced(const Ruleset& rules) {
  std::string names;
  for (const ScriptSignal signal : rules.scripts.displaced_signals) {
    names.append(script_signals()[index_of(signal)].name).append(" ");
  }
  return names;
}

}  // namespace

BOOST_AUTO_TEST_CASE(scripts_run_in_order_and_replace_the_stock_plugins) {
  TinyRuleset tiny = with_scripts();
  const Ruleset& rules = tiny.rules();
  BOOST_TEST_REQUIRE(texts_run(rules) == "own plugin default ");
  BOOST_TEST(rules.plugins[rules.scripts.files[1].plugin].name == "extra");
  BOOST_TEST(rules.scripts.not_run == std::vector<std::string>{"data/tiny/parser.lua"});
  BOOST_TEST(rules.scripts.data.empty());
  BOOST_TEST(plugin_names(rules) == "extra ");
  BOOST_TEST(displaced(rules) == "");

  tiny.disk.files.erase("data/default/default.lua");
  BOOST_TEST(plugin_names(tiny.rules()) == "extra stock-huts* ");
  BOOST_TEST(texts_run(tiny.with_file("data/tiny/default.lua", "mine").rules()) ==
             "own plugin mine ");
}

BOOST_AUTO_TEST_CASE(scripts_of_a_later_version_include_the_parser_and_its_data) {
  TinyRuleset tiny = with_scripts();
  tiny.request.dialect = Dialect::freeciv21;
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(texts_run(rules) == "own parser plugin default ");
  const decltype(rules.scripts.data) expected{{"turn_1.msg", "Hello"}, {"turn_1.msg,1", "again"}};
  BOOST_TEST((rules.scripts.data == expected));
}

BOOST_AUTO_TEST_CASE(scripts_are_not_run_by_a_host_an_early_version_or_an_earlier_save) {
  TinyRuleset host = with_scripts();
  host.request.scripts = load::ScriptsToRead::none;
  TinyRuleset early = with_scripts();
  early.request.dialect = Dialect::v2_6;
  TinyRuleset saved = with_scripts();
  saved.with_file("(built in)/edition", "3");
  for (TinyRuleset* tiny : {&host, &early, &saved}) {
    const Ruleset& rules = tiny->rules();
    BOOST_TEST(texts_run(rules) == "");
    BOOST_TEST(rules.scripts.not_run.at(0) == "data/tiny/script.lua");
    BOOST_TEST(plugin_names(rules) == "extra stock-huts* ");
  }
}

BOOST_AUTO_TEST_CASE(scripts_of_default_are_not_for_a_ruleset_without_headers) {
  TinyRuleset tiny = with_scripts();
  tiny.with_file("data/loose/a.ruleset", "").with_file("data/loose/script.lua", "loose");
  tiny.request.ruleset = "data/loose";
  BOOST_TEST(texts_run(tiny.rules()) == "loose plugin ");
}

BOOST_AUTO_TEST_CASE(rules_displace_the_handlers_of_the_default_script) {
  const auto beside = [](const std::string& plugin) {
    return displaced(with_scripts().with_plugin(plugin).rules());
  };
  BOOST_TEST(beside(on_event("x", "Hut", "Message", "A hut.")) == "");
  BOOST_TEST(beside(on_event("x", "Hut", "Gold", "1")) == "hut_enter ");
  BOOST_TEST(beside(on_event("x", "City_Lost", "Partisans", "1")) == "city_transferred ");

  TinyRuleset asked = with_scripts();
  asked.request.plugins = {"stock-huts"};
  BOOST_TEST(displaced(asked.rules()) == "hut_enter ");

  TinyRuleset disabling = with_scripts();
  disabling.with_file("data/extra/plugin.ini", "[plugin]\ndisable = stock-huts:effect_hut\n");
  BOOST_TEST(displaced(disabling.rules()) == "hut_enter ");
}

BOOST_AUTO_TEST_CASE(the_script_api_names_known_types_and_callees) {
  for (const ScriptEntry& entry : script_entries()) {
    BOOST_TEST_CONTEXT(entry.name) {
      BOOST_TEST(entry.result.empty() != result_of(entry).has_value());
      for (const ScriptCallForm& form : call_forms(entry)) {
        for (const ScriptParameter& parameter : form.parameters) {
          BOOST_TEST((parameter.type != ScriptType::any ||
                      entry.parameters.find("any") != std::string_view::npos));
        }
      }
      for (const Dialect dialect : entry.dialects) {
        BOOST_TEST(find_script_entry(entry.name, dialect) == &entry);
        BOOST_TEST((entry.forwards_to.empty() ||
                    find_script_entry(entry.forwards_to, dialect) != nullptr));
      }
    }
  }
}
