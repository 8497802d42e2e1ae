// A library exports only its entry points, so the others find its pool through an ELF note. All use
// the pool of the first to be loaded, which is never unloaded. The note holds a digest of the
// runtime's sources, so that only libraries with the same runtime meet.
#include "runtime/library/Workplaces.h"

#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define LOWTUNE_TEXT(number) #number
#define LOWTUNE_TEXT_OF(macro) LOWTUNE_TEXT(macro)

typedef struct Loan {
  LowtuneWorkplace workplace;
  struct Loan *next;
} Loan;

typedef struct {
  pthread_mutex_t lock;
  Loan *idle;
  int callers; ///< The living threads that have borrowed.
  bool hasKey;
  pthread_key_t caller; ///< Set in each of those.
} Pool;

typedef struct {
  ElfW(Nhdr) header;
  char owner[8];
  uint32_t digest[2];
  int32_t poolOffset; ///< From this member.
} PoolNote;

__attribute__((visibility("hidden"), used)) Pool lowtuneOwnPool = {.lock =
                                                                       PTHREAD_MUTEX_INITIALIZER};
__attribute__((visibility("hidden"))) extern const PoolNote lowtunePoolNote;
__asm__(".pushsection .note.lowtune, \"a\", @note\n"
        ".balign 4\n"
        "lowtunePoolNote:\n"
        "  .long 8, 12, 1\n"
        "  .asciz \"lowtune\"\n"
        "  .quad " LOWTUNE_TEXT_OF(LOWTUNE_RUNTIME_DIGEST) "\n"
                                                           "  .long lowtuneOwnPool - .\n"
                                                           ".popsection");

static Pool *sharedPool = &lowtuneOwnPool;

static int adoptPool(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size, (void)unused;
  for (int i = 0; i < object->dlpi_phnum; ++i) {
    const ElfW(Phdr) *const segment = &object->dlpi_phdr[i];
    if (segment->p_type != PT_NOTE)
      continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *const notes = (const void *)(object->dlpi_addr + segment->p_vaddr);
    PoolNote *const note =
        memmem(notes, segment->p_memsz, &lowtunePoolNote, offsetof(PoolNote, poolOffset));
    if (note) {
      sharedPool = (Pool *)((char *)&note->poolOffset + note->poolOffset);
      return 1;
    }
  }
  return 0;
}

/// A child of fork() has none of the helpers, nor the thread that may have held the lock.
static void emptyPool(void) {
  if (lowtuneOwnPool.hasKey)
    pthread_key_delete(lowtuneOwnPool.caller);
  lowtuneOwnPool = (Pool){.lock = PTHREAD_MUTEX_INITIALIZER};
}

__attribute__((constructor)) static void findPool(void) {
  dl_iterate_phdr(adoptPool, NULL);
  pthread_atfork(NULL, NULL, emptyPool);
}

/// Helpers that outlived all callers would keep a process from ending after pthread_exit() in
/// main(), and they take no signal.
static void removeCaller(void *unused) {
  (void)unused;
  pthread_mutex_lock(&sharedPool->lock);
  Loan *ended = NULL;
  if (--sharedPool->callers == 0) {
    ended = sharedPool->idle;
    sharedPool->idle = NULL;
  }
  pthread_mutex_unlock(&sharedPool->lock);
  while (ended) {
    Loan *const loan = ended;
    ended = loan->next;
    lowtuneClearWorkplace(&loan->workplace);
    free(loan);
  }
}

/// The lock is held.
static void addCaller(void) {
  if (!sharedPool->hasKey)
    sharedPool->hasKey = pthread_key_create(&sharedPool->caller, removeCaller) == 0;
  if (sharedPool->hasKey && !pthread_getspecific(sharedPool->caller))
    sharedPool->callers += pthread_setspecific(sharedPool->caller, sharedPool) == 0;
}

/// A team whose last caller ran on this core need not move its helpers.
static Loan **bestLoan(Loan **first, int core) {
  for (Loan **link = first; *link; link = &(*link)->next)
    if ((*link)->workplace.team.callerCore == core)
      return link;
  return first;
}

LowtuneWorkplace *lowtuneBorrowWorkplace(void) {
  pthread_mutex_lock(&sharedPool->lock);
  addCaller();
  Loan **const link = bestLoan(&sharedPool->idle, sched_getcpu());
  Loan *const loan = *link;
  if (loan)
    *link = loan->next;
  pthread_mutex_unlock(&sharedPool->lock);
  return loan ? &loan->workplace : calloc(1, sizeof(Loan));
}

void lowtuneReturnWorkplace(LowtuneWorkplace *workplace) {
  Loan *const loan = (Loan *)workplace;
  pthread_mutex_lock(&sharedPool->lock);
  loan->next = sharedPool->idle;
  sharedPool->idle = loan;
  pthread_mutex_unlock(&sharedPool->lock);
}
