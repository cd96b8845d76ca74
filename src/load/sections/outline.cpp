#include "load/sections/outline.hpp"

#include <algorithm>

namespace civrules::load {
namespace {

SourceSortKey header_of(const syntax::Section* section) {
  return start_of(section->span);
}

std::vector<const syntax::Section*> sections_in(std::span<const RulesPackage> packages) {
  std::vector<const syntax::Section*> sections;
  for (const RulesPackage& package : packages) {
    for (const RulesDocument& document : package.documents) {
      for (const syntax::Section& section : document.syntax.sections) {
        sections.push_back(&section);
      }
    }
  }
  return sections;
}

}  // namespace

bool uses_negated(const syntax::SectionTable& table, Dialect dialect) {
  return dialect <= Dialect::v2_5 &&
         std::ranges::none_of(table.rows, [](const syntax::EntrySet& row) {
           return row.peek("present") != nullptr;
         });
}

SectionOutline::SectionOutline(std::span<const RulesPackage> packages)
    : sections_(sections_in(packages)) {
  std::ranges::stable_sort(sections_, {}, header_of);
}

const syntax::Section* SectionOutline::section_at(Span span) const {
  const auto next = std::ranges::upper_bound(sections_, start_of(span), {}, header_of);
  const syntax::Section* last = next == sections_.begin() ? nullptr : *std::prev(next);
  return last != nullptr && last->span.file == span.file ? last : nullptr;
}

std::string_view SectionOutline::text_around(Span span, const SourceFiles& sources) const {
  const syntax::Section* section = section_at(span);
  if (section == nullptr) {
    return {};
  }
  const auto next = std::ranges::upper_bound(sections_, start_of(span), {}, header_of);
  const bool is_last = next == sections_.end() || (*next)->span.file != span.file;
  return sources.text(span.file)
      .substr(0, is_last ? std::string_view::npos : (*next)->span.offset)
      .substr(section->span.offset);
}

Span SectionOutline::last_of(const syntax::Section& section) {
  Span last = section.span;
  const auto reach = [&](Span span) {
    last = span.file == last.file && span.offset > last.offset ? span : last;
  };
  for (const syntax::SectionEntry& entry : section.entries) {
    reach(entry.values.back().span);
  }
  for (const syntax::SectionTable& table : section.tables) {
    reach(table.rows.empty() ? table.name.span : table.rows.back().span);
  }
  return last;
}

}  // namespace civrules::load
