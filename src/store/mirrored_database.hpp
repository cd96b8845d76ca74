#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace SQLite {
class Database;
}

namespace civrules::store {

/// Changes a database. It is run on the file and on the copy, and must do the same to both.
using DatabaseEdit = std::function<void(SQLite::Database&)>;

/// An SQLite file, locked against other programs, with a copy of it in memory. A lock does not stop
/// `mv`, `rm` or `cp`, so each write first checks the file: one that was moved is followed, and one
/// that was deleted or overwritten is written again from the copy.
///
/// Failures are thrown, as SQLite::Exception or std::system_error.
class MirroredDatabase {
 public:
  /// Writes a new file atomically, and fails if it exists.
  static void create(const std::string& path, SQLite::Database& contents);
  /// A copy of the file in memory. The file is locked only while it is read.
  static std::unique_ptr<SQLite::Database> read(const std::string& path);

  /// Opens and locks the file. `summary_query` must give one value that differs between any two
  /// versions of the contents: it tells whether a file that was touched still equals the copy.
  MirroredDatabase(std::string path, std::string summary_query);
  MirroredDatabase(const MirroredDatabase&) = delete;
  MirroredDatabase& operator=(const MirroredDatabase&) = delete;
  ~MirroredDatabase();

  /// Where the file was at the last write.
  const std::string& path() const { return path_; }
  /// The copy in memory, for reading.
  SQLite::Database& copy() const { return *copy_; }
  /// Runs `edit` as one transaction, which is on disk when this returns. After a failure nothing
  /// has changed.
  void write(const DatabaseEdit& edit);
  /// If a write found the file moved, deleted or overwritten, returns a sentence that says so,
  /// once.
  std::optional<std::string> take_notice();

 private:
  void attach(std::unique_ptr<SQLite::Database> file, const std::string& path);
  void note_file_status();
  bool is_at(const std::string& path) const;
  bool is_unchanged() const;
  bool reconnects_at(const std::string& path);
  void recover();

  std::string path_;
  std::string summary_query_;
  std::unique_ptr<SQLite::Database> copy_;
  /// Null after a recovery that failed, until one succeeds.
  std::unique_ptr<SQLite::Database> file_;
  /// An O_PATH descriptor of the file, by which it is found again if it is moved.
  int descriptor_ = -1;
  // The file's size and modification time after our last write.
  std::int64_t size_ = 0;
  std::timespec modified_{};
  std::optional<std::string> notice_;
};

}  // namespace civrules::store
