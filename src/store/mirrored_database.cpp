#include "store/mirrored_database.hpp"

#include <filesystem>
#include <system_error>
#include <utility>

#include <SQLiteCpp/Backup.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files/atomic_file.hpp"
#include "store/database.hpp"

namespace civrules::store {
namespace {

namespace fs = std::filesystem;

/// Long enough for a reader to finish, or for a program that is exiting to release its lock.
constexpr int lock_wait_ms = 1000;

/// Turns off triggers, views and virtual tables: a save is untrusted, so no SQL in it may run.
std::unique_ptr<SQLite::Database> with_stored_sql_disabled(
    std::unique_ptr<SQLite::Database> database) {
  for (const int feature : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW,
                            SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
    sqlite3_db_config(database->getHandle(), feature, 0, nullptr);
  }
  sqlite3_drop_modules(database->getHandle(), nullptr);
  return database;
}

std::unique_ptr<SQLite::Database> open_file(const std::string& path) {
  // A reader needs to write too, to roll back what a crash has left half done.
  auto file = with_stored_sql_disabled(open_database(path, SQLite::OPEN_READWRITE));
  file->setBusyTimeout(lock_wait_ms);
  return file;
}

std::unique_ptr<SQLite::Database> open_locked(const std::string& path) {
  auto file = open_file(path);
  // In this mode a lock, once taken, is kept until the file is closed.
  file->exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
  file->exec("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
  return file;
}

std::unique_ptr<SQLite::Database> copy_in_memory(SQLite::Database& file) {
  auto copy = with_stored_sql_disabled(
      std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE));
  // The first read takes the lock, and the transaction keeps it.
  const SQLite::Transaction reading(file);
  file.execAndGet("SELECT count(*) FROM sqlite_schema");
  copy->exec("PRAGMA page_size = " + file.execAndGet("PRAGMA page_size").getString());
  SQLite::Backup(*copy, file).executeStep();
  return copy;
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// The path itself if it is free, or else one such as "game-recovered-1.civrules" beside it.
fs::path free_path_like(const fs::path& path) {
  fs::path found = path;
  for (int number = 1; is_taken(found); ++number) {
    found.replace_filename(
        fmt::format("{}-recovered-{}{}", path.stem().string(), number, path.extension().string()));
  }
  return found;
}

}  // namespace

void MirroredDatabase::create(const std::string& path, SQLite::Database& contents) {
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
      sqlite3_serialize(contents.getHandle(), "main", &size, 0), sqlite3_free);
  if (!bytes) {
    throw std::bad_alloc();
  }
  remove_orphaned_journal(path);
  const std::string_view text(reinterpret_cast<char*>(bytes.get()), static_cast<std::size_t>(size));
  if (const std::error_code failure = write_atomically(path, IfExists::refuse, text)) {
    throw std::system_error(failure);
  }
}

std::unique_ptr<SQLite::Database> MirroredDatabase::read(const std::string& path) {
  return copy_in_memory(*open_file(path));
}

MirroredDatabase::MirroredDatabase(std::string path, std::string summary_query)
    : path_(std::move(path)), summary_query_(std::move(summary_query)) {
  auto file = open_locked(path_);
  copy_ = copy_in_memory(*file);
  attach(std::move(file), path_);
}

MirroredDatabase::~MirroredDatabase() {
  file_.reset();
  close(descriptor_);
}

void MirroredDatabase::attach(std::unique_ptr<SQLite::Database> file, const std::string& path) {
  file_ = std::move(file);
  path_ = path;
  // Closing any other kind of descriptor would drop SQLite's lock.
  close(std::exchange(descriptor_, open(path.c_str(), O_PATH | O_CLOEXEC)));
  note_file_status();
}

void MirroredDatabase::note_file_status() {
  struct stat status {};
  fstat(descriptor_, &status);
  size_ = status.st_size;
  modified_ = status.st_mtim;
}

bool MirroredDatabase::is_at(const std::string& path) const {
  std::error_code ignored;
  return fs::equivalent(path, fmt::format("/proc/self/fd/{}", descriptor_), ignored);
}

bool MirroredDatabase::is_unchanged() const {
  struct stat status {};
  return file_ && is_at(path_) && fstat(descriptor_, &status) == 0 && status.st_size == size_ &&
         status.st_mtim.tv_sec == modified_.tv_sec && status.st_mtim.tv_nsec == modified_.tv_nsec;
}

bool MirroredDatabase::reconnects_at(const std::string& path) {
  try {
    auto file = open_locked(path);
    if (file->execAndGet(summary_query_).getString() !=
        copy_->execAndGet(summary_query_).getString()) {
      return false;
    }
    attach(std::move(file), path);
    return true;
  } catch (const SQLite::Exception&) {
    return false;
  }
}

void MirroredDatabase::recover() {
  // The connection must be closed: its page cache and its journal's path belong to the old file.
  file_.reset();
  const std::string before = path_;
  std::error_code ignored;
  const std::string now = fs::read_symlink(fmt::format("/proc/self/fd/{}", descriptor_), ignored);
  if (reconnects_at(before)) {
    return;
  }
  if (is_at(now) && reconnects_at(now)) {
    notice_ = fmt::format("{} was moved. The game goes on in {}.", before, now);
    return;
  }
  const fs::path fresh = free_path_like(before);
  fs::create_directories(fresh.parent_path(), ignored);
  create(fresh, *copy_);
  attach(open_locked(fresh), fresh);
  notice_ = path_ == before
                ? fmt::format("{} was gone, and has been written again.", before)
                : fmt::format("{} was replaced. The game goes on in {}.", before, path_);
}

void MirroredDatabase::write(const DatabaseEdit& edit) {
  if (!is_unchanged()) {
    recover();
  }
  SQLite::Transaction in_copy(*copy_);
  edit(*copy_);
  SQLite::Transaction in_file(*file_);
  edit(*file_);
  in_file.commit();
  in_copy.commit();
  note_file_status();
}

std::optional<std::string> MirroredDatabase::take_notice() {
  return std::exchange(notice_, std::nullopt);
}

}  // namespace civrules::store
