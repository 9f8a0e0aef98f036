// Writes HTML and SVG through libxml2, which escapes all text and attributes.
#pragma once

#include "base/text.h"

#include <libxml/xmlwriter.h>

typedef struct Html {
    Arena *arena;
    xmlTextWriter *writer;
    LIST(Bytes) pieces;
    bool failed;
} Html;

Html *html_create(Arena *arena);

// Closes what is open. The page is then in `pieces`.
void html_finish(Html *html);

// `selector` is a tag, or a tag and its classes: "td.number". Attributes follow at once.
void html_open(Html *html, const char *selector);
void html_close(Html *html);

// Closes one of HTML's void elements, such as img, or an SVG element with nothing inside.
void html_close_empty(Html *html);

__attribute__((format(PRINTF_STYLE, 3, 4))) void html_attribute(Html *html, const char *name, const char *format, ...);

// For a long value of our own that needs no escaping, such as a path or a picture. It is not copied.
void html_plain_attribute(Html *html, const char *name, Bytes value);

// Control characters are spelled out.
__attribute__((format(PRINTF_STYLE, 2, 3))) void html_text(Html *html, const char *format, ...);
__attribute__((format(PRINTF_STYLE, 3, 4))) void html_element(Html *html, const char *selector, const char *format,
                                                              ...);

// For our own style and script, which HTML does not unescape.
void html_verbatim(Html *html, const char *tag, const char *source);
