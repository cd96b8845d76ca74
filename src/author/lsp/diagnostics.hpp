#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "author/lsp/workspace.hpp"

namespace civrules::author::lsp {

/// Keeps the editor's diagnostics in step with the workspace.
class DiagnosticPublisher {
 public:
  /// The parameters of a `publishDiagnostics` for each file that needs one.
  std::vector<Json> updates(const Workspace& workspace);

 private:
  /// What was last sent, by URI.
  std::map<std::string, Json> published_;
};

Json json_of(const Diagnostic& fault, Locator& locator);

}  // namespace civrules::author::lsp
