#include "author/scenario/scenario_file.hpp"

#include "base/text.hpp"
#include "command/word_reader.hpp"
#include "syntax/encoding.hpp"

namespace civrules::author {
namespace {

Span span_of(FileId file, command::ByteRange where) {
  return {file, static_cast<std::uint32_t>(where.offset), static_cast<std::uint32_t>(where.length)};
}

void add_line(ScenarioLine line, ScenarioFile& scenario, Report& report) {
  if (!line.starts_with("test")) {
    (scenario.tests.empty() ? scenario.setup : scenario.tests.back().lines)
        .push_back(std::move(line));
    return;
  }
  command::WordReader reader(line.words, command::NameSpelling::casual);
  reader.word("verb");
  if (const auto title =
          command::catch_parse_error([&] { return reader.phrase("test's title"); })) {
    scenario.tests.push_back({*title, line.span});
  } else {
    report_fault(title.error(), line.span.file, report);
  }
}

}  // namespace

bool ScenarioLine::starts_with(std::string_view verb) const {
  return same_name(words.front().text, verb);
}

ScenarioFile parse_scenario(FileId file, Report& report) {
  const std::string_view whole = report.sources().text(file);
  const std::size_t start = syntax::byte_order_mark_size(whole);
  ScenarioFile scenario;
  for (const std::string_view text : split(whole.substr(start), '\n')) {
    const auto offset = static_cast<std::size_t>(text.data() - whole.data());
    auto words = command::split_words(text);
    if (!words) {
      command::CommandParseError fault = words.error();
      fault.where.offset += offset;
      report_fault(fault, file, report);
    } else if (!words->empty()) {
      for (command::CommandWord& word : *words) {
        word.where.offset += offset;
      }
      const command::ByteRange first = words->front().where;
      const command::ByteRange last = words->back().where;
      const Span span = span_of(file, {first.offset, last.offset + last.length - first.offset});
      add_line({span, std::move(*words)}, scenario, report);
    }
  }
  return scenario;
}

void report_fault(const command::CommandParseError& fault, FileId file, Report& report) {
  report.add(Severity::error, code::bad_command, span_of(file, fault.where), fault.message).advice =
      fault.hint;
}

}  // namespace civrules::author
