#include "author/lsp/json_text.hpp"

#include <algorithm>

namespace civrules::author::lsp {
namespace {

struct OpenBracket {
  bool is_object = false;
  std::size_t start = 0;
  std::string_view key;
  /// The positions in the result of the strings that are directly in this object.
  std::vector<std::size_t> strings;
};

TypedWord json_string_at(std::string_view text, std::size_t quote) {
  std::size_t end = quote + 1;
  while (end < text.size() &&
         std::string_view("\"\r\n").find(text[end]) == std::string_view::npos) {
    end += text[end] == '\\' ? 2 : 1;
  }
  const TextRange range{quote + 1, std::min(end, text.size())};
  return {range, range.of(text), true, text.substr(range.end).starts_with('"')};
}

class TypedJsonScanner {
 public:
  explicit TypedJsonScanner(std::string_view text) : text_(text) {}

  std::vector<TypedJsonString> run() {
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const char letter = text_[at];
      if (letter == '"') {
        add(json_string_at(text_, at));
        at = strings_.back().word.range.end;
      } else if (letter == '{' || letter == '[') {
        open_.push_back({letter == '{', at, open_.empty() ? "" : open_.back().key});
        depth_ += letter == '{' ? 1 : 0;
      } else if ((letter == '}' || letter == ']') && !open_.empty()) {
        close(at + 1);
      }
      is_after_colon_ = letter == ':' ||
                        (is_after_colon_ && std::isspace(static_cast<unsigned char>(letter)) != 0);
    }
    return std::move(strings_);
  }

 private:
  void add(const TypedWord& word) {
    TypedJsonString string{word, false, "", {0, text_.size()}, depth_};
    if (!open_.empty()) {
      OpenBracket& inner = open_.back();
      string.is_key = inner.is_object && !is_after_colon_;
      inner.key = string.key = string.is_key ? word.text : inner.key;
      string.object.start = inner.start;
      inner.strings.push_back(strings_.size());
    }
    strings_.push_back(string);
  }

  void close(std::size_t end) {
    for (const std::size_t position : open_.back().strings) {
      strings_[position].object.end = end;
    }
    depth_ -= open_.back().is_object ? 1 : 0;
    open_.pop_back();
  }

  std::string_view text_;
  std::vector<TypedJsonString> strings_;
  std::vector<OpenBracket> open_;
  int depth_ = 0;
  bool is_after_colon_ = false;
};

}  // namespace

std::vector<TypedJsonString> typed_json_strings(std::string_view text) {
  return TypedJsonScanner(text).run();
}

}  // namespace civrules::author::lsp
