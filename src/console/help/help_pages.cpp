#include "console/help/help_pages.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/command.hpp"
#include "console/help/articles.hpp"
#include "load/files/file_system.hpp"

namespace civrules::console {
namespace {

constexpr std::string_view topic_suffix = ".txt";
constexpr int usage_width = 28;

CommandUsage usage_from(const command::CommandVerb& verb) {
  constexpr auto actors = name_list("[UNIT] ", "[CITY] ", "", "");
  constexpr auto topics = name_list("orders", "cities", "empire", "editing");
  const std::size_t group = index_of(verb.group);
  return {verb.name, fmt::format("{}{}", actors[group], verb.operands), verb.help, topics[group]};
}

std::string synopsis(const CommandUsage& usage) {
  return std::string(trim(fmt::format("{} {}", usage.name, usage.operands)));
}

void add_usage(const CommandUsage& usage, TextPage& page) {
  std::string lead = "  " + synopsis(usage);
  if (std::ssize(lead) + 2 > usage_width) {
    page.add_text(std::exchange(lead, ""), style::plain, "  ");
  }
  page.add_text(usage.help, style::plain, fmt::format("{:<{}}", lead, usage_width));
}

/// A line is a paragraph. One that starts with "# " is a heading, and an indented one is kept as it
/// is laid out.
void add_topic(std::string_view text, TextPage& page) {
  for (const std::string_view line : split(trim(text), '\n')) {
    if (line.starts_with("# ")) {
      page.add_heading(line.substr(2));
    } else if (line.starts_with(' ')) {
      page.add(line);
    } else {
      page.add_text(line);
    }
  }
}

}  // namespace

HelpPages::HelpPages(const std::string& folder, std::vector<CommandUsage> own)
    : usages_(std::move(own)) {
  load::FileSystem files;
  files.allow(folder);
  for (const std::string& file : files.list(folder)) {
    if (auto text = files.read(folder + "/" + file); text && file.ends_with(topic_suffix)) {
      topics_.push_back({file.substr(0, file.size() - topic_suffix.size()), std::move(*text)});
    }
  }
  for (const command::CommandVerb& verb : command::verbs()) {
    if (verb.name != "end") {
      usages_.push_back(usage_from(verb));
    }
  }
}

std::vector<std::string_view> HelpPages::subjects(const Ruleset& rules) const {
  std::vector<std::string_view> names;
  for (const Topic& topic : topics_) {
    names.emplace_back(topic.name);
  }
  for (const CommandUsage& usage : usages_) {
    names.insert(names.end(), {usage.name, usage.topic});
  }
  const auto articles = article_names(rules);
  names.insert(names.end(), articles.begin(), articles.end());
  return names;
}

void HelpPages::write(std::string_view subject, const Ruleset& rules, TextPage& page) const {
  for (const Topic& topic : topics_) {
    if (same_name(topic.name, subject)) {
      add_topic(topic.text, page);
    }
  }
  for (const CommandUsage& usage : usages_) {
    if (same_name(usage.topic, subject) || same_name(usage.name, subject)) {
      add_usage(usage, page);
    }
  }
  write_articles(rules, subject, page);
}

std::string HelpPages::usage_of(std::string_view verb) const {
  const auto found = std::ranges::find(usages_, verb, &CommandUsage::name);
  return found != usages_.end() ? synopsis(*found) : "";
}

}  // namespace civrules::console
