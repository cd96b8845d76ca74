#include <algorithm>
#include <array>

#include "author/lint/checks.hpp"
#include "base/text.hpp"
#include "load/files.hpp"

namespace civrules::author::lint {
namespace {

constexpr std::string_view discoveries_folder = "Discoveries/";
/// Some editors add this to whatever they save.
constexpr std::string_view editors_ending = ".txt";

/// What the entry of a plugin's folder was surely meant to be called. Empty if it may be right.
std::string name_meant(std::string_view name, bool is_among_discoveries) {
  if (name.ends_with('/')) {
    const bool is_near = closest_name(name, std::array{discoveries_folder}).has_value();
    return std::string(is_near && name != discoveries_folder ? discoveries_folder : "");
  }
  const std::string_view bare =
      name.substr(0, name.size() - (name.ends_with(editors_ending) ? editors_ending.size() : 0));
  const bool is_rules = is_among_discoveries ? bare.ends_with(".json")
                                             : bare.ends_with(".ruleset") || bare == "plugin.ini";
  return std::string(is_rules && bare != name ? bare : "");
}

}  // namespace

void check_stray_files(std::span<const std::string> plugins, load::Files& files, Report& report) {
  for (const std::string& plugin : plugins) {
    for (const std::string& folder : {plugin, load::join_path(plugin, "Discoveries")}) {
      for (const std::string& name : files.list(folder)) {
        if (const std::string meant = name_meant(name, folder != plugin); !meant.empty()) {
          const FileId file = report.sources().add(load::join_path(folder, name), "");
          report.warning(code::unread_file, {file}, "nothing reads \"{}\"", name)
              .hint("did you mean \"{}\"?", meant);
        }
      }
    }
  }
}

}  // namespace civrules::author::lint
