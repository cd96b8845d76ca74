#pragma once

#include <memory>
#include <string>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include "game/refusal.hpp"
#include "store/packing.hpp"

// What our SQLite files share. Only for the sources of this folder.

namespace civrules::store {

inline std::unique_ptr<SQLite::Database> open_database(const std::string& path, int flags) {
  // The prefix keeps a name such as ":memory:" an ordinary one.
  return std::make_unique<SQLite::Database>(path.starts_with('/') ? path : "./" + path, flags);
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

inline game::Refusal describe(const std::string& path, const SQLite::Exception& failure) {
  using game::refuse;
  switch (failure.getErrorCode()) {
    case SQLITE_BUSY: return refuse("{} is in use by another program.", path);
    case SQLITE_FULL: return refuse("{} cannot be written: the disk is full.", path);
    default:
      return refuse("{} {}: {}.", path, is_damage(failure) ? "is damaged" : "cannot be used",
                    failure.what());
  }
}

/// Runs `work`, and turns whatever it throws into a sentence about the file.
template <class Outcome>
Outcome guarded(const std::string& path, auto work) {
  try {
    return work();
  } catch (const SQLite::Exception& failure) {
    return describe(path, failure);
  } catch (const BadPacking& failure) {
    return game::refuse("{} is damaged: {}.", path, failure.what());
  }
}

}  // namespace civrules::store
