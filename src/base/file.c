#include "base/file.h"

#include "base/file_system.h"
#include "base/path.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TEMPORARY_START ".cook-"

FileKind file_kind(const char *path) {
    return file_status(path).kind;
}

bool file_status_same(FileStatus a, FileStatus b) {
    return a.kind != FILE_ABSENT && a.kind == b.kind && a.volume == b.volume && a.identity == b.identity;
}

bool file_same(const char *a, const char *b) {
    return file_status_same(file_status(a), file_status(b));
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

FolderEntries folder_list(Arena *arena, const char *path) {
    FolderEntries entries = system_list(arena, path_or_current(path));
    if (entries.count > 1) {
        qsort(entries.items, entries.count, sizeof(FolderEntry), compare_entries);
    }
    return entries;
}

bool folder_is_forbidden(const char *path) {
    return access(path_or_current(path), R_OK) != 0 && errno == EACCES;
}

int folder_create(Arena *arena, const char *path) {
    if (file_kind(path) == FILE_FOLDER) {
        return 0;
    }
    const char *parent = path_folder(arena, path);
    int error = strlen(parent) < strlen(path) ? folder_create(arena, parent) : 0;
    error = error ? error : system_create_folder(path);
    if (error == EEXIST) { // perhaps another process has just made it
        return file_kind(path) == FILE_FOLDER ? 0 : ENOTDIR;
    }
    return error;
}

Input input_of_bytes(const char *path, Bytes bytes) {
    return (Input){.path = path, .size = bytes.size, .memory = bytes.data, .descriptor = -1};
}

static void close_descriptor(void *slot) {
    int descriptor = *(int *)slot;
    if (descriptor >= 0) {
        system_close(descriptor);
    }
}

int *descriptor_slot(Arena *arena) {
    int *slot = ARENA_ARRAY(arena, int, 1);
    *slot = -1;
    return arena_defer(arena, close_descriptor, slot);
}

bool input_open(Input *input, Arena *arena, const char *path, Place named_at, Diagnostics *diagnostics) {
    int *descriptor = descriptor_slot(arena);
    FileStatus status = {0};
    int error = system_open(path_or_current(path), descriptor, &status);
    *input = (Input){.path = path, .size = status.size, .descriptor = *descriptor};
    if (error == ENOENT || error == ENOTDIR || error == ENAMETOOLONG || error == ELOOP) {
        report(diagnostics, CODE_FILE_MISSING, named_at, path_name(path),
               "%s does not exist; correct the name, or put the file there", path);
    } else if (error) {
        report(diagnostics, CODE_SYSTEM, named_at, path_name(path), "cannot open %s: %s", path, strerror(error));
    } else if (status.kind != FILE_REGULAR) {
        report(diagnostics, CODE_FILE_MISSING, named_at, path_name(path), "%s is %s; name a file instead",
               path_or_current(path), status.kind == FILE_FOLDER ? "a folder" : "a device or a pipe");
    }
    return *descriptor >= 0;
}

int input_read(const Input *input, uint64_t offset, void *buffer, size_t size) {
    if (offset > input->size || size > input->size - offset) {
        return INPUT_CUT_SHORT;
    }
    if (input->reader.read) {
        return input->reader.read(input->reader.context, offset, buffer, size);
    }
    if (input->memory) {
        memcpy(buffer, input->memory + offset, size);
        return 0;
    }
    for (size_t total = 0, done = 0; total < size; total += done) {
        int error = system_read(input->descriptor, offset + total, (uint8_t *)buffer + total, size - total, &done);
        if (error || done == 0) {
            return error ? error : INPUT_CUT_SHORT;
        }
    }
    return 0;
}

void input_report_failure(const Input *input, int error, Diagnostics *diagnostics) {
    report(diagnostics, CODE_SYSTEM, (Place){input->path, 0}, "read", "cannot read the file: %s",
           error == INPUT_CUT_SHORT ? "it was cut short while it was read; wait until it is saved, and run again"
           : error == INPUT_CHANGED ? "it changed while it was read; wait until it is saved, and run again"
                                    : strerror(error));
}

static bool read_whole(Bytes *bytes, Arena *arena, const Input *input, uint64_t limit, Diagnostics *diagnostics) {
    if (input->size > limit) {
        report(diagnostics, CODE_LIMIT_EXCEEDED, (Place){input->path, 0}, "size",
               "the file has %" PRIu64 " bytes, and the limit for its kind is %" PRIu64 "; make it smaller",
               input->size, limit);
        return false;
    }
    uint8_t *data = ARENA_ARRAY(arena, uint8_t, input->size + 1);
    int error = input_read(input, 0, data, input->size);
    if (error) {
        input_report_failure(input, error, diagnostics);
        return false;
    }
    data[input->size] = 0;
    *bytes = (Bytes){data, input->size};
    return true;
}

bool file_read(Bytes *bytes, Arena *arena, const char *path, uint64_t limit, Place named_at, Diagnostics *diagnostics) {
    // A level may have more files than a process may hold open, so this one does not wait for `arena` to close.
    Arena *opened = arena_create(arena);
    Input input;
    bool done =
        input_open(&input, opened, path, named_at, diagnostics) && read_whole(bytes, arena, &input, limit, diagnostics);
    arena_destroy(opened);
    return done;
}

char *file_temporary_name(Arena *arena, const char *path, unsigned long process, unsigned attempt) {
    return path_join(arena, path_folder(arena, path),
                     text_format(arena, TEMPORARY_START "%lu-%u.tmp", process, attempt));
}

bool file_is_temporary(const char *name) {
    return strncmp(name, TEMPORARY_START, strlen(TEMPORARY_START)) == 0 && strcmp(path_extension(name), ".tmp") == 0;
}

bool file_replace(const char *path, const Bytes *pieces, size_t piece_count, Diagnostics *diagnostics) {
    Arena *arena = arena_create(diagnostics->arena);
    int error = file_kind(path) == FILE_FOLDER ? EISDIR : system_replace(arena, path, pieces, piece_count);
    arena_destroy(arena);
    if (error) {
        report(diagnostics, CODE_SYSTEM, (Place){path, 0}, "write", "cannot write the file: %s",
               error == ENOENT   ? "its folder does not exist; create the folder first"
               : error == EISDIR ? "it is a folder; give a file's name"
                                 : strerror(error));
    }
    return !error;
}
