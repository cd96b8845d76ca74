#include "base/source.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include <fmt/core.h>

#include "base/utf8.hpp"

namespace civrules {

struct SourceFiles::SourceFile {
  std::string path;
  std::string text;

  /// The offset of each line. They are found on first use, since most files get no diagnostic.
  const std::vector<std::uint32_t>& line_starts() const {
    std::call_once(scanned, [this] {
      starts.push_back(0);
      for (auto at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
        starts.push_back(static_cast<std::uint32_t>(at + 1));
      }
    });
    return starts;
  }

  std::size_t line_index(std::uint32_t offset) const {
    const auto& lines = line_starts();
    return static_cast<std::size_t>(std::ranges::upper_bound(lines, offset) - lines.begin()) - 1;
  }

  /// From the start of a line to the offset. A file of JSON may be one line with many faults, so a
  /// long one is not counted through each time.
  std::size_t characters_between(std::size_t start, std::size_t offset) const {
    offset = std::min(offset, text.size());
    return offset - start < bytes_between_counts
               ? character_count(std::string_view(text).substr(start, offset - start))
               : characters_before(offset) - characters_before(start);
  }

  std::size_t characters_before(std::size_t offset) const {
    const std::string_view whole = text;
    std::call_once(counted, [&] {
      for (std::size_t at = 0, count = 0; at < whole.size(); ++count) {
        if (at >= counts.size() * bytes_between_counts) {
          counts.emplace(at, count);
        }
        at += first_character(whole.substr(at)).bytes;
      }
    });
    const auto [from, count] = *std::prev(counts.upper_bound(offset));
    return count + character_count(whole.substr(from, offset - from));
  }

  static constexpr std::size_t bytes_between_counts = 1024;

  mutable std::once_flag scanned;
  mutable std::vector<std::uint32_t> starts;
  mutable std::once_flag counted;
  /// How many characters come before some of the offsets.
  mutable std::map<std::size_t, std::size_t> counts;
};

FileId SourceFiles::add(std::string path, std::string text) {
  auto file = std::make_shared<SourceFile>();
  file->path = std::move(path);
  file->text = std::move(text);
  return files_.add(std::move(file));
}

std::string_view SourceFiles::path(FileId file) const {
  return files_.contains(file) ? files_[file]->path : std::string_view();
}

std::string_view SourceFiles::text(FileId file) const {
  return files_.contains(file) ? files_[file]->text : std::string_view();
}

std::string_view SourceFiles::text(Span span) const {
  const std::string_view whole = text(span.file);
  return whole.substr(std::min<std::size_t>(span.offset, whole.size()), span.length);
}

Span SourceFiles::span_of(FileId file, std::string_view part) const {
  return {file, static_cast<std::uint32_t>(part.data() - text(file).data()),
          static_cast<std::uint32_t>(part.size())};
}

SourceLocation SourceFiles::place(Span span) const {
  if (!files_.contains(span.file)) {
    return {};
  }
  const SourceFile& file = *files_[span.file];
  const std::size_t line = file.line_index(span.offset);
  const std::size_t before = file.characters_between(file.line_starts()[line], span.offset);
  return {file.path, static_cast<int>(line + 1), static_cast<int>(before + 1)};
}

std::string SourceFiles::describe(Span span) const {
  const SourceLocation at = place(span);
  return at.line == 0 ? "(built in)" : fmt::format("{}:{}:{}", at.file, at.line, at.column);
}

Span SourceFiles::line_of(Span span) const {
  if (!files_.contains(span.file)) {
    return {};
  }
  const SourceFile& file = *files_[span.file];
  const std::uint32_t start = file.line_starts()[file.line_index(span.offset)];
  std::string_view line = std::string_view(file.text).substr(start);
  line = line.substr(0, line.find('\n'));
  if (line.ends_with('\r')) {
    line.remove_suffix(1);
  }
  return {span.file, start, static_cast<std::uint32_t>(line.size())};
}

}  // namespace civrules
