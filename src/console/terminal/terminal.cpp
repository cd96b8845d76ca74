#include "console/terminal/terminal.hpp"

#include <cstdlib>

#include <unistd.h>

#include "base/utf8.hpp"
#include "console/terminal/line_editor.hpp"

namespace civrules::console {
namespace {

constexpr std::size_t longest_line = 4096;

/// For pipes, files and dumb terminals.
class PlainTerminal : public Terminal {
 public:
  PlainTerminal(std::FILE* input, std::FILE* output) : input_(input), output_(output) {}

  bool is_interactive() const override { return false; }
  ScreenSize size() const override { return {}; }
  void write(std::string_view text) override {
    std::fwrite(text.data(), 1, text.size(), output_);
    std::fflush(output_);
  }

  std::optional<std::string> read_line(const std::string& prompt,
                                       const Completer& /*complete*/) override {
    // Stop reading once the output has failed, since the player cannot see the results.
    if (std::ferror(output_) != 0) {
      return std::nullopt;
    }
    const bool typed = isatty(fileno(input_)) != 0;
    if (typed) {
      write(printable(prompt));
    }
    int letter = std::getc(input_);
    if (letter == EOF) {
      return std::nullopt;
    }
    std::string line;
    for (; letter != EOF && letter != '\n'; letter = std::getc(input_)) {
      if (line.size() < longest_line && letter != '\r') {
        line += static_cast<char>(letter);
      }
    }
    if (!typed) {
      write(printable(prompt + line) + "\n");
    }
    return line;
  }

 private:
  std::FILE* input_;
  std::FILE* output_;
};

bool can_edit_lines(std::FILE* input, std::FILE* output) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(input)) != 0 && isatty(fileno(output)) != 0 && kind != nullptr &&
         std::string_view(kind) != "dumb";
}

}  // namespace

std::unique_ptr<Terminal> open_terminal(std::FILE* input, std::FILE* output) {
  if (can_edit_lines(input, output)) {
    return open_line_editor(input, output);
  }
  return std::make_unique<PlainTerminal>(input, output);
}

}  // namespace civrules::console
