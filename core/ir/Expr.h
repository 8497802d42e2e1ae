// Expressions of the loop IR: immutable DAGs, simplified as they are built.
//
// Analysis, fusion and schedules work on this IR rather than on MLIR ops. Every access is one flat
// index into one array, so views and aliases do not exist here, and whatever dialect a computation
// came in, it looks the same.
//
// Build expressions with the functions below and in Index.h, and take them apart by their form:
//
//   if (const auto *load = expr.as<Load>())
//     visit(load->array, load->index);
#pragma once

#include "core/Scalar.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <variant>

namespace lowtune::ir {

using std::int64_t;
using ArrayId = int;
using VarId = int;

/// A small sorted set of arrays or variables.
class IdSet {
public:
  IdSet() = default;
  IdSet(std::initializer_list<int> initial);
  bool contains(int id) const;
  bool intersects(const IdSet &other) const;
  bool empty() const { return ids.empty(); }
  std::size_t size() const { return ids.size(); }
  void insert(int id);
  IdSet &operator|=(const IdSet &other);
  IdSet &operator-=(const IdSet &other);
  friend IdSet operator|(IdSet a, const IdSet &b) { return a |= b; }
  friend IdSet operator-(IdSet a, const IdSet &b) { return a -= b; }
  friend IdSet operator&(const IdSet &a, const IdSet &b) { return a - (a - b); }
  auto begin() const { return ids.begin(); }
  auto end() const { return ids.end(); }

private:
  llvm::SmallVector<int, 4> ids;
};

enum class Opcode : std::uint8_t {
#define OPCODE(name, op, typing) name,
#include "core/ir/Opcode.def"
};
std::string_view nameOf(Opcode op);
std::optional<Opcode> opcodeNamed(std::string_view name);
/// Whether the second operand must not be zero.
bool isIntegerDivision(Opcode op);

/// The predicates of CmpI, numbered as in MLIR.
enum class IntPredicate : std::uint8_t { Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge };

struct Type {
  Scalar element = Scalar::I64;
  int lanes = 1;
  bool operator==(const Type &) const = default;
};

struct Node;
struct Op;
class Expr;
using Operands = llvm::SmallVector<Expr, 3>;

class Expr {
public:
  Expr() = default;
  /// An index constant.
  Expr(int64_t constant); // NOLINT(google-explicit-constructor): keeps index arithmetic readable.
  Expr(int constant) : Expr(static_cast<int64_t>(constant)) {} // NOLINT
  /// Takes the node as it is, unsimplified, and derives its digest, variables and reads.
  explicit Expr(Node node);

  const Node *operator->() const { return node.get(); }
  const Node &operator*() const { return *node; }
  explicit operator bool() const { return node != nullptr; }

  template <typename Form>
  bool is() const;
  bool is(Opcode opcode) const { return as(opcode) != nullptr; }

  /// The fields of that form, or null. They live as long as the expression.
  template <typename Form>
  const Form *as() const &;
  const Op *as(Opcode opcode) const &;
  template <typename Form>
  const Form *as() const && = delete;
  const Op *as(Opcode opcode) const && = delete;

  /// Calls the case that takes this form. It does not compile unless every form has one.
  template <typename... Cases>
  decltype(auto) match(Cases &&...cases) const;

  /// The expressions directly below, for code that treats all forms alike; see `rebuild`.
  Operands operands() const;

  /// Structural, through the digest.
  friend bool operator==(const Expr &a, const Expr &b);
  friend bool operator<(const Expr &a, const Expr &b);

private:
  std::shared_ptr<const Node> node;
};

// The forms of an index: a scalar integer that does not wrap, with a known range.

/// The variable of a loop.
struct Var {
  VarId id = 0;
};

struct Term {
  Expr atom;
  int64_t coefficient = 1;
};
/// A constant plus multiples of indices.
struct Linear {
  llvm::SmallVector<Term, 4> terms;
  int64_t constant = 0;
};
/// Its atoms are distinct, and none is a sum. With no terms it is a constant.
struct Sum : Linear {};

/// Rounded down; the divisor is positive.
struct Div {
  Expr dividend;
  int64_t divisor = 1;
};
/// Never negative; the divisor is positive.
struct Mod {
  Expr dividend;
  int64_t divisor = 1;
};
struct Min {
  Expr a, b;
};
struct Max {
  Expr a, b;
};
/// An I64, of which the analysis knows only the range.
struct ToIndex {
  Expr value;
};

// The forms of a value: a scalar or a vector of any type.

/// A scalar. Integers are sign-extended, and I1 is 0 or 1.
struct Const {
  int64_t bits = 0;
};
/// An index as an I64.
struct FromIndex {
  Expr index;
};
/// Whether the index is at least 0.
struct NonNeg {
  Expr index;
};
/// Consecutive elements, one for each lane.
struct Load {
  ArrayId array = 0;
  Expr index;
  Expr mask = {}; ///< Optional. Lanes that it switches off are not read, and give zero.
};
/// An element-wise operation.
struct Op {
  Opcode opcode = Opcode::AddF;
  Operands args;
  int64_t predicate = 0; ///< Of a comparison, numbered as in MLIR.
};
/// Only the chosen side is evaluated. The condition is a scalar.
struct Cond {
  Expr condition, then, otherwise;
};
/// A scalar in every lane.
struct Splat {
  Expr scalar;
};
/// One scalar for each lane.
struct Pack {
  Operands scalars;
};
/// Picks `lanes` from those of `a` followed by those of `b`. One lane gives a scalar.
struct Shuffle {
  Expr a, b;
  llvm::SmallVector<int64_t, 4> lanes;
};

enum class Intrinsic : std::uint8_t;
struct Address {
  ArrayId array = 0;
  Expr index;
};
/// An intrinsic, with the operands that its row in Intrinsic.cpp lists. One without a result is a
/// statement.
struct Call {
  Intrinsic intrinsic = {};
  llvm::SmallVector<Address, 1> addresses;
  Operands args;
  llvm::SmallVector<int64_t, 1> immediates;
};

using Digest = std::pair<std::uint64_t, std::uint64_t>;

// NOLINTNEXTLINE(bugprone-exception-escape): no form throws when it is moved.
struct Node {
  /// Indices come first.
  using Form = std::variant<Var, Sum, Div, Mod, Min, Max, ToIndex, Const, FromIndex, NonNeg, Load,
                            Op, Cond, Splat, Pack, Shuffle, Call>;
  static constexpr std::size_t indexForms = 7;

  Form form;
  Type type;
  IntRange range; ///< Of an index.

  Digest digest;
  IdSet vars;  ///< Every variable below this node.
  IdSet reads; ///< Every array that is loaded below this node.

  bool isIndex() const { return form.index() < indexForms; }
  /// Of a node that is known to be a Var, such as the variable of a loop.
  VarId id() const;
};

inline bool operator==(const Expr &a, const Expr &b) {
  return a.node == b.node || (a && b && a->digest == b->digest);
}

inline bool operator<(const Expr &a, const Expr &b) { return a->digest < b->digest; }

template <typename Form>
bool Expr::is() const {
  return std::holds_alternative<Form>(node->form);
}

template <typename Form>
const Form *Expr::as() const & {
  return std::get_if<Form>(&node->form);
}

inline const Op *Expr::as(Opcode opcode) const & {
  const Op *op = as<Op>();
  return op && op->opcode == opcode ? op : nullptr;
}

template <typename... Cases>
decltype(auto) Expr::match(Cases &&...cases) const {
  return std::visit(llvm::makeVisitor(std::forward<Cases>(cases)...), node->form);
}

Expr constant(Scalar type, std::uint64_t bits);
Expr floatConstant(Scalar type, double value);
Expr boolean(bool value);
Expr zero(Type type);
/// The value of a constant condition, also one that is the same in every lane.
std::optional<bool> asBoolean(const Expr &condition);

/// Lanes that `mask` switches off are not read, and give zero.
Expr load(ArrayId array, Type type, const Expr &index, const Expr &mask = {});
inline bool isLoadOf(const Expr &expr, ArrayId array) {
  return expr.is<Load>() && expr.as<Load>()->array == array;
}

Expr apply(Opcode op, Type type, llvm::ArrayRef<Expr> args, int64_t predicate = 0);
Expr binary(Opcode op, const Expr &a, const Expr &b);
Expr select(const Expr &condition, const Expr &a, const Expr &b);
Expr cond(const Expr &condition, const Expr &a, const Expr &b);
Expr both(const Expr &a, const Expr &b);
Expr either(const Expr &a, const Expr &b);
Expr negation(const Expr &condition);

Expr splat(const Expr &scalar, int lanes);
Expr pack(llvm::ArrayRef<Expr> scalars);
Expr permute(const Expr &a, const Expr &b, llvm::ArrayRef<int64_t> lanes);
/// `count` lanes from `first`.
Expr slice(const Expr &vector, int first, int count = 1);

/// The same form on other operands, in the order of Expr::operands, simplified.
Expr rebuild(const Expr &expr, llvm::ArrayRef<Expr> operands);

/// Visits each distinct node once, parents first; `enter` says whether to go on below it.
void walk(const Expr &expr, llvm::function_ref<bool(const Expr &)> enter);

/// Whether it divides integers, and so may be evaluated only where the program evaluates it.
bool mayTrap(const Expr &expr);

/// Rewrites expressions from the top, and remembers what it has done, since they are DAGs.
class Rewriter {
public:
  /// Gives a replacement, or an empty Expr to have the node rebuilt from its rewritten operands.
  using Rule = std::function<Expr(const Expr &, Rewriter &)>;
  explicit Rewriter(Rule rule) : rule(std::move(rule)) {}
  Expr operator()(const Expr &expr);

private:
  Rule rule;
  std::map<Expr, Expr> done;
};

using Substitution = std::map<VarId, Expr>;
Rewriter substituting(Substitution values);
Expr substitute(const Expr &expr, const Substitution &values);

} // namespace lowtune::ir
