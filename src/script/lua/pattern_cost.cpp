#include "script/lua/pattern_cost.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>
#include <vector>

namespace civrules::script {
namespace {

/// Lua refuses a pattern that needs more than 200.
constexpr int deepest_match = 210;
constexpr std::size_t bytes_per_step = 8;

/// Whether the byte is in the class that `%letter` stands for.
bool is_in_class(unsigned char byte, unsigned char letter) {
  int found = 0;
  switch (std::tolower(letter)) {
    case 'a': found = std::isalpha(byte); break;
    case 'c': found = std::iscntrl(byte); break;
    case 'd': found = std::isdigit(byte); break;
    case 'g': found = std::isgraph(byte); break;
    case 'l': found = std::islower(byte); break;
    case 'p': found = std::ispunct(byte); break;
    case 's': found = std::isspace(byte); break;
    case 'u': found = std::isupper(byte); break;
    case 'w': found = std::isalnum(byte); break;
    case 'x': found = std::isxdigit(byte); break;
    case 'z': found = byte == 0 ? 1 : 0; break;
    default: return byte == letter;
  }
  return (found != 0) != (std::isupper(letter) != 0);
}

/// `set` is what stands between the brackets.
bool is_in_set(unsigned char byte, std::string_view set) {
  const bool is_negated = set.starts_with('^');
  const auto at = [&](std::size_t i) {
    return static_cast<unsigned char>(i < set.size() ? set[i] : ']');
  };
  for (std::size_t i = is_negated ? 1 : 0; i < set.size(); ++i) {
    bool found = at(i) == byte;
    if (at(i) == '%') {
      found = is_in_class(byte, at(++i));
    } else if (at(i + 1) == '-' && i + 2 < set.size()) {
      found = at(i) <= byte && byte <= at(i + 2);
      i += 2;
    }
    if (found) {
      return !is_negated;
    }
  }
  return is_negated;
}

/// Matches as Lua does, but only to count.
class PatternWalk {
 public:
  /// Thrown at the limit, and where Lua will find the pattern malformed.
  struct End {};
  /// The position after the match, if there is one.
  using Match = std::optional<std::size_t>;

  PatternWalk(std::string_view text, std::int64_t most) : text_(text), most_(most) {}

  std::int64_t steps() const { return steps_; }

  Match match(std::size_t at, std::string_view pattern) {
    require(++depth_ < deepest_match);
    Match found = at;
    while (found && !pattern.empty()) {
      found = take_item(*found, pattern);
    }
    --depth_;
    count(0);
    return found;
  }
  void forget_captures() { captures_.clear(); }

 private:
  struct Capture {
    std::size_t start = 0;
    std::size_t size = 0;
    enum class State : std::uint8_t { open, closed, position } state = State::open;
  };

  static void require(bool is_fine) {
    if (!is_fine) {
      throw End();
    }
  }
  void count(std::size_t bytes) {
    steps_ += 1 + static_cast<std::int64_t>(bytes / bytes_per_step);
    require(steps_ <= most_);
  }

  /// Removes the first item from the pattern and matches it. An item that may backtrack takes all
  /// the rest with it.
  Match take_item(std::size_t at, std::string_view& pattern) {
    if (pattern.front() == '(' || pattern.front() == ')') {
      return match_bracket(at, std::exchange(pattern, {}));
    }
    if (pattern == "$") {
      pattern = {};
      return at == text_.size() ? Match(at) : std::nullopt;
    }
    if (pattern.starts_with("%b")) {
      return take_balanced(at, pattern);
    }
    if (pattern.starts_with("%f")) {
      return take_frontier(at, pattern);
    }
    if (pattern.size() > 1 && pattern[0] == '%' && pattern[1] >= '0' && pattern[1] <= '9') {
      return take_back_reference(at, pattern);
    }
    return take_repeated(at, pattern);
  }

  Match match_bracket(std::size_t at, std::string_view pattern) {
    if (pattern.front() == '(') {
      const bool is_position = pattern.starts_with("()");
      captures_.push_back({at, 0, is_position ? Capture::State::position : Capture::State::open});
      const Match found = match(at, pattern.substr(is_position ? 2 : 1));
      captures_.resize(captures_.size() - (found ? 0 : 1));
      return found;
    }
    const auto open = std::ranges::find(captures_.rbegin(), captures_.rend(), Capture::State::open,
                                        &Capture::state);
    require(open != captures_.rend());
    const auto index = static_cast<std::size_t>(captures_.rend() - open - 1);
    *open = {open->start, at - open->start, Capture::State::closed};
    const Match found = match(at, pattern.substr(1));
    captures_[index].state = found ? Capture::State::closed : Capture::State::open;
    return found;
  }

  Match take_balanced(std::size_t at, std::string_view& pattern) {
    require(pattern.size() >= 4);
    const char opener = pattern[2];
    const char closer = pattern[3];
    pattern.remove_prefix(4);
    int level = text_.substr(at).starts_with(opener) ? 1 : 0;
    while (level > 0 && ++at < text_.size()) {
      count(0);
      if (text_[at] == closer && --level == 0) {
        return at + 1;
      }
      level += text_[at] != closer && text_[at] == opener ? 1 : 0;
    }
    return std::nullopt;
  }

  Match take_frontier(std::size_t at, std::string_view& pattern) {
    pattern.remove_prefix(2);
    require(pattern.starts_with('['));
    const std::string_view item = take_single(pattern);
    const char before = at > 0 ? text_[at - 1] : '\0';
    const char here = at < text_.size() ? text_[at] : '\0';
    return !fits(before, item) && fits(here, item) ? Match(at) : std::nullopt;
  }

  Match take_back_reference(std::size_t at, std::string_view& pattern) {
    const auto number = static_cast<std::size_t>(pattern[1] - '0');
    pattern.remove_prefix(2);
    require(number >= 1 && number <= captures_.size() &&
            captures_[number - 1].state != Capture::State::open);
    const auto [start, size, state] = captures_[number - 1];
    count(size);
    return state == Capture::State::closed &&
                   text_.substr(at).starts_with(text_.substr(start, size))
               ? Match(at + size)
               : std::nullopt;
  }

  /// Removes what matches one byte: a byte, a class or a set.
  std::string_view take_single(std::string_view& pattern) {
    std::size_t size = pattern.front() == '%' ? 2 : 1;
    if (pattern.front() == '[') {
      size = pattern.starts_with("[^") ? 2 : 1;
      do {
        require(size < pattern.size());
        size += pattern[size] == '%' ? 2 : 1;
      } while (size >= pattern.size() || pattern[size] != ']');
      ++size;
    }
    require(size <= pattern.size());
    count(size);
    const std::string_view item = pattern.substr(0, size);
    pattern.remove_prefix(size);
    return item;
  }

  bool fits(char letter, std::string_view item) {
    count(item.size());
    const auto byte = static_cast<unsigned char>(letter);
    switch (item.front()) {
      case '.': return true;
      case '%': return is_in_class(byte, static_cast<unsigned char>(item[1]));
      case '[': return is_in_set(byte, item.substr(1, item.size() - 2));
      default: return letter == item.front();
    }
  }

  Match take_repeated(std::size_t at, std::string_view& pattern) {
    const std::string_view item = take_single(pattern);
    const auto fits_at = [&](std::size_t i) { return i < text_.size() && fits(text_[i], item); };
    const char repeat = pattern.empty() ? '\0' : pattern.front();
    if (std::string_view("*+-?").find(repeat) == std::string_view::npos) {
      return fits_at(at) ? Match(at + 1) : std::nullopt;
    }
    pattern.remove_prefix(1);
    if (!fits_at(at)) {
      return repeat == '+' ? std::nullopt : Match(at);
    }
    if (repeat == '?') {
      const Match found = match(at + 1, pattern);
      pattern = found ? "" : pattern;
      return found.value_or(at);
    }
    return repeat == '-'
               ? match_shortest(at, item, std::exchange(pattern, {}))
               : match_longest(at + (repeat == '+' ? 1 : 0), item, std::exchange(pattern, {}));
  }

  Match match_shortest(std::size_t at, std::string_view item, std::string_view rest) {
    Match found = match(at, rest);
    while (!found && at < text_.size() && fits(text_[at], item)) {
      found = match(++at, rest);
    }
    return found;
  }

  Match match_longest(std::size_t least, std::string_view item, std::string_view rest) {
    std::size_t at = least;
    while (at < text_.size() && fits(text_[at], item)) {
      ++at;
    }
    Match found = match(at, rest);
    while (!found && at > least) {
      found = match(--at, rest);
    }
    return found;
  }

  std::string_view text_;
  std::int64_t most_;
  std::int64_t steps_ = 0;
  int depth_ = 0;
  std::vector<Capture> captures_;
};

}  // namespace

std::int64_t pattern_cost(std::string_view text, std::size_t start, std::string_view pattern,
                          PatternSearch search, std::int64_t most) {
  const bool is_anchored = search != PatternSearch::iterate && pattern.starts_with('^');
  PatternWalk walk(text, most);
  try {
    PatternWalk::Match last;
    for (std::size_t at = start; at <= text.size();) {
      walk.forget_captures();
      const PatternWalk::Match found = walk.match(at, pattern.substr(is_anchored ? 1 : 0));
      if (is_anchored || (found && search == PatternSearch::first)) {
        break;
      }
      // An empty match just after another does not count.
      at = found && found != last ? *found : at + 1;
      last = found ? found : last;
    }
  } catch (const PatternWalk::End&) {
    return walk.steps();
  }
  return walk.steps();
}

std::int64_t plain_search_cost(std::string_view text, std::string_view wanted, std::int64_t most) {
  std::size_t bytes = wanted.size();
  for (; text.size() >= wanted.size() && std::cmp_less_equal(bytes / bytes_per_step, most);
       text.remove_prefix(1)) {
    const auto differing = std::ranges::mismatch(wanted, text).in1;
    if (differing == wanted.end()) {
      break;
    }
    bytes += 1 + static_cast<std::size_t>(differing - wanted.begin());
  }
  return static_cast<std::int64_t>(bytes / bytes_per_step);
}

}  // namespace civrules::script
