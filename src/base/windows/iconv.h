// POSIX's iconv over the code pages of Windows, for toolchains that come without it. libxml2 is built against this too.
#pragma once

#include <stddef.h>

typedef struct IconvConverter *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left);
int iconv_close(iconv_t converter);
