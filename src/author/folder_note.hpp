#pragma once

#include <map>
#include <string>
#include <string_view>

// A subcommand that writes a folder leaves a note in it, with a checksum of each file. By that a
// later run knows which files it may replace.

namespace civrules::author {

/// Each file's bytes, by its path within the folder.
using FolderFiles = std::map<std::string, std::string>;

std::string checksum_lines(const FolderFiles& files);
/// Whether the note lists the file with just these bytes.
bool is_as_noted(std::string_view note, std::string_view path, std::string_view bytes);

}  // namespace civrules::author
