// The runtime's functions return 0 for success.
#pragma once

/// Returns from the enclosing function with the status of a call that failed.
#define LOWTUNE_TRY(call)                                                                          \
  do {                                                                                             \
    const int triedStatus = (call);                                                                \
    if (triedStatus != 0)                                                                          \
      return triedStatus;                                                                          \
  } while (0)
