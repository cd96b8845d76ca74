#pragma once

#include "console/text/layout.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// Such as "50 gold" or "peace".
std::string subject_of(const game::View& view, const game::TreatyClause& clause);
std::string terms_of(const game::View& view, const game::TreatyProposal& proposal);
/// Such as "cease-fire, 3 turns".
std::string relation_text(const game::KnownPlayer& rival);

inline constexpr auto standing_headings = name_list("Player", "Relation", "In touch", "Government",
                                                    ">Cities", ">Techs", ">Gold", ">Score");
/// The cells under those headings. Figures that are not known are left off the end.
std::vector<StyledLine> own_row(const game::View& view);
std::vector<StyledLine> rival_row(const game::View& view, const game::KnownPlayer& rival);

/// A table of all players, with their relations and whatever figures are known.
void list_standings(const game::View& view, TextPage& page);
/// The table of list_standings(), followed by the proposals that await an answer.
void list_players(const game::View& view, TextPage& page);
/// Shows the proposal received from `from`, with a menu to accept or decline it.
void offer_answers(const game::View& view, PlayerId from, TextPage& page);

}  // namespace civrules::console
