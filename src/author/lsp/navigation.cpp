#include "author/lsp/navigation.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

namespace civrules::author::lsp {
namespace {

/// The file that defines what the uses name. Empty if none does.
std::string defining_file(const std::vector<NameUse>& uses, const ProjectIndex& index) {
  return uses.empty() || uses.front().role != NameRole::definition
             ? ""
             : identity_of(std::string(index.analysis().sources().path(uses.front().span.file)));
}

/// Those in which a name that is defined in `file` may be used too.
std::set<Project> related_projects(const RequestPlace& place, const std::string& file) {
  std::set<Project> projects{rules_project_of(place.document.path)};
  if (!file.empty() && place.document.project.kind == Project::Kind::scenario) {
    projects.insert(project_of(file));
  }
  for (const Workspace::ProjectState& state : place.workspace.projects()) {
    if (!file.empty() || state.project.kind == Project::Kind::scenario) {
      projects.insert(state.project);
    }
  }
  for (const Project& project : std::set(projects)) {
    if (project.kind != Project::Kind::scenario) {
      std::ranges::copy(scenarios_of(project), std::inserter(projects, projects.end()));
    }
  }
  return projects;
}

/// Whether the other project loads the rules that the place's own project is.
bool builds_on(const ProjectIndex& other, const Project& own) {
  return std::ranges::any_of(
      other.analysis().loaded.packages,
      [&](const load::RulesPackage& package) { return own.holds(package.path); });
}

Json locations_of(const Workspace& workspace, const std::vector<FoundUse>& uses) {
  Json locations = Json::array();
  std::map<const ProjectIndex*, Locator> locators;
  for (const auto& [index, use] : uses) {
    Locator& locator =
        locators.try_emplace(index.get(), workspace, index->analysis()).first->second;
    if (locator.has(use.span)) {
      locations.push_back(locator.location(use.span));
    }
  }
  return locations;
}

}  // namespace

std::vector<FoundUse> find_uses(const RequestPlace& place) {
  Workspace& workspace = place.workspace;
  // A closed file may have changed on the disk, and an edit at its old offsets would damage it.
  const auto own = workspace.index(place.document.project, workspace.unsaved_texts());
  const NameUse* start = own->use_at(place.document.path, place.offset);
  if (start == nullptr) {
    return {};
  }
  const Symbol symbol = own->symbol_of(*start);
  const std::string file = defining_file(own->uses_of(symbol), *own);
  std::vector<FoundUse> found;
  std::map<std::string, std::string> identities;
  std::set<std::pair<std::string, std::uint32_t>> seen;
  const auto add = [&](const std::shared_ptr<ProjectIndex>& index) {
    const std::vector<NameUse> uses = index->uses_of(symbol);
    const bool is_same_thing =
        file.empty() ? index == own || builds_on(*index, rules_project_of(place.document.path))
                     : defining_file(uses, *index) == file;
    for (const NameUse& use : is_same_thing ? uses : std::vector<NameUse>()) {
      const FoundUse each{index, use};
      std::string& identity = identities[each.path()];
      identity = identity.empty() ? identity_of(each.path()) : identity;
      if (seen.emplace(identity, use.span.offset).second) {
        found.push_back(each);
      }
    }
  };
  add(own);
  for (const Project& project : related_projects(place, file)) {
    if (project != place.document.project) {
      add(workspace.index(project, workspace.unsaved_texts()));
    }
  }
  return found;
}

Json definition(const RequestPlace& place) {
  const auto index = place.workspace.current(place.document.project);
  const NameUse* start = index->use_at(place.document.path, place.offset);
  if (start == nullptr) {
    return nullptr;
  }
  // A variable or a trait has no definition, so its first use stands in.
  const NameUse first = index->uses_of(index->symbol_of(*start)).front();
  if (first.role != NameRole::definition && !needs_no_definition(first.kind)) {
    return nullptr;
  }
  return locations_of(place.workspace, {{index, first}});
}

Json references(const RequestPlace& place, bool with_definition) {
  std::vector<FoundUse> uses = find_uses(place);
  std::erase_if(uses, [&](const FoundUse& each) {
    return !with_definition && each.use.role == NameRole::definition;
  });
  return locations_of(place.workspace, uses);
}

}  // namespace civrules::author::lsp
