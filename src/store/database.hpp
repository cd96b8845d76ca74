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

// What our SQLite files share. Only for the sources of this folder.

namespace civrules::store {

inline std::unique_ptr<SQLite::Database> open_database(const std::string& path, int flags) {
  // The prefix keeps a name such as ":memory:" an ordinary one.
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

/// By its header, so that SQLite never locks or repairs a file of another kind.
inline bool has_application_id(const std::string& path, std::string_view id) {
  constexpr std::streamoff offset = 68;
  return has_sqlite_header(path) && has_bytes_at(path, offset, id);
}

/// SQLite would play back into a new file the journal that an earlier one of that name has left.
inline void remove_orphaned_journal(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    std::filesystem::remove(path + "-journal", ignored);
  }
}

/// Whether the fault is in what the file holds, as against where it is or who has it.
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
