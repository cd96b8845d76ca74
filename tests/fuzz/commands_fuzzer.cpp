#include "base/text.hpp"
#include "console/console.hpp"
#include "fuzz/support.hpp"
#include "match/match.hpp"

namespace civrules::fuzz {
namespace {

class UnseenWindow : public console::OutputWindow {
 public:
  explicit UnseenWindow(bool is_screen) : is_screen_(is_screen) {}

  bool is_interactive() const override { return is_screen_; }
  console::ScreenSize size() const override { return {}; }
  void write(std::string_view text) override {
    insist(is_screen_ || text.find('\x1b') == std::string_view::npos,
           "an escape has reached a pipe");
  }

 private:
  bool is_screen_;
};

}  // namespace

/// Lines typed by an author, who may edit the game as well as play it. Their length says
/// whether a screen or a pipe shows the answers.
void try_input(std::string_view input) {
  match::Match match(small_game());
  match::LocalSeat seat(match, match.game().world.players().front());
  UnseenWindow window(input.size() % 2 == 0);
  console::Console console(seat, window, {.help_folder = source_folder() + "/data/help"});
  for (const std::string_view line : split(input, '\n')) {
    if (console.state() == console::ConsoleState::finished) {
      break;
    }
    console.completions(line);
    console.run_line(std::string(line));
    console.proceed();
    console.show();
    // Typing is ignored while turns are being ended.
    if (console.state() == console::ConsoleState::busy) {
      break;
    }
  }
  insist_on_invariants(match.game());
}

}  // namespace civrules::fuzz
