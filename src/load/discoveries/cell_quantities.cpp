#include "load/discoveries/cell_quantities.hpp"

#include <algorithm>

#include "load/discoveries/worlds_json.hpp"
#include "syntax/decimal.hpp"

namespace civrules::load {
namespace {

using syntax::JsonNode;

constexpr std::size_t max_cell_quantities = 1024;
constexpr auto biome_types = name_list("land", "water", "ice");

CellQuantityId find(const Ruleset& rules, CellQuantity::Kind kind, std::string_view name) {
  const auto& all = rules.cell_quantities;
  const auto found = std::ranges::find_if(
      all, [&](const CellQuantity& one) { return one.kind == kind && one.name == name; });
  return found == all.end() ? CellQuantityId() : CellQuantityId(found - all.begin());
}

CellQuantityId find_or_add(Ruleset& rules, CellQuantity::Kind kind, Token name, Report& report) {
  if (const CellQuantityId known = find(rules, kind, name.text)) {
    return known;
  }
  if (rules.cell_quantities.size() ==
      count_of<CellMeasure> + biome_types.size() + max_cell_quantities) {
    report.error(code::limit_exceeded, name.span,
                 "there are more biomes, traits and layers than the limit of {}",
                 max_cell_quantities);
    return {};
  }
  const std::string text(name.text);
  return rules.cell_quantities.add({{text, text, "", name.span}, kind, cell_unit});
}

void declare_biome(RulesetLoader& loader, Token name, Token type, std::span<const Token> traits,
                   const SectionOrigin& origin) {
  const CellQuantityId biome =
      find_or_add(loader.rules, CellQuantity::Kind::biome, name, *origin.report);
  std::vector<CellQuantityId> sums{
      find_cell_quantity(loader, CellQuantity::Kind::biome_type, type, origin)};
  for (const Token trait : traits) {
    sums.push_back(find_cell_quantity(loader, CellQuantity::Kind::biome_trait,
                                      {lower_case(trait.text), trait.span}, origin));
  }
  std::erase(sums, CellQuantityId());
  loader.biome_sums[biome] = std::move(sums);
}

void declare_layer(RulesetLoader& loader, Token name, std::string_view max, Report& report) {
  const auto most = syntax::parse_decimal(max, cell_unit);
  if (most.value_or(0) <= 0 || most > non_negative.max * cell_unit) {
    report.error(code::bad_value, name.span, "the layer \"{}\" needs a maximum, up to {}",
                 name.text, non_negative.max);
  }
  if (const CellQuantityId layer =
          find_or_add(loader.rules, CellQuantity::Kind::layer, name, report)) {
    loader.rules.cell_quantities[layer].max = most.value_or(0);
  }
}

Token member_text(const JsonNode& object, std::string_view key) {
  const JsonNode* found = object.find(key);
  return found != nullptr ? Token{found->text.chars(), found->span} : Token{"", object.span};
}

void check_mod_file(const JsonNode& file, Report& report) {
  if (file.find("layers") == nullptr && file.find("biomes") == nullptr) {
    report.error(code::missing_key, file.span, "this has no \"layers\" or \"biomes\"");
  }
  for (const std::string_view list : {"layers", "biomes"}) {
    for (const JsonNode& item : file.items_of(list)) {
      if (member_text(item, "id").text.empty()) {
        report.error(code::missing_key, item.span, "this has no \"id\"");
      }
    }
  }
}

/// Declares the biomes and layers of a Worlds mod, reading only what a discovery can refer to.
void declare_from_mod(RulesetLoader& loader, const JsonNode& file, const SectionOrigin& origin) {
  if (!origin.mode.tolerant) {
    check_mod_file(file, *origin.report);
  }
  for (const JsonNode& layer : file.items_of("layers")) {
    declare_layer(loader, member_text(layer, "id"), member_text(layer, "maxPossibleValue").text,
                  *origin.report);
  }
  for (const JsonNode& biome : file.items_of("biomes")) {
    std::vector<Token> traits;
    for (const JsonNode& trait : biome.items_of("traits")) {
      traits.push_back({trait.text.chars(), trait.span});
    }
    const Token type = member_text(biome, "type");
    declare_biome(loader, member_text(biome, "id"), type.text.empty() ? Token{"land"} : type,
                  traits, origin);
  }
}

}  // namespace

CellQuantityId find_cell_quantity(RulesetLoader& loader, CellQuantity::Kind kind, Token name,
                                  const SectionOrigin& origin) {
  if (kind == CellQuantity::Kind::biome_trait) {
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

void declare_cell_quantities(RulesetLoader& loader) {
  for (const CellMeasure measure : values_of<CellMeasure>()) {
    const std::string name(name_of(measure));
    loader.rules.cell_quantities.add(
        {{name, name},
         CellQuantity::Kind::measure,
         is_fraction(measure) ? std::optional(cell_unit) : std::nullopt});
  }
  for (const std::string_view type : biome_types) {
    find_or_add(loader.rules, CellQuantity::Kind::biome_type, {type}, loader.report);
  }
  for (const TopicSection& section : loader.sections(SectionTopic::biome)) {
    if (const auto name = section.required_string("name")) {
      declare_biome(loader, *name, section.string("type").value_or(Token{biome_types[0]}),
                    section.strings("traits"), section.origin());
    }
  }
  for (const TopicSection& section : loader.sections(SectionTopic::layer)) {
    const syntax::EntryValue* max = section.value("max");
    if (const auto name = section.required_string("name")) {
      declare_layer(loader, *name, max != nullptr ? max->text : "", section.report());
    }
  }
  for (const RulesPackage& package : loader.packages()) {
    for (const FileId file : package.biome_and_layer_files) {
      if (const auto json = read_worlds_json(file, package.mode, loader.report)) {
        declare_from_mod(loader, *json, loader.origin_of(package));
      }
    }
  }
}

}  // namespace civrules::load
