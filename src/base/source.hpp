#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/id.hpp"

namespace civrules {

using FileId = Id<struct FileTag>;

/// A range of bytes in a source file. A default span has no file, and stands for something built
/// in.
struct Span {
  FileId file;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  bool operator==(const Span&) const = default;
};

/// The file, line and column at which a span starts. Lines and columns count from 1, and a
/// column is a character. Line 0 means that the span is in no file.
struct SourceLocation {
  std::string_view file;
  int line = 0;
  int column = 0;
};

/// The text of every file read, kept so that any rule or fault can show where it was written.
/// Views of a text stay valid for as long as any copy of the `SourceFiles` lives.
class SourceFiles {
 public:
  FileId add(std::string path, std::string text);

  IdRange<FileId> files() const { return files_.ids(); }
  std::string_view path(FileId file) const;
  std::string_view text(FileId file) const;
  std::string_view text(Span span) const;
  /// The span of `part`, which must be a view into the file's text.
  Span span_of(FileId file, std::string_view part) const;

  SourceLocation place(Span span) const;
  /// The span's place as "file:line:column".
  std::string describe(Span span) const;
  /// The line on which the span starts, without its line break.
  Span line_of(Span span) const;

 private:
  struct SourceFile;
  IdVector<FileId, std::shared_ptr<const SourceFile>> files_;
};

}  // namespace civrules
