#include "author/lint/load_errors.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "load/sections/expected_names.hpp"

namespace civrules::author::lint {
namespace {

bool is_in_json(const Diagnostic& fault, const SourceFiles& sources) {
  return fault.span.file && lower_case(sources.path(fault.span.file)).ends_with(".json");
}

}  // namespace

RangeMemberKinds unreliable_member_kinds(const Report& report, const SectionOutline& outline) {
  using enum RangeMemberKind;
  constexpr RangeMemberKinds all{unit_type, terrain, extra, building, tech, nation, name};
  constexpr auto by_stem = std::to_array<std::pair<std::string_view, RangeMemberKinds>>({
      {"effect", {}},
      {"actionenabler", {}},
      {"enabler", {}},
      {"amend", {}},
      {"outcome", {}},
      {"units", {}},
      {"cities", {}},
      {"unit", {unit_type}},
      {"unitclass", {unit_type}},
      {"terrain", {terrain}},
      {"extra", {extra}},
      {"road", {extra}},
      {"base", {extra}},
      {"building", {building}},
      {"advance", {tech}},
      {"nation", {nation}},
  });
  RangeMemberKinds unreliable;
  for (const Diagnostic& fault : report.diagnostics()) {
    if (fault.severity == Severity::error && !is_in_json(fault, report.sources())) {
      const syntax::Section* section = outline.section_at(fault.span);
      const auto* row = std::ranges::find(
          by_stem, section != nullptr ? load::ExpectedNames::stem_of(section->name) : "",
          &decltype(by_stem)::value_type::first);
      unreliable |= row != by_stem.end() ? row->second : all;
    }
  }
  return unreliable;
}

std::optional<std::string> unloaded_text(const Report& report, const SectionOutline& outline) {
  // Each name is searched for in all of the text.
  constexpr int most_errors = 500;
  if (report.error_count() > most_errors) {
    return std::nullopt;
  }
  std::string text;
  std::set<const char*> taken;
  for (const Diagnostic& fault : report.diagnostics()) {
    if (fault.severity != Severity::error) {
      continue;
    }
    const std::string_view section = outline.text_around(fault.span, report.sources());
    if (section.empty() || fault.code == code::limit_exceeded ||
        section.find("*include") != std::string_view::npos) {
      return std::nullopt;
    }
    text += taken.insert(section.data()).second ? section : "";
  }
  return text;
}

std::vector<FileId> broken_json_files(const Report& report) {
  std::vector<FileId> files;
  for (const Diagnostic& fault : report.diagnostics()) {
    if (fault.severity == Severity::error && fault.code == code::syntax &&
        is_in_json(fault, report.sources())) {
      files.push_back(fault.span.file);
    }
  }
  return files;
}

bool is_caused_by_broken_json(const Diagnostic& fault, std::span<const FileId> broken,
                              const SourceFiles& sources) {
  if (fault.code != code::unknown_name || !fault.span.file) {
    return false;
  }
  const std::string_view name = sources.text(fault.span);
  const std::string quoted =
      name.starts_with('"') ? std::string(name) : fmt::format("\"{}\"", name);
  return std::ranges::any_of(broken, [&](FileId file) {
    return file != fault.span.file && sources.text(file).find(quoted) != std::string_view::npos;
  });
}

}  // namespace civrules::author::lint
