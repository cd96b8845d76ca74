#include "load/files/file_finder.hpp"

#include <algorithm>
#include <iterator>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "load/dialects/detection.hpp"
#include "load/sections/section_topics.hpp"
#include "syntax/encoding.hpp"

namespace civrules::load {
namespace {

using syntax::SourceText;

bool leaves_its_folder(std::string_view name) {
  int depth = 0;
  for (const std::string_view step : split(name, '/')) {
    depth += step == ".." ? -1 : static_cast<int>(!step.empty() && step != ".");
    if (depth < 0) {
      return true;
    }
  }
  return name.starts_with('/');
}

void report_failure(ReadFailure failure, const std::string& path, Span span, Report& report) {
  if (failure == ReadFailure::too_large) {
    report.error(code::limit_exceeded, span, "{} is larger than the limit of {} MiB", path,
                 limits::file_bytes / limits::mebibyte);
  } else if (failure == ReadFailure::outside) {
    report.error(code::forbidden_path, span, "{} is a link to somewhere outside the data path",
                 path);
  } else {
    report.error(code::unreadable_file, span, "cannot read {}", path);
  }
}

}  // namespace

FileFinder::FileFinder(FileSystem& files, std::vector<std::string> data_path, Report& report)
    : files_(files), data_path_(std::move(data_path)), report_(report) {
  std::erase_if(data_path_, [&](const std::string& folder) {
    return folder.empty() || !files_.is_folder(folder);
  });
  for (const std::string& folder : data_path_) {
    files_.allow(folder);
  }
}

void FileFinder::put_first(const std::string& folder) {
  data_path_.insert(data_path_.begin(), folder);
  files_.allow(folder);
}

std::vector<std::string> FileFinder::places_for(std::string_view name) {
  const bool is_own =
      name.starts_with(others_.ruleset + "/") || name.starts_with(others_.ruleset + "_");
  std::vector<std::string> places;
  std::vector<std::string> last;
  for (const std::string& folder : data_path_) {
    if (!others_.folders.contains(folder) || (is_own && folder == others_.home)) {
      places.push_back(join_path(folder, name));
    } else if (!is_own) {
      last_resorts_.emplace(last.emplace_back(join_path(folder, name)), folder);
    }
  }
  std::ranges::move(last, std::back_inserter(places));
  return places;
}

std::map<FileId, std::string> FileFinder::files_of_other_versions() const {
  std::map<FileId, std::string> found;
  for (const auto& [path, folder] : last_resorts_) {
    if (const auto source = opened_.find(path); source != opened_.end()) {
      found.emplace(source->second.file, folder);
    }
  }
  return found;
}

std::optional<std::string> FileFinder::find(std::string_view name) {
  for (const std::string& place : places_for(name)) {
    if (auto path = files_.find_file(place)) {
      return path;
    }
  }
  return std::nullopt;
}

std::optional<std::string> FileFinder::find_in_own_version(std::string_view name) {
  for (const std::string& folder : data_path_) {
    if (auto path = others_.folders.contains(folder) ? std::nullopt
                                                     : files_.find_file(join_path(folder, name))) {
      return path;
    }
  }
  return std::nullopt;
}

FileFinder::OpenResult FileFinder::try_open(const std::string& path, Span wanted_at,
                                            Report& faults) {
  if (const auto known = opened_.find(path); known != opened_.end()) {
    return {known->second};
  }
  tried_.insert(path);
  auto bytes = files_.read(path);
  if (!bytes) {
    if (bytes.error() != ReadFailure::missing) {
      report_failure(bytes.error(), path, wanted_at, faults);
    }
    return {.missing = bytes.error() == ReadFailure::missing};
  }
  if (total_bytes_ + bytes->size() > limits::load_bytes) {
    faults.error(code::limit_exceeded, wanted_at,
                 "with {}, the files come to more than the limit of {} MiB", path,
                 limits::load_bytes / limits::mebibyte);
    return {};
  }
  using syntax::InvalidCodeUnitPolicy;
  auto text =
      syntax::to_utf8(std::move(*bytes), files_.is_replay() ? InvalidCodeUnitPolicy::skip
                                                            : InvalidCodeUnitPolicy::refuse);
  if (!text) {
    const Span start{report_.sources().add(path, "")};
    faults.error(code::encoding, start, "this file {}", text.error().reason);
    return {};
  }
  total_bytes_ += text->size();
  const FileId file = report_.sources().add(path, std::move(*text));
  return {opened_[path] = {file, report_.sources().text(file)}};
}

std::optional<SourceText> FileFinder::open(const std::string& path, Span wanted_at) {
  const OpenResult result = try_open(path, wanted_at, report_);
  if (result.missing) {
    report_.error(code::missing_file, wanted_at, "there is no file {}", path);
  }
  return result.source;
}

std::optional<SourceText> FileFinder::include(syntax::Token name, const std::string& own_folder,
                                              Report& faults) {
  if (leaves_its_folder(name.text)) {
    faults.error(code::forbidden_path, name.span, "\"{}\" is outside the data path", name.text)
        .hint("name a file from the top of the data path, as in \"myrules/more.ruleset\"");
    return std::nullopt;
  }
  OpenResult result{.missing = true};
  if (!own_folder.empty()) {
    const std::string prefix = files_.name_of(own_folder) + "/";
    const auto inside = name.text.substr(name.text.starts_with(prefix) ? prefix.size() : 0);
    if (!leaves_its_folder(inside)) {
      result = try_open(join_path(own_folder, inside), name.span, faults);
    }
  }
  const std::vector<std::string> places = places_for(name.text);
  for (auto place = places.begin(); result.missing && place != places.end(); ++place) {
    result = try_open(*place, name.span, faults);
  }
  if (result.missing) {
    faults.error(code::missing_file, name.span, "no file \"{}\" is on the data path", name.text)
        .hint("looked in {}", join_list(data_path_, "and"));
  } else if (result.source) {
    included_.insert(result.source->file);
  }
  return result.source;
}

syntax::SectionFile FileFinder::read_sections(SourceText source, ReadMode mode,
                                              const std::string& own_folder) {
  const auto open_file = [&](syntax::Token name) {
    const std::optional<SourceText> included = include(name, own_folder, report_);
    if (included) {
      inclusions_.push_back({name, included->file});
    }
    return included;
  };
  syntax::SectionFileOptions options{
      mode.stock ? syntax_variant_of(mode.dialect) : syntax::SyntaxVariant::freeciv, open_file};
  options.is_strict = [&](const syntax::Section* section) {
    return (section != nullptr ? read_mode_of(*section, mode) : mode).is_strict();
  };
  if (mode.is_strict()) {
    options.canonical_section_name = usual_section_name;
  }
  return syntax::read_section_file(source, options, report_);
}

syntax::SectionFile FileFinder::read_until(const std::string& path, std::string_view stop_after) {
  Report discarded;
  const auto open_file = [&](syntax::Token name) { return include(name, {}, discarded); };
  const std::optional<SourceText> source = try_open(path, {}, discarded).source;
  return syntax::read_section_file(source.value_or(SourceText{}),
                                   {.open = open_file, .stop_after = stop_after}, discarded);
}

std::optional<SourceText> open_text_file(const std::string& path, Report& report,
                                         FileSystem files) {
  files.allow(path);
  const std::optional<SourceText> source = FileFinder(files, {}, report).open(path);
  return source && syntax::check_utf8(source->file, Severity::error, report) ? source
                                                                             : std::nullopt;
}

}  // namespace civrules::load
