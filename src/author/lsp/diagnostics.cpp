#include "author/lsp/diagnostics.hpp"

#include <set>

#include "base/utf8.hpp"

namespace civrules::author::lsp {
namespace {

/// What to publish for each URI, and the URIs whose analysis is still under way.
struct GatheredDiagnostics {
  std::map<std::string, Json> lists;
  std::set<std::string> pending;
  /// Two projects may find the same fault in a file that they share.
  std::set<std::string> seen;

  void add(const std::string& uri, Json diagnostic) {
    if (seen.insert(uri + diagnostic.dump(-1, ' ', false, Json::error_handler_t::replace)).second) {
      lists[uri].push_back(std::move(diagnostic));
    }
  }
};

void gather(const Workspace& workspace, const Workspace::ProjectState& state,
            GatheredDiagnostics& gathered) {
  std::vector<std::string> own;
  for (const auto& [identity, document] : workspace.documents()) {
    if (document.project == state.project) {
      own.push_back(document.uri);
      gathered.lists.try_emplace(document.uri, Json::array());
    }
  }
  if (!state.is_current) {
    gathered.pending.insert(own.begin(), own.end());
  }
  if (state.index == nullptr) {
    return;
  }
  const Analysis& analysis = state.index->analysis();
  Locator locator(workspace, analysis);
  for (const Diagnostic& fault : analysis.report.diagnostics()) {
    // A fault that has no place is shown at the top of the project's open files.
    for (const std::string& uri :
         locator.has(fault.span) ? std::vector{locator.uri(fault.span)} : own) {
      gathered.add(uri, json_of(fault, locator));
      if (!state.is_current) {
        gathered.pending.insert(uri);
      }
    }
  }
}

}  // namespace

Json json_of(const Diagnostic& fault, Locator& locator) {
  Json json{
      {"range",
       locator.has(fault.span) ? locator.range(fault.span) : LineIndex("").json_of(TextRange())},
      {"severity", fault.severity == Severity::error ? 1 : 2},
      {"code", fault.code.name},
      {"source", "civrules"},
      {"message", printable(fault.message + (fault.advice.empty() ? "" : "; " + fault.advice))}};
  for (const Diagnostic::RelatedPlace& related : fault.related) {
    if (locator.has(related.span)) {
      json["relatedInformation"].push_back(
          {{"location", locator.location(related.span)}, {"message", printable(related.note)}});
    }
  }
  return json;
}

std::vector<Json> DiagnosticPublisher::updates(const Workspace& workspace) {
  GatheredDiagnostics gathered;
  for (const Workspace::ProjectState& state : workspace.projects()) {
    gather(workspace, state, gathered);
  }
  std::vector<Json> updates;
  std::erase_if(published_, [&](const auto& old) {
    const bool is_gone = !gathered.lists.contains(old.first);
    if (is_gone) {
      updates.push_back({{"uri", old.first}, {"diagnostics", Json::array()}});
    }
    return is_gone;
  });
  for (auto& [uri, list] : gathered.lists) {
    Json update{{"uri", uri}, {"diagnostics", std::move(list)}};
    if (const Document* document = workspace.document(uri)) {
      update["version"] = document->version;
    }
    if (!gathered.pending.contains(uri) && published_[uri] != update) {
      updates.push_back(published_[uri] = std::move(update));
    }
  }
  return updates;
}

}  // namespace civrules::author::lsp
