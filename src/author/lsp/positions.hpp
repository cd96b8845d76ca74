#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "wire/rpc.hpp"

// How the Language Server Protocol names files and places in them.

namespace civrules::author::lsp {

using wire::Json;

/// The bytes from `start` up to `end`.
struct TextRange {
  std::size_t start = 0;
  std::size_t end = 0;

  /// A cursor stands between characters, so it touches the range at either end too.
  bool touches(std::size_t offset) const { return start <= offset && offset <= end; }
  std::string_view of(std::string_view text) const { return text.substr(start, end - start); }
};

/// Converts between offsets in UTF-8 and the protocol's lines and columns, which count UTF-16.
class LineIndex {
 public:
  /// The text must outlive it. `start` is where the editor's copy begins, after any byte order
  /// mark.
  explicit LineIndex(std::string_view text, std::size_t start = 0);

  /// A position beyond the end of its line, or of the text, is taken to be at that end.
  std::size_t offset_of(const Json& position) const;
  TextRange range_of(const Json& range) const;
  Json json_of(std::size_t offset) const;
  Json json_of(TextRange range) const;

 private:
  std::string_view text_;
  std::vector<std::size_t> starts_;
  /// The columns of some offsets far into their lines. A file of JSON may be one long line.
  mutable std::map<std::size_t, std::size_t> known_columns_;
};

/// Empty unless it is the URI of a local file.
std::string path_of_uri(std::string_view uri);
std::string uri_of_path(const std::string& path);
/// The same for every way of writing the path.
std::string identity_of(const std::string& path);

}  // namespace civrules::author::lsp
