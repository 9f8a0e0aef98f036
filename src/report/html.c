#include "report/html.h"

#include "base/guard.h"

#include <string.h>

typedef struct Output {
    Html *html;
    Bytes bytes;
} Output;

static void keep_output(void *context) {
    const Output *output = context;
    Arena *arena = output->html->arena;
    const Bytes copy = {arena_copy(arena, output->bytes.data, output->bytes.size, 1), output->bytes.size};
    LIST_PUSH(arena, &output->html->pieces, copy);
}

// Running out of memory must not jump over libxml2's frames.
static int on_output(void *context, const char *bytes, int size) {
    Html *html = context;
    html->failed |= !html->failed && !guard_run(keep_output, &(Output){html, {(const uint8_t *)bytes, (size_t)size}});
    return size;
}

// The writer tells of some failed allocations only in this way, and goes on with a part of the page left out.
static void on_error(void *context, const char *format, ...) {
    (void)format;
    ((Html *)context)->failed = true;
}

static void free_writer(void *resource) {
    Html *html = resource;
    // Freeing flushes, and the arena is no longer there to take it.
    html->failed = true;
    xmlFreeTextWriter(html->writer);
    xmlSetGenericErrorFunc(NULL, NULL);
    xmlResetLastError();
}

static void check(const Html *html, int result) {
    if (result < 0 || html->failed) {
        guard_out_of_memory();
    }
}

Html *html_create(Arena *arena) {
    Html *html = ARENA_ZEROED(arena, Html, 1);
    html->arena = arena;
    arena_defer(arena, free_writer, html);
    xmlSetGenericErrorFunc(html, on_error);
    xmlOutputBuffer *output = guard_allocated(xmlOutputBufferCreateIO(on_output, NULL, html, NULL));
    html->writer = xmlNewTextWriter(output);
    if (!html->writer) {
        xmlOutputBufferClose(output);
        guard_out_of_memory();
    }
    check(html, xmlTextWriterWriteDTD(html->writer, BAD_CAST "html", NULL, NULL, NULL));
    return html;
}

void html_finish(Html *html) {
    check(html, xmlTextWriterEndDocument(html->writer));
}

void html_open(Html *html, const char *selector) {
    const char *classes = strchr(selector, '.');
    const char *tag = classes ? text_slice(html->arena, selector, (size_t)(classes - selector)) : selector;
    check(html, xmlTextWriterStartElement(html->writer, BAD_CAST tag));
    if (classes) {
        check(html, xmlTextWriterWriteAttribute(html->writer, BAD_CAST "class", BAD_CAST classes + 1));
    }
}

void html_close(Html *html) {
    check(html, xmlTextWriterFullEndElement(html->writer));
}

void html_close_empty(Html *html) {
    check(html, xmlTextWriterEndElement(html->writer));
}

__attribute__((format(PRINTF_STYLE, 2, 0))) static const xmlChar *formatted(Html *html, const char *format,
                                                                            va_list arguments) {
    return BAD_CAST text_printable(html->arena, text_format_list(html->arena, format, arguments));
}

void html_attribute(Html *html, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const xmlChar *value = formatted(html, format, arguments);
    va_end(arguments);
    check(html, xmlTextWriterWriteAttribute(html->writer, BAD_CAST name, value));
}

void html_plain_attribute(Html *html, const char *name, Bytes value) {
    check(html, xmlTextWriterStartAttribute(html->writer, BAD_CAST name));
    check(html, xmlTextWriterFlush(html->writer));
    LIST_PUSH(html->arena, &html->pieces, value);
    check(html, xmlTextWriterEndAttribute(html->writer));
}

void html_text(Html *html, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const xmlChar *text = formatted(html, format, arguments);
    va_end(arguments);
    check(html, xmlTextWriterWriteString(html->writer, text));
}

void html_element(Html *html, const char *selector, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const xmlChar *text = formatted(html, format, arguments);
    va_end(arguments);
    html_open(html, selector);
    check(html, xmlTextWriterWriteString(html->writer, text));
    html_close(html);
}

void html_verbatim(Html *html, const char *tag, const char *source) {
    html_open(html, tag);
    check(html, xmlTextWriterWriteRaw(html->writer, BAD_CAST source));
    html_close(html);
}
