// The game's own save file: its state as words, and then the state that the library keeps.

#include <filesystem>
#include <fstream>
#include <iomanip>

#include "game.hpp"

namespace {

/// Lists the members of each struct once, for both a Writer and a Reader.
template <class File, class Thing>
void transfer(File& file, Thing& it) {
  using Plain = std::remove_const_t<Thing>;
  if constexpr (std::is_same_v<Plain, Tile>) {
    file(it.terrain, it.extras);
  } else if constexpr (std::is_same_v<Plain, Player>) {
    file(it.government, it.researching, it.techs, it.gold, it.bulbs, it.had_city, it.news);
  } else if constexpr (std::is_same_v<Plain, City>) {
    file(it.owner, it.tile, it.name, it.size, it.food, it.shields, it.turn_founded, it.was_happy,
         it.buildings, it.product_kind, it.product);
  } else if constexpr (std::is_same_v<Plain, Unit>) {
    file(it.owner, it.tile, it.home, it.type, it.hit_points, it.moves, it.veteran);
  } else if constexpr (std::is_same_v<Plain, Game>) {
    file(it.turn, it.year, it.last_id, it.dice, it.tiles, it.players, it.cities, it.units);
  } else {
    file.value(it);
  }
}

struct Writer {
  template <class... Things>
  void operator()(const Things&... things) {
    (transfer(*this, things), ...);
  }
  void value(const std::string& text) { out << std::quoted(text) << ' '; }
  template <class Thing>
  void value(const std::pair<const Id, Thing>& entry) {
    (*this)(entry.first, entry.second);
  }
  template <class Number>
  auto value(const Number& number) -> decltype(void(std::declval<std::ostream&>() << number)) {
    out << number << ' ';
  }
  template <class List, class = typename List::iterator>
  void value(const List& list) {
    out << list.size() << ' ';
    for (const auto& item : list) {
      (*this)(item);
    }
    out << '\n';
  }

  std::ofstream out;
};

struct Reader {
  template <class... Things>
  void operator()(Things&... things) {
    (transfer(*this, things), ...);
  }
  template <class Thing>
  Thing next() {
    Thing thing{};
    (*this)(thing);
    return thing;
  }
  void value(std::string& text) { in >> std::quoted(text); }
  template <class Number>
  auto value(Number& number) -> decltype(void(std::declval<std::istream&>() >> number)) {
    in >> std::ws >> number;
  }
  template <class Thing>
  void value(std::map<Id, Thing>& things) {
    for (auto left = next<std::size_t>(); left > 0 && in; --left) {
      (*this)(things[next<Id>()]);
    }
  }
  template <class List, class = typename List::iterator>
  void value(List& list) {
    for (auto left = next<std::size_t>(); left > 0 && in; --left) {
      list.insert(list.end(), next<typename List::value_type>());
    }
  }

  std::ifstream in;
};

}  // namespace

void save_game(const Game& game, const std::string& path) {
  // Written beside the old save and then renamed, so that a failure loses nothing.
  Writer writer{std::ofstream(path + ".new")};
  writer(game, game.world.save());
  writer.out.close();
  if (!writer.out) {
    throw std::runtime_error("cannot write " + path);
  }
  std::filesystem::rename(path + ".new", path);
}

void load_game(Game& game, const std::string& path) {
  Reader reader{std::ifstream(path)};
  std::string library_state;
  reader(game, library_state);
  if (!reader.in || game.tiles.size() != std::size_t{Game::width} * Game::height) {
    throw std::runtime_error(path + " is not a saved game of this server");
  }
  state_all(game);
  game.world.restore(library_state);
}
