// UTF-8 strings in arenas.
#pragma once

#include "base/arena.h"

#include <stdarg.h>
#include <stdbool.h>

// mingw checks against Microsoft's older printf unless it is told otherwise.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif

typedef LIST(const char *) Texts;

char *text_copy(Arena *arena, const char *text);
char *text_slice(Arena *arena, const char *text, size_t length);
__attribute__((format(PRINTF_STYLE, 2, 3))) char *text_format(Arena *arena, const char *format, ...);
__attribute__((format(PRINTF_STYLE, 2, 0))) char *text_format_list(Arena *arena, const char *format, va_list arguments);

// The parts between any of the characters in `separators`, empty ones too.
Texts text_split(Arena *arena, const char *text, const char *separators);
char *text_join(Arena *arena, Texts parts, const char *separator);

// Ignoring the case of ASCII letters.
bool text_equal_nocase(const char *a, const char *b);

// The length of the UTF-8 sequence at the start of `text`, or 0 if it is not one.
size_t text_sequence_length(const char *text);

// Bytes in an iconv encoding ("CP1252", "UTF-16") as zero-terminated UTF-8, with U+FFFD for what does not convert.
// The data is NULL for an unknown encoding.
Bytes text_decode(Arena *arena, Bytes bytes, const char *encoding);

// `bytes` themselves if they are UTF-8, or else as text_decode gives them. An ASCII or zero byte must follow them.
Bytes text_as_utf8(Arena *arena, Bytes bytes, const char *code_page);

// Valid UTF-8 that is safe on a terminal: control characters and stray bytes are spelled as \xNN.
const char *text_printable(Arena *arena, const char *text);

// As text_printable, for formats that escape control characters themselves: only stray bytes are spelled out.
const char *text_valid(Arena *arena, const char *text);

// The fewest digits that read back as the same float.
const char *text_float(Arena *arena, float value);
