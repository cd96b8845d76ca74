#include "command/word_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "load/name_lookup.hpp"

namespace civrules::command {
namespace {

constexpr std::size_t most_words_in_name = 6;
constexpr std::size_t most_names_listed = 8;

std::optional<std::size_t> find_name(std::string_view text, WordReader::Names names) {
  auto found = std::ranges::find(names, text);
  if (found == names.end()) {
    found = std::ranges::find_if(names, [&](auto name) { return same_name(name, text); });
  }
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::string listed(WordReader::Names names) {
  std::vector<std::string> words;
  for (const std::string_view name : names.first(std::min(names.size(), most_names_listed))) {
    words.push_back(as_word(name));
  }
  if (names.size() > words.size()) {
    words.emplace_back("another");
  }
  return join_list(words, "or");
}

std::string choice_among(WordReader::Names names) {
  return names.empty() || names.size() > most_names_listed ? "" : "it can be " + listed(names);
}

std::optional<std::pair<std::int64_t, std::int64_t>> parse_pair(std::string_view text, char mark) {
  const std::size_t at = text.find(mark);
  const auto first = parse_integer(text.substr(0, at));
  const auto second =
      at == std::string_view::npos ? std::nullopt : parse_integer(text.substr(at + 1));
  return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

}  // namespace

WordReader::WordReader(std::vector<CommandWord> words, NameSpelling spelling)
    : words_(std::move(words)), spelling_(spelling) {}

std::string_view WordReader::peek() const {
  return at_end() ? std::string_view() : words_[next_].text;
}

void WordReader::finish() {
  if (!at_end()) {
    refuse_next(fmt::format("\"{}\" was not expected", peek()),
                is_casual() ? "" : "a name with spaces needs double quotes");
  }
}

std::string WordReader::word(std::string_view noun) {
  if (at_end()) {
    refuse_next(fmt::format("the {} is missing", noun));
  }
  return words_[next_++].text;
}

std::string WordReader::phrase(std::string_view noun) {
  std::string text = word(noun);
  while (is_casual() && !at_end()) {
    text += " " + word(noun);
  }
  return text;
}

std::int64_t WordReader::big_number(std::string_view noun, std::int64_t min, std::int64_t max) {
  const std::string text = word(noun);
  const auto value = parse_integer(text);
  if (!value || *value < min || *value > max) {
    refuse(fmt::format("the {} must be a whole number from {} to {}, not \"{}\"", noun, min, max,
                       text));
  }
  return *value;
}

int WordReader::number(std::string_view noun, int min, int max) {
  return static_cast<int>(big_number(noun, min, max));
}

bool WordReader::is_at_tile() const {
  return parse_pair(peek(), ',').has_value();
}

TileId WordReader::tile(const MapGrid& grid) {
  const std::string text = word("tile");
  const auto place = parse_pair(text, ',');
  if (!place) {
    refuse(fmt::format("\"{}\" is not a tile", text), "write X,Y with no space, such as 3,4");
  }
  const auto [x, y] = *place;
  if (x < 0 || y < 0 || x >= grid.width() || y >= grid.height()) {
    refuse(fmt::format("{} is off the map", text),
           fmt::format("it runs from 0,0 to {},{}", grid.width() - 1, grid.height() - 1));
  }
  return grid.tile_at({static_cast<int>(x), static_cast<int>(y)});
}

std::size_t WordReader::longest_run() const {
  std::size_t count = at_end() ? 0 : 1;
  while (is_casual() && count < std::min(words_left(), most_words_in_name) &&
         !words_[next_].quoted && !words_[next_ + count].quoted) {
    ++count;
  }
  return count;
}

std::string WordReader::joined(std::size_t count) const {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text += (i > 0 ? " " : "") + words_[next_ + i].text;
  }
  return text;
}

void WordReader::offer(Names names) {
  if (at_end()) {
    offers_.insert(offers_.end(), names.begin(), names.end());
  }
}

std::optional<std::size_t> WordReader::accept(Names names) {
  offer(names);
  for (std::size_t count = longest_run(); count > 0; --count) {
    if (const auto found = find_name(joined(count), names)) {
      accepted_.push_back({words_[next_].where, names[*found]});
      next_ += count;
      return found;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> WordReader::accept_definition(Definitions definitions) {
  std::vector<std::string_view> names;
  for (const NamedDefinition* definition : definitions) {
    names.emplace_back(definition->name);
  }
  if (at_end()) {
    return accept(names);
  }
  std::vector<std::size_t> aliased;
  for (std::size_t i = 0; i < definitions.size(); ++i) {
    names.insert(names.end(), definitions[i]->aliases.begin(), definitions[i]->aliases.end());
    aliased.resize(names.size() - definitions.size(), i);
  }
  const auto found = accept(names);
  return found && *found >= definitions.size() ? aliased[*found - definitions.size()] : found;
}

std::optional<std::size_t> WordReader::accept_prefix(std::string_view noun, Names names) {
  for (std::size_t count = longest_run(); count > 0; --count) {
    const std::string start = joined(count);
    const std::vector<std::string_view> fitting = names_begun_by(start, names);
    if (fitting.size() > 1) {
      refuse_next(fmt::format("more than one {} begins with \"{}\"", noun, start),
                  "it can be " + listed(fitting));
    }
    if (!fitting.empty()) {
      next_ += count;
      return find_name(fitting.front(), names);
    }
  }
  return std::nullopt;
}

std::size_t WordReader::name(std::string_view noun, Names names) {
  if (const auto found = accept(names)) {
    return *found;
  }
  if (at_end()) {
    refuse_next(fmt::format("the {} is missing", noun), choice_among(names));
  }
  if (const auto found = is_casual() ? accept_prefix(noun, names) : std::nullopt) {
    return *found;
  }
  std::string miss(peek());
  if (words_left() > 1 && closest_name(joined(2), names)) {
    miss = joined(2);
  }
  refuse_next(fmt::format("no {} is named \"{}\"", noun, peek()), load::choices(miss, names));
}

void WordReader::refuse(std::string message, std::string hint) const {
  throw CommandParseError{std::move(message), std::move(hint),
                          next_ > 0 ? words_[next_ - 1].where : ByteRange()};
}

void WordReader::refuse_next(std::string message, std::string hint) const {
  ByteRange where;
  if (!at_end()) {
    where = words_[next_].where;
  } else if (!words_.empty()) {
    where.offset = words_.back().where.offset + words_.back().where.length;
  }
  throw CommandParseError{std::move(message), std::move(hint), where};
}

std::vector<std::string_view> names_begun_by(std::string_view start, WordReader::Names names) {
  const auto names_where = [&](auto fits) {
    std::vector<std::string_view> fitting;
    for (const std::string_view name : names) {
      if (fits(name) && !find_name(name, fitting)) {
        fitting.push_back(name);
      }
    }
    return fitting;
  };
  const std::vector<std::string_view> begun = names_where(
      [&](std::string_view name) { return same_name(name.substr(0, start.size()), start); });
  const std::string later_word = " " + lower_case(start);
  return !begun.empty() ? begun : names_where([&](std::string_view name) {
    return lower_case(name).find(later_word) != std::string::npos;
  });
}

std::string tile_text(const MapGrid& grid, TileId tile) {
  const MapPosition at = grid.position(tile);
  return fmt::format("{},{}", at.x, at.y);
}

std::optional<MapPosition> parse_map_size(std::string_view text) {
  const auto size = parse_pair(lower_case(text), 'x');
  if (!size || size->first < 1 || size->second < 1 ||
      size->first > limits::map_tiles / size->second) {
    return std::nullopt;
  }
  return MapPosition{static_cast<int>(size->first), static_cast<int>(size->second)};
}

}  // namespace civrules::command
