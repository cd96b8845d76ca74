#include "author/export/sections/steps.hpp"
#include "syntax/encoding.hpp"

// Removes from the ruleset's own files the extensions of civrules, which Freeciv would refuse or
// misread.

namespace civrules::author {
namespace {

using load::SectionTopic;

void remove_syntax_extension(const syntax::SyntaxExtension& extension, const SourceFiles& sources,
                             SourceEditor& editor) {
  const FileId file = extension.span.file;
  switch (extension.kind) {
    case syntax::SyntaxExtension::Kind::byte_order_mark:
      editor.replace({file, 0, syntax::byte_order_mark.size()}, "");
      break;
    case syntax::SyntaxExtension::Kind::indented_header: {
      const Span line = sources.line_of(extension.span);
      const auto indent = static_cast<std::uint32_t>(sources.text(line).find('['));
      editor.replace({file, line.offset, indent}, "");
      break;
    }
    case syntax::SyntaxExtension::Kind::unended_line:
      editor.append(file, "", extension.span);
      break;
  }
}

/// Freeciv refuses a file whose `options` require "+civrules".
void remove_civrules_option(const syntax::Section& header, ExportDraft& draft) {
  constexpr std::string_view token = "+civrules";
  const syntax::SectionEntry* options = header.peek("options");
  const Span span = options != nullptr ? options->value().span : Span();
  const std::size_t at = span.file ? draft.rules.sources.text(span).find(token) : std::string::npos;
  if (at != std::string::npos) {
    draft.editor.replace({span.file, static_cast<std::uint32_t>(span.offset + at), token.size()},
                         "");
  }
}

/// Why a section of the ruleset must be removed from the export. Empty if it can stay.
std::string_view removal_reason(const SourceSection& section) {
  if (section.disabled) {
    return "Switched off by a plugin.";
  }
  if (section.topic == SectionTopic::amendment) {
    return "Merged into what it amends, where Freeciv can test it.";
  }
  if (section.topic >= SectionTopic::knowledge || section.syntax.name == "discovery_settings") {
    return "For discoveries, see script.lua.";
  }
  const bool is_scripted =
      section.topic > SectionTopic::effect ||
      (section.topic == SectionTopic::effect && !load::event_of(section.syntax).empty());
  return is_scripted ? "For events, see script.lua." : "";
}

}  // namespace

void remove_extensions(ExportDraft& draft) {
  for (const load::RulesDocument& document : draft.ruleset_package().documents) {
    for (const syntax::SyntaxExtension& extension : document.syntax.extensions) {
      remove_syntax_extension(extension, draft.rules.sources, draft.editor);
    }
  }
  for (const SourceSection& section : draft.sections()) {
    if (section.syntax.name == "datafile" && !section.is_from_plugin()) {
      remove_civrules_option(section.syntax, draft);
    }
    if (const std::string_view why = removal_reason(section);
        !section.is_from_plugin() && !why.empty()) {
      draft.editor.remove_section(section.syntax, why);
    }
  }
}

}  // namespace civrules::author
