// Sorting that allocates nothing: qsort may call malloc behind the caller's back.
#pragma once

#include <stddef.h>

// Shell's sort, with the gaps of Gonnet and Baeza-Yates. `before` takes two pointers to const Type.
#define SORT_IN_PLACE(Type, items, count, before)                                \
    for (size_t gap = count; gap > 1;) {                                         \
        gap = gap < 5 ? 1 : gap * 5 / 11;                                        \
        for (size_t next = gap; next < (count); next++) {                        \
            const Type moved = (items)[next];                                    \
            size_t at = next;                                                    \
            for (; at >= gap && before(&moved, &(items)[at - gap]); at -= gap) { \
                (items)[at] = (items)[at - gap];                                 \
            }                                                                    \
            (items)[at] = moved;                                                 \
        }                                                                        \
    }
