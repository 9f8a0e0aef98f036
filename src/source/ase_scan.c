#include "source/ase_scan.h"

#include "source/ase_matcher.h"

#include <string.h>

enum {
    WINDOW = 128 << 10,
    SMALLEST_SEGMENT = 256 << 10,
    LARGEST_SEGMENT = 4 << 20,
    ROUND = 64 << 20,
    LINE_ALLOWANCE = 512, // read past a segment, to finish its last line in the same call
    HEAD = 1024,          // enough to tell what kind of file this is
    LINE_TOO_LONG = -100, // beside the errors of input_read
};

typedef struct Encoding {
    const char *mark;
    const char *name; // for text_decode; NULL when the bytes are lexed as they are
    size_t unit;
    char line_feed[2];
} Encoding;

static const Encoding encodings[] = {
    {"\xEF\xBB\xBF", NULL, 1, {'\n'}},
    {"\xFF\xFE", "UTF-16LE", 2, {'\n', 0}},
    {"\xFE\xFF", "UTF-16BE", 2, {0, '\n'}},
    {"", NULL, 1, {'\n'}},
};

typedef struct Impostor {
    size_t offset, size;
    const char *signature;
    const char *message;
} Impostor;

static const Impostor impostors[] = {
    {0, 4, "ASEF", "this is an Adobe swatch file, not a 3ds Max ASCII export; name the mesh's file instead"},
    {4, 2, "\xE0\xA5", "this is an Aseprite sprite, not a 3ds Max ASCII export; name the mesh's file instead"},
    {0, 23, "version https://git-lfs", "this is a Git LFS pointer, not the file itself; run `git lfs pull`"},
    {0, 4, "\xD0\xCF\x11\xE0", "this looks like a .max scene; export it from 3ds Max as ASCII Scene Export (*.ASE)"},
    {0, 4, "\xFF\xFE\0\0", "the text is UTF-32; save it as UTF-8"},
    {0, 4, "\0\0\xFE\xFF", "the text is UTF-32; save it as UTF-8"},
    {0, 2, "*\0", "the text is UTF-16 or UTF-32 with no byte order mark; save it as UTF-8"},
    {0, 2, "\0*", "the text is UTF-16 with no byte order mark; save it as UTF-8"},
};

struct AseScan {
    const Input *input;
    const Encoding *encoding;
    Cpu cpu;
    AsePool *pool;
    AseTagTable tags;
    uint64_t segment_size; // a segment holds the lines that start in its bytes
    size_t segment_count;
    AseSegment *segments;
    int *errors; // for each segment
    size_t round_end;
    atomic_size_t next_segment;
};

// What one thread keeps from one segment to the next.
typedef struct Lane {
    const AseScan *scan;
    Arena *scratch;
    char *window;
    size_t capacity;
    AseShapes *shapes; // NULL when the processor has no vector path
    AseWriter writer;
} Lane;

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

// Why a file that starts with `head` cannot be ASE, or NULL.
static const char *refusal(Bytes head, const Encoding *encoding) {
    for (const Impostor *impostor = impostors; impostor < impostors + COUNT_OF(impostors); impostor++) {
        if (head.size >= impostor->offset + impostor->size &&
            memcmp(head.data + impostor->offset, impostor->signature, impostor->size) == 0) {
            return impostor->message;
        }
    }
    if (head.size == strlen(encoding->mark)) {
        return "the file is empty; export it again";
    }
    const uint8_t *star = memchr(head.data, '*', head.size);
    if (encoding->unit == 1 && memchr(head.data, 0, star ? (size_t)(star - head.data) : head.size)) {
        return "this is not a 3ds Max ASCII export, which starts with *3DSMAX_ASCIIEXPORT; export the scene as ASE";
    }
    return NULL;
}

static const Encoding *identify(const Input *input, Diagnostics *diagnostics) {
    uint8_t bytes[HEAD] = {0};
    const Bytes head = {bytes, smaller(input->size, sizeof bytes)};
    const int error = input_read(input, 0, bytes, head.size);
    if (error) {
        input_report_failure(input, error, diagnostics);
        return NULL;
    }
    const Encoding *encoding = encodings;
    while (memcmp(bytes, encoding->mark, strlen(encoding->mark)) != 0) {
        encoding++;
    }
    const char *why = refusal(head, encoding);
    if (why) {
        report(diagnostics, CODE_ASE_SYNTAX, (Place){input->path, 1}, "", "%s", why);
        return NULL;
    }
    return encoding;
}

static bool is_line_feed(const Encoding *encoding, const char *text) {
    return text[0] == encoding->line_feed[0] && (encoding->unit == 1 || text[1] == encoding->line_feed[1]);
}

// Where the first line at or after `from` starts, or 0 when none does within `size` bytes.
static size_t next_line_start(const Encoding *encoding, const char *text, size_t from, size_t size) {
    // The end of a UTF-16 file that was cut short may be in the middle of a unit.
    for (size_t at = from + from % encoding->unit; at <= size; at += encoding->unit) {
        if (is_line_feed(encoding, text + at - encoding->unit)) {
            return at;
        }
    }
    return 0;
}

static size_t last_line_start(const Encoding *encoding, const char *text, size_t size) {
    size_t at = size - size % encoding->unit;
    while (at && !is_line_feed(encoding, text + at - encoding->unit)) {
        at -= encoding->unit;
    }
    return at;
}

static char *padded_buffer(Arena *arena, size_t size) {
    return ARENA_ARRAY(arena, char, size + ASE_TEXT_PADDING);
}

static int fill_window(Lane *lane, uint64_t offset, size_t size) {
    if (!lane->window || size > lane->capacity) {
        lane->window = padded_buffer(lane->scratch, size);
        lane->capacity = size;
    }
    return input_read(lane->scan->input, offset, lane->window, size);
}

// Moves `*offset` to the first line that starts there or later, or to `end`.
static int skip_to_line(Lane *lane, uint64_t *offset, uint64_t end) {
    const size_t unit = lane->scan->encoding->unit;
    for (size_t step = LINE_ALLOWANCE; *offset < end; step = WINDOW) {
        const size_t size = smaller(step, end - *offset);
        const int error = fill_window(lane, *offset - unit, size);
        if (error) {
            return error;
        }
        const size_t start = next_line_start(lane->scan->encoding, lane->window, unit, size);
        if (start) {
            *offset += start - unit;
            return 0;
        }
        *offset += size;
    }
    return 0;
}

// Fills the window with whole lines from `offset`, none of which starts at `end` or later.
static int read_lines(Lane *lane, uint64_t offset, uint64_t end, size_t *length) {
    const Encoding *encoding = lane->scan->encoding;
    const uint64_t left = lane->scan->input->size - offset;
    for (size_t wanted = smaller(WINDOW, end - offset + LINE_ALLOWANCE);; wanted *= 4) {
        const size_t size = smaller(smaller(wanted, ASE_MAX_LINE_BYTES), left);
        const int error = fill_window(lane, offset, size);
        if (error) {
            return error;
        }
        *length = next_line_start(encoding, lane->window, end - offset, size);
        if (!*length) {
            *length = size == left ? size : last_line_start(encoding, lane->window, size);
        }
        if (*length) {
            return 0;
        }
        if (size == ASE_MAX_LINE_BYTES) {
            return LINE_TOO_LONG;
        }
    }
}

static void lex_lines(Lane *lane, const char *text, const char *end) {
#if CPU_HAS_X86_PATHS
    if (lane->shapes) {
        ase_match_lines(&lane->writer, &lane->scan->tags, lane->shapes, text, end);
        return;
    }
#endif
    ase_lex_lines(&lane->writer, &lane->scan->tags, text, end);
}

static void lex_window(Lane *lane, size_t length) {
    const ArenaMark mark = arena_mark(lane->scratch);
    char *text = lane->window;
    if (lane->scan->encoding->name) {
        const Bytes utf8 = text_decode(lane->scratch, (Bytes){(uint8_t *)text, length}, lane->scan->encoding->name);
        length = utf8.size;
        text = memcpy(padded_buffer(lane->scratch, length), utf8.data, length);
    }
    memset(text + length, '\n', ASE_TEXT_PADDING);
    lex_lines(lane, text, text + length);
    arena_rewind(lane->scratch, mark);
}

static int scan_segment(Lane *lane, size_t index) {
    const AseScan *scan = lane->scan;
    uint64_t offset = index ? index * scan->segment_size : strlen(scan->encoding->mark);
    const uint64_t end = smaller((index + 1) * scan->segment_size, scan->input->size);
    AseSegment *segment = &scan->segments[index];
    segment->tokens = (AseToken *)lane->writer.out;
    lane->writer.line = 0;
    int error = index ? skip_to_line(lane, &offset, end) : 0;
    for (size_t length = 0; !error && offset < end; offset += length) {
        error = read_lines(lane, offset, end, &length);
        if (!error) {
            lex_window(lane, length);
        }
    }
    segment->line_count = lane->writer.line;
    ase_write_token(&lane->writer, ASE_TOKEN_END, 0, "", 0);
    return error;
}

// Takes segments until none is left. A thread that is busy with another file finds none by the time it comes.
static void run_lane(void *context, size_t index, Worker *worker) {
    (void)index;
    AseScan *scan = context;
    size_t segment = atomic_fetch_add(&scan->next_segment, 1);
    if (segment >= scan->round_end) {
        return;
    }
    // A block holds about a segment's tokens, which take a quarter of the text's size.
    const size_t block_size = smaller(scan->segment_size, scan->input->size) / 4;
    Lane lane = {.scan = scan,
                 .scratch = worker->scratch,
                 .shapes = scan->cpu >= CPU_AVX2 ? ase_shapes_create(worker->scratch, scan->input->size) : NULL,
                 .writer = ase_writer(scan->pool, block_size)};
    for (; segment < scan->round_end; segment = atomic_fetch_add(&scan->next_segment, 1)) {
        scan->errors[segment] = scan_segment(&lane, segment);
        if (scan->errors[segment]) {
            scan->next_segment = scan->round_end;
        }
    }
}

// Several for each thread, so that they finish together, but few, since a list that crosses two must be copied.
static uint64_t choose_segment_size(uint64_t file_size, uint32_t thread_count) {
    const uint64_t share = smaller(file_size, ROUND) / (4ULL * thread_count) / WINDOW * WINDOW;
    return share < SMALLEST_SEGMENT ? SMALLEST_SEGMENT : smaller(share, LARGEST_SEGMENT);
}

AseScan *ase_scan_start(const Input *input, Cpu cpu, AsePool *pool, Worker *worker, Diagnostics *diagnostics) {
    const Encoding *encoding = identify(input, diagnostics);
    if (!encoding) {
        return NULL;
    }
    AseScan *scan = ARENA_ARRAY(worker->scratch, AseScan, 1);
    *scan = (AseScan){.input = input, .encoding = encoding, .cpu = cpu, .pool = pool};
    ase_tag_table_fill(&scan->tags);
    scan->segment_size = choose_segment_size(input->size, jobs_thread_count(worker));
    scan->segment_count = (input->size + scan->segment_size - 1) / scan->segment_size;
    scan->segments = ARENA_ARRAY(worker->scratch, AseSegment, scan->segment_count);
    scan->errors = ARENA_ARRAY(worker->scratch, int, scan->segment_count);
    return scan;
}

static void report_failure(const AseScan *scan, size_t segment, Diagnostics *diagnostics) {
    if (scan->errors[segment] != LINE_TOO_LONG) {
        input_report_failure(scan->input, scan->errors[segment], diagnostics);
        return;
    }
    Place place = {scan->input->path, 1};
    for (size_t i = 0; i <= segment; i++) {
        place.line += scan->segments[i].line_count;
    }
    report(diagnostics, CODE_LIMIT_EXCEEDED, place, "",
           "the file goes on for %d MiB without a line feed; export it again, or save it with LF or CRLF line ends",
           ASE_MAX_LINE_BYTES >> 20);
}

bool ase_scan_more(AseScan *scan, AseSegments *segments, Worker *worker, Diagnostics *diagnostics) {
    const size_t first = scan->round_end;
    *segments = (AseSegments){scan->segments + first, smaller(scan->segment_count - first, ROUND / scan->segment_size)};
    scan->next_segment = first;
    scan->round_end += segments->count;
    jobs_run(worker, smaller(segments->count, jobs_thread_count(worker)), run_lane, scan);
    // Segments are taken in order, so all those before the first failure were read.
    for (size_t segment = first; segment < scan->round_end; segment++) {
        if (scan->errors[segment]) {
            report_failure(scan, segment, diagnostics);
            return false;
        }
    }
    return true;
}
