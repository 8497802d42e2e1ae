// The keys that databases store. A key that changes orphans winners, or lifts the veto on a program
// that failed its check, so each is the digest of an encoding that is spelled out here, and that
// nothing else uses. tests/golden pins released keys.
//
// In the encodings, numbers are little-endian. A string or list is its length as a u64 and then its
// elements; an optional is a u8 of 0 or 1 and then its value.
//
//   steps   list of: u64 0, launch | u64 1, repeat
//   launch  i32 kernel, list of i32 buffers, list of i32 counters, u8 once; then, only where it has
//           them, its arguments: list of optional i32 buffer, i64 value
//   repeat  i32 counter, bound begin, bound end, steps body, optional i32 whileBuffer
//   bound   i64 constant, optional i32 buffer
//
// To add a field, append it only where it differs from what older code implied: old keys then stay.
#pragma once

#include "core/Artifact.h"
#include "core/Program.h"

#include <map>

namespace lowtune {

/// Of these encodings and of core/source/TaskSource.h. It changes only if some key does, which
/// needs a migration of the database.
inline constexpr int identityVersion = 1;

/// 16 hex digits of BLAKE3 over the text: the source, a digit for the precision, and " 2=0..99" for
/// each buffer whose range sets how much work is done.
std::string taskKey(std::string_view source, Precision precision,
                    const std::map<int, IntRange> &steeringRanges = {});

/// How the names of a task's kernels start, under lowtune's own schedules.
inline std::string kernelPrefix(const Task &task) { return "task_" + task.key; }

/// Equal for artifacts that run the same code in the same way. 32 hex digits of BLAKE3 over: each
/// module's binary, or else its PTX; each kernel's i32 module and its grid, block and dynamic
/// shared bytes as seven i64; the steps.
std::string codeHash(const Artifact &artifact);

/// Of a program with one config line for each task. 16 hex digits of XXH3 over: the steps; each
/// task's key and config.
std::string assemblyKey(const Program &program, const std::vector<std::string> &configs);

} // namespace lowtune
