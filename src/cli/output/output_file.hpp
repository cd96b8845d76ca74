#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/options/option_values.hpp"

namespace civrules::cli {

/// A kind of text file that an option can ask for.
struct OutputFileKind {
  /// Such as "a JUnit file".
  std::string_view name;
  /// Whether a file that begins with this text is of this kind.
  bool (*recognises)(std::string_view start);
};

/// The file, if any, that an option names for a subcommand to write. It replaces only an empty file
/// or one of its own kind. Each function throws an ExitError if the file cannot or may not be
/// written.
class OutputFile {
 public:
  /// Checks the path. Construct it before any long work, so that a bad path wastes none.
  OutputFile(const CommandLineOption& option, OutputFileKind kind, const OptionValues& args);

  explicit operator bool() const { return path_.has_value(); }
  /// Checks the path again.
  void check() const;
  void write(std::string_view text) const;

 private:
  const CommandLineOption& option_;
  OutputFileKind kind_;
  const OptionValues& args_;
  std::optional<std::string> path_;
};

}  // namespace civrules::cli
