#include "report/Study.h"

#include "report/Student.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <cmath>
#include <span>

namespace lowtune::report {

/// A config's hash is the sum of its settings', so leaving a knob out is a subtraction.
struct Study::Variant {
  /// The config as it would be if some of its knobs ceased to apply.
  struct Projection {
    std::vector<int> knobs; ///< Sorted.
    std::uint64_t hash = 0;
  };

  const Survey::Trial *trial = nullptr;
  std::vector<int> settings;
  Projection whole;
  std::vector<Projection> parts;
};

/// Two trials that passed, with settings `first` < `second` of one knob.
struct Study::Pair {
  int first = 0, second = 0;
  std::uint64_t firstCode = 0, secondCode = 0;
  double ratio = 1;
};

namespace {

/// Calls `visit` for each stretch of items with the same key.
template <typename Item, typename Key, typename Visit>
void forEachGroup(std::vector<Item> &items, Key key, Visit visit) {
  std::ranges::sort(items, {}, key);
  for (auto begin = items.begin(); begin != items.end();) {
    const auto end =
        std::find_if(begin, items.end(), [&](const Item &i) { return key(i) != key(*begin); });
    visit(std::span(begin, end));
    begin = end;
  }
}

/// Pairs of one task share its shape and often their trials, so tasks are the independent units.
Effect effectOf(const std::vector<Study::Share> &shares) {
  Effect effect{.tasks = std::ssize(shares)};
  std::vector<double> means, differing;
  for (const Study::Share &share : shares) {
    effect.pairs += share.pairs;
    effect.sameCode += share.sameCode;
    means.push_back(share.meanLog);
    if (share.distinctDiffering > 0)
      differing.push_back(share.meanLog * static_cast<double>(share.distinct) /
                          static_cast<double>(share.distinctDiffering));
  }
  const Moments moments = shares.size() == 1
                              ? Moments{shares[0].distinct, shares[0].meanLog, shares[0].variance}
                              : momentsOf(means);
  effect.ratio = std::exp(moments.mean);
  if (const std::optional<Interval> logs = meanInterval(moments))
    effect.interval = {std::exp(logs->low), std::exp(logs->high)};
  if (!differing.empty())
    effect.ratioWhereCodeDiffers = std::exp(momentsOf(differing).mean);
  return effect;
}

bool hasTime(const Survey::Trial &trial) { return !trial.failure && trial.micros > 0; }

} // namespace

Effect::Verdict Effect::verdict() const {
  if (pairs > 0 && sameCode == pairs)
    return Verdict::SameCode;
  if (interval && interval->high < 1)
    return Verdict::Faster;
  return interval && interval->low > 1 ? Verdict::Slower : Verdict::Unclear;
}

int Study::intern(llvm::StringRef setting) {
  const auto [entry, isNew] = settingIds.try_emplace(setting, settings.size());
  if (isNew) {
    const auto [name, value] = setting.split('=');
    const auto [knob, isNewKnob] = knobIds.try_emplace(name, knobNames.size());
    if (isNewKnob)
      knobNames.push_back(name.str());
    settings.push_back({knob->second, value.str(), llvm::xxh3_64bits(setting)});
  }
  return entry->second;
}

std::vector<Study::Variant> Study::variantsOf(const std::vector<Survey::Trial> &trials) {
  std::vector<Variant> variants;
  llvm::DenseSet<llvm::StringRef> seen;
  for (const Survey::Trial &trial : trials) {
    if (trial.config.empty() || !seen.insert(trial.config).second)
      continue;
    Variant &variant = variants.emplace_back(&trial);
    for (const llvm::StringRef text : llvm::split(trial.config, ',')) {
      const int id = variant.settings.emplace_back(intern(text));
      variant.whole.knobs.push_back(settings[id].knob);
      variant.whole.hash += settings[id].hash;
    }
    llvm::sort(variant.whole.knobs);
  }
  return variants;
}

/// One change can make other knobs cease to apply, as mapping=flat does block_y.
void Study::addProjections(std::vector<Variant> &variants) const {
  std::map<std::vector<int>, std::vector<std::vector<int>>> subsets;
  for (const Variant &variant : variants)
    subsets.try_emplace(variant.whole.knobs);
  for (auto &[knobs, smaller] : subsets)
    for (const std::vector<int> &other : llvm::make_first_range(subsets))
      if (other.size() < knobs.size() && std::ranges::includes(knobs, other))
        smaller.push_back(other);
  for (Variant &variant : variants) {
    for (const std::vector<int> &knobs : subsets.at(variant.whole.knobs)) {
      Variant::Projection &part = variant.parts.emplace_back(knobs);
      for (const int id : variant.settings)
        if (std::ranges::binary_search(knobs, settings[id].knob))
          part.hash += settings[id].hash;
    }
  }
}

/// Configs with the same code share one timing, so a pair of codes counts once in the mean.
void Study::addPairs(std::vector<Pair> &pairs) {
  auto codesOf = [](const Pair &pair) { return std::pair(pair.firstCode, pair.secondCode); };
  forEachGroup(
      pairs, [](const Pair &pair) { return std::pair(pair.first, pair.second); },
      [&](std::span<Pair> group) {
        std::ranges::sort(group, {}, codesOf);
        Share share{.task = static_cast<int>(tasks.size()) - 1, .pairs = std::ssize(group)};
        std::vector<double> logs;
        for (auto [i, pair] : llvm::enumerate(group)) {
          const bool isSame = pair.firstCode == pair.secondCode;
          share.sameCode += isSame;
          if (i > 0 && codesOf(pair) == codesOf(group[i - 1]))
            continue;
          share.distinctDiffering += !isSame;
          logs.push_back(isSame ? 0 : std::log(pair.ratio));
        }
        const Moments moments = momentsOf(logs);
        share.distinct = moments.count;
        share.meanLog = moments.mean;
        share.variance = moments.variance;
        tallies[{group[0].first, group[0].second}].shares.push_back(share);
      });
}

void Study::add(const Survey::Task &task, const std::vector<Survey::Trial> &trials) {
  struct Member {
    std::uint64_t rest = 0; ///< The hash of its other settings.
    const Survey::Trial *trial = nullptr;
    int setting = 0;
    bool isWhole = true;
  };
  tasks.push_back(task);
  std::vector<Variant> variants = variantsOf(trials);
  addProjections(variants);
  std::vector<std::vector<std::pair<const Variant *, int>>> users(knobNames.size());
  for (const Variant &variant : variants)
    for (const int id : variant.settings)
      users[settings[id].knob].emplace_back(&variant, id);

  for (auto [knob, itsUsers] : llvm::enumerate(users)) {
    std::vector<Member> members;
    std::map<int, double> bests;
    for (const auto [variant, id] : itsUsers) {
      const std::uint64_t own = settings[id].hash;
      members.push_back({variant->whole.hash - own, variant->trial, id});
      for (const Variant::Projection &part : variant->parts)
        if (std::ranges::binary_search(part.knobs, static_cast<int>(knob)))
          members.push_back({part.hash - own, variant->trial, id, false});
      if (const double micros = variant->trial->micros; hasTime(*variant->trial))
        bests[id] = std::min(micros, bests.try_emplace(id, micros).first->second);
    }

    std::vector<Pair> pairs;
    auto addPair = [&](const Member &first, const Member &second) {
      const Survey::Trial &a = *first.trial, &b = *second.trial;
      if (hasTime(a) && hasTime(b)) {
        pairs.push_back({first.setting, second.setting, a.code, b.code, a.micros / b.micros});
      } else if (a.failure.has_value() != b.failure.has_value()) {
        Tally &tally = tallies[{first.setting, second.setting}];
        ++(a.failure ? tally.onlyFirstFailed : tally.onlySecondFailed);
      }
    };
    forEachGroup(
        members, [](const Member &member) { return member.rest; },
        [&](std::span<Member> group) {
          for (const Member &whole : llvm::make_filter_range(group, std::mem_fn(&Member::isWhole)))
            for (const Member &other : group)
              if (whole.setting < other.setting)
                addPair(whole, other);
              else if (whole.setting > other.setting && !other.isWhole)
                addPair(other, whole);
        });
    addPairs(pairs);

    if (bests.size() < 2)
      continue;
    const double least = *llvm::min_element(llvm::make_second_range(bests));
    for (const auto [id, micros] : bests) {
      ++settings[id].tasks;
      settings[id].fastestIn += micros == least;
      settings[id].logBestRatios += std::log(micros / least);
    }
  }
}

/// "contraction f32": tasks of one form have the same knobs, whatever their kind.
static std::string groupOf(const Computation &computation) {
  return concat(nameOf(computation.form), " ", nameOf(computation.element));
}

Contrast Study::contrastOf(int value, int against) const {
  const bool isTurned = value > against;
  Tally tally = tallies.at(std::minmax(value, against));
  std::map<std::string, std::vector<Share>> byKind;
  for (Share &share : tally.shares) {
    share.meanLog *= isTurned ? -1 : 1;
    byKind[groupOf(tasks[share.task].computation)].push_back(share);
  }
  Contrast contrast{.value = settings[value].value,
                    .against = settings[against].value,
                    .effect = effectOf(tally.shares),
                    .onlyValueFailed = isTurned ? tally.onlySecondFailed : tally.onlyFirstFailed,
                    .onlyAgainstFailed = isTurned ? tally.onlyFirstFailed : tally.onlySecondFailed};
  for (const auto &[kind, shares] : byKind)
    contrast.byKind[kind] = effectOf(shares);
  if (!tally.shares.empty()) {
    const auto [least, most] = std::ranges::minmax(tally.shares, {}, &Share::meanLog);
    contrast.least = {tasks[least.task].key, std::exp(least.meanLog)};
    contrast.most = {tasks[most.task].key, std::exp(most.meanLog)};
  }
  return contrast;
}

std::vector<KnobStudy> Study::results() const {
  std::vector<std::int64_t> pairs(settings.size());
  std::vector<bool> isPaired(settings.size());
  for (const auto &[ids, tally] : tallies) {
    for (const int id : {ids.first, ids.second}) {
      isPaired[id] = true;
      for (const Share &share : tally.shares)
        pairs[id] += share.pairs;
    }
  }
  std::vector<KnobStudy> knobs;
  for (auto [knob, name] : llvm::enumerate(knobNames)) {
    std::vector<int> ids;
    for (auto [id, setting] : llvm::enumerate(settings))
      if (setting.knob == static_cast<int>(knob) && (setting.tasks > 0 || isPaired[id]))
        ids.push_back(static_cast<int>(id));
    if (ids.empty())
      continue;
    llvm::sort(ids, [&](int a, int b) {
      return llvm::StringRef(settings[a].value).compare_numeric(settings[b].value) < 0;
    });
    const int baseline = *std::ranges::max_element(ids, {}, [&](int id) { return pairs[id]; });
    KnobStudy &study = knobs.emplace_back(name, settings[baseline].value);
    for (auto [place, id] : llvm::enumerate(ids)) {
      const Setting &setting = settings[id];
      const auto tasksWithIt = static_cast<double>(std::max<std::int64_t>(setting.tasks, 1));
      study.values.push_back({setting.value, setting.tasks, setting.fastestIn,
                              std::exp(setting.logBestRatios / tasksWithIt)});
      for (const int earlier : std::span(ids).first(place))
        if (tallies.contains(std::minmax(earlier, id)))
          study.contrasts.push_back(id == baseline ? contrastOf(earlier, id)
                                                   : contrastOf(id, earlier));
    }
  }
  return knobs;
}

} // namespace lowtune::report
