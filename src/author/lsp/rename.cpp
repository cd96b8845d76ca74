#include "author/lsp/rename.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "author/lsp/completion.hpp"
#include "author/lsp/navigation.hpp"
#include "base/utf8.hpp"
#include "command/words.hpp"
#include "load/sections/expected_names.hpp"

namespace civrules::author::lsp {
namespace {

template <class... Args>
[[noreturn]] void refuse_rename(fmt::format_string<Args...> text, Args&&... args) {
  constexpr auto request_failed = static_cast<wire::RpcErrorCode>(-32803);
  throw wire::RpcError(request_failed, text, std::forward<Args>(args)...);
}

/// The rulesets, plugins and scenarios whose files a rename may edit. Others' files, such as the
/// nations that Freeciv's rulesets share, are not the author's to change.
class EditableFiles {
 public:
  explicit EditableFiles(const RequestPlace& place) {
    for (const Workspace::ProjectState& state : place.workspace.projects()) {
      projects_.push_back(state.project);
      if (state.project.kind == Project::Kind::scenario) {
        add_rules_beside(state);
      }
    }
  }

  bool has(const std::string& path) const {
    return std::ranges::any_of(projects_, [&](const Project& project) {
      return project.holds(path) || (language_of(path) == FileLanguage::scenario &&
                                     Project{.root = project.folder()}.holds(path));
    });
  }

 private:
  void add_rules_beside(const Workspace::ProjectState& scenario) {
    projects_.push_back(rules_project_of(scenario.project.root));
    for (const load::RulesPackage& package :
         scenario.index != nullptr ? std::span(scenario.index->analysis().loaded.packages)
                                   : std::span<const load::RulesPackage>()) {
      if (identity_of(load::parent_of(package.path)) == identity_of(scenario.project.folder())) {
        projects_.push_back({.root = package.path});
      }
    }
  }

  std::vector<Project> projects_;
};

void check_ownership(const Symbol& symbol, const FoundUse& use, const EditableFiles& editable) {
  if (use.use.role != NameRole::definition && !needs_no_definition(symbol.kind)) {
    refuse_rename("the {} \"{}\" is built in", symbol.kind, symbol.name);
  }
  if (!editable.has(use.path())) {
    refuse_rename("the {} \"{}\" belongs to {}; open that file to rename it", symbol.kind,
                  symbol.name, use.path());
  }
}

void check_new_name(const Symbol& symbol, std::string_view name, ProjectIndex& index) {
  if (name.empty() || name != trim(name) || name != printable(name) ||
      name.find_first_of("\"\\\t\n") != std::string_view::npos) {
    refuse_rename("a name must be one line of text, without quotes or backslashes");
  }
  const bool is_section = symbol.kind == load::section_noun;
  if ((is_section || symbol.kind == lua_global_noun) && identifier_at(name, 0).end != name.size()) {
    refuse_rename("the name of a {} can have only letters, digits and underscores", symbol.kind);
  }
  const std::string_view stem = load::ExpectedNames::stem_of(symbol.name);
  if (is_section && stem == symbol.name) {
    refuse_rename("[{}] cannot have another name", symbol.name);
  }
  if (is_section && !name.starts_with(fmt::format("{}_", stem))) {
    refuse_rename("the name of this section must start with {}_", stem);
  }
  if (!same_name(name, symbol.name) &&
      (index_of_name(index.names_of_kind(symbol.kind), name) ||
       !index.uses_of({symbol.kind, std::string(name), symbol.scope}).empty())) {
    refuse_rename("another {} is already named \"{}\"", symbol.kind, name);
  }
}

/// The name as it must be written in place of this use.
std::string written_form(std::string_view name, const FoundUse& found) {
  const std::string_view before =
      found.index->analysis().sources().text(found.use.span.file).substr(0, found.use.span.offset);
  const FileLanguage language = language_of(found.path());
  if (language == FileLanguage::scenario && !before.ends_with('"')) {
    return command::as_word(name);
  }
  std::string text;
  for (const char letter : name) {
    text += letter == '\'' && language == FileLanguage::script && before.ends_with('\'')
                ? "\\'"
                : std::string{letter};
  }
  return text;
}

UnsavedTexts texts_after(std::vector<FoundUse> uses, std::string_view name,
                         const Workspace& workspace) {
  std::ranges::sort(uses, std::greater(),
                    [](const FoundUse& each) { return each.use.span.offset; });
  std::map<std::string, std::string> edited;
  for (const FoundUse& each : uses) {
    const Span span = each.use.span;
    const Document* open = workspace.document_at(each.path());
    edited
        .try_emplace(open != nullptr ? open->path : identity_of(each.path()),
                     each.index->analysis().sources().text(span.file))
        .first->second.replace(span.offset, span.length, written_form(name, each));
  }
  UnsavedTexts texts = workspace.unsaved_texts();
  for (auto& [path, text] : edited) {
    texts[path] = std::make_shared<const std::string>(std::move(text));
  }
  return texts;
}

/// A name may also stand where it cannot be changed, or where the new one would be misread.
void check_result(const Project& project, const UnsavedTexts& texts, const Workspace& workspace) {
  const auto before = workspace.index(project, workspace.unsaved_texts());
  const auto after = workspace.index(project, texts);
  const Report& report = after->analysis().report;
  if (report.error_count() <= before->analysis().report.error_count()) {
    return;
  }
  const auto fault = std::ranges::find_if(report.diagnostics(), [&](const Diagnostic& each) {
    return each.severity == Severity::error &&
           std::ranges::count(before->analysis().report.diagnostics(), each.message,
                              &Diagnostic::message) == 0;
  });
  const Diagnostic& shown =
      fault != report.diagnostics().end() ? *fault : report.diagnostics().front();
  refuse_rename("that would leave an error at {}: {}", report.sources().describe(shown.span),
                shown.message);
}

/// A line that does not parse may hold a use that would be missed.
void check_syntax(const Symbol& symbol, const Analysis& analysis, std::span<const FoundUse> uses) {
  const SourceFiles& sources = analysis.sources();
  for (const Diagnostic& fault : analysis.report.diagnostics()) {
    const bool is_whole_file =
        language_of(std::string(sources.path(fault.span.file))) == FileLanguage::discoveries;
    const Span lost = is_whole_file
                          ? Span{fault.span.file, 0, std::numeric_limits<std::uint32_t>::max()}
                          : sources.line_of(fault.span);
    const auto is_there = [&](const FoundUse& each) {
      return each.use.span.file == lost.file && each.use.span.offset - lost.offset < lost.length;
    };
    if (fault.code == code::syntax && fault.severity == Severity::error &&
        sources.text(lost).find(symbol.name) != std::string_view::npos &&
        std::ranges::none_of(uses, is_there)) {
      refuse_rename("first mend the syntax at {}, which may name it", sources.describe(fault.span));
    }
  }
}

}  // namespace

Json prepare_rename(const RequestPlace& place) {
  const auto index = place.workspace.current(place.document.project);
  const NameUse* use = index->use_at(place.document.path, place.offset);
  if (use == nullptr) {
    return nullptr;
  }
  const Symbol symbol = index->symbol_of(*use);
  check_ownership(symbol, {index, index->uses_of(symbol).front()}, EditableFiles(place));
  return {{"range", Locator(place.workspace, index->analysis()).range(use->span)},
          {"placeholder", symbol.name}};
}

Json rename(const RequestPlace& place, std::string_view new_name) {
  std::vector<FoundUse> uses = find_uses(place);
  if (uses.empty()) {
    refuse_rename("there is no name here that can be renamed");
  }
  const FoundUse first = uses.front();
  const Symbol symbol = first.index->symbol_of(first.use);
  const EditableFiles editable(place);
  // Without a definition, every use has the same claim to the name.
  for (const FoundUse& use :
       std::span(uses).first(needs_no_definition(symbol.kind) ? uses.size() : 1)) {
    check_ownership(symbol, use, editable);
  }
  check_new_name(symbol, new_name, *first.index);
  check_syntax(symbol, first.index->analysis(), uses);
  std::erase_if(uses, [&](const FoundUse& each) { return !editable.has(each.path()); });
  const bool is_scenario = place.document.project.kind == Project::Kind::scenario;
  check_result(is_scenario ? project_of(first.path()) : place.document.project,
               texts_after(uses, new_name, place.workspace), place.workspace);

  Json edit;
  std::map<const ProjectIndex*, Locator> locators;
  for (const FoundUse& each : uses) {
    Locator& locator =
        locators.try_emplace(each.index.get(), place.workspace, each.index->analysis())
            .first->second;
    edit["changes"][locator.uri(each.use.span)].push_back(
        {{"range", locator.range(each.use.span)}, {"newText", written_form(new_name, each)}});
  }
  return edit;
}

}  // namespace civrules::author::lsp
