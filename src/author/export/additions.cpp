
#include "author/export/steps.hpp"
#include "syntax/encoding.hpp"

// What a ruleset's own files may have for civrules, and Freeciv would refuse or misread.

namespace civrules::author {
namespace {

using load::SectionTopic;

void mend_layout(const syntax::SyntaxExtension& extension, const Sources& sources,
                 Manuscript& manuscript) {
  const FileId file = extension.span.file;
  switch (extension.kind) {
    case syntax::SyntaxExtension::Kind::byte_order_mark:
      manuscript.replace({file, 0, syntax::byte_order_mark.size()}, "");
      break;
    case syntax::SyntaxExtension::Kind::indented_header: {
      const Span line = sources.line_of(extension.span);
      const auto indent = static_cast<std::uint32_t>(sources.text(line).find('['));
      manuscript.replace({file, line.offset, indent}, "");
      break;
    }
    case syntax::SyntaxExtension::Kind::unended_line:
      manuscript.append(file, "", extension.span);
      break;
  }
}

/// Freeciv refuses a file whose options insist on our additions.
void drop_own_option(const syntax::Section& header, RuleBook& book) {
  constexpr std::string_view token = "+civrules";
  const syntax::Entry* options = header.peek("options");
  const Span span = options != nullptr ? options->value().span : Span();
  const std::size_t at = span.file ? book.rules.sources.text(span).find(token) : std::string::npos;
  if (at != std::string::npos) {
    book.manuscript.replace({span.file, static_cast<std::uint32_t>(span.offset + at), token.size()},
                            "");
  }
}

/// Why Freeciv's files have no place for a section of the ruleset's own. Empty if they have.
std::string_view why_struck(const WrittenSection& section) {
  if (section.disabled) {
    return "Switched off by a plugin.";
  }
  if (section.topic == SectionTopic::amendment) {
    return "Merged into what it amends, where Freeciv can test it.";
  }
  if (section.topic >= SectionTopic::knowledge || section.syntax.name == "discovery_settings") {
    return "Freeciv has no discoveries.";
  }
  const bool is_scripted =
      section.topic > SectionTopic::effect ||
      (section.topic == SectionTopic::effect && !load::event_of(section.syntax).empty());
  return is_scripted ? "For events, see script.lua." : "";
}

}  // namespace

void strike_additions(RuleBook& book) {
  for (const load::RulesDocument& document : book.ruleset_package().documents) {
    for (const syntax::SyntaxExtension& extension : document.syntax.extensions) {
      mend_layout(extension, book.rules.sources, book.manuscript);
    }
  }
  for (const WrittenSection& section : book.sections()) {
    if (section.syntax.name == "datafile" && !section.is_of_plugin()) {
      drop_own_option(section.syntax, book);
    }
    if (const std::string_view why = why_struck(section); !section.is_of_plugin() && !why.empty()) {
      book.manuscript.remove_section(section.syntax, why);
    }
  }
  for (const Discovery& discovery : book.rules.discoveries) {
    book.refusals.refuse(fmt::format("the discovery \"{}\"", discovery.name),
                         {discovery.span, "Freeciv has no discoveries"});
  }
}

}  // namespace civrules::author
