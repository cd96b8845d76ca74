#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include "author/simulate/study_records.hpp"
#include "base/failure.hpp"
#include "base/result.hpp"

namespace SQLite {
class Database;
}

namespace civrules::author {

/// An SQLite file of simulated games, all with the same parameters. Several programs may use it at
/// once. Each refusal is a whole sentence that names the file, and leaves the file as it was.
///
/// While a study runs, the file may be moved, replaced or deleted. So the study works on a private
/// copy, and opens the path anew whenever it has games to store.
class StudyResultsFile {
 public:
  static Result<StudyResultsFile, Failure> open(const std::string& path);
  /// Opens the file for adding games. Creates it if there is none, and refuses one with other
  /// parameters.
  static Result<StudyResultsFile, Failure> resume(const std::string& path,
                                                  const StudyParameters& design);

  StudyResultsFile(StudyResultsFile&& other) noexcept;
  StudyResultsFile& operator=(StudyResultsFile&& other) noexcept;
  ~StudyResultsFile();

  const std::string& path() const { return path_; }
  /// Why the games are no longer kept at the path that was asked for. Empty if they are.
  const std::string& why_moved() const { return why_moved_; }
  const StudyParameters& design() const { return design_; }
  /// The seeds that the file held when it was opened.
  const std::set<std::uint64_t>& seeds() const { return seeds_; }

  Result<StudyTrial, Failure> read(std::uint64_t seed) const;
  /// Adds a trial in one transaction, which is on disk when this returns.
  [[nodiscard]] std::optional<Failure> add(const StudyTrial& trial);
  /// Ensures that the file has every game. It recreates a deleted file, and writes a new one beside
  /// it if another file has taken its path.
  [[nodiscard]] std::optional<Failure> store();

 private:
  StudyResultsFile(std::string path, std::unique_ptr<SQLite::Database> database);
  void read_seeds();
  std::error_code copy_to_new_file(const std::string& path) const;
  Result<std::unique_ptr<SQLite::Database>, Failure> open_for_adding() const;
  std::optional<Failure> store_at_path();
  std::optional<Failure> store_beside_path();

  std::string path_;
  std::string why_moved_;
  /// The file itself after open(), and the private copy after resume().
  std::unique_ptr<SQLite::Database> database_;
  StudyParameters design_;
  std::set<std::uint64_t> seeds_;
  /// The seed that was stored last. A file that has it has all those stored before it too.
  std::optional<std::uint64_t> last_stored_;
  std::vector<std::uint64_t> unstored_;
};

}  // namespace civrules::author
