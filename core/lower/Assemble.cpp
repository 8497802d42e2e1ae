// Joins the artifacts of a program's tasks.
#include "core/Error.h"
#include "core/lower/Pipeline.h"

namespace lowtune {

namespace {

class Inliner {
public:
  Inliner(const Program &program, llvm::ArrayRef<Plan> tasks, llvm::ArrayRef<int> firstKernels)
      : plan{.buffers = program.plan.buffers}, program(program), tasks(tasks),
        firstKernels(firstKernels) {
    traverse(program.plan.steps,
             {std::bind_front(&Inliner::expand, this), std::bind_front(&Inliner::copyLoop, this)});
    llvm::append_range(plan.steps, block);
  }

  Plan plan;

private:
  void copyLoop(const Repeat &repeat, const std::function<void()> &visitBody) {
    std::vector<Step> outer = std::exchange(block, {});
    visitBody();
    Repeat copy = repeat;
    copy.body = std::exchange(block, std::move(outer));
    block.emplace_back(std::move(copy));
  }

  /// The counter of a loop that a task owns, apart from all of the program's.
  static int ownCounter(int counter) { return -1 - counter; }

  /// For a task that runs once as a whole. Gives one of the buffers that it prepares.
  std::optional<int> describeResults(const Launch &call) {
    const Task &task = program.tasks[call.kernel];
    std::vector<int> sources;
    for (auto [own, buffer] : llvm::zip_equal(task.buffers, call.buffers))
      if (!own.written)
        sources.push_back(buffer);
    std::optional<int> result;
    for (auto [position, own, buffer] : llvm::enumerate(task.buffers, call.buffers))
      if (own.written)
        plan.buffers[result.emplace(buffer)].preparation = {concat(task.key, ".", position),
                                                            sources};
    return result;
  }

  /// Launches with `once` go straight to the plan, and so come first.
  void expand(const Launch &call) {
    const Plan &task = tasks[call.kernel];
    std::map<int, int> places;
    for (auto [own, buffer] : llvm::enumerate(call.buffers))
      places[own] = buffer;
    const std::optional<int> result = call.once ? describeResults(call) : std::nullopt;
    auto add = [&](const Launch &own) {
      std::vector<int> sources;
      for (int buffer : own.buffers)
        if (own.once && places.contains(buffer))
          sources.push_back(places[buffer]);
      Launch launch{.kernel = firstKernels[call.kernel] + own.kernel,
                    .counters = call.counters,
                    .once = call.once || own.once,
                    .arguments = own.arguments,
                    .prepares = result};
      for (int counter : llvm::drop_begin(own.counters, call.counters.size()))
        launch.counters.push_back(ownCounter(counter));
      const std::size_t firstNew = plan.buffers.size();
      bool isNeeded = !own.once;
      for (int buffer : own.buffers) {
        if (!places.contains(buffer)) {
          const auto [entry, isNew] =
              temporaries.try_emplace({call.kernel, buffer, sources}, plan.buffers.size());
          if (isNew)
            plan.buffers.push_back(task.buffers[buffer]);
          places[buffer] = entry->second;
          isNeeded |= isNew;
        }
        launch.buffers.push_back(places[buffer]);
      }
      for (int made = firstNew; made < std::ssize(plan.buffers); ++made)
        if (std::optional<Preparation> &preparation = plan.buffers[made].preparation) {
          for (int &source : preparation->sources)
            source = places.at(source);
          launch.prepares = made;
        }
      if (isNeeded)
        (launch.once ? plan.steps : block).emplace_back(std::move(launch));
    };
    auto addLoop = [&](const Repeat &loop, const std::function<void()> &visitBody) {
      // The first loops only fix the task's counters, which the program's loops now give.
      if (loop.counter < std::ssize(call.counters))
        visitBody();
      else
        copyLoop({ownCounter(loop.counter), loop.begin, loop.end, {}}, visitBody);
    };
    traverse(task.steps, {add, addLoop});
  }

  const Program &program;
  llvm::ArrayRef<Plan> tasks;
  llvm::ArrayRef<int> firstKernels;
  std::vector<Step> block; ///< The steps so far of the innermost loop, or of the call.
  /// The launches of one task never overlap, so they share its temporaries. One that is prepared is
  /// shared where it is made from the same constants. The key: task, its buffer, those constants.
  std::map<std::tuple<int, int, std::vector<int>>, int> temporaries;
};

} // namespace

Plan inlineTasks(const Program &program, llvm::ArrayRef<Plan> tasks,
                 llvm::ArrayRef<int> firstKernels) {
  return Inliner(program, tasks, firstKernels).plan;
}

Artifact assemble(const Program &program, const Target &target,
                  const std::vector<Artifact> &tasks) {
  Artifact whole{.target = target};
  std::vector<Plan> plans;
  std::vector<int> firstKernels;
  for (const Artifact &task : tasks) {
    plans.push_back(task.plan);
    firstKernels.push_back(static_cast<int>(whole.kernels.size()));
    for (Kernel kernel : task.kernels) {
      kernel.module += static_cast<int>(whole.modules.size());
      whole.kernels.push_back(std::move(kernel));
    }
    llvm::append_range(whole.modules, task.modules);
  }
  whole.plan = inlineTasks(program, plans, firstKernels);
  return whole;
}

} // namespace lowtune
