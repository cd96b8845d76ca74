#include "ai/computer_player.hpp"

#include "ai/caravans.hpp"
#include "ai/citizens.hpp"
#include "ai/diplomacy.hpp"
#include "ai/errands.hpp"
#include "ai/ferries.hpp"
#include "ai/government.hpp"
#include "ai/military.hpp"
#include "ai/production.hpp"
#include "ai/raiders.hpp"
#include "ai/research.hpp"
#include "ai/settling.hpp"
#include "ai/treasury.hpp"

namespace civrules::ai {
namespace {

void move_units(const Seat& seat, Realm& realm, Sites& sites) {
  direct_caravans(seat, realm);
  direct_military(seat, realm);
  direct_founders(seat, realm, sites);
  direct_ferries(seat, realm, sites);
  direct_workers(seat, realm);
  direct_scouts(seat, realm);
  direct_agents(seat, realm);
  shelter_leaders(seat, realm);
}

void govern(const Seat& seat, Realm& realm, Sites& sites) {
  direct_research(seat, realm);
  choose_production(seat, realm, sites);
  spend_gold(seat, realm);
  if (review_government(seat, realm)) {
    const Realm reformed(seat, realm);
    review_rates(seat, reformed, true);
    arrange_citizens(seat, reformed, true);
  } else {
    arrange_citizens(seat, realm, review_rates(seat, realm, false));
  }
  const Spaceship& ship = seat.view.data().spaceship;
  if (ship.parts == complete_ship && !ship.arrival_year) {
    seat.give(game::LaunchSpaceship{});
  }
}

}  // namespace

struct ComputerPlayer::Workspace {
  Lore lore;
  Sites sites;
};

ComputerPlayer::ComputerPlayer() = default;
ComputerPlayer::ComputerPlayer(ComputerPlayer&& other) noexcept = default;
ComputerPlayer& ComputerPlayer::operator=(ComputerPlayer&& other) noexcept = default;
ComputerPlayer::~ComputerPlayer() = default;

void ComputerPlayer::play_turn(const game::View& view, const Submit& submit) {
  if (!workspace_) {
    workspace_ = std::make_unique<Workspace>(Workspace{Lore(view.rules(), view.tables())});
  }
  const Seat seat(view, workspace_->lore, submit);
  if (view.player().is_barbarian()) {
    play_raiders(seat);
    return;
  }
  workspace_->sites.reset(seat);
  conduct_diplomacy(seat);
  Realm at_dawn(seat);
  move_units(seat, at_dawn, workspace_->sites);
  Realm after_moves(seat, at_dawn);
  govern(seat, after_moves, workspace_->sites);
}

}  // namespace civrules::ai
