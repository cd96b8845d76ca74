#include "console/screen/windows/nations_window.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "console/reports/diplomacy_reports.hpp"
#include "console/screen/map/map_painter.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/screen/widgets/text_prompt.hpp"
#include "console/screen/windows/question_dialogs.hpp"
#include "console/text/string_helpers.hpp"

namespace civrules::console {
namespace {

using game::TreatyClause;

/// Every clause that the game would accept by itself. Those for gold have an amount of 1.
std::vector<TreatyClause> possible_clauses(const game::View& view, PlayerId other) {
  using enum TreatyClauseKind;
  std::vector<TreatyClause> clauses{
      {cease_fire, view.me()}, {peace, view.me()}, {alliance, view.me()}};
  const game::KnownPlayer known = view.known_player(other);
  for (const PlayerId giver : {other, view.me()}) {
    for (const TreatyClauseKind kind : {gold, embassy, world_map, sea_map, vision, shared_tiles}) {
      clauses.push_back({kind, giver, kind == gold ? 1 : 0});
    }
    const TechSet theirs = known.intelligence ? known.intelligence->techs : TechSet{tech_none};
    for (const TechId each :
         giver == other ? theirs - view.player().techs : view.player().techs - theirs) {
      clauses.push_back({tech, giver, each.value()});
    }
    for (const KnownCity& each : view.known_cities()) {
      if (each.owner == giver) {
        clauses.push_back({city, giver, each.id.value()});
      }
    }
  }
  std::erase_if(clauses, [&](const TreatyClause& clause) {
    return view.check(game::Propose{other, {clause}}).has_value();
  });
  return clauses;
}

/// Space puts a clause into the treaty or takes it out, and Enter proposes them all.
class TreatyWindow : public ListWindow {
 public:
  TreatyWindow(ScreenContext& screen, PlayerId other)
      : ListWindow(screen, Kind::dialog, [this] { return clause_list(); }),
        context_(screen),
        other_(other) {}

 private:
  std::vector<TreatyClause>::iterator find(const TreatyClause& clause) {
    return std::ranges::find_if(draft_, [&](const TreatyClause& each) {
      return each.kind == clause.kind && each.giver == clause.giver &&
             (each.value == clause.value || each.kind == TreatyClauseKind::gold);
    });
  }

  void toggle(TreatyClause clause) {
    if (const auto found = find(clause); found != draft_.end()) {
      draft_.erase(found);
    } else if (clause.kind != TreatyClauseKind::gold) {
      std::erase_if(draft_,
                    [&](const TreatyClause& each) { return each.is_pact() && clause.is_pact(); });
      draft_.push_back(clause);
    } else {
      ask_for_gold(context_, "How much gold? ", [this, giver = clause.giver](int amount) {
        draft_.push_back({TreatyClauseKind::gold, giver, amount});
      });
    }
  }

  /// With nothing marked, Enter proposes the highlighted clause alone.
  void propose(const TreatyClause& highlighted) {
    if (draft_.empty()) {
      toggle(highlighted);
    }
    if (!draft_.empty() && context_.send(game::Propose{other_, draft_})) {
      close();
    }
  }

  ListContents clause_list() {
    const game::View view = context_.view();
    ListContents list{.title = "A treaty with the " + view.name(other_), .pick_label = "propose"};
    for (const TreatyClause& clause : possible_clauses(view, other_)) {
      const auto drafted = find(clause);
      const bool is_in = drafted != draft_.end();
      const bool lacks_amount = !is_in && clause.kind == TreatyClauseKind::gold;
      const std::string text =
          (clause.is_pact() ? "" : (clause.giver == other_ ? "They give: " : "You give: ")) +
          (lacks_amount ? "gold" : subject_of(view, is_in ? *drafted : clause));
      list.rows.push_back(
          {.cells = {{(is_in ? "[x] " : "[ ] ") + text, is_in ? style::good : style::plain}},
           .pick = [this, clause] { propose(clause); },
           .bindings =
               [this, clause] {
                 return std::vector<KeyBinding>{{" ", "mark", [this, clause] { toggle(clause); }}};
               }});
    }
    return list;
  }

  ScreenContext& context_;
  PlayerId other_;
  std::vector<TreatyClause> draft_;
};

void describe_nation(const game::View& view, const game::KnownPlayer& rival, TextPage& page) {
  page.add_text(as_sentence(relation_text(rival)));
  for (const game::TreatyProposal& proposal : view.proposals()) {
    if (proposal.from == rival.id || proposal.to == rival.id) {
      page.add_text(
          fmt::format("{} proposed {}.", proposal.from == rival.id ? "They have" : "You have",
                      terms_of(view, proposal)),
          style::notice);
    }
  }
  if (!rival.can_negotiate) {
    page.add_text(
        "You are out of touch. To talk, take a unit next to one of theirs, or get an embassy.");
  }
  if (!rival.intelligence) {
    page.add_text("An embassy would show their figures.", style::faint);
    return;
  }
  for (const DiplomaticState state : {DiplomaticState::war, DiplomaticState::alliance}) {
    std::vector<std::string> names;
    for (const PlayerId other : rival.intelligence->relations.ids()) {
      if (other != rival.id && rival.intelligence->relations[other] == state &&
          !view.is_barbarian(other)) {
        names.push_back(other == view.me() ? "you" : "the " + view.name(other));
      }
    }
    if (!names.empty()) {
      page.add_text(fmt::format("{} with {}.", state == DiplomaticState::war ? "At war" : "Allied",
                                join_list(names, "and")));
    }
  }
}

std::vector<KeyBinding> nation_bindings(ScreenContext& screen, PlayerId other) {
  const game::View view = screen.view();
  std::vector<KeyBinding> keys;
  const auto offer = [&](const char* key, const char* label, const game::Command& command) {
    keys.push_back(
        {key, view.check(command) ? "" : label, [&screen, command] { screen.send(command); }});
  };
  if (!view.check(game::Answer{other, false})) {
    keys.push_back({"a", "answer", [&screen, other] { ask_again_about_proposal(screen, other); }});
  }
  offer("w", view.is_ally(other) ? "leave alliance" : "declare war", game::CancelTreaty{other});
  offer("v", "stop vision", game::WithdrawVision{other});
  offer("t", "stop sharing tiles", game::WithdrawTiles{other});
  return keys;
}

ListContents nation_list(ScreenContext& screen) {
  const game::View view = screen.view();
  ListContents list{.title = "Nations",
                    .headings = {standing_headings.begin(), standing_headings.end()},
                    .pick_label = "treaty",
                    .description_rows = 5};
  const auto add = [&](PlayerId player, std::vector<StyledLine> cells) -> ListRow& {
    cells.front() = nation_symbol(screen, player).add(" ").append(cells.front());
    return list.rows.emplace_back(ListRow{.cells = std::move(cells), .id = player.value()});
  };
  for (const PlayerId other : view.others()) {
    if (view.is_barbarian(other)) {
      continue;
    }
    const game::KnownPlayer rival = view.known_player(other);
    ListRow& row = add(other, rival_row(view, rival));
    row.describe = [view, rival](TextPage& page) { describe_nation(view, rival, page); };
    row.bindings = [&screen, other] { return nation_bindings(screen, other); };
    if (rival.can_negotiate) {
      row.pick = [&screen, other] { screen.open<TreatyWindow>(other); };
    }
  }
  add(view.me(), own_row(view));
  return list;
}

}  // namespace

void open_nations(ScreenContext& screen) {
  screen.open<ListWindow>(Window::Kind::screen, [&screen] { return nation_list(screen); });
}

}  // namespace civrules::console
