#include <algorithm>

#include "author/lint/scripts/naming_parameters.hpp"
#include "author/lsp/completion.hpp"

namespace civrules::author::lsp {
namespace {

using lint::InferredValue;

/// What the text before the cursor leaves open on its line.
struct OpenLuaLine {
  bool is_comment = false;
  /// The offset of the quote that opens a string.
  std::optional<std::size_t> quote;
  /// For each open bracket, its offset and the commas since.
  std::vector<std::pair<std::size_t, std::size_t>> brackets;
};

OpenLuaLine scan_lua_line(std::string_view before) {
  OpenLuaLine line;
  for (std::size_t at = before.rfind('\n') + 1; at < before.size() && !line.is_comment; ++at) {
    const char letter = before[at];
    if (line.quote) {
      at += letter == '\\' ? 1 : 0;
      line.quote = letter == before[*line.quote] ? std::nullopt : line.quote;
    } else if (letter == '"' || letter == '\'') {
      line.quote = at;
    } else if (letter == '(' || letter == '{') {
      line.brackets.emplace_back(at, 0);
    } else if (!line.brackets.empty() && (letter == ')' || letter == '}')) {
      line.brackets.pop_back();
    } else if (!line.brackets.empty() && letter == ',') {
      ++line.brackets.back().second;
    }
    line.is_comment = !line.quote && before.substr(std::min(at, before.size())).starts_with("--");
  }
  return line;
}

class ScriptCompleter {
 public:
  ScriptCompleter(const RequestPlace& place, ProjectIndex& index, FileId file)
      : place_(place), index_(index), scripts_(index.scripts()), file_(file) {}

  Completion complete() const {
    const OpenLuaLine line = scan_lua_line(place_.text.substr(0, place_.offset));
    if (line.is_comment) {
      return {};
    }
    if (line.quote) {
      const std::string_view quote = place_.text.substr(*line.quote, 1);
      const std::size_t end = place_.text.find_first_of(std::string(quote) + "\n", place_.offset);
      const bool is_closed = end != std::string_view::npos && place_.text[end] != '\n';
      return {{*line.quote + 1, is_closed ? end : place_.offset},
              strings(line),
              "",
              is_closed ? "" : quote};
    }
    const TextRange word = identifier_at(place_.text, place_.offset);
    return {word, members(word.start)};
  }

 private:
  char letter_before(std::size_t offset) const {
    return offset > 0 ? place_.text[offset - 1] : '\0';
  }

  /// The value of an expression such as `unit.owner` or `find.city(a, b)` that ends at the offset.
  InferredValue value_ending_at(std::size_t end, int depth = 0) const {
    if (depth > limits::nesting_depth) {
      return {InferredValue::Kind::unknown};
    }
    if (letter_before(end) == ')') {
      const OpenLuaLine line = scan_lua_line(place_.text.substr(0, end - 1));
      const ScriptEntry* entry = line.brackets.empty()
                                     ? nullptr
                                     : value_ending_at(line.brackets.back().first, depth + 1).entry;
      return InferredValue::of(
          entry != nullptr ? result_of(*entry).value_or(ScriptType::any) : ScriptType::any, entry);
    }
    const std::size_t start = identifier_at(place_.text, end).start;
    const std::string_view name = TextRange{start, end}.of(place_.text);
    if (!is_member_at(start)) {
      return scripts_.value_of(name, file_, place_.offset);
    }
    const std::string_view owner = lint::owner_of(value_ending_at(start - 1, depth + 1));
    return owner.empty() ? InferredValue{InferredValue::Kind::unknown}
                         : scripts_.built_ins().find(owner, name);
  }

  bool is_member_at(std::size_t start) const {
    return letter_before(start) == ':' ||
           (letter_before(start) == '.' && letter_before(start - 1) != '.');
  }

  Candidates members(std::size_t start) const {
    const bool is_member = is_member_at(start);
    const InferredValue object = is_member ? value_ending_at(start - 1) : InferredValue();
    const std::string_view owner = lint::owner_of(object);
    if (is_member && owner.empty()) {
      return {};
    }
    Candidates all = is_member ? Candidates() : candidates_of(scripts_.own_globals());
    for (const std::string_view name : scripts_.built_ins().members_of(owner)) {
      const InferredValue member = scripts_.built_ins().find(owner, name);
      const bool is_function = member.kind == InferredValue::Kind::built_in;
      if (object.kind != InferredValue::Kind::typed ||
          is_function == (letter_before(start) == ':')) {
        all.push_back({std::string(name),
                       is_function ? CandidateKind::function : CandidateKind::key,
                       member.entry != nullptr ? script_entry_help(*member.entry) : ""});
      }
    }
    return all;
  }

  Candidates signals() const {
    Candidates all;
    for (const ScriptSignalInfo& signal : script_signals()) {
      if (signal.dialects.contains(index_.rules().dialect)) {
        all.push_back({std::string(signal.name), CandidateKind::type,
                       fmt::format("{}({})\n{}", signal.name, signal.parameters, signal.help)});
      }
    }
    return all;
  }

  Candidates strings(const OpenLuaLine& line) const {
    const Vocabulary vocabulary(index_, place_.document.path, load::ConditionUse::standing_rule);
    const std::string_view before = place_.text.substr(0, *line.quote);
    const std::string_view code = before.substr(0, before.find_last_not_of(' ') + 1);
    if (code.ends_with("==") || code.ends_with("~=")) {
      const std::size_t end = code.substr(0, code.size() - 2).find_last_not_of(' ') + 1;
      return vocabulary.names(
          lint::kind_named_by(value_ending_at(end)).value_or(RequirementValueKind::nothing));
    }
    if (line.brackets.empty()) {
      return {};
    }
    const auto [bracket, commas] = line.brackets.back();
    const ScriptEntry* entry = value_ending_at(bracket).entry;
    if (entry != nullptr && entry->name.starts_with("signal.")) {
      return commas == 0 ? signals() : candidates_of(scripts_.own_globals());
    }
    const bool is_method = letter_before(identifier_at(place_.text, bracket).start) == ':';
    const lint::NamingParameter* wanted =
        entry != nullptr ? lint::naming_parameter(*entry, commas + (is_method ? 1 : 0)) : nullptr;
    if (wanted == nullptr) {
      return {};
    }
    return wanted->word == lint::ScriptWord::of_requirement
               ? vocabulary.names(wanted->kind)
               : candidates_of(lint::choices_for(index_.rules(), *wanted).names);
  }

  const RequestPlace& place_;
  ProjectIndex& index_;
  const ScriptIndex& scripts_;
  FileId file_;
};

}  // namespace

Completion complete_in_script(const RequestPlace& place, ProjectIndex& index) {
  const std::vector<FileId> files = index.analysis().files_at(place.document.path);
  return ScriptCompleter(place, index, files.empty() ? FileId() : files.front()).complete();
}

}  // namespace civrules::author::lsp
