// Files and folders, by UTF-8 path. Inputs are read, never mapped, so one that shrinks is an error and not a crash.
#pragma once

#include "base/diagnostics.h"

typedef enum FileKind {
    FILE_ABSENT,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_OTHER,
} FileKind;

typedef struct FileStatus {
    FileKind kind;
    uint64_t size;
    uint64_t volume, identity; // the same for two paths to one file
    int64_t modified, changed; // when its bytes, and anything about it, last changed; in nanoseconds since 1970
} FileStatus;

// Both follow links.
FileStatus file_status(const char *path);
FileKind file_kind(const char *path);

// On the clock of files' times. A file that changes now may get a time up to FILE_TIME_STEP earlier.
#define FILE_TIME_STEP 10000000
int64_t file_now(void);

// Whether both exist and are one file, by any mix of links and spellings.
bool file_status_same(FileStatus a, FileStatus b);
bool file_same(const char *a, const char *b);

// A file, a link or an empty folder.
bool file_remove(const char *path);

// Both set `modified`, the first to now.
void file_touch(const char *path);
void file_set_time(const char *path, int64_t time);

// Makes the folder and its parents. Returns 0, also when it exists, or an errno.
int folder_create(Arena *arena, const char *path);

// Absolute, with links resolved; NULL when it does not exist.
const char *file_real_path(Arena *arena, const char *path);

typedef struct FolderEntry {
    const char *name;
    FileKind kind; // of a link's target
    bool is_link;
} FolderEntry;

typedef LIST(FolderEntry) FolderEntries;

// Sorted by strcmp, without "." and "..". Empty when the folder cannot be read.
FolderEntries folder_list(Arena *arena, const char *path);

// Whether permissions keep this process from listing it.
bool folder_is_forbidden(const char *path);

// Takes the place of input_read, for ranges that lie within the input.
typedef struct InputReader {
    int (*read)(void *context, uint64_t offset, void *buffer, size_t size);
    void *context;
} InputReader;

// Bytes that are read a window at a time, from any number of threads: an open file, or memory.
typedef struct Input {
    const char *path; // for messages
    uint64_t size;
    const uint8_t *memory;
    int descriptor;
    InputReader reader; // zeroed for none
} Input;

Input input_of_bytes(const char *path, Bytes bytes);

// The file closes with `arena`. Reports `file-missing` or `system` at `named_at` when it fails.
bool input_open(Input *input, Arena *arena, const char *path, Place named_at, Diagnostics *diagnostics);

enum {
    INPUT_CUT_SHORT = -1,
    INPUT_CHANGED = -2,
};

// Reads exactly `size` bytes. Returns 0, or one of the above or an errno for input_report_failure.
int input_read(const Input *input, uint64_t offset, void *buffer, size_t size);
void input_report_failure(const Input *input, int error, Diagnostics *diagnostics);

// The whole file, followed by a zero byte. A file over `limit` bytes is refused as `limit-exceeded`.
bool file_read(Bytes *bytes, Arena *arena, const char *path, uint64_t limit, Place named_at, Diagnostics *diagnostics);

// Whether file_replace gives such names. One is left behind only by a kill, on a file system with no unnamed files.
bool file_is_temporary(const char *name);

// Writes the pieces to a temporary file and renames it, so `path` holds its old bytes or all of the new ones, and
// nothing else is left behind. A link is written through. A device or a pipe is written directly.
// Reports `system` when it fails.
bool file_replace(const char *path, const Bytes *pieces, size_t piece_count, Diagnostics *diagnostics);
