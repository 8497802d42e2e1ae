// Arrays are flat, so a matrix shows in its subscripts: with 400 columns, a[i, j] is a[400*i + j],
// and a[i, i] is a[401*i].
#include "core/Recurrence.h"

#include "core/analysis/Access.h"
#include "core/import/Context.h"
#include "core/ir/Index.h"
#include "core/lower/Pipeline.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace lowtune {
namespace {

using namespace ir;

struct Matrix {
  std::int64_t columns = 0;
  bool isDiagonalRead = false;

  /// A diagonal leaves no doubt about the columns.
  void merge(const Matrix &other) {
    if (other.columns > 0 && !isDiagonalRead &&
        (columns == 0 || other.isDiagonalRead || other.columns < columns))
      *this = other;
  }
};

struct Survey {
  std::vector<Matrix> matrices;
  bool divides = false, runsInOrder = false;

  Recurrence recurrence() const {
    Recurrence found;
    for (const Matrix &matrix : matrices) {
      found.columns.push_back(matrix.columns);
      found.hasPivots |= divides && matrix.isDiagonalRead;
    }
    return found;
  }
};

Matrix matrixWith(std::int64_t stride, const Access &access, std::int64_t size) {
  if (stride > 1 && size % stride == 0)
    return {stride};
  const std::int64_t columns = stride - 1;
  const bool isDiagonal = columns > 2 && size % columns == 0 && 2 * (size / columns) >= columns;
  return isDiagonal ? Matrix{columns, !access.isWrite} : Matrix();
}

Survey survey(const Task &task) {
  const Function function = readTask(*makeContext(), task);
  Survey found{std::vector<Matrix>(task.buffers.size()), false, !task.counters.empty()};
  for (const Access &access : accessesOf(function.body))
    if (access.array < std::ssize(task.buffers) && isFloat(task.buffers[access.array].element))
      for (const Term &term : linear(access.index).terms)
        found.matrices[access.array].merge(
            matrixWith(std::abs(term.coefficient), access, task.buffers[access.array].size));
  walk(function.body, [&](const Stmt &stmt) {
    const auto *loop = stmt.as<For>();
    found.runsInOrder |= stmt.as<While>() || (loop && loop->kind == LoopKind::Sequential);
  });
  walkExprs(function.body, [&](const Expr &expr) {
    found.divides |= expr.is<Op>() && expr.as<Op>()->opcode == Opcode::DivF;
  });
  return found;
}

bool hasOwnLoops(const Task &task) { return !task.recipe && !task.source.empty(); }

} // namespace

std::optional<Recurrence> recurrenceOf(const Task &task) {
  const Survey found = hasOwnLoops(task) ? survey(task) : Survey();
  return found.runsInOrder ? std::optional(found.recurrence()) : std::nullopt;
}

std::optional<Recurrence> recurrenceOf(const Program &program) {
  auto hasSequentialLoop = [](const std::vector<LoopVerdict> &loops) {
    return std::ranges::count(loops, LoopVerdict::Kind::Sequential, &LoopVerdict::kind) > 0;
  };
  if (llvm::none_of(program.loops, hasSequentialLoop) || !llvm::all_of(program.tasks, hasOwnLoops))
    return std::nullopt;
  const auto surveys = llvm::map_to_vector(program.tasks, survey);
  Survey whole{
      std::vector<Matrix>(llvm::count_if(program.plan.buffers, std::mem_fn(&Buffer::isExternal)))};
  traverse(program.plan.steps, {.launch = [&](const Launch &launch) {
             const Survey &own = surveys[launch.kernel];
             whole.divides |= own.divides;
             for (const auto [buffer, matrix] : llvm::zip_equal(launch.buffers, own.matrices))
               if (buffer < std::ssize(whole.matrices))
                 whole.matrices[buffer].merge(matrix);
           }});
  return whole.recurrence();
}

} // namespace lowtune
