// What the entry points of the library share.
#pragma once

#include "core/Call.h"
#include "core/Program.h"
#include "core/Space.h"
#include "lowtune/Emit.h"

namespace lowtune {

/// Every entry point starts with one.
class ApiCall {
public:
  explicit ApiCall(const Control &control) : call{control}, scope(&call) {}

private:
  Call call;
  CallScope scope;
};

inline constexpr int mostSamples = 100'000;
inline constexpr double mostSeconds = 1e9, mostSampleSeconds = 60;

// These throw InputError.
void checkRange(const char *flag, std::optional<std::int64_t> value, std::int64_t most);
void checkStrategy(const std::string &name);
/// With the number of trials that goes without saying.
SearchSettings checkedSearch(SearchSettings settings);
int compileJobs(std::optional<int> jobs);

int availableCores();

bool hasRecipe(const Source &source);
/// Throws InputError where the source cannot be written so.
void checkFormat(Format format, const Source &source);

/// Throws InputError where the task's recipe has no legal config.
Space usableSpaceOf(const Task &task, const Target &target);

TaskInfo infoOf(const Task &task);
/// "task 3fa2c1d0 (softmax 512x1024, f32)".
std::string nameOf(const Task &task);

} // namespace lowtune
