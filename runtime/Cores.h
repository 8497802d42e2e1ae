// Which cores the helper threads of a team may run on.
//
// Linux may wake a helper on its caller's core and leave it there, so no two members of a team are
// allowed the same core. The usable cores are dealt out in turn, which leaves the system a choice
// wherever there are more cores than threads. The caller is never bound: it counts as the owner of
// the hand that holds its present core. For 8 cores, 3 members and a caller on core 4:
//
//   hand 0: cores 0 3 6   helper 1, whose own hand the caller is in
//   hand 1: cores 1 4 7   the caller
//   hand 2: cores 2 5     helper 2
//
// When the caller moves, at most two helpers do.
#pragma once

#include <sched.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Those of the calling thread. Where it has fewer than `wanted` because libgomp has bound it, they
/// are those of all OpenMP's places. Empty where the system does not tell.
cpu_set_t lowtuneUsableCores(int wanted);

/// Helpers count from 1. There must be no more members than usable cores.
cpu_set_t lowtuneCoresOfHelper(const cpu_set_t *usable, int members, int callerCore, int helper);

#ifdef __cplusplus
}
#endif
