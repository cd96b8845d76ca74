#include "load/packages/data_versions.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "load/dialects/detection.hpp"
#include "load/packages/ruleset_names.hpp"

namespace civrules::load {
namespace {

/// Reads the disk along a data path of its own, and keeps no diagnostic.
class DiskProbe {
 public:
  explicit DiskProbe(std::vector<std::string> data_path)
      : finder_(disk_, std::move(data_path), ignored_) {}

  std::optional<Dialect> version_of(const std::string& ruleset) {
    bool has_options = false;
    const PartialFileParser read_until = [&](RulesetPart part, std::string_view stop_after) {
      const auto path = find_own_part(ruleset, part, finder_);
      syntax::SectionFile file =
          path ? finder_.read_until(*path, stop_after) : syntax::SectionFile();
      has_options = has_options || !option_tokens(file).empty();
      return file;
    };
    const std::optional<ReadMode> mode = detect_dialect(read_until, ignored_);
    return mode && has_options ? std::optional(mode->dialect) : std::nullopt;
  }

  /// In early versions `default` was itself a ruleset.
  std::optional<Dialect> version_of_default() {
    return version_of(ruleset_of_script("default.serv", finder_).value_or("default"));
  }

 private:
  FileSystem disk_;
  Report ignored_;
  FileFinder finder_;
};

/// A user's folder is named after its version, as in `~/.freeciv/3.1`.
std::optional<Dialect> version_of_folder(const std::string& folder) {
  const FileSystem disk;
  const auto named = disk.name_of(join_path(folder, "..")) == ".freeciv"
                         ? parse_name<Dialect>(disk.name_of(folder))
                         : std::nullopt;
  return named ? named : installed_version(folder);
}

bool share_their_data(Dialect a, Dialect b) {
  return a == b || dialects::fork.includes(Dialects{a, b});
}

}  // namespace

std::optional<Dialect> installed_version(const std::string& folder) {
  return DiskProbe({folder}).version_of_default();
}

std::vector<std::string> with_version_first(std::vector<std::string> data_path, Dialect version) {
  std::ranges::stable_partition(data_path, [&](const std::string& folder) {
    return share_their_data(version_of_folder(folder).value_or(version), version);
  });
  return data_path;
}

void avoid_other_versions(const std::string& ruleset, const std::string& home,
                          std::optional<Dialect> dialect, FileFinder& finder) {
  if (finder.files().is_replay()) {
    return;
  }
  const auto version = dialect ? dialect : DiskProbe({home}).version_of(ruleset);
  if (!version) {
    return;
  }
  OtherVersions others{.ruleset = ruleset, .home = home, .wanted = *version};
  for (const std::string& folder : finder.data_path()) {
    if (const auto found = version_of_folder(folder);
        found && !share_their_data(*found, *version)) {
      others.folders.emplace(folder, *found);
    }
  }
  finder.avoid(std::move(others));
}

void report_other_versions(const RulesetRequest& request, FileFinder& finder) {
  const std::map<FileId, std::string> borrowed = finder.files_of_other_versions();
  if (borrowed.empty()) {
    return;
  }
  Report& report = finder.report();
  Report kept;
  kept.sources() = report.sources();
  Severity severity = Severity::warning;
  for (const Diagnostic& fault : report.diagnostics()) {
    if (borrowed.contains(fault.span.file)) {
      severity = std::max(severity, fault.severity);
    } else {
      kept.add(fault);
    }
  }
  const auto& [first, folder] = *borrowed.begin();
  const auto inclusion = std::ranges::find(finder.inclusions(), first, &FileInclusion::file);
  const OtherVersions& others = finder.other_versions();
  kept.add(severity, code::unsupported_version,
           inclusion != finder.inclusions().end() ? inclusion->name.span : Span{first},
           fmt::format("{0} is {1} version {2}, but takes {3} from the data of version {4} in {5}; "
                       "name the data folder of version {2} with --data or FREECIV_DATA_PATH",
                       others.ruleset, request.dialect ? "read as" : "for", name_of(others.wanted),
                       counted(std::ssize(borrowed), "file"), name_of(others.folders.at(folder)),
                       folder));
  report = std::move(kept);
}

}  // namespace civrules::load
