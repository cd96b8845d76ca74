#include "author/export/stock_check.hpp"

#include <fmt/core.h>

namespace civrules::author {

void check_as_stock(const ExportedSectionFiles& output, std::string_view server,
                    std::string_view name, load::RulesetRequest request,
                    load::RecordedFiles recording, Report& report) {
  const std::string folder = fmt::format("/(export)/{}/", name);
  for (const auto& [path, edited] : output) {
    recording.files[folder + path] = edited.text();
  }
  if (load::is_path(request.ruleset)) {
    request.data_path.push_back(load::parent_of(load::without_final_slashes(request.ruleset)));
  }
  request.ruleset = folder;
  request.plugins.clear();
  request.stock_plugins = false;
  load::FileSystem files(std::move(recording));
  Report faults;
  load::load_with_syntax(request, files, faults);

  for (const Diagnostic& fault : faults.diagnostics()) {
    if (fault.severity != Severity::error && fault.code != code::not_stock_freeciv) {
      continue;
    }
    const std::string_view path = fault.span.file ? faults.sources().path(fault.span.file) : "";
    const auto edited = path.starts_with(folder)
                            ? output.find(std::string(path.substr(folder.size())))
                            : output.end();
    report.error(code::not_exportable,
                 edited != output.end() ? edited->second.origin_of(fault.span) : Span(),
                 "{} would not take this: {}", server, fault.message);
  }
}

}  // namespace civrules::author
