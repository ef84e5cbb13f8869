// Uses the C++ run time on purpose: strings, allocation and exceptions.
#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <string>

static std::string sorted(std::string word) {
  if (!std::all_of(word.begin(), word.end(), [](unsigned char c) { return std::isalpha(c); })) {
    throw std::invalid_argument(word);
  }
  std::sort(word.begin(), word.end());
  return word;
}

extern "C" bool sort_letters(char *word, size_t length) {
  try {
    sorted(std::string(word, length)).copy(word, length);
    return true;
  } catch (const std::invalid_argument &) {
    return false;
  }
}
