// The one rule for which partition of a program applies. All that takes winners asks here.
//
//  1. Alternatives that the user gives apply. A recipe has none.
//  2. Configs that the user gives must fit, so a partition without their tasks is passed over.
//  3. Otherwise it is the one that was tuned under the wanted circumstances: see selectPartition.
//  4. A database from before there were alternatives has winners for the tasks of that time. Their
//     partition applies where it leaves fewer tasks without a winner than the default one. One
//     from before tasks owned loops gives its choice, with own_loops=none.
#pragma once

#include "api/Destination.h"
#include "api/Frontend.h"

namespace lowtune {

/// `program` is what the frontend made of `source`. Throws InputError.
Program applyPartition(Frontend &frontend, Program program, const Source &source,
                       Precision precision, const std::string &db, const Machine &machine,
                       const VariantOptions &variants = {});

/// For the requests of the commands that build a program.
template <typename Request>
Program applyPartition(Frontend &frontend, Program program, const Request &request,
                       const Machine &machine) {
  return applyPartition(frontend, std::move(program), request.source, request.precision, request.db,
                        machine, request.variants);
}

/// A search passes over a program as written, whose one task would leave it little to find.
enum class AsWrittenChoice : std::uint8_t { Taken, PassedOver };

/// Rules 3 and 4, for a program under the default alternatives. `wanted` is called only where the
/// answer depends on it.
Program storedPartition(Frontend &frontend, Program program, Precision precision,
                        const Database &database, const std::function<Wanted()> &wanted,
                        AsWrittenChoice asWritten = AsWrittenChoice::Taken);

/// Sets Program::otherPartitions to the lines that change one knob and so give other tasks, in the
/// order of the knobs, other than as_written=yes. They and Program::partition then name just the
/// knobs that matter. Gives the program's key, as in db/Partitions.h. Throws InputError.
std::string surveyPartitions(Frontend &frontend, Program &program, Precision precision);

} // namespace lowtune
