// What a node derives from its form: its operands, its digest, its variables and its reads.
#include "core/Error.h"
#include "core/ir/Intrinsic.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

namespace lowtune::ir {
namespace {

/// A form as the digest sees it, its operands aside.
///
/// Digests order the terms of sums, and so decide task keys and generated code. This encoding must
/// not change, nor may the numbers of Opcode, Scalar and Intrinsic. Intrinsics take the tags from
/// 16 on, so a new form takes a negative one.
struct Encoding {
  int tag = 0;
  int64_t first = 0;
  llvm::SmallVector<int64_t, 4> rest;
  Opcode opcode = {};
};

Encoding encode(const Call &call) {
  Encoding encoding{.tag = 16 + static_cast<int>(call.intrinsic)};
  for (const Address &address : call.addresses)
    encoding.rest.push_back(address.array);
  llvm::append_range(encoding.rest, call.immediates);
  if (!encoding.rest.empty()) {
    encoding.first = encoding.rest.front();
    encoding.rest.erase(encoding.rest.begin());
  }
  return encoding;
}

Encoding encode(const Sum &sum) {
  Encoding encoding{.tag = 1, .first = sum.constant};
  for (const Term &term : sum.terms)
    encoding.rest.push_back(term.coefficient);
  return encoding;
}

Encoding encode(const Var &var) { return {.tag = 0, .first = var.id}; }
Encoding encode(const Div &div) { return {.tag = 2, .first = div.divisor}; }
Encoding encode(const Mod &mod) { return {.tag = 3, .first = mod.divisor}; }
Encoding encode(const Min &) { return {.tag = 4}; }
Encoding encode(const Max &) { return {.tag = 5}; }
Encoding encode(const ToIndex &) { return {.tag = 6}; }
Encoding encode(const Const &constant) { return {.tag = 7, .first = constant.bits}; }
Encoding encode(const FromIndex &) { return {.tag = 8}; }
Encoding encode(const NonNeg &) { return {.tag = 9}; }
Encoding encode(const Load &load) { return {.tag = 10, .first = load.array}; }
Encoding encode(const Op &op) { return {.tag = 11, .first = op.predicate, .opcode = op.opcode}; }
Encoding encode(const Cond &) { return {.tag = 12}; }
Encoding encode(const Splat &) { return {.tag = 13}; }
Encoding encode(const Pack &) { return {.tag = 14}; }
Encoding encode(const Shuffle &shuffle) { return {.tag = 15, .rest = shuffle.lanes}; }

Digest digestOf(const Node &node, const Encoding &encoding, llvm::ArrayRef<Expr> operands) {
  llvm::SmallVector<std::uint64_t, 24> words;
  auto add = [&](auto word) { words.push_back(static_cast<std::uint64_t>(word)); };
  add(encoding.tag), add(encoding.opcode), add(node.type.element), add(node.type.lanes);
  add(encoding.first), add(node.range.lo), add(node.range.hi), add(operands.size());
  for (const Expr &operand : operands)
    add(operand->digest.first), add(operand->digest.second);
  llvm::for_each(encoding.rest, add);
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(
      {reinterpret_cast<const std::uint8_t *>(words.data()), words.size_in_bytes()});
  return {hash.low64, hash.high64};
}

Operands operandsOf(const Node::Form &form) {
  return std::visit(
      llvm::makeVisitor(
          [](const Var &) { return Operands(); },
          [](const Sum &sum) {
            Operands atoms;
            for (const Term &term : sum.terms)
              atoms.push_back(term.atom);
            return atoms;
          },
          [](const Div &div) { return Operands{div.dividend}; },
          [](const Mod &mod) { return Operands{mod.dividend}; },
          [](const Min &min) { return Operands{min.a, min.b}; },
          [](const Max &max) { return Operands{max.a, max.b}; },
          [](const ToIndex &cast) { return Operands{cast.value}; },
          [](const Const &) { return Operands(); },
          [](const FromIndex &cast) { return Operands{cast.index}; },
          [](const NonNeg &test) { return Operands{test.index}; },
          [](const Load &load) {
            return load.mask ? Operands{load.index, load.mask} : Operands{load.index};
          },
          [](const Op &op) { return op.args; },
          [](const Cond &cond) { return Operands{cond.condition, cond.then, cond.otherwise}; },
          [](const Splat &splat) { return Operands{splat.scalar}; },
          [](const Pack &pack) { return pack.scalars; },
          [](const Shuffle &shuffle) { return Operands{shuffle.a, shuffle.b}; },
          [](const Call &call) {
            Operands all;
            for (const Address &address : call.addresses)
              all.push_back(address.index);
            llvm::append_range(all, call.args);
            return all;
          }),
      form);
}

} // namespace

Expr::Expr(int64_t constant)
    : Expr(Node{.form = Sum{{.constant = constant}}, .range = {constant, constant}}) {}

Expr::Expr(Node fresh) {
  const Operands operands = operandsOf(fresh.form);
  const Encoding encoding = std::visit([](const auto &form) { return encode(form); }, fresh.form);
  fresh.digest = digestOf(fresh, encoding, operands);
  fresh.vars = fresh.reads = {};
  for (const Expr &operand : operands) {
    fresh.vars |= operand->vars;
    fresh.reads |= operand->reads;
  }
  if (const auto *var = std::get_if<Var>(&fresh.form))
    fresh.vars.insert(var->id);
  if (const auto *load = std::get_if<Load>(&fresh.form))
    fresh.reads.insert(load->array);
  if (const auto *call = std::get_if<Call>(&fresh.form))
    fresh.reads |= arraysOf(*call, AddressUse::Effect::Read);
  node = std::make_shared<const Node>(std::move(fresh));
}

Operands Expr::operands() const { return operandsOf(node->form); }

VarId Node::id() const {
  const auto *var = std::get_if<Var>(&form);
  if (!var)
    throw InternalError("an expression that is no variable was asked for its id");
  return var->id;
}

} // namespace lowtune::ir
