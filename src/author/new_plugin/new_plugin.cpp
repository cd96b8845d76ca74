#include "author/new_plugin/new_plugin.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "base/files/atomic_folder.hpp"
#include "base/utf8.hpp"
#include "command/words.hpp"

namespace civrules::author {
namespace {

namespace fs = std::filesystem;
using TemplateValues = std::map<std::string_view, std::string>;

constexpr std::size_t longest_name = 100;
/// These characters have a meaning in plugin.ini, or in `plugin:section`.
constexpr std::string_view reserved_characters = "\";,:\t\n";

bool is_valid_plugin_name(std::string_view name) {
  return !name.empty() && name.size() <= longest_name && trim(name) == name &&
         printable(name) == name &&
         name.find_first_of(reserved_characters) == std::string_view::npos;
}

/// Of the land terrains that allow cities, the one that yields the most food.
const Terrain& best_land(const Ruleset& rules) {
  return *std::ranges::max_element(rules.terrains, {}, [](const Terrain& terrain) {
    const bool takes_cities = terrain.terrain_class == TerrainClass::land &&
                              !terrain.flags.contains(TerrainFlag::no_cities);
    return takes_cities ? terrain.output[OutputType::food] : -1;
  });
}

/// Returns the template's text with each `@name@` replaced by its value.
std::string expand_template(const fs::path& file, const TemplateValues& values) {
  std::ostringstream whole;
  whole << std::ifstream(file).rdbuf();
  std::string text;
  for (bool is_placeholder = false; const std::string_view piece : split(whole.view(), '@')) {
    text += is_placeholder ? values.at(piece) : piece;
    is_placeholder = !is_placeholder;
  }
  return text;
}

std::optional<Failure> copy_templates(const fs::path& template_folder, const fs::path& folder,
                                      const TemplateValues& values) {
  FolderUpdate update;
  for (const auto& entry : fs::recursive_directory_iterator(template_folder)) {
    if (!entry.is_regular_file()) {
      continue;
    }
    fs::path path = entry.path().lexically_relative(template_folder);
    if (path.extension() == ".in") {
      path.replace_extension();
    }
    update.files.push_back({path, expand_template(entry.path(), values)});
  }
  if (const std::error_code failure = update_atomically(folder, update)) {
    return Failure("cannot make the plugin: {}: {}", folder.string(), failure.message());
  }
  return std::nullopt;
}

std::optional<Failure> write_plugin(const NewPluginRequest& plugin, const Ruleset& rules) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(plugin.folder) / "");
  const std::string name = (folder.has_filename() ? folder : folder.parent_path()).filename();
  if (!is_valid_plugin_name(name)) {
    return Failure(
        "\"{}\" cannot name a plugin: use at most {} bytes, and no quote, comma, colon or "
        "semicolon",
        name, longest_name);
  }
  if (fs::exists(folder) && !is_absent_or_empty(folder)) {
    return Failure("{} exists already, and is not overwritten", plugin.folder);
  }
  const std::string ruleset = fs::is_directory(plugin.ruleset)
                                  ? fs::proximate(plugin.ruleset, folder / "tests").string()
                                  : plugin.ruleset;
  // On the calendar's clock no turn is shorter than a year.
  const std::int64_t days = rules.discovery.days_per_turn > 0 ? rules.discovery.days_per_turn : 365;
  return copy_templates(plugin.template_folder, folder,
                        {{"name", name},
                         {"ruleset", command::as_word(ruleset)},
                         {"terrain", command::as_word(best_land(rules).name)},
                         {"five_turns", std::to_string(5 * days)}});
}

}  // namespace

std::optional<Failure> create_plugin(const NewPluginRequest& plugin, const Ruleset& rules) {
  try {
    return write_plugin(plugin, rules);
  } catch (const fs::filesystem_error& error) {
    return Failure("cannot make the plugin: {}: {}", error.path1().string(),
                   error.code().message());
  }
}

}  // namespace civrules::author
