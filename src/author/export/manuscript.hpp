#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/section_file.hpp"

namespace civrules::author {

/// A file's text after its changes, which still knows where each part of it came from.
class FairCopy {
 public:
  void add(std::string_view text, Span origin, bool is_verbatim);

  const std::string& text() const { return text_; }
  Span origin_of(Span span) const;

 private:
  struct Piece {
    std::size_t start;
    Span origin;
    bool is_verbatim;
  };

  std::string text_;
  std::vector<Piece> pieces_;
};

/// Changes to source files, which leave the rest of each as its author wrote it. What goes is
/// turned into comments.
class Manuscript {
 public:
  explicit Manuscript(const Sources& sources) : sources_(sources) {}

  void replace(Span old, std::string text);
  /// `cause` is the place to blame if Freeciv would refuse the lines.
  void append(FileId file, std::string lines, Span cause);
  /// Puts the lines at the start of the section.
  void insert(const syntax::Section& section, std::string_view lines);
  /// Takes out the section's entry or table of this name, if it has one.
  void remove_key(const syntax::Section& section, std::string_view key);
  /// `why` is left as a comment under its header.
  void remove_section(const syntax::Section& section, std::string_view why);

  bool changes(FileId file) const { return files_.contains(file); }
  FairCopy fair_copy(FileId file) const;

 private:
  struct Edit {
    Span old;
    std::string text;
    Span cause;
  };
  struct Changes {
    std::vector<Edit> edits;
    /// Where the lines start that become comments.
    std::set<std::uint32_t> removed_lines;
    std::vector<Edit> additions;
  };

  void remove_lines(Span first, Span last);
  void remove_entry(const syntax::Entry& entry);
  void remove_table(const syntax::Table& table);
  void remove_header_above(Span key, std::string_view section);

  const Sources& sources_;
  std::map<FileId, Changes> files_;
};

}  // namespace civrules::author
