// Changes to single bytes seldom get past a parser of text. So half of all changes swap a whole
// number for one at an edge, or a whole word for another of the same input.

#include <algorithm>
#include <array>
#include <cctype>
#include <random>
#include <string>
#include <string_view>

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

namespace {

constexpr std::array edges{"-2147483648", "-1000000", "-1",    "0",       "1",
                           "255",         "256",      "65536", "1000000", "2147483647"};

bool is_digit(char letter) {
  return std::isdigit(static_cast<unsigned char>(letter)) != 0;
}

bool is_in_word(char letter) {
  return std::isalpha(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// The first run of such letters at or after a random place. It may be empty.
std::string_view any_run(std::string_view text, bool (*belongs)(char), std::minstd_rand& random) {
  const auto* start = std::find_if(text.begin() + random() % text.size(), text.end(), belongs);
  while (start != text.begin() && belongs(*(start - 1))) {
    --start;
  }
  return {start, std::find_if_not(start, text.end(), belongs)};
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 2 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  const std::string_view text(data, size);
  const bool swaps_number = random() % 2 == 0;
  const std::string_view old = any_run(text, swaps_number ? is_digit : is_in_word, random);
  const std::string_view fresh =
      swaps_number ? edges[random() % edges.size()] : any_run(text, is_in_word, random);
  std::string changed(text);
  return changed.replace(old.data() - data, old.size(), fresh).copy(data, max_size);
}
