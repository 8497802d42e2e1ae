// The points of a call form groups, and each group fills the lanes of one vector. Statements are
// copied for each group (the unroll), and a loop that all groups agree on is kept once, around
// those copies (the jam). Seven points of j, with four lanes:
//
//               group 0              group 1
//   j        |  0   1   2   3 |   |  4   5   6   - |       the last lane is masked off
//   s        |       s0       |   |       s1       |       replicated: a copy for each group
//
//   for k      s0 += ...            s1 += ...              one loop, two statements
//
// A replicated array is interleaved, so that one element of all lanes is one vector: element i of
// lane l is at i * lanes + l. Any other access is judged by how its index steps from lane to lane:
//
//   step     memory                becomes
//   0        a . . . . . . .       a scalar load and a splat
//   1        a b c d . . . .       a vector load or store; on a GPU only if aligned and unmasked
//   -1       d c b a . . . .       on a CPU, the same and a shuffle
//   2        a . b . c . d .       on a CPU, a masked load of twice the width and a shuffle
//   other    a . . b . . c .       a load or store for each lane
#include "core/schedule/Jam.h"

#include "core/Error.h"
#include "core/analysis/Speculation.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace lowtune::ir {

Group consecutive(const Expr &var, const Expr &first, int64_t count, const Substitution &others) {
  Group group(count, others);
  for (int64_t lane = 0; lane < count; ++lane)
    group[lane][var->id()] = first + lane;
  return group;
}

IdSet privatesOf(llvm::ArrayRef<Stmt> block, const Symbols &symbols) {
  IdSet privates;
  for (ArrayId array : effectsOf(block).touched())
    if (symbols.isPrivate(array))
      privates.insert(array);
  return privates;
}

template <typename Form, typename... Forms>
concept OneOf = llvm::is_one_of<Form, Forms...>::value;

/// The constant by which neighbouring indices differ.
static std::optional<int64_t> stepOf(llvm::ArrayRef<Expr> indices) {
  const std::optional<int64_t> step = indices.size() > 1 ? asConstant(indices[1] - indices[0]) : 1;
  for (std::size_t lane = 2; step && lane < indices.size(); ++lane)
    if (asConstant(indices[lane] - indices[lane - 1]) != step)
      return std::nullopt;
  return step;
}

static Expr reversed(const Expr &vector) {
  return permute(vector, vector,
                 llvm::to_vector(llvm::reverse(llvm::seq<int64_t>(vector->type.lanes))));
}

/// One group, under a mask of the lanes that conditions have left running.
class Jam::Lanes {
public:
  Lanes(Jam &jam, const Group &points, int group);
  /// The same points, where `condition` holds too.
  Lanes(const Lanes &outer, const Expr &condition) : Lanes(outer.jam, outer.points, outer.group) {
    // In a lane that is off, the condition may be poison, which `and` would pass on.
    mask = select(outer.mask, condition, zero(condition->type));
  }
  Lanes(const Lanes &) = delete;

  Expr vector(const Expr &expr);
  llvm::SmallVector<Expr> scalars(const Expr &expr);
  Block store(const Store &store);
  Block laneByLane(const Stmt &stmt);
  bool isHarmless(const Expr &scalar) const { return ir::isHarmless(scalar, jam.symbols); }
  bool isMasked() const { return asBoolean(mask) != true; }

  Jam &jam;
  const Group &points;
  int group;

private:
  Expr compute(const Expr &expr);
  Expr ofIndex(const Expr &expr, const Expr &index);
  Expr ofLoad(const Expr &expr, const Load &source);
  Expr ofCond(const Expr &expr, const Cond &choice);
  Expr ofOp(const Expr &expr, const Op &op);
  Expr fromAligned(const Expr &expr);
  Expr gather(llvm::SmallVector<Expr> values) const;

  bool canBeVector(ArrayId array, const Expr &first) const;
  /// `mask` without the lanes that have no point.
  Expr running() const;
  std::optional<std::pair<ArrayId, Expr>> place(ArrayId array, const Expr &index, int lane) const;

  Expr mask;
  IdSet varying; ///< Variables that differ between lanes.
  std::vector<Rewriter> atLane;
  std::map<Expr, Expr> done;
};

Jam::Lanes::Lanes(Jam &jam, const Group &points, int group)
    : jam(jam), points(points), group(group), mask(splat(boolean(true), jam.lanes)) {
  for (int lane = 0; lane < std::ssize(points); ++lane) {
    for (const auto &[var, value] : points[lane])
      if (value != points[0].at(var))
        varying.insert(var);
    atLane.emplace_back([this, lane](const Expr &expr, Rewriter &self) -> Expr {
      if (const auto *var = expr.as<Var>())
        return this->points[lane].contains(var->id) ? this->points[lane].at(var->id) : expr;
      if (const auto *load = expr.as<Load>(); load && this->jam.replicated.contains(load->array)) {
        const auto [array, index] = *place(load->array, self(load->index), lane);
        return this->jam.symbols.load(array, index);
      }
      return {};
    });
  }
}

std::optional<std::pair<ArrayId, Expr>> Jam::Lanes::place(ArrayId array, const Expr &index,
                                                          int lane) const {
  if (!jam.replicated.contains(array))
    return std::nullopt;
  return std::pair(jam.copyOf(array, group), index * jam.lanes + lane);
}

llvm::SmallVector<Expr> Jam::Lanes::scalars(const Expr &expr) {
  llvm::SmallVector<Expr> values;
  for (Rewriter &rewriter : atLane)
    values.push_back(rewriter(expr));
  return values;
}

Expr Jam::Lanes::running() const {
  llvm::SmallVector<Expr> present(jam.lanes, boolean(false));
  std::fill_n(present.begin(), points.size(), boolean(true));
  return both(mask, pack(present));
}

Expr Jam::Lanes::gather(llvm::SmallVector<Expr> values) const {
  const Expr nothing = zero(values[0]->type);
  for (int lane = 0; isMasked() && lane < std::ssize(values); ++lane)
    if (!isHarmless(values[lane]))
      values[lane] = cond(slice(mask, lane), values[lane], nothing);
  values.resize(jam.lanes, llvm::all_equal(values) ? values[0] : nothing);
  return pack(values);
}

bool Jam::Lanes::canBeVector(ArrayId array, const Expr &first) const {
  // In memory a condition is a byte, but a vector of them would be bits.
  return jam.symbols[array].element != Scalar::I1 &&
         (!isMasked() || isHarmless(fromIndex(first))) &&
         (!jam.onGpu || (isMultipleOf(first, jam.lanes) && asBoolean(running()) == true));
}

/// FromIndex and NonNeg: one scalar index plus a constant for each lane, where it is that simple.
Expr Jam::Lanes::ofIndex(const Expr &expr, const Expr &index) {
  const llvm::SmallVector<Expr> values = scalars(expr), indices = scalars(index);
  const std::optional<int64_t> step = stepOf(indices);
  if (jam.onGpu || !step || llvm::all_equal(values) || asConstant(indices[0]) ||
      !indices[0]->reads.empty() || mayTrap(indices[0]))
    return gather(values);
  const bool isTest = expr.is<NonNeg>();
  // Within these bounds no lane overflows 32 bits, which take half the registers.
  const IntRange small{-(1 << 30), 1 << 30};
  const bool isNarrow = isTest && small.contains(indices[0]->range) && std::abs(*step) < (1 << 20);
  const Scalar type = isNarrow ? Scalar::I32 : Scalar::I64;
  llvm::SmallVector<Expr> offsets;
  for (int lane = 0; lane < jam.lanes; ++lane)
    offsets.push_back(constant(type, lane * *step));
  const Expr first =
      isNarrow ? apply(Opcode::TruncI, {type}, {fromIndex(indices[0])}) : fromIndex(indices[0]);
  Expr ramp = binary(Opcode::AddI, splat(first, jam.lanes), pack(offsets));
  if (!isTest)
    return ramp;
  return apply(Opcode::CmpI, {Scalar::I1, jam.lanes}, {ramp, zero(ramp->type)},
               static_cast<int64_t>(IntPredicate::Sge));
}

/// A load as parts of aligned vectors, which is safe whatever the lanes' indices are; or nothing.
Expr Jam::Lanes::fromAligned(const Expr &expr) {
  const auto *source = expr.as<Load>();
  if (!source || !jam.readOnly.contains(source->array) || expr->type.element == Scalar::I1 ||
      !source->index->reads.empty() || mayTrap(expr))
    return {};
  const llvm::SmallVector<Expr> indices = scalars(source->index);
  const int64_t size = jam.symbols[source->array].size;
  const std::optional<int64_t> shift = asConstant(indices[0] % jam.lanes);
  if (!shift || size % jam.lanes != 0 || stepOf(indices) != 1)
    return {};
  const Type type{expr->type.element, jam.lanes};
  auto piece = [&](const Expr &first) {
    return cond(both(nonNegative(first), less(first, size)), load(source->array, type, first),
                zero(type));
  };
  const Expr first = indices[0] - *shift;
  return permute(piece(first), piece(first + jam.lanes),
                 llvm::to_vector(llvm::seq(*shift, *shift + jam.lanes)));
}

Expr Jam::Lanes::ofLoad(const Expr &expr, const Load &source) {
  const Type type{expr->type.element, jam.lanes};
  const llvm::SmallVector<Expr> indices = scalars(source.index);
  if (const auto own = place(source.array, indices[0], 0)) {
    const bool whole = llvm::all_equal(indices) && type.element != Scalar::I1 &&
                       (!isMasked() || isHarmless(atLane[0](expr)));
    return whole ? load(own->first, type, own->second) : gather(scalars(expr));
  }
  if (const Expr shifted = isMultipleOf(indices[0], jam.lanes) ? Expr() : fromAligned(expr))
    return shifted;
  const int64_t step = stepOf(indices).value_or(0);
  if (step == -1 && !jam.onGpu && canBeVector(source.array, indices[0]))
    return reversed(load(source.array, type, indices[0] - (jam.lanes - 1), reversed(running())));
  if (step < 1 || step > (jam.onGpu ? 1 : 2) || !canBeVector(source.array, indices[0]))
    return gather(scalars(expr));
  if (step == 1)
    return load(source.array, type, indices[0], running());
  // Every second element: load twice the width, with the gaps masked off.
  llvm::SmallVector<int64_t> spread, even;
  for (int lane = 0; lane < jam.lanes; ++lane) {
    spread.append({lane, jam.lanes});
    even.push_back(2 * lane);
  }
  const Expr wanted = permute(running(), zero({Scalar::I1, jam.lanes}), spread);
  const Expr wide = load(source.array, {type.element, 2 * jam.lanes}, indices[0], wanted);
  return permute(wide, wide, even);
}

Expr Jam::Lanes::ofCond(const Expr &expr, const Cond &choice) {
  const Expr test = vector(choice.condition);
  if (const auto *uniform = test.as<Splat>())
    return cond(uniform->scalar, vector(choice.then), vector(choice.otherwise));
  if (jam.onGpu) {
    const Expr inside = choice.otherwise.is<Const>() ? fromAligned(choice.then) : Expr();
    return inside ? select(test, inside, vector(choice.otherwise)) : gather(scalars(expr));
  }
  return select(test, Lanes(*this, test).vector(choice.then),
                Lanes(*this, negation(test)).vector(choice.otherwise));
}

Expr Jam::Lanes::ofOp(const Expr &expr, const Op &op) {
  Operands args;
  for (const Expr &arg : op.args)
    args.push_back(vector(arg));
  // A lane that is off must not divide by zero.
  if (isIntegerDivision(op.opcode))
    args[1] = select(running(), args[1], splat(constant(expr->type.element, 1), jam.lanes));
  return apply(op.opcode, {expr->type.element, jam.lanes}, args, op.predicate);
}

Expr Jam::Lanes::compute(const Expr &expr) {
  if (jam.lanes == 1)
    return atLane[0](expr);
  if (!expr->vars.intersects(varying) && !expr->reads.intersects(jam.replicated))
    return gather(llvm::SmallVector<Expr>(points.size(), atLane[0](expr)));
  return expr.match(
      [&](const Load &source) { return ofLoad(expr, source); },
      [&](const Cond &choice) { return ofCond(expr, choice); },
      [&](const Op &op) { return ofOp(expr, op); },
      [&](const FromIndex &value) { return ofIndex(expr, value.index); },
      [&](const NonNeg &test) { return ofIndex(expr, test.index); },
      [&](const Const &) { return splat(expr, jam.lanes); },
      [](const OneOf<Var, Sum, Div, Mod, Min, Max, ToIndex, Splat, Pack, Shuffle, Call> auto &)
          -> Expr {
        throw InternalError("the vectoriser takes scalar values, not indices, vectors or calls");
      });
}

Expr Jam::Lanes::vector(const Expr &expr) {
  if (const auto known = done.find(expr); known != done.end())
    return known->second;
  const Expr result = compute(expr);
  return done[expr] = result;
}

Block Jam::Lanes::store(const Store &store) {
  Expr value = vector(store.value);
  const llvm::SmallVector<Expr> indices = scalars(store.index);
  const bool isBits = value->type.element == Scalar::I1;
  const auto own = place(store.array, indices[0], 0);
  if (own && llvm::all_equal(indices) && !isBits && (!isMasked() || asConstant(indices[0]))) {
    const Expr old = load(own->first, value->type, own->second);
    return {Store{own->first, own->second, select(mask, value, old)}};
  }
  if (!own && jam.lanes > 1 && stepOf(indices) == 1 && canBeVector(store.array, indices[0]))
    return {
        Store{store.array, indices[0], value, asBoolean(running()) == true ? Expr() : running()}};
  if (!own && !jam.onGpu && stepOf(indices) == -1 && canBeVector(store.array, indices[0]))
    return {Store{store.array, indices[0] - (jam.lanes - 1), reversed(value),
                  asBoolean(running()) == true ? Expr() : reversed(running())}};

  Block block;
  const ArrayId target = own ? own->first : store.array;
  if (jam.lanes > 1 && !isBits && value->reads.contains(target)) {
    // Otherwise the vector would be computed anew after each lane's store.
    const ArrayId held = jam.symbols.addTemporary(value->type.element, jam.lanes, Memory::Private);
    block.emplace_back(Store{held, 0, value});
    value = load(held, value->type, 0);
  }
  for (int lane = 0; lane < std::ssize(points); ++lane) {
    const Expr index = own ? indices[lane] * jam.lanes + lane : indices[lane];
    append(block,
           when(slice(mask, lane), {Store{target, index, slice(value, lane), {}, store.async}}));
  }
  return block;
}

Block Jam::Lanes::laneByLane(const Stmt &stmt) {
  Block block;
  for (int lane = 0; lane < std::ssize(points); ++lane) {
    Block own = redirect(substitute({stmt}, points[lane]), [&](ArrayId array, const Expr &index) {
      return place(array, index, lane);
    });
    append(block, when(slice(mask, lane), std::move(own)));
  }
  return block;
}

Jam::Jam(Symbols &symbols, TargetKind target, int64_t lanes, IdSet replicated)
    : symbols(symbols), onGpu(target == TargetKind::Cuda), lanes(static_cast<int>(lanes)),
      replicated(std::move(replicated)) {}

ArrayId Jam::copyOf(ArrayId array, int group) {
  const auto [entry, isNew] = copies.try_emplace({array, group});
  if (isNew)
    entry->second =
        symbols.addTemporary(symbols[array].element, symbols[array].size * lanes, Memory::Private);
  return entry->second;
}

Expr Jam::read(ArrayId scalar, int group) {
  const Group points(lanes);
  return Lanes(*this, points, group).vector(symbols.load(scalar));
}

Store Jam::write(ArrayId scalar, int group, const Expr &value) {
  return {copyOf(scalar, group), 0, value};
}

Block Jam::runLaneByLane(const Stmt &stmt, llvm::ArrayRef<Lanes *> active) {
  Block block;
  for (Lanes *group : active)
    append(block, group->laneByLane(stmt));
  return block;
}

Block Jam::runLoop(const For &loop, llvm::ArrayRef<Lanes *> active) {
  llvm::SmallVector<Expr> begins, ends;
  bool agreed = true;
  for (Lanes *group : active) {
    begins.append(group->scalars(loop.begin));
    ends.append(group->scalars(loop.end));
    agreed &=
        !group->isMasked() || (group->isHarmless(begins.back()) && group->isHarmless(ends.back()));
  }
  if (agreed && llvm::all_equal(begins) && llvm::all_equal(ends)) {
    For shared{.var = loop.var,
               .begin = begins[0],
               .end = ends[0],
               .body = run(loop.body, active),
               .kind = loop.kind};
    for (ArrayId local : loop.locals)
      for (Lanes *group : active)
        shared.locals.insert(replicated.contains(local) ? copyOf(local, group->group) : local);
    return {std::move(shared)};
  }
  if (active.size() == 1)
    return runLaneByLane(loop, active);
  Block block;
  for (Lanes *group : active)
    append(block, runLoop(loop, group));
  return block;
}

Block Jam::runBranch(const If &branch, llvm::ArrayRef<Lanes *> active) {
  llvm::SmallVector<Expr> tests;
  for (Lanes *group : active)
    tests.push_back(group->vector(branch.condition));
  if (llvm::all_equal(tests) && (lanes == 1 || tests[0].is<Splat>()))
    return when(slice(tests[0], 0), run(branch.then, active), run(branch.otherwise, active));
  Block block;
  if (active.size() > 1) {
    for (Lanes *group : active)
      append(block, runBranch(branch, group));
  } else if (onGpu) {
    block = runLaneByLane(branch, active);
  } else {
    Lanes then(*active[0], tests[0]), otherwise(*active[0], negation(tests[0]));
    block = run(branch.then, &then);
    append(block, run(branch.otherwise, &otherwise));
  }
  return block;
}

Block Jam::runStmt(const Stmt &stmt, llvm::ArrayRef<Lanes *> active) {
  return stmt.match(
      [&](const Store &store) {
        Block block;
        for (Lanes *group : active)
          append(block, group->store(store));
        return block;
      },
      [&](const For &loop) { return runLoop(loop, active); },
      [&](const If &branch) { return runBranch(branch, active); },
      [&](const While &) { return runLaneByLane(stmt, active); },
      [&](const Call &call) {
        const IntrinsicInfo &info = infoOf(call.intrinsic);
        if (info.scope != IntrinsicInfo::Scope::Thread)
          throw InternalError(concat(info.name, " needs all threads, so it cannot be jammed"));
        return runLaneByLane(stmt, active);
      },
      [](const Nest &) -> Block { throw InternalError("a nest cannot be jammed, only its body"); });
}

Block Jam::run(llvm::ArrayRef<Stmt> block, llvm::ArrayRef<Lanes *> active) {
  Block result;
  for (const Stmt &stmt : block)
    append(result, runStmt(stmt, active));
  return result;
}

Block Jam::operator()(const Block &body, const std::vector<Group> &groups) {
  std::vector<std::unique_ptr<Lanes>> owned;
  llvm::SmallVector<Lanes *> active;
  for (const Group &points : groups)
    active.push_back(
        owned.emplace_back(std::make_unique<Lanes>(*this, points, active.size())).get());
  return run(body, active);
}

Expr Jam::operator()(const Expr &expr, const Group &group) {
  return Lanes(*this, group, 0).vector(expr);
}

} // namespace lowtune::ir
