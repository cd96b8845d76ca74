#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/section_file.hpp"

namespace civrules::author {

/// A file's text after editing, with a source map back to the original files.
class EditedText {
 public:
  /// Appends text. If it `is_verbatim`, it was copied unchanged from `origin`, so that positions
  /// within it map one to one.
  void add(std::string_view text, Span origin, bool is_verbatim);

  const std::string& text() const { return text_; }
  /// The place in the original sources that a span of this text came from.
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

/// Collects edits to section files, and applies them so that the rest of each file stays as its
/// author wrote it. Removed lines are commented out, not deleted.
class SourceEditor {
 public:
  explicit SourceEditor(const SourceFiles& sources) : sources_(sources) {}

  void replace(Span old, std::string text);
  /// Adds lines to the end of the file. A fault in them is reported at `cause`.
  void append(FileId file, std::string lines, Span cause);
  /// Puts the lines at the start of the section.
  void insert(const syntax::Section& section, std::string_view lines);
  /// Takes out the section's entry or table of this name, if it has one.
  void remove_key(const syntax::Section& section, std::string_view key);
  /// Comments out the section, and leaves `why` as a comment under its header.
  void remove_section(const syntax::Section& section, std::string_view why);

  bool is_edited(FileId file) const { return files_.contains(file); }
  EditedText edited_text(FileId file) const;

 private:
  struct Edit {
    Span old;
    std::string text;
    Span cause;
  };
  struct FileEdits {
    std::vector<Edit> edits;
    /// The offsets of the lines to comment out.
    std::set<std::uint32_t> removed_lines;
    std::vector<Edit> additions;
  };

  void remove_lines(Span first, Span last);
  void remove_entry(const syntax::SectionEntry& entry);
  void remove_table(const syntax::SectionTable& table);
  void remove_header_above(Span key, std::string_view section);

  const SourceFiles& sources_;
  std::map<FileId, FileEdits> files_;
};

}  // namespace civrules::author
