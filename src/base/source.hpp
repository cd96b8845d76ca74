#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/id.hpp"

namespace civrules {

using FileId = Id<struct FileTag>;

/// A run of bytes in a source file. A default span stands for something built in.
struct Span {
  FileId file;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  bool operator==(const Span&) const = default;
};

/// Where a span starts, as people count: from 1, in characters. Line 0 means nowhere.
struct Place {
  std::string_view file;
  int line = 0;
  int column = 0;
};

/// The text of every file read, kept so that any rule or fault can show where it was written.
/// Views of a text stay valid for as long as any copy of the `Sources` lives.
class Sources {
 public:
  FileId add(std::string path, std::string text);

  IdRange<FileId> files() const { return files_.ids(); }
  std::string_view path(FileId file) const;
  std::string_view text(FileId file) const;
  std::string_view text(Span span) const;
  /// `part` must be a view of the file's text.
  Span span_of(FileId file, std::string_view part) const;

  Place place(Span span) const;
  /// "file:line:column".
  std::string describe(Span span) const;
  /// The line on which the span starts, without its line break.
  Span line_of(Span span) const;

 private:
  struct File;
  IdVector<FileId, std::shared_ptr<const File>> files_;
};

}  // namespace civrules
