// Seeded programs, one kind to a file. Every subscript is in bounds, nothing is read before it is
// set, and every op is defined for all data.
#pragma once

#include "tests/hunt/Writer.h"

namespace lowtune {

/// Dependences, views, steps, triangular bounds, conditions, reductions, odd extents and values
/// that pass between threads. Floats come with strict precision and with ops that have one right
/// result, since a recurrence would magnify any difference.
GeneratedProgram generateLoopProgram(std::uint64_t seed);

/// Float kernels of the kinds that models have: products with prologues, scales and epilogues,
/// passes over rows, and element-wise functions. The precision lets variants reorder sums, fuse
/// multiply-adds and approximate functions.
GeneratedProgram generateKernelProgram(std::uint64_t seed);

/// A product that tensor cores can compute: of any of their types, in any layout, batched or as a
/// convolution, with a prologue and an epilogue.
GeneratedProgram generateProductProgram(std::uint64_t seed);

/// Time steps over one to three dimensions: in place, between buffers or planes, or line by line.
GeneratedProgram generateStencilProgram(std::uint64_t seed);

/// Alignments, recurrences at constant distances, and dynamic programs over intervals.
GeneratedProgram generateWavefrontProgram(std::uint64_t seed);

/// Updates whose dependences turn round at a pivot or in the middle, as in Floyd-Warshall.
GeneratedProgram generatePivotProgram(std::uint64_t seed);

/// Solves, factorisations, and products with a triangular operand or result.
GeneratedProgram generateTriangularProgram(std::uint64_t seed);

/// One imperfect nest of random affine statements.
GeneratedProgram generateImperfectProgram(std::uint64_t seed);

/// Several reductions in a loop, argmax and argmin with ties, extremes by comparison, and scans.
GeneratedProgram generateReductionProgram(std::uint64_t seed);

/// Histograms, scatters, atomic updates, and sparse rows.
GeneratedProgram generateScatterProgram(std::uint64_t seed);

/// Counted loops as scf.while and cf, counters that are carried or in memory, and flat subscripts.
GeneratedProgram generateDisguisedProgram(std::uint64_t seed);

} // namespace lowtune
