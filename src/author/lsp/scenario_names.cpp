#include "author/lsp/scenario_names.hpp"

#include "command/command.hpp"
#include "command/expectation.hpp"
#include "game/execute.hpp"
#include "load/name_lookup.hpp"
#include "load/requirements/requirements.hpp"
#include "rules/definition_kinds.hpp"

namespace civrules::author::lsp {
namespace {

/// Reads as much of the line as makes sense. Gives its command, if it is one.
std::optional<command::IssuedCommand> read_line(command::WordReader& reader,
                                                const game::Game& game) {
  const auto read = command::catch_parse_error([&]() -> std::optional<command::IssuedCommand> {
    if (!reader.accept_keyword("expect")) {
      return command::read_issued_command(reader, command::SubjectNameResolver(game));
    }
    command::check_expectation(reader, game, nullptr);
    return std::nullopt;
  });
  return read ? *read : std::nullopt;
}

class ScenarioNameReader {
 public:
  ScenarioNameReader(FileId file, const Ruleset& played, Analysis& analysis)
      : file_(file), rules_(*analysis.rules()) {
    notes_.sources() = analysis.sources();
    notes_.collect_names(analysis.names);
    for (const DefinitionKind kind : values_of<DefinitionKind>()) {
      for (const DefinitionRef thing : all_of_kind(played, kind)) {
        kinds_.emplace(definition_of(played, thing).name.data(), kind);
      }
    }
    const auto add_sections = [&](const auto& list) {
      for (const auto& rule : list) {
        sections_.emplace(lower_case(rule.section), rule.plugin);
      }
    };
    add_sections(rules_.event_effects);
    add_sections(rules_.options);
  }

  /// Ending a turn is skipped, since it takes long and brings few new names. Past the deadline
  /// every command is.
  void read(std::span<const ScenarioLine> lines, const ScenarioDefaults& defaults,
            game::Game& game) {
    for (const ScenarioLine& line : lines) {
      if (is_header_line(line)) {
        continue;
      }
      command::WordReader reader(line.words);
      const auto order = read_line(reader, game);
      if (order && !std::holds_alternative<game::AdvanceTurn>(order->command) &&
          !defaults.is_past_deadline()) {
        static_cast<void>(execute(game, order->actor, order->command));
      }
      note_accepted(reader);
      note_words(line);
    }
  }

 private:
  syntax::Token token_at(command::ByteRange where, std::string_view text) const {
    return {text,
            {file_, static_cast<std::uint32_t>(where.offset),
             static_cast<std::uint32_t>(where.length)}};
  }

  void note(RequirementValueKind kind, syntax::Token name) {
    load::note_name(kind, load::find_value(rules_, kind, name.text).value_or(-1), name, notes_);
  }

  /// A tech and a government may share a name, so the kind is told by whose name was matched.
  void note_accepted(const command::WordReader& reader) {
    for (const auto& [where, name] : reader.accepted()) {
      const auto kind = kinds_.find(name.data());
      if (kind == kinds_.end()) {
        continue;
      }
      if (const syntax::Token token = token_at(where, name);
          kind->second == DefinitionKind::multiplier) {
        load::note_name(load::multiplier_noun, rules_.multipliers.find(name).value(), token,
                        notes_);
      } else {
        note(info_of(kind->second).value, token);
      }
    }
  }

  /// Notes the sections, and what follows a requirement type.
  void note_words(const ScenarioLine& line) {
    for (std::size_t i = 1; i < line.words.size(); ++i) {
      const command::CommandWord& word = line.words[i];
      const std::size_t colon = word.text.find(':');
      const std::string_view section = std::string_view(word.text).substr(colon + 1);
      for (auto [at, end] = sections_.equal_range(lower_case(section)); at != end; ++at) {
        if (colon == std::string::npos ||
            at->second == rules_.plugins.find(word.text.substr(0, colon))) {
          load::note_name(load::section_noun, at->second.value() + 1, token_at(word.where, section),
                          notes_);
        }
      }
      if (const auto type = i > 2 ? find_requirement_kind(line.words[i - 1].text) : std::nullopt;
          type && !line.words[i - 1].quoted &&
          info_of(*type).value != RequirementValueKind::formula) {
        note(info_of(*type).value, token_at(word.where, load::subject_of_comparison(word.text)));
      }
    }
  }

  FileId file_;
  const Ruleset& rules_;
  Report notes_;
  /// By the address of each name in the rules of the game.
  std::map<const char*, DefinitionKind> kinds_;
  std::multimap<std::string, PluginId> sections_;
};

}  // namespace

void read_scenario_names(FileId file, const ScenarioDefaults& defaults, Analysis& analysis) {
  Report ignored;
  ignored.sources() = analysis.sources();
  const ScenarioFile scenario = parse_scenario(file, ignored);
  auto start = load_starting_game(scenario, scenario.setup, defaults, ignored);
  if (!start || analysis.rules() == nullptr) {
    return;
  }
  ScenarioNameReader reader(file, start->rules(), analysis);
  reader.read(scenario.setup, defaults, *start);
  analysis.games.reserve(scenario.tests.size() + 1);
  analysis.games.push_back(std::move(*start));
  for (const ScenarioTest& test : scenario.tests) {
    if (!defaults.is_past_deadline()) {
      analysis.games.emplace_back(analysis.games.front());
    }
    reader.read(test.lines, defaults, analysis.games.back());
  }
}

std::vector<std::string> words_after(std::vector<command::CommandWord> words,
                                     const game::Game& game) {
  command::WordReader reader(std::move(words));
  read_line(reader, game);
  return reader.offers();
}

}  // namespace civrules::author::lsp
