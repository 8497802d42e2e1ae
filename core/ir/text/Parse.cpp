#include "core/ir/text/Parse.h"

#include "core/Error.h"
#include "core/ir/Typing.h"
#include "core/ir/text/ExprParser.h"

#include "llvm/Support/SaveAndRestore.h"

namespace lowtune::ir {
namespace {

/// The ids that a name may ask for. The arrays that an id skips take memory.
constexpr int mostIds = 1 << 20;

class Parser {
public:
  Parser(std::string_view text, const std::string &file)
      : lexer(text, file), exprs(lexer, function.symbols) {}

  Function run();

private:
  void addArray(const Token &name, Array array);
  void declareArrays(const Storage &storage);
  void declareCounter();
  TensorMap tensorMap();
  ScheduledKernel kernel();

  Block braces();
  void statementInto(Block &block);
  Stmt statement();
  Store store();
  For loop();
  If branch();
  Nest nest();

  IntRange range();
  Expr bind(const Token &name, IntRange values);
  Expr binder();

  Function function;
  Lexer lexer;
  ExprParser exprs;
};

void Parser::addArray(const Token &name, Array array) {
  Symbols &symbols = function.symbols;
  exprs.requireFree(name);
  const ArrayId id = arrayIdIn(name.text).value_or(symbols.arrayCount());
  if (id < symbols.arrayCount() || id > mostIds)
    lexer.fail(name, concat("the number in '", name.text, "' must be from ", symbols.arrayCount(),
                            " to ", mostIds, ", since arrays are numbered in order"));
  while (symbols.arrayCount() < id)
    symbols.add({});
  array.name = name.text.substr(0, name.text.find('.'));
  exprs.arrays[name.text] = symbols.add(std::move(array));
}

void Parser::declareArrays(const Storage &storage) {
  std::vector<Token> names;
  do
    names.push_back(lexer.word("the name of an array"));
  while (lexer.accept(","));
  lexer.expect(":");
  Array array{{.element = lexer.scalar(), .size = 1, .role = storage.role}, storage.memory, ""};
  if (lexer.accept("[")) {
    array.size = lexer.integer("the size of an array", {0, unbounded / 8});
    lexer.expect("]");
  }
  array.isFixed = lexer.accept("fixed");
  array.isPrepared = lexer.accept("prepared");
  for (const Token &name : names)
    addArray(name, array);
}

void Parser::declareCounter() {
  const Expr var = binder();
  lexer.expect("typical");
  function.counters.push_back({var, lexer.integer("the typical value", var->range)});
}

IntRange Parser::range() {
  const bool isOpen = lexer.peek(1).text == "inf" && lexer.accept("-") && lexer.accept("inf");
  const int64_t lo =
      isOpen ? -unbounded : lexer.integer("the start of a range", {-unbounded, unbounded - 1});
  lexer.expect("..");
  return {lo, lexer.accept("inf")
                  ? unbounded
                  : lexer.integer("the end of this range", {lo + 1, unbounded}) - 1};
}

Expr Parser::bind(const Token &name, IntRange values) {
  exprs.requireFree(name);
  const std::optional<VarId> id = variableIdIn(name.text);
  if (id > mostIds)
    lexer.fail(name, concat("the number in '", name.text, "' must not pass ", mostIds));
  return exprs.values[name.text] =
             id ? variable(*id, values) : function.symbols.addVariable(values);
}

/// "x0 in 0..8"
Expr Parser::binder() {
  const Token &name = lexer.word("a variable");
  lexer.expect("in");
  return bind(name, range());
}

Store Parser::store() {
  const bool async = lexer.accept("async");
  const auto [address, lanes, mask] = exprs.place();
  const Token &sign = lexer.peek();
  lexer.expect("=");
  const Expr value = exprs.expression();
  if (value->type.lanes != lanes)
    lexer.fail(sign, concat("the left side has ", lanes, " lanes, and the right side ",
                            value->type.lanes));
  return {
      .array = address.array, .index = address.index, .value = value, .mask = mask, .async = async};
}

For Parser::loop() {
  For loop;
  for (const LoopKind kind : {LoopKind::Parallel, LoopKind::Reduction})
    if (loop.kind == LoopKind::Sequential && lexer.accept(keywordOf(kind)))
      loop.kind = kind;
  lexer.expect("for");
  const Token &name = lexer.word("a variable");
  lexer.expect("in");
  loop.begin = exprs.index("the start of a loop");
  lexer.expect("..");
  loop.end = exprs.index("the end of a loop");
  loop.sourceBounds = {loop.begin, loop.end};
  loop.var = bind(name, lexer.accept("within") ? range() : rangeOfLoop(loop.begin, loop.end));
  for (bool more = lexer.accept("local"); more; more = lexer.accept(","))
    loop.locals.insert(exprs.array());
  loop.body = braces();
  return loop;
}

If Parser::branch() {
  If branch{.condition = exprs.expression()};
  branch.then = braces();
  if (lexer.accept("else"))
    branch.otherwise = braces();
  return branch;
}

Nest Parser::nest() {
  Nest nest;
  for (bool more = lexer.peek().text != "{"; more; more = lexer.accept(","))
    nest.loops.push_back(binder());
  nest.locations.resize(nest.loops.size());
  nest.body = braces();
  return nest;
}

Stmt Parser::statement() {
  const Token &first = lexer.peek();
  if (llvm::is_contained({"for", "parallel", "reduction"}, first.text))
    return loop();
  if (lexer.accept("if"))
    return branch();
  if (lexer.accept("while"))
    return While{.condition = exprs.expression(), .body = braces()};
  if (lexer.accept("nest"))
    return nest();
  if (const std::optional<Intrinsic> intrinsic = intrinsicNamed(first.text)) {
    if (infoOf(*intrinsic).hasResult)
      lexer.fail(first, concat("the result of ", first.text, " must be stored"));
    lexer.next();
    return exprs.call(*intrinsic);
  }
  if (first.kind != Token::Kind::Word || (isReserved(first.text) && first.text != "async"))
    lexer.failExpecting("a statement");
  return store();
}

void Parser::statementInto(Block &block) {
  if (lexer.accept("let")) {
    const Token &name = lexer.word("a name");
    exprs.requireFree(name);
    lexer.expect("=");
    exprs.values.emplace(name.text, exprs.expression());
    return;
  }
  const Token &first = lexer.peek();
  // The variables and the lets of a statement end with it.
  const llvm::SaveAndRestore scope(exprs.values);
  block.push_back(statement());
  if (const std::optional<std::string> defect = defectOf(block.back(), function.symbols))
    lexer.fail(first, *defect);
}

Block Parser::braces() {
  const Lexer::Level level(lexer);
  const llvm::SaveAndRestore scope(exprs.values);
  lexer.expect("{");
  Block block;
  while (!lexer.accept("}")) {
    if (lexer.peek().kind == Token::Kind::End)
      lexer.failExpecting("'}'");
    statementInto(block);
  }
  return block;
}

TensorMap Parser::tensorMap() {
  const Token &name = lexer.peek();
  const Address start = exprs.place().address;
  const std::optional<int64_t> offset = asConstant(start.index);
  if (!offset)
    lexer.fail(name, "a tensor map starts at a constant subscript");
  TensorMap map{
      .buffer = start.array, .element = function.symbols[start.array].element, .offset = *offset};
  for (auto [keyword, field] :
       {std::pair("sizes", &TensorDimension::size), std::pair("strides", &TensorDimension::stride),
        std::pair("box", &TensorDimension::box)}) {
    std::vector<int64_t> values;
    lexer.expect(keyword);
    lexer.expect("(");
    lexer.list(")", [&] { values.push_back(lexer.integer(keyword, {1, unbounded})); });
    if (field == &TensorDimension::size)
      map.dimensions.resize(values.size());
    if (values.size() != map.dimensions.size() || values.empty() ||
        values.size() > LowtuneMaxTensorRank)
      lexer.fail(name, "a tensor map has 1 to 5 sizes, and as many strides and sides of its box");
    for (auto [dimension, value] : llvm::zip_equal(map.dimensions, values))
      dimension.*field = value;
  }
  lexer.expect("swizzle");
  map.swizzleBytes = static_cast<int>(lexer.integer("swizzle", {0, 128}));
  map.roundsToTf32 = lexer.accept("tf32");
  map.isStored = lexer.accept("stored");
  return map;
}

ScheduledKernel Parser::kernel() {
  const llvm::SaveAndRestore scope(exprs.values);
  ScheduledKernel kernel{.once = lexer.accept("once"), .isLeftToLlvm = lexer.accept("plain")};
  for (auto [keyword, vars] :
       {std::pair("for", &kernel.hostLoops), std::pair("blocks", &kernel.blocks),
        std::pair("threads", &kernel.threads)}) {
    if (!lexer.accept(keyword))
      continue;
    lexer.expect("(");
    lexer.list(")", [&] { vars->push_back(binder()); });
  }
  if (lexer.accept("registers"))
    kernel.registerLimit = static_cast<int>(lexer.integer("registers", {1, 255}));
  while (lexer.accept("map"))
    kernel.tensorMaps.push_back(tensorMap());
  kernel.body = braces();
  return kernel;
}

Function Parser::run() {
  // Variables with other names, as in a text written by hand, take the ids that follow.
  for (const Token &token : lexer.all())
    if (const std::optional<VarId> id = variableIdIn(token.text); id && *id <= mostIds)
      function.symbols.reserveVariables(*id + 1);
  while (lexer.peek().kind != Token::Kind::End) {
    const auto storage = std::ranges::find(storageClasses(), lexer.peek().text, &Storage::keyword);
    if (storage != storageClasses().end() && lexer.accept(storage->keyword))
      declareArrays(*storage);
    else if (lexer.accept("counter"))
      declareCounter();
    else if (lexer.accept("kernel"))
      function.kernels.push_back(kernel());
    else
      statementInto(function.body);
  }
  return std::move(function);
}

} // namespace

Function parse(std::string_view text, const std::string &file) { return Parser(text, file).run(); }

} // namespace lowtune::ir
