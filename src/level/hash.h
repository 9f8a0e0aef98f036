// xxHash, on the processor's widest vectors where it was built with them: the same hashes, about twice as fast.
#pragma once

#ifdef HAVE_XXH_DISPATCH
#include <xxh_x86dispatch.h>
#else
#include <xxhash.h>
#endif
