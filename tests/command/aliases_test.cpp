// A definition may have been known by another name in another version of Freeciv.

#include <boost/test/unit_test.hpp>

#include "command/hearth.hpp"
#include "command/operand_codec.hpp"
#include "store/definition_names.hpp"

using namespace civrules;
using namespace civrules::command;

namespace {

std::shared_ptr<const Ruleset> renamed_hearth() {
  auto rules = std::make_shared<Ruleset>(*hearth());
  rules->actions.rename(id_of(Action::recycle_unit), "Disband Unit Recover");
  rules->unit_types.rename(rules->unit_types.find("Wayfinder"), "Ranger");
  return rules;
}

struct RenamedVillage {
  game::Game game = *game::empty_game(renamed_hearth(), 1);

  RenamedVillage() {
    for (const char* line : {"map 12x10 Meadow", "player Ash", "unit scout Ash Wayfinder 4,4"}) {
      run_command(line, game);
    }
  }
  std::string rewritten(std::string_view line, NameSpelling spelling) const {
    const SubjectNameResolver scope(game);
    WordReader reader(*split_words(line), spelling);
    const auto order = catch_parse_error([&] { return read_issued_command(reader, scope); });
    return order ? format(order->actor, order->command, game) : order.error().message;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_command_takes_an_alias_and_writes_the_name, RenamedVillage) {
  const std::string written = "do scout \"Disband Unit Recover\" 4,4";
  BOOST_TEST(rewritten(written, NameSpelling::exact) == written);
  BOOST_TEST(rewritten("do scout \"recycle unit\" 4,4", NameSpelling::exact) == written);
  BOOST_TEST(rewritten("do scout recycle unit 4,4", NameSpelling::casual) == written);
  BOOST_TEST(rewritten("do scout disband unit recover 4,4", NameSpelling::casual) == written);
  BOOST_TEST(rewritten("do scout disband unit 4,4", NameSpelling::casual) ==
             "do scout \"Disband Unit\" 4,4");
}

BOOST_FIXTURE_TEST_CASE(a_question_takes_an_alias, RenamedVillage) {
  WordReader action(*split_words("recycle unit"), NameSpelling::casual);
  BOOST_TEST((action.name("action", game.rules().actions) == id_of(Action::recycle_unit)));
  WordReader row(*split_words("Action recycle unit Local"), NameSpelling::casual);
  BOOST_TEST(
      (read_requirement(row, game.rules(), true).as<ActionId>() == id_of(Action::recycle_unit)));
}

BOOST_FIXTURE_TEST_CASE(only_the_name_is_offered_for_completion, RenamedVillage) {
  WordReader reader({});
  reader.accept_definition(definitions_of(game.rules().actions));
  BOOST_TEST(std::ranges::count(reader.offers(), "Disband Unit Recover") == 1);
  BOOST_TEST(std::ranges::count(reader.offers(), "Recycle Unit") == 0);
}

BOOST_FIXTURE_TEST_CASE(a_stored_alias_is_read_and_the_name_is_stored, RenamedVillage) {
  const store::DefinitionNames names(game.rules());
  const UnitTypeId ranger = game.rules().unit_types.find("Ranger");
  BOOST_TEST((names.find<UnitTypeId>("Wayfinder") == ranger));
  BOOST_TEST(names.name(ranger) == "Ranger");
  BOOST_TEST(names.count<UnitTypeId>() == game.rules().unit_types.size());
}
