#include "console/screen/bars.hpp"

#include <fmt/core.h>

#include "console/screen/windows/screen_tabs.hpp"
#include "console/text/labels.hpp"
#include "engine/events/message.hpp"

namespace civrules::console {
namespace {

StyledLine key_with_label(const KeyBinding& binding) {
  const std::string_view key = binding.key == "Escape" ? "Esc" : std::string_view(binding.key);
  return StyledLine(key == " " ? "Space" : key, style::typed).add(" " + binding.label);
}

}  // namespace

void draw_status_bar(const ScreenContext& screen, std::string_view remark, Canvas& canvas,
                     Rect row) {
  constexpr int roomy = 110;
  const game::View view = screen.view();
  const game::Budget budget = view.budget();
  const TaxRates rates = view.data().rates;
  const std::string research = research_text(view);
  const bool is_roomy = row.width - std::ssize(remark) >= roomy;
  const TextStyle bar = screen.appearance.has_backgrounds()
                            ? TextStyle{.foreground = 253, .background = 237}
                            : style::selected;
  TextStyle strong = bar;
  strong.bold = true;

  StyledLine line(fmt::format(" Turn {}", view.date().turn), strong);
  line.add("  " + year_text(view.rules(), view.date()), bar);
  line.add(is_roomy ? "  " + view.name(view.me()) : "", strong);
  line.add(fmt::format("  {}  Gold {} ({:+})  ",
                       title_of(view.rules().governments[view.player().government]),
                       view.player().gold, budget.income - budget.upkeep),
           bar);
  line.add(is_roomy ? fmt::format("Science {}%  Tax {}%  Luxury {}%  ", rates.science, rates.tax,
                                  rates.luxury)
                    : "",
           bar);
  line.add(research.empty() ? "No research" : research, research.empty() ? strong : bar);
  canvas.fill(row, bar);
  if (!remark.empty()) {
    const StyledLine right(fmt::format("  {} ", remark), strong);
    canvas.write(row.take_right(right.width()), right);
  }
  canvas.write(row, line);
}

std::vector<KeyButton> draw_tab_bar(std::optional<std::size_t> current, Canvas& canvas, Rect row) {
  std::vector<KeyButton> buttons;
  for (const ScreenTab& tab : screen_tabs()) {
    const StyledLine name(fmt::format(" {} ", tab.name),
                          current == buttons.size() ? style::selected : style::faint);
    buttons.push_back({row.take_left(name.width()), std::string(tab.function_key)});
    canvas.write(buttons.back().area, name);
  }
  return buttons;
}

std::vector<KeyButton> draw_key_bar(std::span<const KeyBinding> bindings, Canvas& canvas,
                                    Rect row) {
  constexpr int gap = 2;
  std::vector<KeyButton> buttons;
  const StyledLine last = key_with_label(bindings.back());
  buttons.push_back({row.take_right(last.width() + 1), bindings.back().key});
  canvas.write(buttons.back().area, last);
  row.take_left(1);
  for (const KeyBinding& binding : bindings.first(bindings.size() - 1)) {
    const StyledLine text = key_with_label(binding);
    const bool is_overridden =
        &*std::ranges::find(bindings, binding.key, &KeyBinding::key) != &binding;
    if (!binding.label.empty() && !is_overridden && text.width() + gap <= row.width) {
      buttons.push_back({row.take_left(text.width() + gap), binding.key});
      canvas.write(buttons.back().area, text);
    }
  }
  return buttons;
}

}  // namespace civrules::console
