#include "console/reports/diplomacy_reports.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/words.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {

std::string subject_of(const game::View& view, const game::TreatyClause& clause) {
  std::string what(name_of(clause.kind));
  if (clause.kind == game::TreatyClauseKind::gold) {
    what = fmt::format("{} gold", clause.value);
  } else if (clause.kind == game::TreatyClauseKind::tech) {
    what = tech_title(view.rules(), TechId(clause.value));
  } else if (clause.kind == game::TreatyClauseKind::city) {
    const auto cities = view.known_cities();
    const auto city = std::ranges::find(cities, CityId(clause.value), &KnownCity::id);
    what = city != cities.end() ? city->name : "a city";
  }
  return what;
}

std::string terms_of(const game::View& view, const game::TreatyProposal& proposal) {
  std::vector<std::string> clauses;
  for (const game::TreatyClause& clause : proposal.clauses) {
    const std::string_view giver = clause.giver == view.me() ? " from you" : " from them";
    clauses.push_back(subject_of(view, clause) + std::string(clause.is_pact() ? "" : giver));
  }
  return join_list(clauses, "and");
}

std::string relation_text(const game::KnownPlayer& rival) {
  return lower_case(rival.identity.alive ? name_of(rival.stance.state) : "destroyed") +
         (rival.turns_left > 0 ? ", " + counted(rival.turns_left, "turn") : "");
}

std::vector<StyledLine> rival_row(const game::View& view, const game::KnownPlayer& rival) {
  const bool is_at_war = rival.identity.alive && rival.stance.state == DiplomaticState::war;
  std::vector<StyledLine> cells{rival.name,
                                {relation_text(rival), is_at_war ? style::bad : style::plain},
                                rival.can_negotiate ? "yes" : "no"};
  if (const auto& known = rival.intelligence) {
    cells.insert(cells.end(), {title_of(view.rules().governments[known->government]),
                               std::to_string(known->cities), std::to_string(known->tech_count),
                               std::to_string(known->gold), std::to_string(*rival.score)});
  } else if (const auto seen =
                 std::ranges::count(view.known_cities(), rival.id, &KnownCity::owner)) {
    cells.insert(cells.end(), {"", fmt::format("{}+", seen)});
  }
  return cells;
}

std::vector<StyledLine> own_row(const game::View& view) {
  const Player& me = view.player();
  return {view.name(view.me()),
          "you",
          "",
          title_of(view.rules().governments[me.government]),
          std::to_string(me.cities.size()),
          std::to_string(me.tech_count()),
          std::to_string(me.gold),
          std::to_string(view.score())};
}

void list_standings(const game::View& view, TextPage& page) {
  TextTable table({standing_headings.begin(), standing_headings.end()});
  table.add(own_row(view));
  for (const PlayerId other : view.others()) {
    if (const game::KnownPlayer rival = view.known_player(other);
        rival.identity.barbarian == BarbarianKind::none) {
      table.add(rival_row(view, rival));
    }
  }
  table.write_to(page);
}

void list_players(const game::View& view, TextPage& page) {
  list_standings(view, page);
  page.add({});
  for (const game::TreatyProposal& proposal : view.proposals()) {
    if (proposal.to == view.me()) {
      page.add_text(fmt::format("The {0} propose {1}: `accept {2}` or `decline {2}`.",
                                view.name(proposal.from), terms_of(view, proposal),
                                command::as_word(view.name(proposal.from))),
                    style::notice);
    } else {
      page.add_text(fmt::format("You have proposed {} to the {}.", terms_of(view, proposal),
                                view.name(proposal.to)));
    }
  }
  page.add_text(
      "`propose NAME peace` offers a treaty to one who is in touch, and `cancel NAME` breaks one. "
      "An embassy shows a rival's figures. `help diplomacy` tells more.",
      style::faint);
}

void offer_answers(const game::View& view, PlayerId from, TextPage& page) {
  for (const game::TreatyProposal& proposal : view.proposals()) {
    if (proposal.from == from) {
      page.add_heading(
          fmt::format("The {} propose {}.", view.name(from), terms_of(view, proposal)));
    }
  }
  page.add_text(fmt::format("Your relation now: {}.", relation_text(view.known_player(from))));
  for (const std::string answer : {"accept", "decline"}) {
    page.add(page.offer(answer, fmt::format("{} @p{}", answer, from.value())));
  }
}

}  // namespace civrules::console
