#include "lowtune/values/CallProfile.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <array>
#include <map>

namespace lowtune {
namespace {

using Entries = std::vector<const ProfileEntry *>;

llvm::StringRef rowNameOf(const ProfileEntry &entry, ProfileBy by) {
  if (by == ProfileBy::Task)
    return entry.taskKey;
  if (by == ProfileBy::Kind)
    return nameOf(entry.computation.kind);
  return by == ProfileBy::Layer && !entry.layer.empty() ? entry.layer : entry.location;
}

/// An amount for each microsecond of the entries that have one.
template <typename Amount>
std::optional<double> rateOf(const Entries &entries, double allMicros, const Amount &amountOf) {
  double total = 0, micros = 0;
  for (const ProfileEntry *entry : entries) {
    if (const std::optional<double> amount = amountOf(*entry)) {
      total += *amount;
      micros += entry->micros;
    }
  }
  return micros > 0 && 2 * micros >= allMicros ? std::optional(total / micros) : std::nullopt;
}

RoofKind mainRoofOf(const Entries &entries) {
  double lead = 0;
  for (const ProfileEntry *entry : entries)
    if (entry->roof)
      lead += entry->roof->kind == RoofKind::Arithmetic ? entry->micros : -entry->micros;
  return lead > 0 ? RoofKind::Arithmetic : RoofKind::Bandwidth;
}

std::vector<Computation> tasksOf(const Entries &entries) {
  std::map<llvm::StringRef, double> micros;
  Entries distinct;
  for (const ProfileEntry *entry : entries) {
    if (!micros.contains(entry->taskKey))
      distinct.push_back(entry);
    micros[entry->taskKey] += entry->micros;
  }
  std::ranges::sort(distinct, {}, [&](const ProfileEntry *entry) {
    return std::pair(-micros[entry->taskKey], entry);
  });
  std::vector<Computation> tasks;
  for (const ProfileEntry *entry : distinct)
    tasks.push_back(entry->computation);
  return tasks;
}

ProfileRow rowOf(llvm::StringRef name, const Entries &entries, double sumMicros) {
  ProfileRow row{.name = name.str(), .tasks = tasksOf(entries)};
  for (const ProfileEntry *entry : entries) {
    row.launches += entry->launches;
    row.micros += entry->micros;
  }
  row.share = sumMicros > 0 ? row.micros / sumMicros : 0;
  if (const auto rate = rateOf(entries, row.micros, std::mem_fn(&ProfileEntry::flops)))
    row.flopsPerSecond = 1e6 * *rate;
  if (const auto rate = rateOf(entries, row.micros, std::mem_fn(&ProfileEntry::bytes)))
    row.bytesPerSecond = 1e6 * *rate;
  row.roofFraction = rateOf(entries, row.micros, [](const ProfileEntry &entry) {
    return entry.roof ? std::optional(entry.roof->micros) : std::nullopt;
  });
  if (row.roofFraction)
    row.roofKind = mainRoofOf(entries);
  return row;
}

} // namespace

const char *nameOf(RoofKind kind) {
  return kind == RoofKind::Arithmetic ? "arithmetic" : "bandwidth";
}

const char *nameOf(ProfileBy by) {
  constexpr std::array names{"line", "layer", "task", "kind"};
  return names.at(static_cast<std::size_t>(by));
}

double CallProfile::sumMicros() const {
  double sum = 0;
  for (const ProfileEntry &entry : entries)
    sum += entry.micros;
  return sum;
}

ProfileBy usualGrouping(const CallProfile &profile) {
  const bool hasNames =
      llvm::any_of(profile.entries, [](const ProfileEntry &entry) { return !entry.layer.empty(); });
  return hasNames ? ProfileBy::Layer : ProfileBy::Line;
}

std::vector<ProfileRow> summarize(const CallProfile &profile, ProfileBy by) {
  std::map<llvm::StringRef, Entries> groups;
  for (const ProfileEntry &entry : profile.entries)
    groups[rowNameOf(entry, by)].push_back(&entry);
  const double sum = profile.sumMicros();
  std::vector<ProfileRow> rows;
  rows.reserve(groups.size());
  for (const auto &[name, entries] : groups)
    rows.push_back(rowOf(name, entries, sum));
  std::ranges::sort(rows, {}, [](const ProfileRow &row) {
    return std::pair(-row.micros, llvm::StringRef(row.name));
  });
  return rows;
}

std::string titleOf(std::span<const Computation> tasks) {
  if (tasks.size() == 1)
    return titleOf(tasks.front());
  llvm::SetVector<llvm::StringRef> kinds;
  for (const Computation &task : tasks)
    kinds.insert(nameOf(task.kind));
  return llvm::join(kinds, ", ");
}

} // namespace lowtune
