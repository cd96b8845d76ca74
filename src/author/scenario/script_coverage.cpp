#include "author/scenario/script_coverage.hpp"

#include <algorithm>
#include <filesystem>

#include "script/interpreter.hpp"

namespace civrules::author {

ScriptCoverage::FileLines& ScriptCoverage::lines_of(std::string_view path) {
  if (const auto found = by_given_path_.find(path); found != by_given_path_.end()) {
    return *found->second;
  }
  std::error_code ignored;
  FileLines& lines = files_[std::filesystem::proximate(path, ignored)];
  by_given_path_.emplace(path, &lines);
  return lines;
}

void ScriptCoverage::on_line(const Ruleset& rules, FileId file, int line) {
  lines_of(rules.sources.path(file)).reached.insert(line);
}

void ScriptCoverage::add(const game::Game& game) {
  const Ruleset& rules = game.rules();
  const bool tests_ruleset = std::ranges::all_of(rules.plugins, &Plugin::automatic);
  for (const ScriptFile& file : rules.scripts.files) {
    const std::filesystem::path path = rules.sources.path(file.file);
    const bool is_shared = path.parent_path().filename() == "default" && rules.name != "default";
    FileLines& lines = lines_of(path.native());
    if (!lines.is_under_test && (file.plugin || (tests_ruleset && !is_shared))) {
      lines.is_under_test = true;
      lines.with_code = script::lines_in_functions(game, file);
    }
  }
}

int ScriptCoverage::line_count() const {
  std::size_t count = 0;
  for (const auto& [path, lines] : files_) {
    count += lines.with_code.size();
  }
  return static_cast<int>(count);
}

int ScriptCoverage::missed_count() const {
  std::ptrdiff_t count = 0;
  for (const auto& file : files_) {
    count += std::ranges::count_if(file.second.with_code,
                                   [&](int line) { return !file.second.reached.contains(line); });
  }
  return static_cast<int>(count);
}

std::vector<ScriptCoverage::LineRange> ScriptCoverage::missed() const {
  std::vector<LineRange> ranges;
  for (const auto& [path, lines] : files_) {
    bool is_in_run = false;
    for (const int line : lines.with_code) {
      const bool is_missed = !lines.reached.contains(line);
      if (is_missed && is_in_run) {
        ranges.back().last = line;
      } else if (is_missed) {
        ranges.push_back({path, line, line});
      }
      is_in_run = is_missed;
    }
  }
  return ranges;
}

}  // namespace civrules::author
