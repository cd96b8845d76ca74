#include "load/outcomes/messages.hpp"

#include "load/declarations.hpp"

namespace civrules::load {
namespace {

void read_placeholder(RulesetLoader& loader, Token braces, const SectionOrigin& origin,
                      MessageUse use, MessageSegment& part) {
  const std::string_view inside = syntax::inside_of(braces.text);
  const std::size_t colon = inside.find(':');
  part.placeholder = parse_name<MessagePlaceholder>(trim(inside.substr(0, colon)));
  const bool is_variable = part.placeholder == MessagePlaceholder::variable;
  if (!part.placeholder || is_variable != (colon != std::string_view::npos)) {
    origin.report
        ->error(code::unknown_name, braces.span, "a message has no placeholder {}", braces.text)
        .advice = is_variable ? "write {var:NAME}" : choices(inside, names_of<MessagePlaceholder>);
  } else if (is_variable) {
    part.variable =
        find_or_declare_variable(loader, {inside.substr(colon + 1), braces.span}, origin);
  } else if (part.placeholder == MessagePlaceholder::value && use != MessageUse::of_outcome) {
    origin.report->error(code::bad_value, braces.span, "only an outcome's \"message\" has {}",
                         braces.text);
  }
}

}  // namespace

MessageTemplate read_message(RulesetLoader& loader, const syntax::LocatedString& text,
                             const SectionOrigin& origin, MessageUse use) {
  MessageTemplate message;
  std::string_view rest = without_qualifier(text.chars());
  while (!rest.empty()) {
    const std::size_t open = rest.find('{');
    const std::size_t close = rest.find('}', open);
    if (close == std::string_view::npos) {
      if (open != std::string_view::npos && origin.mode.is_strict()) {
        origin.report->error(code::syntax, text.token(rest.substr(open, 1)).span,
                             "this placeholder has no closing \"}}\"");
      }
      message.push_back({std::string(rest)});
      break;
    }
    message.push_back({std::string(rest.substr(0, open))});
    read_placeholder(loader, text.token(rest.substr(open, close + 1 - open)), origin, use,
                     message.back());
    rest.remove_prefix(close + 1);
  }
  return message;
}

MessageTemplate read_message(RulesetLoader& loader, const FieldReader& section,
                             std::string_view key, MessageUse use) {
  return section.string(key)
             ? read_message(loader, section.text_of(*section.value(key)), section.origin(), use)
             : MessageTemplate();
}

}  // namespace civrules::load
