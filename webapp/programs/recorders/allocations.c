/* Linked into a C or C++ program that is watched, since nothing else says how long malloc's arrays are. */
#include <stdio.h>
#include <stdlib.h>

#define KEPT 1024

#ifdef __cplusplus
extern "C" {
#endif

/* The latest allocations, as pairs of address and size. gdb_memory.py reads them. */
size_t mazetrace_blocks[2 * KEPT];
size_t mazetrace_count;

static void *noted(void *block, size_t size) {
  size_t at = mazetrace_count++ % KEPT;
  mazetrace_blocks[2 * at] = (size_t)block;
  mazetrace_blocks[2 * at + 1] = size;
  return block;
}

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

void *__wrap_malloc(size_t size) { return noted(__real_malloc(size), size); }
void *__wrap_calloc(size_t n, size_t size) { return noted(__real_calloc(n, size), n * size); }
void *__wrap_realloc(void *old, size_t size) { return noted(__real_realloc(old, size), size); }
void *__wrap__Znam(size_t size) { return __wrap_malloc(size); } /* new[] */
void *__wrap__Znwm(size_t size) { return __wrap_malloc(size); } /* new */

/* So that a crash loses nothing that was printed. */
__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }

#ifdef __cplusplus
}
#endif
