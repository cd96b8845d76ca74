#pragma once

#include <memory>
#include <vector>

#include "author/lsp/workspace.hpp"

namespace civrules::author::lsp {

/// A use of a name, with the index whose files its span is in.
struct FoundUse {
  std::shared_ptr<ProjectIndex> index;
  NameUse use;

  std::string path() const { return std::string(index->analysis().sources().path(use.span.file)); }
};

/// Every use of the name at the place, each once: in its own project, in the open projects that
/// share its definition, and in the scenarios that stand in those. The definitions come first.
std::vector<FoundUse> find_uses(const RequestPlace& place);

/// The replies to `textDocument/definition` and `textDocument/references`.
Json definition(const RequestPlace& place);
Json references(const RequestPlace& place, bool with_definition);

}  // namespace civrules::author::lsp
