#pragma once

#include <memory>
#include <set>
#include <string>

#include "base/result.hpp"
#include "game/refusal.hpp"
#include "store/study_records.hpp"

namespace SQLite {
class Database;
}

namespace civrules::store {

/// An SQLite file of simulated games, all of one design. Several programs may use it at once. Each
/// refusal is a whole sentence that names the file, and leaves the file as it was.
class ResultsFile {
 public:
  static Result<ResultsFile, game::Refusal> open(const std::string& path);
  /// Makes the file if there is none, and refuses one of another design.
  static Result<ResultsFile, game::Refusal> resume(const std::string& path, const Design& design);

  ResultsFile(ResultsFile&& other) noexcept;
  ResultsFile& operator=(ResultsFile&& other) noexcept;
  ~ResultsFile();

  const std::string& path() const { return path_; }
  const Design& design() const { return design_; }
  /// Those that it held when it was opened.
  const std::set<std::uint64_t>& seeds() const { return seeds_; }

  Result<Trial, game::Refusal> read(std::uint64_t seed) const;
  /// On disk, whole, when it returns.
  [[nodiscard]] game::Verdict add(const Trial& trial);

 private:
  ResultsFile(std::string path, int flags);
  game::Verdict read_contents();

  std::string path_;
  std::unique_ptr<SQLite::Database> database_;
  Design design_;
  std::set<std::uint64_t> seeds_;
};

}  // namespace civrules::store
