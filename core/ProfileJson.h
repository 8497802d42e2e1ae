// A profile as `profile` and `report` print it. docs/profile.md lists the keys.
#pragma once

#include "core/Json.h"
#include "lowtune/values/CallProfile.h"

namespace lowtune {

inline llvm::json::Value toJson(const std::optional<Roofs> &roofs) {
  if (!roofs)
    return nullptr;
  llvm::json::Array bandwidths;
  for (const auto &[workingSet, rate] : roofs->bandwidths)
    bandwidths.push_back(llvm::json::Object{{"working_set", workingSet}, {"bytes_per_s", rate}});
  return llvm::json::Object{{"f32_flops_per_s", roofs->f32FlopsPerSecond},
                            {"f64_flops_per_s", roofs->f64FlopsPerSecond},
                            {"bandwidths", std::move(bandwidths)}};
}

inline llvm::json::Object toJson(const ProfileEntry &entry) {
  using llvm::json::Value;
  return llvm::json::Object{{"key", jsonText(entry.taskKey)},
                            {"summary", summaryOf(entry.computation)},
                            {"kind", std::string(nameOf(entry.computation.kind))},
                            {"location", jsonTextOrNull(entry.location)},
                            {"layer", jsonTextOrNull(entry.layer)},
                            {"launches", entry.launches},
                            {"time_us", entry.micros},
                            {"flops", entry.flops},
                            {"bytes", entry.bytes},
                            {"roof_us", entry.roof ? Value(entry.roof->micros) : nullptr},
                            {"roof", entry.roof ? Value(nameOf(entry.roof->kind)) : nullptr}};
}

inline llvm::json::Object toJson(const ProfileRow &row) {
  using llvm::json::Value;
  return llvm::json::Object{{"name", jsonText(row.name)},
                            {"kind", std::string(nameOf(row.tasks.front().kind))},
                            {"tasks", row.tasks.size()},
                            {"launches", row.launches},
                            {"time_us", row.micros},
                            {"share", row.share},
                            {"flops_per_s", row.flopsPerSecond},
                            {"bytes_per_s", row.bytesPerSecond},
                            {"roof_fraction", row.roofFraction},
                            {"roof", row.roofKind ? Value(nameOf(*row.roofKind)) : nullptr}};
}

inline llvm::json::Object toJson(const CallProfile &profile, ProfileBy by) {
  llvm::json::Array rows, entries;
  for (const ProfileRow &row : summarize(profile, by))
    rows.push_back(toJson(row));
  for (const ProfileEntry &entry : profile.entries)
    entries.push_back(toJson(entry));
  return llvm::json::Object{{"call_us", profile.callMicros},
                            {"sum_us", profile.sumMicros()},
                            {"calls", profile.calls},
                            {"roofs", toJson(profile.roofs)},
                            {"by", nameOf(by)},
                            {"rows", std::move(rows)},
                            {"entries", std::move(entries)}};
}

} // namespace lowtune
