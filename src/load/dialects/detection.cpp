#include "load/dialects/detection.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/conditions/requirement_info.hpp"
#include "rules/definitions/effect_type.hpp"

namespace civrules::load {
namespace {

using syntax::SectionFile;
using enum Dialect;

constexpr std::string_view own_token = "civrules";
constexpr auto fork_tokens = name_list("HP_Regen_Min", "Bombard_Limit_Pct", "Wonder_Visible",
                                       "Vision_Layer", "Nation_Intelligence");
constexpr auto fork_dev_tokens = name_list("Per_Citizen_Unhappy_Pct", "Unit_Reachable");

std::string_view without_plus(std::string_view token) {
  return token.substr(token.starts_with('+') ? 1 : 0);
}

bool is_version_token(std::string_view token) {
  return without_plus(token).starts_with("Freeciv");
}

const syntax::SectionEntry* options_of(const SectionFile& file) {
  const syntax::Section* header = file.find("datafile");
  return header != nullptr ? header->find("options") : nullptr;
}

/// The version that was in development on a date such as "2013.May.14".
std::optional<Dialect> in_development_on(std::string_view date) {
  constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
  constexpr std::array<std::pair<int, Dialect>, 6> starts{{{2021'01, v3_2},
                                                           {2017'01, v3_1},
                                                           {2015'01, v3_0},
                                                           {2013'05, v2_6},
                                                           {2011'11, v2_5},
                                                           {2011'01, v2_4}}};
  const auto parts = split(date, '.');
  const auto year = parts[0].size() == 4 ? parse_integer(parts[0]) : std::nullopt;
  const std::size_t month = parts.size() > 1 ? months.find(parts[1].substr(0, 3)) : 0;
  if (!year || month == std::string_view::npos) {
    return std::nullopt;
  }
  const auto when = *year * 100 + static_cast<int>(month / 3) + 1;
  const auto* start = std::ranges::find_if(starts, [&](auto& one) { return when >= one.first; });
  return start == starts.end() ? v2_3 : start->second;
}

std::optional<Dialect> dialect_of_version(std::string_view version) {
  return version == "3.4" ? v3_4_dev : parse_name<Dialect>(version);
}

std::optional<ReadMode> mode_of_token(std::string_view token) {
  const auto words = split(without_plus(token), '-');
  std::optional<Dialect> dialect;
  if (words.size() == 3 && words[2] == "ruleset") {
    dialect = dialect_of_version(words[1]);
  } else if (words.size() == 5 && words[1] == "ruleset" && words[3] == "Devel") {
    dialect = dialect_of_version(words[2]);
  } else if (words.size() == 4 && words[1] == "ruleset" && words[2] == "Devel") {
    dialect = in_development_on(words[3]);
  }
  return dialect ? std::optional(ReadMode{*dialect, true, words.size() > 3}) : std::nullopt;
}

bool is_only_in_fork(Dialects known_to) {
  return !known_to.empty() && dialects::fork.includes(known_to);
}

bool names_something_of_the_fork(const syntax::Section& section) {
  const auto type = find_effect_type(section.string("type").value_or(""));
  return (type && is_only_in_fork(info_of(*type).dialects)) ||
         section.peek("changeable_budget") != nullptr ||
         section.peek("initial_diplomatic_state") != nullptr ||
         std::ranges::any_of(section.rows("reqs"), [&](const syntax::EntrySet& row) {
           const auto kind = find_requirement_kind(row.string("type").value_or(""));
           return (kind && is_only_in_fork(info_of(*kind).dialects)) ||
                  row.string("name") == name_of(DiplomaticRelation::has_contact);
         });
}

/// Freeciv21 kept the version token that 3.1 had during its development, so the two are told apart
/// by the names that the ruleset uses.
Dialect detect_fork_or_3_1(const PartialFileParser& read_until) {
  const SectionFile effects = read_until(RulesetPart::effects, "datafile");
  const auto is_listed = [&](std::string_view token) { return has_option(effects, token); };
  if (std::ranges::any_of(fork_dev_tokens, is_listed)) {
    return freeciv21_dev;
  }
  const auto uses_fork_names = [&](RulesetPart part) {
    return std::ranges::any_of(read_until(part, {}).sections, names_something_of_the_fork);
  };
  const bool is_fork =
      std::ranges::any_of(fork_tokens, is_listed) ||
      std::ranges::any_of(std::array{RulesetPart::cities, RulesetPart::game, RulesetPart::effects},
                          uses_fork_names);
  return is_fork ? freeciv21 : v3_1;
}

/// Before 2.3 each file had a bare version number of its own.
std::optional<ReadMode> detect_early_dialect(const PartialFileParser& read_until, Span span,
                                             Report& report) {
  if (options_of(read_until(RulesetPart::effects, "datafile")) == nullptr) {
    report
        .error(code::unsupported_version, span,
               "this ruleset is for Freeciv 2.0 or older, which civrules does not read")
        .hint("it has no effects.ruleset; rulesets from 2.1 on are read");
    return std::nullopt;
  }
  const SectionFile terrain = read_until(RulesetPart::terrain, "datafile");
  const auto tokens = option_tokens(terrain);
  const bool dated = std::ranges::any_of(tokens, [](std::string_view token) {
    return without_plus(token).find('+') != std::string::npos;
  });
  return ReadMode{dated ? v2_2 : v2_1, true};
}

}  // namespace

std::vector<std::string_view> option_tokens(const SectionFile& file) {
  constexpr std::string_view separators = " \t\n,";
  const syntax::SectionEntry* options = options_of(file);
  std::vector<std::string_view> tokens;
  for (std::string_view rest = options != nullptr ? options->value().text : ""; !rest.empty();) {
    const std::size_t length = std::min(rest.find_first_of(separators), rest.size());
    if (length > 0) {
      tokens.push_back(rest.substr(0, length));
    }
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
  return tokens;
}

bool has_option(const SectionFile& file, std::string_view token) {
  const auto tokens = option_tokens(file);
  return std::ranges::find(tokens, token, without_plus) != tokens.end();
}

syntax::SyntaxVariant syntax_variant_of(Dialect dialect) {
  if (dialects::fork.contains(dialect)) {
    return syntax::SyntaxVariant::freeciv21;
  }
  return dialect <= v2_2 ? syntax::SyntaxVariant::early_freeciv : syntax::SyntaxVariant::freeciv;
}

std::optional<ReadMode> detect_dialect(const PartialFileParser& read_until, Report& report) {
  for (const RulesetPart part : values_of<RulesetPart>()) {
    const SectionFile file = read_until(part, "datafile");
    const auto tokens = option_tokens(file);
    if (tokens.empty()) {
      continue;
    }
    const Span span = options_of(file)->value().span;
    const auto token = std::ranges::find_if(tokens, is_version_token);
    if (token == tokens.end() && without_plus(tokens[0]).starts_with("1.")) {
      return detect_early_dialect(read_until, span, report);
    }
    std::optional<ReadMode> mode = token == tokens.end() ? std::nullopt : mode_of_token(*token);
    if (!mode) {
      report.error(code::unsupported_version, span, "these options name no version that we read")
          .hint("3.0 is \"+Freeciv-3.0-ruleset\"; --dialect sets the version regardless");
    } else if (mode->dialect == v3_1 && mode->development) {
      mode->dialect = detect_fork_or_3_1(read_until);
      mode->development = mode->dialect == v3_1;
    }
    if (mode) {
      mode->extended = has_option(file, own_token);
    }
    return mode;
  }
  return ReadMode{.stock = true};
}

void check_header(const RulesDocument& document, ReadMode mode, Report& report) {
  const syntax::SectionEntry* options = options_of(document.syntax);
  if (options == nullptr) {
    report.error(code::missing_key, {document.file}, "this file has no [datafile] with \"options\"")
        .hint("copy the header of the ruleset's other files");
    return;
  }
  const Span span = options->value().span;
  const auto tokens = option_tokens(document.syntax);
  const bool is_fork = dialects::fork.contains(mode.dialect);
  const auto version = std::ranges::find_if(tokens, is_version_token);
  const auto own = version == tokens.end() ? std::nullopt : mode_of_token(*version);
  if (own ? own->dialect != (is_fork ? v3_1 : mode.dialect) : mode.dialect > v2_2) {
    report.error(code::unsupported_version, span,
                 "this file is not for version {}, as the rest of the ruleset is",
                 name_of(mode.dialect));
  }
  for (const std::string_view token : tokens) {
    if (token.starts_with('+') && !is_version_token(token) && without_plus(token) != own_token &&
        !is_fork && mode.dialect > v2_2) {
      report.add(
          mode.may_have_unlisted_names() && !mode.has_known_server() ? Severity::warning
                                                                     : Severity::error,
          code::unsupported_version, span,
          fmt::format("Freeciv {} lacks the mandatory option {}", name_of(mode.dialect), token));
    }
  }
  const syntax::SectionEntry* format = document.syntax.find("datafile")->find("format_version");
  if (format != nullptr && format->value().kind == syntax::EntryValue::Kind::integer &&
      format->value().number <= 0 && mode.dialect >= v3_0) {
    report.error(code::bad_value, format->value().span, "format_version must be above 0");
  }
}

}  // namespace civrules::load
