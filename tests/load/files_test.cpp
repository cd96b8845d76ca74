// Finding rulesets and plugins, and what their files may reach.

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <boost/test/unit_test.hpp>

#include "load/tiny_ruleset.hpp"
#include "syntax/support.hpp"

using namespace civrules;
using testing::effect_with, testing::on_event, testing::plugin_names, testing::TinyRuleset;
namespace fs = std::filesystem;

namespace {

/// The tiny ruleset in a temporary folder.
struct OnDisk {
  OnDisk() {
    std::string pattern = (fs::temp_directory_path() / "civrules-XXXXXX").string();
    root = mkdtemp(pattern.data());
    for (const auto& [path, text] : TinyRuleset().disk.files) {
      write(path, text);
    }
    request.ruleset = (root / "data/tiny").string();
  }
  OnDisk(const OnDisk&) = delete;
  OnDisk& operator=(const OnDisk&) = delete;
  ~OnDisk() { fs::remove_all(root); }

  void write(const std::string& path, const std::string& text) const {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path, std::ios::app) << text;
  }

  /// Makes `folder` the data of an installation, whose default ruleset is for `version`.
  void install(const std::string& folder, const std::string& version) const {
    write(folder + "/default.serv", "# The default.\nrulesetdir standard\n");
    write(folder + "/standard/game.ruleset",
          "[datafile]\noptions = \"+Freeciv-" + version + "-ruleset\"\n");
  }

  /// Has the ruleset, which is for 3.0, include default/shared.ruleset from these folders.
  void include_shared_file_from(std::initializer_list<const char*> folders) {
    write("data/tiny/techs.ruleset", "\n*include \"default/shared.ruleset\"\n");
    for (const char* folder : folders) {
      request.data_path.push_back((root / folder).string());
    }
  }

  static std::string tech(const std::string& name) {
    return "[advance_shared]\nname = \"" + name +
           "\"\nreq1 = \"None\"\nreq2 = \"None\"\nflags = \"\"\n";
  }

  fs::path root;
  load::RulesetRequest request;
  Report report;
};

}  // namespace

BOOST_AUTO_TEST_CASE(each_file_comes_from_the_first_folder_that_has_it_or_from_default) {
  TinyRuleset tiny;
  tiny.request.data_path = {"first", "data"};
  tiny.with_file("first/tiny/effects.ruleset", tiny.disk.files["data/tiny/effects.ruleset"] +
                                                   effect_with(R"("MinSize", 2, "City")"))
      .with_file("data/default/cities.ruleset", tiny.disk.files["data/tiny/cities.ruleset"]);
  tiny.disk.files.erase("data/tiny/cities.ruleset");
  BOOST_TEST(tiny.last_condition() == "MinSize \"2\" (City)");

  tiny.disk.files.erase("data/tiny/techs.ruleset");
  BOOST_TEST(tiny.faults() == "(built in) missing-file");
}

BOOST_AUTO_TEST_CASE(an_unknown_ruleset_is_answered_with_those_there_are) {
  TinyRuleset tiny;
  tiny.request.ruleset = "tinny";
  BOOST_TEST(tiny.faults() == "(built in) missing-file");
  BOOST_TEST(tiny.report.diagnostics()[0].advice == "choose from tiny, or give a folder");
}

BOOST_AUTO_TEST_CASE(a_modpack_or_a_server_script_gives_a_ruleset_another_name) {
  const auto named = [](const std::string& name, const std::string& keys) {
    TinyRuleset tiny;
    tiny.request.ruleset = name;
    tiny.with_file("data/pack.modpack", "[modpack]\nname = \"Small World\"\n[ruleset]\n" + keys)
        .with_file("data/start.serv", "# Starts.\nrulesetdir tiny\n")
        .with_file("data/rich.serv", "rulesetdir tiny\nset gold 900\n");
    return tiny;
  };
  BOOST_TEST(named("small world", "rulesetdir = \"tiny\"\n").rules().name == "tiny");
  BOOST_TEST(named("pack", "serv = \"start.serv\"\n").rules().name == "tiny");
  BOOST_TEST(named("start", "").faults() == "");
  BOOST_TEST(named("rich", "").faults() == "rich.serv:2:1 unread-file?");
  BOOST_TEST(named("pack", "rulesetdir = \"../data/tiny\"\n").faults() ==
             "(built in) missing-file");
}

BOOST_FIXTURE_TEST_CASE(shared_files_come_from_the_data_of_the_rulesets_own_version, OnDisk) {
  install("later", "3.1");
  install("same", "3.0");
  for (const std::string folder : {"home/.freeciv/3.2", "later", "same"}) {
    write(folder + "/default/shared.ruleset", tech(folder));
  }
  write("later/tiny/script.lua", "");
  include_shared_file_from({"home/.freeciv/3.2", "later", "same"});
  load::FileSystem disk;
  disk.start_recording();
  const auto rules = load::load_ruleset(request, disk, report);
  BOOST_TEST_REQUIRE(render(report) == "");
  BOOST_TEST(rules->techs.find("same").value() > 0);
  BOOST_TEST(rules->scripts.files.empty());

  load::FileSystem recording(disk.recording());
  BOOST_TEST(load::load_ruleset(request, recording, report)->techs.find("same").value() > 0);
}

BOOST_FIXTURE_TEST_CASE(files_of_another_version_get_one_message_in_place_of_their_faults, OnDisk) {
  install("later", "3.1");
  write("later/default/shared.ruleset", tech("Fire"));
  include_shared_file_from({"later"});
  BOOST_TEST(load::load_ruleset(request, report) != nullptr);
  BOOST_TEST_REQUIRE(report.diagnostics().size() == 1U);
  const Diagnostic warning = report.diagnostics()[0];
  BOOST_TEST(load::is_misreading(warning));
  BOOST_TEST(warning.message.starts_with(
      "tiny is for version 3.0, but takes 1 file from the data of version 3.1"));
  BOOST_TEST(report.sources().path(warning.span.file).ends_with("tiny/techs.ruleset"));

  write("later/default/shared.ruleset", "root_req = \"Ice\"\nbonus_message = = 2\n");
  report = {};
  BOOST_TEST(load::load_ruleset(request, report) == nullptr);
  BOOST_TEST_REQUIRE(report.diagnostics().size() == 1U);
  BOOST_TEST(report.diagnostics()[0].message == warning.message);
}

BOOST_AUTO_TEST_CASE(two_requirements_change_their_meaning_after_3_0) {
  BOOST_TEST(TinyRuleset("+Freeciv-3.0-ruleset").rules().semantics.routes_leave_maybe);
  TinyRuleset before("+Freeciv-3.1-ruleset");
  TinyRuleset after("+Freeciv-3.2-ruleset");
  BOOST_TEST(!before.rules().semantics.routes_leave_maybe);
  BOOST_TEST(!before.rules().semantics.self_provided_goods);
  BOOST_TEST(after.rules().semantics.self_provided_goods);
}

BOOST_AUTO_TEST_CASE(a_ruleset_with_no_header_needs_only_names) {
  TinyRuleset tiny;
  tiny.request.ruleset = "host/rules";
  tiny.with_file("host/rules/names.ruleset", R"([advance_a]
name = "Fire"
[unit_a]
name = "Scout"
[building_a]
name = "Hut"
)" + effect_with(R"("MinCities", 3)"));
  BOOST_TEST(tiny.faults() == "");
  BOOST_TEST(tiny.rules().class_of(UnitTypeId(0)).name == "Unit");
}

BOOST_AUTO_TEST_CASE(plugins_load_after_those_they_require) {
  TinyRuleset tiny;
  tiny.with_file("data/a/plugin.ini", "[plugin]\nname = a\nrequires = b,\n  c\n")
      .with_file("data/b/plugin.ini", "[plugin]\nrequires = c\n")
      .with_file("data/c/more.ruleset", "[advance_x]\nname = \"Writing\"\nreq1 = \"Pottery\"\n");
  tiny.request.plugins = {"a", "c"};
  BOOST_TEST(plugin_names(tiny.rules()) == "c b a ");
  BOOST_TEST(tiny.rules().techs.size() == 4U);

  BOOST_TEST(tiny.with_file("data/c/plugin.ini", "[plugin]\nrequires = a\n").faults() ==
             "c/plugin.ini:2:12 self-reference");
  BOOST_TEST(tiny.with_file("data/c/plugin.ini", "[plugin]\nrequires = z\n").faults() ==
             "c/plugin.ini:2:12 missing-file");
}

BOOST_AUTO_TEST_CASE(a_key_of_a_manifest_is_set_once_and_only_some_take_further_lines) {
  const auto faults = [](const std::string& keys) {
    return TinyRuleset().with_plugin("[plugin]\n" + keys, "data/a/plugin.ini").faults();
  };
  BOOST_TEST(faults("description = one\n  two\nversion = 1\n") == "");
  BOOST_TEST(faults("version = 1\nname = a\nversion = 2\n") == "a/plugin.ini:4:1 duplicate");
  BOOST_TEST(faults("version = 1\n  name = a\n") == "a/plugin.ini:3:3 syntax");
}

BOOST_AUTO_TEST_CASE(a_plugin_replaces_a_thing_by_disabling_it) {
  TinyRuleset tiny;
  tiny.with_file("data/a/kiln.ruleset", "[building_kiln]\nname = \"Kiln\"\nbuild_cost = 5\n");
  tiny.request.plugins = {"a"};
  BOOST_TEST(tiny.faults() == "a/kiln.ruleset:2:8 duplicate");

  tiny.with_file("data/a/plugin.ini", "[plugin]\ndisable = building_kiln, building_kilm\n");
  BOOST_TEST(tiny.faults() == "a/plugin.ini:2:26 unknown-name");
  tiny.with_file("data/a/plugin.ini", "[plugin]\ndisable = building_kiln\n");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(rules.buildings[rules.buildings.find("Kiln")].build_cost == 5);
}

BOOST_AUTO_TEST_CASE(a_worlds_mod_is_a_plugin_with_its_layers) {
  TinyRuleset tiny;
  tiny.with_file("mods/m/Layers/l.json", R"({"layers": [{"id": "moss", "maxPossibleValue": 50}]})")
      .with_file("mods/m/Discoveries/d.json", R"({"discoveries": [{"id": "a", "name": "a",
          "eventTimeToTrigger": 1, "gainConditions": ["cell_layer_value:moss,20"]}]})");
  tiny.request.plugins = {"mods/m/"};
  BOOST_TEST(tiny.rules().discoveries.size() == 1U);
  BOOST_TEST(tiny.with_file("mods/m/version.json", R"({"loader_version": "0.3.4"})").faults() ==
             "mods/m/version.json:1:20 unsupported-version");
}

BOOST_AUTO_TEST_CASE(names_of_files_folders_sections_and_keys_may_have_any_letter_case) {
  TinyRuleset tiny;
  tiny.with_file("data/a/Plugin.INI",
                 "[PLUGIN]\nName = mine\nRequires = \"b, E\"\n c\nDISABLE = building_kiln\n")
      .with_file("data/a/RULES.Ruleset", R"([Effect_Gift]
TYPE = "Units"
Value = "Units_Gift"
Reqs = { "Type", "NAME"
  "Event", "Hut"
}
[Units_Gift]
Units = { "Type_By_Name", "HP"
  "Digger", 3
}
[CivStyle]
Food_Cost = 7
)")
      .with_file("data/a/DISCOVERIES/D.JSON",
                 R"({"Discoveries": [{"ID": "d", "Name": "D", "eventtimetotrigger": 9.0}]})")
      .with_file("data/b.RULESET", "[advance_x]\nname = \"Writing\"\n")
      .with_file("data/e/plugin.ini", "")
      .with_file("data/c.Json", R"({"discoveries": []})");
  tiny.disk.files["data/tiny/Techs.RULESET"] =
      tiny.disk.files.extract("data/tiny/techs.ruleset").mapped();
  tiny.request.plugins = {"a"};
  BOOST_TEST(tiny.faults() == "");
  const Ruleset& rules = tiny.rules();
  BOOST_TEST(plugin_names(rules) == "b e c mine ");
  BOOST_TEST(!rules.buildings.find("Kiln"));
  BOOST_TEST(rules.techs.size() == 4U);
  BOOST_TEST(rules.city.food_cost == 7);
  BOOST_TEST(rules.discoveries[DiscoveryId(0)].days == 9);
  const Outcome& gift = rules.outcomes[rules.event_effects[EventEffectId(0)].outcome];
  BOOST_TEST(gift.units.at(0).hit_points.value_or(0) == 3);
}

BOOST_AUTO_TEST_CASE(keys_that_differ_only_in_letter_case_are_repeats) {
  BOOST_TEST(TinyRuleset().with_plugin("[civstyle]\nfood_cost = 1\nFood_Cost = 2\n").faults() ==
             "p.ruleset:3:1 duplicate");
  BOOST_TEST(
      TinyRuleset().with_plugin("[plugin]\nname = a\nName = b\n", "data/a/plugin.ini").faults() ==
      "a/plugin.ini:3:1 duplicate");
}

BOOST_AUTO_TEST_CASE(each_file_of_a_plugin_is_read_or_named) {
  const auto faults = [](const std::string& name) {
    TinyRuleset tiny;
    tiny.request.plugins = {"a"};
    return tiny.with_file("data/a/plugin.ini", "[plugin]\n")
        .with_file("data/a/a.ruleset", "*include \"parts/more\"\n")
        .with_file("data/a/parts/more", "")
        .with_file("data/a/tests/a.scenario", "")
        .with_file("data/a/" + name, "")
        .faults();
  };
  for (const std::string name : {"d.json", "events/b.ruleset", "b.ruleset.txt", "b.rules", "b.txt",
                                 ".b.ruleset", "other.lua", "Plugin.ini", "Discovery/d.json",
                                 "Discoveries/old/d.json", "Discoveries/b.ruleset"}) {
    BOOST_TEST(faults(name) == "a/" + name + ":1:1 unread-file?");
  }
  for (const std::string name :
       {"README.txt", "LICENSE", "notes.md", "art/flag.png", ".git/config", "._a.ruleset",
        "a.ruleset~", "#a.ruleset#", ".#a.ruleset", "tests/helper.ruleset"}) {
    BOOST_TEST(faults(name) == "");
  }
}

BOOST_AUTO_TEST_CASE(a_section_cannot_be_in_two_files_of_a_plugin) {
  const auto faults = [](const std::string& first, const std::string& second) {
    TinyRuleset tiny;
    tiny.request.plugins = {"a"};
    return tiny.with_file("data/a/1.ruleset", first).with_file("data/a/2.ruleset", second).faults();
  };
  const std::string gift = on_event("gift", "Hut", "Gold", "1");
  const std::string cost = "[civstyle]\nfood_cost = 1\n";
  BOOST_TEST(faults(gift, gift) == "a/2.ruleset:1:1 duplicate");
  BOOST_TEST(faults(cost, cost) == "a/2.ruleset:2:1 duplicate");
  BOOST_TEST(faults(cost, "[civstyle]\nhappy_cost = 1\n") == "");
  BOOST_TEST(TinyRuleset().with_plugin(gift).with_plugin(gift, "data/q.ruleset").faults() == "");
}

BOOST_AUTO_TEST_CASE(a_name_cannot_leave_the_data_path) {
  const auto faults = [](const std::string& text) {
    return TinyRuleset().with_file("private", "[x]\n").with("game", text).faults();
  };
  BOOST_TEST(faults("*include \"../private\"\n") == "game:1:10 forbidden-path");
  BOOST_TEST(faults("*include \"tiny/../../private\"\n") == "game:1:10 forbidden-path");
  BOOST_TEST(faults("[about]\ndescription = */private*\n") == "game:2:15 forbidden-path");
  BOOST_TEST(faults("*include \"private\"\n") == "game:1:10 missing-file");
}

BOOST_FIXTURE_TEST_CASE(a_link_cannot_leave_the_data_path, OnDisk) {
  write("elsewhere/text", "[x]\n");
  write("data/shared", "[y]\n");
  fs::create_symlink(root / "elsewhere/text", root / "data/tiny/file");
  fs::create_symlink(root / "elsewhere", root / "data/tiny/folder");
  fs::create_symlink(root / "data/shared", root / "data/tiny/inside");
  write("data/tiny/game.ruleset",
        "*include \"tiny/file\"\n*include \"tiny/folder/text\"\n*include \"tiny/inside\"\n");
  BOOST_TEST(!load::load_ruleset(request, report));
  BOOST_TEST_REQUIRE(report.diagnostics().size() == 2U);
  BOOST_TEST(report.diagnostics()[0].code.name == "forbidden-path");
  BOOST_TEST(report.diagnostics()[1].code.name == "forbidden-path");
}

BOOST_FIXTURE_TEST_CASE(a_file_at_the_limit_is_read, OnDisk) {
  write("large.ruleset", std::string(limits::file_bytes, ';'));
  request.plugins = {(root / "large.ruleset").string()};
  BOOST_TEST(load::load_ruleset(request, report) != nullptr);
}

BOOST_FIXTURE_TEST_CASE(a_file_over_the_limit_is_refused_unread, OnDisk) {
  fs::resize_file(root / "data/tiny/effects.ruleset", limits::file_bytes + 1);
  BOOST_TEST(!load::load_ruleset(request, report));
  BOOST_TEST(testing::faults_of(report) == "(built in) limit-exceeded");
}

BOOST_FIXTURE_TEST_CASE(a_recording_gives_the_same_ruleset_when_the_files_are_gone, OnDisk) {
  write("data/tiny/script.lua", "answer = 42\n");
  write("extra/b.RULESET", on_event("b", "Hut", "Gold", "2"));
  write("extra/a.ruleset", on_event("a", "Hut", "Gold", "1"));
  request.plugins = {(root / "extra").string()};
  load::FileSystem disk;
  disk.start_recording();
  const auto first = load::load_ruleset(request, disk, report);
  fs::remove_all(root);

  load::FileSystem replay(disk.recording());
  const auto second = load::load_ruleset(request, replay, report);
  BOOST_TEST_REQUIRE(render(report) == "");
  BOOST_TEST(first->scripts.files.size() == 1U);
  BOOST_TEST_REQUIRE(second->scripts.files.size() == 1U);
  BOOST_TEST(second->sources.text(second->scripts.files[0].file) == "answer = 42\n");
  BOOST_TEST_REQUIRE(second->event_effects.size() == 2U);
  BOOST_TEST(second->event_effects[EventEffectId(0)].section == "effect_a");
}
