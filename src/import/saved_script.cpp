#include "import/saved_script.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "game/outcome/outcomes.hpp"
#include "import/save_reader.hpp"

namespace civrules::import {
namespace {

/// Freeciv writes a name between apostrophes, as in `x=find.building_type('Leonardo's Workshop')`,
/// and so cannot read its own line. This gives the name its quotes.
std::string with_name_quoted(std::string_view line) {
  const std::size_t call = line.find("=find.");
  const std::size_t open = line.find("('");
  if (call == std::string_view::npos || call != line.find('=') || open != line.find('(') ||
      !line.ends_with("')") || open + 4 > line.size()) {
    return std::string(line);
  }
  const std::string_view name = line.substr(open + 2, line.size() - open - 4);
  return name.find('\'') == std::string_view::npos
             ? std::string(line)
             : fmt::format("{}([==[{}]==])", line.substr(0, open), name);
}

}  // namespace

SavedScript read_script(SaveReader& save) {
  const syntax::Section* section = save.find("script");
  if (section == nullptr) {
    return {};
  }
  SavedScript script{std::string(section->string("code").value_or(""))};
  for (const std::string_view line : split(section->string("vars").value_or(""), '\n')) {
    const std::string mended = with_name_quoted(line);
    if (mended != line) {
      save.report.warning(code::damaged_save, section->span,
                          "Freeciv would lose every saved Lua variable to the apostrophe in {}",
                          line);
    }
    script.variables += mended + '\n';
  }
  return script;
}

void run_saved_script(game::Game& game, const SavedScript& script) {
  for (const auto& [name, text] :
       {std::pair("scenario", &script.code), {"saved variables", &script.variables}}) {
    if (!trim(*text).empty()) {
      game.scripts.interpreter(game).run(game, name, *text);
    }
  }
  apply_pending_outcomes(game);
}

}  // namespace civrules::import
