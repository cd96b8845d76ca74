#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "game/game.hpp"

namespace civrules::author {

/// Records which lines of script ran, over several games. It counts only the lines inside
/// functions, and only of the scripts under test: those of the plugins that a game asked for, or
/// else those in its ruleset's own folder.
class ScriptCoverage final : public game::ScriptObserver {
 public:
  struct LineRange {
    std::string file;
    int first = 0;
    int last = 0;
  };

  void on_line(const Ruleset& rules, FileId file, int line) override;
  /// Adds the scripts of a game that this has observed.
  void add(const game::Game& game);

  int line_count() const;
  int missed_count() const;
  /// The runs of lines that no game reached, sorted by file and line.
  std::vector<LineRange> missed() const;

 private:
  struct FileLines {
    std::vector<int> with_code;
    std::set<int> reached;
    bool is_under_test = false;
  };

  FileLines& lines_of(std::string_view path);

  /// Two scenarios may reach one file by different paths.
  std::map<std::string, FileLines*, std::less<>> by_given_path_;
  std::map<std::string, FileLines> files_;
};

}  // namespace civrules::author
