// No schedule at all: the task's loops on one thread, for LLVM to optimise as it does at -O3.
#include "core/PlainFamily.h"
#include "core/schedule/Family.h"

namespace lowtune {
namespace {

using namespace ir;

Block loopsOver(llvm::ArrayRef<Expr> vars, const Block &body) {
  if (vars.empty())
    return body;
  return {For{.var = vars.front(),
              .begin = 0,
              .end = extentOf(vars.front()),
              .body = loopsOver(vars.drop_front(), body)}};
}

class CpuPlain : public Family {
public:
  explicit CpuPlain(const Problem &problem) : problem(problem) {}

  std::string name() const override { return plainFamily; }
  int merit() const override { return -1; }
  void declare(Knobs &) override {}
  std::optional<std::string> whyIllegal(const Config &) const override { return std::nullopt; }
  std::vector<ScheduledKernel> apply(const Config &, Symbols &) const override {
    return {{.body = loopsOver(problem.nest.loops, problem.nest.body), .isLeftToLlvm = true}};
  }

private:
  const Problem &problem;
};

} // namespace

std::unique_ptr<Family> makeCpuPlain(const Problem &problem) {
  return std::make_unique<CpuPlain>(problem);
}

} // namespace lowtune
