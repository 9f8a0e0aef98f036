#include "source/xml.h"

#include "base/guard.h"
#include "source/spelling.h"

#include <libxml/parser.h>
#include <libxml/xmlerror.h>
#include <string.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError *LibraryError;
#else
typedef xmlError *LibraryError;
#endif

// Five pointers describe each attribute: name, prefix, namespace, and the start and end of the value.
enum {
    ATTRIBUTE_FIELDS = 5
};

typedef struct OpenElement {
    XmlElement *element;
    XmlElement **next_child;
} OpenElement;

typedef struct Parser {
    Arena *arena;
    xmlParserCtxt *context;
    Bytes unread;
    XmlElement *root;
    OpenElement open[XML_MAX_NESTING + 1]; // the document, then each element that has not ended
    uint32_t nesting, element_count, declared_attribute_count;

    // The first fault. Later ones are mostly its echoes.
    bool failed, out_of_memory;
    Code code;
    uint32_t line;
    char cause[400];
    const char *advice;
} Parser;

typedef struct StartTag {
    Parser *parser;
    const char *name;
    const char *const *attributes;
    uint32_t attribute_count;
} StartTag;

static uint32_t current_line(const Parser *parser) {
    return parser->context && parser->context->input ? (uint32_t)parser->context->input->line : 0;
}

static void fail(Parser *parser, Code code, uint32_t line, const char *cause, const char *advice) {
    if (!parser->failed) {
        parser->failed = true;
        parser->code = code;
        parser->line = line;
        parser->advice = advice;
        (void)snprintf(parser->cause, sizeof parser->cause, "%.*s", (int)strcspn(cause, "\n"), cause);
    }
}

static void fail_limit(Parser *parser, int limit, const char *what) {
    char cause[100];
    (void)snprintf(cause, sizeof cause, "more than %d %s", limit, what);
    fail(parser, CODE_LIMIT_EXCEEDED, current_line(parser), cause, "that is the limit, so simplify the file");
}

static const char *advice_for(LibraryError error) {
    if (error->domain == XML_FROM_I18N || error->domain == XML_FROM_IO) {
        return "save the file as UTF-8";
    }
    switch (error->code) {
    case XML_ERR_INVALID_CHAR:
    case XML_ERR_INVALID_ENCODING:
    case XML_ERR_UNSUPPORTED_ENCODING:
        return "save the file as UTF-8, and make `encoding` in its first line, if there is one, say so";
    case XML_ERR_DOCUMENT_EMPTY:
        return "the file must start with <world>; if it does, save it as UTF-8";
    case XML_ERR_DOCUMENT_END:
        return "everything must be inside one <world> and its </world>";
    case XML_ERR_ATTRIBUTE_NOT_STARTED:
    case XML_ERR_ATTRIBUTE_WITHOUT_VALUE:
        return "write each value in straight quotes, as in id=\"0\"";
    case XML_ERR_LT_IN_ATTRIBUTE:
        return "look for a missing closing quote before this, or write < as &lt;";
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
    case XML_ERR_UNDECLARED_ENTITY:
    case XML_WAR_UNDECLARED_ENTITY:
        return "write & as &amp;";
    case XML_ERR_NAME_REQUIRED:
        return "look for a stray character, and write & as &amp; and < as &lt;";
    case XML_ERR_TAG_NAME_MISMATCH:
    case XML_ERR_TAG_NOT_FINISHED:
        return "end each element with /> or with a closing tag of the same spelling";
    case XML_ERR_HYPHEN_IN_COMMENT:
    case XML_ERR_COMMENT_NOT_FINISHED:
        return "a comment must end with -->, and cannot hold -- or another comment";
    case XML_ERR_RESERVED_XML_NAME:
        return "delete whatever comes before <?xml";
    default:
        return "check the quotes and angle brackets on this line and the one before";
    }
}

static void on_error(void *user, LibraryError error) {
    Parser *parser = user;
    parser->out_of_memory |= error->code == XML_ERR_NO_MEMORY;
    if (error->level >= XML_ERR_ERROR && error->domain != XML_FROM_NAMESPACE) {
        const uint32_t line = error->line > 0 ? (uint32_t)error->line : current_line(parser);
        fail(parser, CODE_XML_SYNTAX, line, error->message ? error->message : "bad XML", advice_for(error));
    }
}

// libxml2 compares every pair of a tag's attributes before it shows us any, so watch the room it keeps for them.
static void check_attribute_room(Parser *parser) {
    if (parser->context->maxatts > 4 * ATTRIBUTE_FIELDS * XML_MAX_ATTRIBUTES) {
        fail_limit(parser, XML_MAX_ATTRIBUTES, "attributes in one element");
    }
    if (parser->context->nsNr > 2 * XML_MAX_ATTRIBUTES) { // a prefix and an address for each
        fail_limit(parser, XML_MAX_ATTRIBUTES, "xmlns attributes");
    }
}

// Ending the input is how a fault stops the parser.
static int on_read(void *user, char *buffer, int capacity) {
    Parser *parser = user;
    check_attribute_room(parser);
    if (parser->failed || parser->unread.size == 0) {
        return 0;
    }
    const size_t size = parser->unread.size < (size_t)capacity ? parser->unread.size : (size_t)capacity;
    memcpy(buffer, parser->unread.data, size);
    parser->unread = (Bytes){parser->unread.data + size, parser->unread.size - size};
    return (int)size;
}

// The parser stands at the end of the tag. No value may hold a bare '<', so the last one opened it.
static uint32_t start_tag_line(const Parser *parser) {
    const xmlParserInput *input = parser->context->input;
    uint32_t line = current_line(parser);
    for (const xmlChar *at = input->cur; at > input->base && at[-1] != '<'; at--) {
        line -= at[-1] == '\n' && line > 1;
    }
    return line;
}

// While entities are not being replaced, libxml2 hands over every '&' of a value as "&#38;".
static const char *attribute_value(Arena *arena, const char *start, const char *end) {
    char *value = text_slice(arena, start, (size_t)(end - start));
    char *out = value;
    for (const char *in = value; *in; out++) {
        const size_t step = strncmp(in, "&#38;", 5) == 0 ? 5 : 1;
        *out = *in;
        in += step;
    }
    *out = '\0';
    return value;
}

static void add_element(void *context) {
    const StartTag *tag = context;
    Parser *parser = tag->parser;
    XmlElement *element = ARENA_ARRAY(parser->arena, XmlElement, 1);
    XmlAttribute *attributes = ARENA_ARRAY(parser->arena, XmlAttribute, tag->attribute_count);
    *element = (XmlElement){
        .name = text_copy(parser->arena, tag->name), .line = start_tag_line(parser), .attributes = attributes};
    for (size_t i = 0; i < tag->attribute_count; i++) {
        const char *const *fields = tag->attributes + ATTRIBUTE_FIELDS * i;
        if (!fields[1]) {
            attributes[element->attribute_count++] = (XmlAttribute){
                text_copy(parser->arena, fields[0]), attribute_value(parser->arena, fields[3], fields[4])};
        }
    }
    OpenElement *parent = &parser->open[parser->nesting];
    *parent->next_child = element;
    parent->next_child = &element->next;
    parser->open[++parser->nesting] = (OpenElement){element, &element->first_child};
}

static void on_start(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int namespace_count,
                     const xmlChar **namespaces, int attribute_count, int defaulted_count, const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    Parser *parser = user;
    if (parser->nesting == XML_MAX_NESTING) {
        fail_limit(parser, XML_MAX_NESTING, "elements inside one another");
    } else if (++parser->element_count > XML_MAX_ELEMENTS) {
        fail_limit(parser, XML_MAX_ELEMENTS, "elements");
    } else if (attribute_count > XML_MAX_ATTRIBUTES) {
        fail_limit(parser, XML_MAX_ATTRIBUTES, "attributes in one element");
    }
    check_attribute_room(parser);
    // Running out of memory must not jump over libxml2's frames, which hold blocks of their own.
    StartTag tag = {parser, (const char *)name, (const char *const *)attributes, (uint32_t)attribute_count};
    if (!parser->failed && !guard_run(add_element, &tag)) {
        parser->failed = parser->out_of_memory = true;
    }
}

static void on_end(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    Parser *parser = user;
    parser->nesting -= !parser->failed;
}

static void on_text(void *user, const xmlChar *text, int length) {
    Parser *parser = user;
    XmlElement *element = parser->open[parser->nesting].element;
    if (!element || element->text_line) {
        return;
    }
    uint32_t line = current_line(parser);
    for (int i = length - 1; i >= 0; i--) {
        if (text[i] > ' ') {
            element->text_line = line;
        }
        line -= text[i] == '\n' && line > element->line;
    }
}

// NOLINTBEGIN(readability-non-const-parameter): libxml2 fixes the signature.
static void on_entity(void *user, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
                      xmlChar *content) {
    (void)name, (void)type, (void)public_id, (void)system_id, (void)content;
    Parser *parser = user;
    fail(parser, CODE_XML_SYNTAX, current_line(parser), "<!ENTITY> is not supported",
         "write the entity's text where it is used");
    xmlStopParser(parser->context);
}
// NOLINTEND(readability-non-const-parameter)

// libxml2 compares every pair of these too.
static void on_declared_attribute(void *user, const xmlChar *element, const xmlChar *name, int type, int presence,
                                  const xmlChar *default_value, xmlEnumeration *choices) {
    (void)element, (void)name, (void)type, (void)presence, (void)default_value;
    Parser *parser = user;
    xmlFreeEnumeration(choices);
    if (++parser->declared_attribute_count > XML_MAX_ATTRIBUTES) {
        fail_limit(parser, XML_MAX_ATTRIBUTES, "attributes in <!ATTLIST> lines");
    }
}

// An editor that saves a file in another encoding adds the mark, but leaves the first line's `encoding` as it was.
static bool has_byte_order_mark(Bytes bytes) {
    return spelled_in_utf16(bytes) || (bytes.size >= 3 && memcmp(bytes.data, "\xef\xbb\xbf", 3) == 0);
}

static void run_parser(Parser *parser) {
    // Our own limits stand in for the library's, which call a value of 10 MB a lack of memory.
    const int options =
        XML_PARSE_NONET | XML_PARSE_HUGE | (has_byte_order_mark(parser->unread) ? XML_PARSE_IGNORE_ENC : 0);
    // With no handler that resolves an entity or loads a DTD, the parser has no way to open anything.
    const xmlSAXHandler handlers = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .entityDecl = on_entity,
        .attributeDecl = on_declared_attribute,
        .serror = on_error,
    };
    // Encoding faults bypass the parser's own handler. This one belongs to the thread.
    xmlSetStructuredErrorFunc(parser, on_error);
    xmlInitParser();
    parser->context = xmlNewParserCtxt();
    if (parser->context) {
        *parser->context->sax = handlers;
        parser->context->userData = parser;
        xmlFreeDoc(xmlCtxtReadIO(parser->context, on_read, NULL, parser, NULL, NULL, options));
        if (!parser->context->wellFormed || !parser->root) {
            fail(parser, CODE_XML_SYNTAX, current_line(parser), "this is not XML", "save the file as UTF-8 text");
        }
        xmlFreeParserCtxt(parser->context);
    } else {
        parser->out_of_memory = true;
    }
    xmlSetStructuredErrorFunc(NULL, NULL);
}

const XmlElement *xml_parse(const char *path, Bytes bytes, Arena *arena, Diagnostics *diagnostics) {
    Parser parser = {.arena = arena, .unread = bytes};
    parser.open[0].next_child = &parser.root;
    if (bytes.size > XML_MAX_BYTES) {
        fail_limit(&parser, XML_MAX_BYTES >> 20, "MiB of XML");
    } else {
        run_parser(&parser);
    }
    if (parser.out_of_memory) {
        guard_out_of_memory();
    }
    if (parser.failed) {
        report(diagnostics, parser.code, (Place){path, parser.line}, "", "%s; %s", parser.cause, parser.advice);
        return NULL;
    }
    return parser.root;
}
