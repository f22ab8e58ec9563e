/* compiler.h - hints that GCC and Clang both take, and two idioms. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NEVER_INLINE __attribute__((noinline))
#define INLINE_WITHIN __attribute__((flatten)) /* all that it calls, but for NEVER_INLINE */
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
/* Unoptimised, what is inlined shares no stack, and a recursion would outgrow that below its cap.
 */
#ifdef __OPTIMIZE__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

/* -1, 0 or 1. It evaluates both twice. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
