#include <cstdlib>
#include <map>

#include "load/discoveries/cell_quantities.hpp"
#include "load/steps.hpp"
#include "syntax/decimal.hpp"

// Reads the `[discovery_cell_*]` sections, which give each terrain and extra its biomes, layers and
// measures.

namespace civrules::load {
namespace {

constexpr std::int64_t percent = cell_unit / 100;

/// A cell's quantities as they are written, before the shares of biome types and traits are summed.
struct WrittenCell {
  std::map<CellQuantityId, std::int64_t> values;
  std::vector<std::pair<CellQuantityId, std::int64_t>> biomes;
};

std::optional<std::int64_t> read_number(const FieldReader& fields, std::string_view key,
                                        std::int64_t unit) {
  const syntax::EntryValue* value = fields.value(key);
  const auto number = value != nullptr ? syntax::parse_decimal(value->text, unit) : std::nullopt;
  if (value != nullptr && (!number || std::abs(*number) > non_negative.max * unit)) {
    fields.report().error(code::bad_value, value->span, "\"{}\" must be a number, up to {}", key,
                          non_negative.max);
    return std::nullopt;
  }
  const bool is_share = key.ends_with("pct");
  fields.validate(!is_share || !number || (*number >= 0 && *number <= cell_unit), key,
                  "be from 0 to 100");
  return number;
}

/// Keys that are left out keep the value that they have.
void read_cell(RulesetLoader& loader, const FieldReader& fields, WrittenCell& cell) {
  for (const CellMeasure measure : values_of<CellMeasure>()) {
    const std::string key = std::string(name_of(measure)) + (is_fraction(measure) ? "_pct" : "");
    if (const auto number = read_number(fields, key, is_fraction(measure) ? percent : cell_unit)) {
      const bool is_water =
          measure == CellMeasure::rainfall || measure == CellMeasure::flowing_water;
      fields.validate(!is_water || *number >= 0, key, "be 0 or more");
      cell.values[id_of(measure)] = *number;
    }
  }
  const auto quantity = [&](const FieldReader& row, CellQuantity::Kind kind) {
    const auto name = row.required_string("name");
    return name ? find_cell_quantity(loader, kind, *name, row.origin()) : CellQuantityId();
  };
  if (fields.table("biomes") != nullptr) {
    cell.biomes.clear();
  }
  std::int64_t covered = 0;
  for (const FieldReader& row : fields.rows("biomes")) {
    if (const CellQuantityId biome = quantity(row, CellQuantity::Kind::biome)) {
      const std::int64_t share = read_number(row, "pct", percent).value_or(cell_unit);
      covered += std::min(share, cell_unit);
      row.validate(covered <= cell_unit, "name", "not take the biomes' shares past 100 in all");
      cell.biomes.emplace_back(biome, share);
    }
  }
  for (const FieldReader& row : fields.rows("layers")) {
    if (const CellQuantityId layer = quantity(row, CellQuantity::Kind::layer)) {
      const std::int64_t value = read_number(row, "value", cell_unit).value_or(0);
      row.validate(
          row.has("value") && value >= 0 && value <= loader.rules.cell_quantities[layer].max,
          "value", "be from 0 to the layer's maximum");
      cell.values[layer] = value;
    }
  }
}

IdVector<CellQuantityId, std::int64_t> summed(RulesetLoader& loader, const WrittenCell& cell) {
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
    found = found || info_of(atom.requirement.kind).value == RequirementValueKind::cell_quantity;
  };
  for (const Discovery& discovery : rules.discoveries) {
    for_each_atom(discovery.gain, look);
    for_each_atom(discovery.hold, look);
    found = found || !discovery.factors.empty();
  }
  return found;
}

/// The name and cell of a typical terrain, used for terrains of the same class that no section
/// describes.
struct DefaultCell {
  std::string_view name;
  WrittenCell cell;
};

class CellSectionReader {
 public:
  explicit CellSectionReader(RulesetLoader& loader) : loader_(loader), rules_(loader.rules) {}

  void read(const FieldReader& fields) {
    const std::string_view key = fields.has("extra") ? "extra" : "terrain";
    const auto name = fields.required_string(key);
    const RequirementValueKind kind =
        key == "extra" ? RequirementValueKind::extra : RequirementValueKind::terrain;
    // Built-in sections describe terrains that the ruleset need not have.
    const bool is_built_in = fields.origin().implied;
    int id = -1;
    if (name) {
      id = is_built_in ? find_value(rules_, kind, name->text).value_or(-1)
                       : look_up(rules_, kind, *name, fields.report());
    }
    if (const auto sort = is_built_in ? fields.string("stands_in_for") : std::nullopt) {
      defaults_[sort->text].name = name ? name->text : "";
      read_cell(loader_, fields, defaults_[sort->text].cell);
    }
    if (id >= 0 && kind == RequirementValueKind::extra) {
      read_cell(loader_, fields, extras_[ExtraId(id)]);
    } else if (id >= 0) {
      const WrittenCell start = is_built_in ? WrittenCell() : default_cell(TerrainId(id)).cell;
      read_cell(loader_, fields, terrains_.try_emplace(TerrainId(id), start).first->second);
    } else if (!is_built_in) {
      WrittenCell unused;
      read_cell(loader_, fields, unused);
    }
  }

  void store() {
    const bool is_needed = discoveries_read_cells(rules_);
    for (const TerrainId id : rules_.terrains.ids()) {
      Terrain& terrain = rules_.terrains[id];
      const auto [row, is_missing] = terrains_.try_emplace(id, default_cell(id).cell);
      if (is_missing && is_needed) {
        loader_.report
            .warning(code::incomplete_rules, terrain.span,
                     "discoveries take the terrain \"{}\" to be like {}", terrain.name,
                     default_cell(id).name)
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
  const DefaultCell& default_cell(TerrainId id) {
    const Terrain& terrain = rules_.terrains[id];
    return defaults_[terrain.flags.contains(TerrainFlag::fresh_water)
                         ? name_of(TerrainFlag::fresh_water)
                         : name_of(terrain.terrain_class)];
  }

  RulesetLoader& loader_;
  Ruleset& rules_;
  std::map<TerrainId, WrittenCell> terrains_;
  std::map<ExtraId, WrittenCell> extras_;
  /// Keyed by the name of a terrain flag or a terrain class.
  std::map<std::string_view, DefaultCell> defaults_;
};

}  // namespace

void read_cells(RulesetLoader& loader) {
  CellSectionReader table(loader);
  for (const TopicSection& section : loader.sections(SectionTopic::cell)) {
    table.read(section);
  }
  table.store();
}

}  // namespace civrules::load
