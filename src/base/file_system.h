// What file.c needs of the operating system. file_posix.c and windows/file.c define these, and the functions of
// file.h that have no portable part. An int result is 0 or an errno.
#pragma once

#include "base/file.h"

// Sets `status` when it succeeds, and `descriptor` when that is a regular file. Never waits for a pipe's writer.
int system_open(const char *path, int *descriptor, FileStatus *status);
void system_close(int descriptor);

// Reads up to `size` bytes; `*done` is 0 at the end of the file.
int system_read(int descriptor, uint64_t offset, void *buffer, size_t size, size_t *done);

// In any order.
FolderEntries system_list(Arena *arena, const char *path);
int system_create_folder(const char *path);

int system_replace(Arena *arena, const char *path, const Bytes *pieces, size_t piece_count);

// A place for a descriptor that closes with `arena`; -1 until it is set. Taking it before the file is opened means
// that running out of memory cannot lose the file.
int *descriptor_slot(Arena *arena);

// A name beside `path` that no other running process tries.
char *file_temporary_name(Arena *arena, const char *path, unsigned long process, unsigned attempt);

static inline const char *path_or_current(const char *path) {
    return path[0] ? path : ".";
}
