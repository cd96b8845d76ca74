#include "import/save_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace civrules::import {

SaveReader::SaveReader(const syntax::SectionFile& file, Span start, Dialect written_by,
                       game::Game& target, Report& faults)
    : game(target),
      world(target.world),
      rules(target.rules()),
      report(faults),
      version(written_by),
      file_(file),
      start_(start),
      errors_before_(faults.error_count()) {
  empty_.span = start;
  read_numbering();
}

/// A map may be played under another ruleset, so a name that is only listed need not exist.
void SaveReader::read_numbering() {
  const syntax::Section& lists = section("savefile");
  const auto look_up = [&](std::string_view key, const auto& catalog, auto& ids) {
    for (const syntax::EntryValue& name : lists.values(key)) {
      ids.push_back(catalog.find(name.text));
    }
  };
  look_up("improvement_vector", rules.buildings, numbering.buildings);
  look_up("specialists_vector", rules.specialists, numbering.specialists);
  look_up("extras_vector", rules.extras, numbering.extras);
  look_up("technology_vector", rules.techs, techs);
  look_up("multipliers_vector", rules.multipliers, multipliers);
  for (const syntax::EntryValue& name : lists.values("activities_vector")) {
    numbering.activities.push_back(parse_name<Activity>(name.text));
  }
}

const syntax::Section& SaveReader::section(std::string_view name) {
  const syntax::Section* found = find(name);
  if (found == nullptr) {
    missing(start_, fmt::format("the section [{}]", name));
  }
  return found != nullptr ? *found : empty_;
}

std::string_view SaveReader::string(const syntax::EntrySet& record, std::string_view key) {
  const std::optional<std::string_view> text = record.string(key);
  if (!text) {
    missing(record.span, fmt::format("the string \"{}\"", key));
  }
  return text.value_or("");
}

int SaveReader::number(const syntax::EntrySet& record, std::string_view key,
                       std::optional<int> fallback) {
  constexpr int bound = 1'000'000'000;
  const std::optional<int> value = record.integer(key);
  if (!value && !fallback) {
    missing(record.span, fmt::format("the number \"{}\"", key));
  }
  return std::clamp(value.value_or(fallback.value_or(0)), -bound, bound);
}

std::span<const syntax::EntrySet> SaveReader::rows(const syntax::Section& section,
                                                   std::string_view table,
                                                   std::string_view count_key) {
  const std::span<const syntax::EntrySet> found = section.rows(table);
  const auto count = static_cast<std::size_t>(std::max(number(section, count_key), 0));
  if (found.size() < count) {
    missing(section.span,
            fmt::format("{} of the {} rows of \"{}\"", count - found.size(), count, table));
  }
  return found.first(std::min(count, found.size()));
}

std::string_view SaveReader::listed_word(const syntax::EntrySet& row, std::string_view key,
                                         std::string_view list) {
  const std::span<const syntax::EntryValue> words = section("savefile").values(list);
  const int index = row.integer(key).value_or(-1);
  return index >= 0 && index < std::ssize(words) ? words[static_cast<std::size_t>(index)].text : "";
}

void SaveReader::report_losses() {
  for (const auto& [loss, count] : losses_) {
    const auto& [what, noun] = loss;
    report.warning(code::damaged_save, {}, "on import, {}{}", what,
                   noun.empty() ? "" : fmt::format(" ({}: {})", noun, count));
  }
}

void SaveReader::missing(Span where, std::string_view what) {
  // Only the first is reported, since the rest most likely have the same cause.
  if (!failed()) {
    report.error(code::damaged_save, where, "the save is cut off or damaged: it lacks {}", what);
  }
}

void SaveReader::unknown(const syntax::EntryValue& name, std::string_view kind) {
  report
      .error(code::unknown_name, name.span, "the ruleset {} has no {} named \"{}\"", rules.name,
             kind, name.text)
      .hint("this was saved with the ruleset {}",
            section("savefile").string("rulesetdir").value_or("?"));
}

}  // namespace civrules::import
