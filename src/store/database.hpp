#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include "base/failure.hpp"

// SQLite helpers that saved games and results files share.

namespace civrules::store {

inline std::unique_ptr<SQLite::Database> open_database(const std::string& path, int flags) {
  // The prefix makes SQLite take a name such as ":memory:" as an ordinary file name.
  return std::make_unique<SQLite::Database>(path.starts_with('/') ? path : "./" + path, flags);
}

inline bool has_bytes_at(const std::string& path, std::streamoff offset, std::string_view bytes) {
  std::string found(bytes.size(), '\0');
  std::ifstream(path, std::ios::binary).seekg(offset).read(found.data(), std::ssize(found));
  return found == bytes;
}

inline bool has_sqlite_header(const std::string& path) {
  return has_bytes_at(path, 0, "SQLite format 3");
}

/// Reads the header directly, so that SQLite never locks or repairs a file of another kind.
inline bool has_application_id(const std::string& path, std::string_view id) {
  constexpr std::streamoff offset = 68;
  return has_sqlite_header(path) && has_bytes_at(path, offset, id);
}

/// Call this before creating a file. SQLite would otherwise roll back into it the journal left by a
/// deleted file of the same name.
inline void remove_orphaned_journal(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    std::filesystem::remove(path + "-journal", ignored);
  }
}

/// Whether the error is in the file's contents, and not one of access, locking or resources.
inline bool is_damage(const SQLite::Exception& failure) {
  switch (failure.getErrorCode()) {
    case SQLITE_BUSY:
    case SQLITE_CANTOPEN:
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_NOMEM:
    case SQLITE_PERM:
    case SQLITE_READONLY: return false;
    default: return true;
  }
}

/// The error as a sentence that names the file.
inline Failure describe(const std::string& path, const SQLite::Exception& failure) {
  switch (failure.getErrorCode()) {
    case SQLITE_BUSY: return Failure("{} is in use by another program.", path);
    case SQLITE_FULL: return Failure("{} cannot be written: the disk is full.", path);
    default:
      return Failure("{} {}: {}.", path, is_damage(failure) ? "is damaged" : "cannot be used",
                     failure.what());
  }
}

}  // namespace civrules::store
