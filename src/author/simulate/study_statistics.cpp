#include "author/simulate/study_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

namespace civrules::author {
namespace {

using OccurrenceCount = SimulatedGameRecord::OccurrenceCount;

double per_player(const SimulatedGameRecord::TurnTotals& census, PlayerMetric metric) {
  return static_cast<double>(census.totals[index_of(metric)]) / std::max(census.players, 1);
}

/// At least 1, since it divides.
double turns_of_players(const SimulatedGameRecord& game) {
  std::int64_t turns = 0;
  for (const OccurrenceCount& count : game.counts) {
    turns += count.kind == OccurrenceKind::government ? count.total() : 0;
  }
  return static_cast<double>(std::max<std::int64_t>(turns, 1));
}

MetricCurvePoint curve_point_of(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t tenth = values.size() / 10;
  return {std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()),
          {values[tenth], values[values.size() - 1 - tenth]}};
}

Result<std::vector<StudyResultsFile>, Failure> open_compatible(std::span<const std::string> paths) {
  std::vector<StudyResultsFile> files;
  for (const std::string& path : paths) {
    auto file = StudyResultsFile::open(path);
    if (!file) {
      return file.error();
    }
    files.push_back(std::move(*file));
    if (const auto difference = files.back().design().difference_from(files.front().design())) {
      return Failure("{} holds the games of another study than {} ({}).", path, paths.front(),
                     *difference);
    }
  }
  return files;
}

/// Reads a seed's trial from all the files that hold it, and fails if they differ.
Result<StudyTrial, Failure> read_consistent_trial(
    std::uint64_t seed, std::span<const StudyResultsFile* const> holders) {
  auto agreed = holders.front()->read(seed);
  if (!agreed) {
    return agreed;
  }
  for (const StudyResultsFile* other : holders.subspan(1)) {
    auto trial = other->read(seed);
    if (!trial) {
      return trial;
    }
    if (!std::ranges::equal(trial->games, agreed->games, {}, &SimulatedGameRecord::state_hash,
                            &SimulatedGameRecord::state_hash)) {
      return Failure("{} and {} hold different games for seed {}.", holders.front()->path(),
                     other->path(), seed);
    }
  }
  return agreed;
}

}  // namespace

void PairedStatistics::add(double first, double last) {
  without.add(first);
  with.add(last);
  change.add(last - first);
}

bool PairedStatistics::is_clear() const {
  const auto interval = change.interval();
  return interval && (interval->low > 0 || interval->high < 0);
}

const OccurrenceKindWords& words_for(OccurrenceKind kind) {
  static constexpr auto words = std::to_array<OccurrenceKindWords>({
      {"Events", "times a game"},
      {"Rules", "times a game"},
      {"Discoveries", "times a game"},
      {"Options", "times a game"},
      {"Techs", "turn first reached"},
      {"Units", "built in a game"},
      {"Buildings", "built in a game"},
      {"Governments", "% of turns"},
  });
  static_assert(words.size() == count_of<OccurrenceKind>);
  return words[index_of(kind)];
}

std::optional<ComparisonWords> StudyStatistics::comparison() const {
  if (const std::string baseline = design_.value(StudyParameters::baseline); !baseline.empty()) {
    return {{"Baseline", "New", "against the baseline " + baseline}};
  }
  const std::string plugin = design_.value(StudyParameters::compared_plugin);
  return plugin.empty()
             ? std::nullopt
             : std::optional<ComparisonWords>({"Without", "With", "without and with " + plugin});
}

StudyStatistics::StudyStatistics(StudyParameters design) : design_(std::move(design)) {
  for (const std::string_view name : names_of<PlayerMetric>) {
    metrics_.push_back({std::string(name)});
  }
  metrics_.push_back({"turns"});
}

void StudyStatistics::add(const StudyTrial& trial) {
  const SimulatedGameRecord& first = trial.games.front();
  const SimulatedGameRecord& last = trial.games.back();
  seeds_.push_back(trial.seed);
  first_turn_ = first.first_turn;
  last_turn_ = std::max(last_turn_, first_turn_ + std::max(first.turns, last.turns));
  for (const PlayerMetric metric : values_of<PlayerMetric>()) {
    metrics_[index_of(metric)].add(per_player(first.totals_by_turn.back(), metric),
                                   per_player(last.totals_by_turn.back(), metric));
  }
  metrics_.back().add(first.turns, last.turns);
  add_counts(first, last);
  for (const std::string& warning : warnings_of(trial)) {
    ++warnings_[warning];
  }
  if (trial.games.size() > 1) {
    totals_by_side_.front().push_back(first.totals_by_turn);
  }
  totals_by_side_.back().push_back(last.totals_by_turn);
}

void StudyStatistics::add_counts(const SimulatedGameRecord& first,
                                 const SimulatedGameRecord& last) {
  // A thing that only one side has never occurs on the other.
  const OccurrenceCount none;
  std::map<std::size_t, std::pair<const OccurrenceCount*, const OccurrenceCount*>> sides;
  for (const OccurrenceCount& count : last.counts) {
    const std::size_t position = position_of(count);
    sides[position] = {&none, &count};
    OccurrenceStatistics& frequency = frequencies_[position];
    frequency.is_possible = true;
    frequency.games += count.by_turn.empty() ? 0 : 1;
    for (const auto& [turn, times] : count.by_turn) {
      frequency.by_turn[turn] += times;
    }
  }
  for (const OccurrenceCount& count : first.counts) {
    sides.try_emplace(position_of(count), &none, &none).first->second.first = &count;
  }
  const auto turns = std::pair(turns_of_players(first), turns_of_players(last));
  for (const auto& [position, counts] : sides) {
    const auto [before, after] = counts;
    const auto totals = std::pair<double, double>(before->total(), after->total());
    OccurrenceStatistics& frequency = frequencies_[position];
    frequency.per_game.add(totals.first, totals.second);
    frequency.games_without += before->by_turn.empty() ? 0 : 1;
    if (frequency.kind == OccurrenceKind::government) {
      frequency.share.add(100 * totals.first / turns.first, 100 * totals.second / turns.second);
    } else if (frequency.kind == OccurrenceKind::tech && totals.first * totals.second > 0) {
      frequency.turn_reached.add(before->by_turn.begin()->first, after->by_turn.begin()->first);
    }
  }
}

std::size_t StudyStatistics::position_of(const SimulatedGameRecord::OccurrenceCount& count) {
  const auto [entry, is_new] =
      positions_.try_emplace({count.kind, count.full_name}, frequencies_.size());
  if (is_new) {
    frequencies_.push_back(
        {count.kind, count.place, {count.full_name}, {count.full_name}, {count.full_name}});
  }
  return entry->second;
}

std::string StudyStatistics::seeds_text() const {
  std::string text;
  for (auto first = seeds_.begin(); first != seeds_.end();) {
    const auto gap = std::adjacent_find(first, seeds_.end(),
                                        [](auto seed, auto next) { return next != seed + 1; });
    const auto last = gap == seeds_.end() ? gap - 1 : gap;
    text += fmt::format("{}{}", text.empty() ? "" : ", ", *first);
    text += last == first ? "" : fmt::format("..{}", *last);
    first = last + 1;
  }
  return text;
}

std::vector<const OccurrenceStatistics*> StudyStatistics::frequencies(OccurrenceKind kind) const {
  std::vector<const OccurrenceStatistics*> found;
  for (const OccurrenceStatistics& frequency : frequencies_) {
    if (frequency.kind == kind) {
      found.push_back(&frequency);
    }
  }
  return found;
}

std::vector<const OccurrenceStatistics*> StudyStatistics::unseen(
    BitSet<OccurrenceKind> kinds) const {
  std::vector<const OccurrenceStatistics*> found;
  for (const OccurrenceStatistics& frequency : frequencies_) {
    if (kinds.contains(frequency.kind) && frequency.is_possible && frequency.games == 0) {
      found.push_back(&frequency);
    }
  }
  return found;
}

std::vector<MetricCurvePoint> StudyStatistics::curve(PlayerMetric metric, bool with_plugin) const {
  const std::vector<TotalsByTurn>& games =
      with_plugin ? totals_by_side_.back() : totals_by_side_.front();
  std::vector<MetricCurvePoint> points;
  for (int turn = first_turn_; turn <= last_turn_ && !games.empty(); ++turn) {
    std::vector<double> values;
    values.reserve(games.size());
    for (const TotalsByTurn& totals_by_turn : games) {
      values.push_back(per_player(
          totals_by_turn[std::min<std::size_t>(turn - first_turn_, totals_by_turn.size() - 1)],
          metric));
    }
    points.push_back(curve_point_of(std::move(values)));
  }
  return points;
}

std::set<std::string> warnings_of(const StudyTrial& trial) {
  std::set<std::string> all;
  for (const SimulatedGameRecord& game : trial.games) {
    all.insert(game.warnings.begin(), game.warnings.end());
  }
  return all;
}

Result<StudyStatistics, Failure> read_statistics(std::span<const std::string> paths) {
  const auto files = open_compatible(paths);
  if (!files) {
    return files.error();
  }
  std::map<std::uint64_t, std::vector<const StudyResultsFile*>> holders;
  for (const StudyResultsFile& file : *files) {
    for (const std::uint64_t seed : file.seeds()) {
      holders[seed].push_back(&file);
    }
  }
  if (holders.empty()) {
    return Failure("no game has ended yet, so there is nothing to report");
  }
  StudyStatistics statistics(files->front().design());
  for (const auto& [seed, its_files] : holders) {
    const auto trial = read_consistent_trial(seed, its_files);
    if (!trial) {
      return trial.error();
    }
    statistics.add(*trial);
  }
  return statistics;
}

std::string rounded_text(double value) {
  constexpr double rounding_noise = 1e-9;
  const double size = std::abs(value);
  if (size < rounding_noise) {
    return "0";
  }
  return size < 100 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

std::string change_text(double value) {
  const std::string text = rounded_text(value);
  return value > 0 && text != "0" ? "+" + text : text;
}

std::string figure_text(const OccurrenceStatistics& thing) {
  const RunningMean& figure = thing.main_figure().with;
  return figure.empty() ? "" : rounded_text(figure.mean());
}

std::string interval_text(const RunningMean& change) {
  const auto interval = change.interval();
  return interval ? fmt::format("{} to {}", change_text(interval->low), change_text(interval->high))
                  : "";
}

}  // namespace civrules::author
