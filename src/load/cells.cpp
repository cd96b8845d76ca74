#include <algorithm>

#include "load/expressions.hpp"
#include "load/steps.hpp"
#include "syntax/decimal.hpp"

// What each terrain and extra is like in the terms of Worlds: biomes, layers and measures.

namespace civrules::load {
namespace {

using QuantityKind = CellQuantity::Kind;
using syntax::Json;

constexpr std::size_t most_quantities = 1024;
constexpr std::int64_t percent = cell_unit / 100;
constexpr auto biome_types = name_list("land", "water", "ice");

bool is_fraction(Measure measure) {
  return measure >= Measure::arability;
}

CellQuantityId find(const Ruleset& rules, QuantityKind kind, std::string_view name) {
  const auto& all = rules.cell_quantities;
  const auto found = std::ranges::find_if(
      all, [&](const CellQuantity& one) { return one.kind == kind && one.name == name; });
  return found == all.end() ? CellQuantityId() : CellQuantityId(found - all.begin());
}

CellQuantityId find_or_add(Ruleset& rules, QuantityKind kind, Token name, Report& report) {
  if (const CellQuantityId known = find(rules, kind, name.text)) {
    return known;
  }
  if (rules.cell_quantities.size() == most_quantities) {
    report.error(code::limit_exceeded, name.span,
                 "there are more biomes, traits and layers than the limit of {}", most_quantities);
    return {};
  }
  const std::string text(name.text);
  return rules.cell_quantities.add({{text, text, "", name.span}, kind, cell_unit});
}

void declare_biome(Loader& loader, Token name, Token type, std::span<const Token> traits,
                   const Origin& origin) {
  const CellQuantityId biome = find_or_add(loader.rules, QuantityKind::biome, name, *origin.report);
  std::vector<CellQuantityId> sums{
      find_cell_quantity(loader, QuantityKind::biome_type, type, origin)};
  for (const Token trait : traits) {
    sums.push_back(find_cell_quantity(loader, QuantityKind::biome_trait,
                                      {lower_case(trait.text), trait.span}, origin));
  }
  std::erase(sums, CellQuantityId());
  loader.biome_sums[biome] = std::move(sums);
}

void declare_layer(Loader& loader, Token name, std::string_view max, Report& report) {
  const auto most = syntax::parse_decimal(max, cell_unit);
  if (most.value_or(0) <= 0 || most > natural.max * cell_unit) {
    report.error(code::bad_value, name.span, "the layer \"{}\" needs a maximum, up to {}",
                 name.text, natural.max);
  }
  if (const CellQuantityId layer = find_or_add(loader.rules, QuantityKind::layer, name, report)) {
    loader.rules.cell_quantities[layer].max = most.value_or(0);
  }
}

Token member(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  return found != nullptr ? Token{found->text.chars(), found->span} : Token{"", object.span};
}

/// Of a mod's biomes and layers we need only what a discovery can name.
void declare_from_mod(Loader& loader, const Json& file, const Origin& origin) {
  for (const Json& layer : file.items_of("layers")) {
    declare_layer(loader, member(layer, "id"), member(layer, "maxPossibleValue").text,
                  *origin.report);
  }
  for (const Json& biome : file.items_of("biomes")) {
    std::vector<Token> traits;
    for (const Json& trait : biome.items_of("traits")) {
      traits.push_back({trait.text.chars(), trait.span});
    }
    const Token type = member(biome, "type");
    declare_biome(loader, member(biome, "id"), type.text.empty() ? Token{"land"} : type, traits,
                  origin);
  }
}

/// As written, before the shares of types and traits are summed.
struct Cell {
  std::map<CellQuantityId, std::int64_t> values;
  std::vector<std::pair<CellQuantityId, std::int64_t>> biomes;
};

std::optional<std::int64_t> read_number(const Fields& fields, std::string_view key,
                                        std::int64_t unit) {
  const syntax::Value* value = fields.value(key);
  const auto number = value != nullptr ? syntax::parse_decimal(value->text, unit) : std::nullopt;
  if (value != nullptr && (!number || std::abs(*number) > natural.max * unit)) {
    fields.report().error(code::bad_value, value->span, "\"{}\" must be a number, up to {}", key,
                          natural.max);
    return std::nullopt;
  }
  return number;
}

/// Keys that are left out keep the value that they have.
void read_cell(Loader& loader, const Fields& fields, Cell& cell) {
  for (const Measure measure : values_of<Measure>()) {
    const std::string key = std::string(name_of(measure)) + (is_fraction(measure) ? "_pct" : "");
    if (const auto number = read_number(fields, key, is_fraction(measure) ? percent : cell_unit)) {
      cell.values[id_of(measure)] = *number;
    }
  }
  const auto quantity = [&](const Fields& row, QuantityKind kind) {
    const auto name = row.required_string("name");
    return name ? find_cell_quantity(loader, kind, *name, row.origin()) : CellQuantityId();
  };
  if (fields.table("biomes") != nullptr) {
    cell.biomes.clear();
  }
  for (const Fields& row : fields.rows("biomes")) {
    if (const CellQuantityId biome = quantity(row, QuantityKind::biome)) {
      cell.biomes.emplace_back(biome, read_number(row, "pct", percent).value_or(cell_unit));
    }
  }
  for (const Fields& row : fields.rows("layers")) {
    if (const CellQuantityId layer = quantity(row, QuantityKind::layer)) {
      cell.values[layer] = read_number(row, "value", cell_unit).value_or(0);
    }
  }
}

IdVector<CellQuantityId, std::int64_t> summed(Loader& loader, const Cell& cell) {
  IdVector<CellQuantityId, std::int64_t> values(loader.rules.cell_quantities.size());
  for (const auto& [quantity, value] : cell.values) {
    values[quantity] = value;
  }
  for (const auto& [biome, share] : cell.biomes) {
    values[biome] += share;
    for (const CellQuantityId sum : loader.biome_sums[biome]) {
      values[sum] += share;
    }
  }
  return values;
}

bool discoveries_read_cells(const Ruleset& rules) {
  bool found = false;
  const auto look = [&](const Condition& atom) {
    found = found || info_of(atom.requirement.kind).value == ValueKind::cell_quantity;
  };
  for (const Discovery& discovery : rules.discoveries) {
    for_each_atom(discovery.gain, look);
    for_each_atom(discovery.hold, look);
    found = found || !discovery.factors.empty();
  }
  return found;
}

class CellTable {
 public:
  explicit CellTable(Loader& loader) : loader_(loader), rules_(loader.rules) {}

  void read(const Fields& fields) {
    const std::string_view key = fields.has("extra") ? "extra" : "terrain";
    const auto name = fields.required_string(key);
    const ValueKind kind = key == "extra" ? ValueKind::extra : ValueKind::terrain;
    const int id = !name                     ? -1
                   : fields.origin().implied ? find_value(rules_, kind, name->text).value_or(-1)
                                             : look_up(rules_, kind, *name, fields.report());
    if (const auto sort = fields.origin().implied ? fields.string("stands_in_for") : std::nullopt) {
      stand_ins_[sort->text].first = name ? name->text : "";
      read_cell(loader_, fields, stand_ins_[sort->text].second);
    }
    if (id >= 0 && kind == ValueKind::extra) {
      read_cell(loader_, fields, extras_[ExtraId(id)]);
    } else if (id >= 0) {
      const Cell start = fields.origin().implied ? Cell() : stand_in(TerrainId(id)).second;
      read_cell(loader_, fields, terrains_.try_emplace(TerrainId(id), start).first->second);
    } else if (!fields.origin().implied) {
      Cell unused;
      read_cell(loader_, fields, unused);
    }
  }

  void store() {
    const bool is_needed = discoveries_read_cells(rules_);
    for (const TerrainId id : rules_.terrains.ids()) {
      Terrain& terrain = rules_.terrains[id];
      const auto [row, is_missing] = terrains_.try_emplace(id, stand_in(id).second);
      if (is_missing && is_needed) {
        loader_.report
            .warning(code::incomplete_rules, terrain.span,
                     "discoveries take the terrain \"{}\" to be like {}", terrain.name,
                     stand_in(id).first)
            .hint("describe it in a [discovery_cell_*] section");
      }
      terrain.cell = summed(loader_, row->second);
      for (const auto& [biome, share] : row->second.biomes) {
        terrain.biomes.push_back(biome);
      }
    }
    for (const auto& [id, cell] : extras_) {
      rules_.extras[id].cell = summed(loader_, cell);
    }
  }

 private:
  const std::pair<std::string_view, Cell>& stand_in(TerrainId id) {
    const Terrain& terrain = rules_.terrains[id];
    return stand_ins_[terrain.flags.contains(TerrainFlag::fresh_water)
                          ? name_of(TerrainFlag::fresh_water)
                          : name_of(terrain.terrain_class)];
  }

  Loader& loader_;
  Ruleset& rules_;
  std::map<TerrainId, Cell> terrains_;
  std::map<ExtraId, Cell> extras_;
  /// For a terrain with no row, by its flag or class: the name and row of a typical one.
  std::map<std::string_view, std::pair<std::string_view, Cell>> stand_ins_;
};

}  // namespace

CellQuantityId find_cell_quantity(Loader& loader, QuantityKind kind, Token name,
                                  const Origin& origin) {
  if (kind == QuantityKind::biome_trait) {
    return find_or_add(loader.rules, kind, name, *origin.report);
  }
  const CellQuantityId found = find(loader.rules, kind, name.text);
  if (!found) {
    std::vector<std::string_view> known;
    for (const CellQuantity& quantity : loader.rules.cell_quantities) {
      if (quantity.kind == kind) {
        known.push_back(quantity.name);
      }
    }
    constexpr auto nouns = name_list("measure", "biome", "type of biome", "trait", "layer");
    origin.report
        ->error(code::unknown_name, name.span, "no {} is named \"{}\"", nouns[index_of(kind)],
                name.text)
        .advice = choices(name.text, known);
  }
  return found;
}

void declare_cell_quantities(Loader& loader) {
  for (const Measure measure : values_of<Measure>()) {
    const std::string name(name_of(measure));
    loader.rules.cell_quantities.add(
        {{name, name},
         QuantityKind::measure,
         is_fraction(measure) ? std::optional(cell_unit) : std::nullopt});
  }
  for (const std::string_view type : biome_types) {
    find_or_add(loader.rules, QuantityKind::biome_type, {type}, loader.report);
  }
  for (const Source& source : loader.sections(Topic::biome)) {
    if (const auto name = source.required_string("name")) {
      declare_biome(loader, *name, source.string("type").value_or(Token{biome_types[0]}),
                    source.strings("traits"), source.origin());
    }
  }
  for (const Source& source : loader.sections(Topic::layer)) {
    const syntax::Value* max = source.value("max");
    if (const auto name = source.required_string("name")) {
      declare_layer(loader, *name, max != nullptr ? max->text : "", source.report());
    }
  }
  for (const Package& package : loader.packages()) {
    for (const FileId file : package.surroundings) {
      if (const auto json = syntax::read_json(file, loader.report)) {
        declare_from_mod(loader, *json, loader.origin_of(package));
      }
    }
  }
}

void read_cells(Loader& loader) {
  CellTable table(loader);
  for (const Source& source : loader.sections(Topic::cell)) {
    table.read(source);
  }
  table.store();
}

}  // namespace civrules::load
