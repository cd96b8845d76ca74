#include "console/reports/choice_reports.hpp"

#include <fmt/core.h>

#include "command/words.hpp"
#include "console/text/string_helpers.hpp"
#include "rules/wording.hpp"

namespace civrules::console {
namespace {

constexpr std::string_view option_indent = "     ";

void write_choice(const game::View& view, const OfferedChoice& choice, TextPage& page) {
  const auto names = option_names(view.rules());
  page.add_heading(choice.title.empty() ? "A decision" : choice.title);
  page.add_text(choice.text);
  for (const OfferedOption& option : choice.options) {
    page.offer(option.text,
               fmt::format("choose {} {}", command::as_word(names[option.id]), choice.number),
               option.is_default && !page.menu().advised);
    page.add_text(
        option.text, option.is_open() ? style::typed : style::faint,
        fmt::format("{:>2}{}", page.menu().choices.size(), option.is_default ? "*" : " "));
    if (!option.consequences.empty()) {
      page.add_text(as_sentence(option.consequences),
                    option.is_open() ? style::plain : style::faint, option_indent);
    }
    if (!option.is_open()) {
      page.add_text(as_sentence("closed: " + option.closed_because), style::notice, option_indent);
    }
  }
}

}  // namespace

void offer_options(const game::View& view, std::int64_t choice, TextPage& page) {
  for (const OfferedChoice& each : view.choices()) {
    if (each.number == choice) {
      write_choice(view, each, page);
    }
  }
}

void list_choices(const game::View& view, TextPage& page) {
  const std::vector<OfferedChoice> choices = view.choices();
  for (const OfferedChoice& choice : choices) {
    write_choice(view, choice, page);
  }
  page.add_text(choices.empty() ? "No choice awaits you."
                                : "A number answers. Otherwise * is taken as the turn ends.",
                choices.empty() ? style::plain : style::faint);
}

}  // namespace civrules::console
