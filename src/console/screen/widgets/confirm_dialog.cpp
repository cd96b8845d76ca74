#include "console/screen/widgets/confirm_dialog.hpp"

#include "base/text_width.hpp"

namespace civrules::console {
namespace {

class ConfirmDialog : public Window {
 public:
  ConfirmDialog(ScreenContext& /*screen*/, std::string question, std::function<void()> action,
                ConfirmOptions options)
      : Window(Kind::text_dialog),
        question_(std::move(question)),
        action_(std::move(action)),
        options_(std::move(options)) {}

  void draw(Canvas& canvas, Rect area) override {
    constexpr int widest = 60;
    const StyledLine keys =
        StyledLine("y", style::typed).add(" yes  ").add("n", style::typed).add(" no");
    const int wanted = std::max({width_of(question_), width_of(options_.detail), keys.width()});
    TextPage page(std::min({wanted, widest, area.width - 4}));
    page.add_text(question_, style::heading);
    if (!options_.detail.empty()) {
      page.add_text(options_.detail);
    }
    page.add(keys);
    canvas.write(canvas.draw_box(area.centred(page.width() + 4, page.height() + 2), ""), page);
  }

  std::vector<KeyBinding> bindings() override {
    const auto agree = [this] {
      action_();
      close();
    };
    std::vector<KeyBinding> keys{{"y", "yes", agree}, {"n", "no", [this] { close(); }}};
    for (const std::string& key : options_.other_keys) {
      keys.push_back({key, key == "Enter" ? "yes" : "", agree});
    }
    return keys;
  }

 private:
  std::string question_;
  std::function<void()> action_;
  ConfirmOptions options_;
};

}  // namespace

Window& confirm(ScreenContext& screen, const std::string& question, std::function<void()> action,
                const ConfirmOptions& options) {
  // In a served game the turn may end meanwhile, and with it what the question was about.
  const int turn = screen.view().date().turn;
  return screen.open<ConfirmDialog>(question, std::move(action), options)
      .lasts_while([&screen, turn] { return screen.view().date().turn == turn; });
}

}  // namespace civrules::console
