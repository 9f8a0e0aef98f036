#include "base/file_system.h"

#include "base/guard.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
    PIECES_AT_ONCE = 256,
    LARGE_OUTPUT = 256 << 10,
    NO_UNNAMED_FILES = -1
};

static int error_of(long result) {
    return result < 0 ? errno : 0;
}

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

static FileStatus status_of(const struct stat *found) {
    return (FileStatus){
        .kind = S_ISREG(found->st_mode)   ? FILE_REGULAR
                : S_ISDIR(found->st_mode) ? FILE_FOLDER
                                          : FILE_OTHER,
        .size = (uint64_t)found->st_size,
        .volume = found->st_dev,
        .identity = found->st_ino,
        .modified = nanoseconds(found->st_mtim),
        .changed = nanoseconds(found->st_ctim),
    };
}

FileStatus file_status(const char *path) {
    struct stat found;
    return stat(path_or_current(path), &found) == 0 ? status_of(&found) : (FileStatus){0};
}

int64_t file_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

const char *file_real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path_or_current(path), real) ? text_copy(arena, real) : NULL;
}

bool file_remove(const char *path) {
    return remove(path) == 0;
}

void file_touch(const char *path) {
    (void)utimensat(AT_FDCWD, path, NULL, 0);
}

void file_set_time(const char *path, int64_t time) {
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {time / 1000000000, time % 1000000000}};
    (void)utimensat(AT_FDCWD, path, times, 0);
}

int system_create_folder(const char *path) {
    return error_of(mkdir(path, 0777));
}

int system_open(const char *path, int *descriptor, FileStatus *status) {
    int opened = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (opened < 0) {
        return errno;
    }
    struct stat found;
    if (fstat(opened, &found) != 0) {
        int error = errno;
        close(opened);
        return error;
    }
    *status = status_of(&found);
    if (status->kind == FILE_REGULAR) {
        *descriptor = opened;
    } else {
        close(opened);
    }
    return 0;
}

void system_close(int descriptor) {
    close(descriptor);
}

int system_read(int descriptor, uint64_t offset, void *buffer, size_t size, size_t *done) {
    ssize_t count;
    do {
        count = pread(descriptor, buffer, size, (off_t)offset);
    } while (count < 0 && errno == EINTR);
    *done = count < 0 ? 0 : (size_t)count;
    return error_of(count);
}

static FolderEntry describe_entry(Arena *arena, DIR *folder, const struct dirent *found) {
    FolderEntry entry = {.name = text_copy(arena, found->d_name)};
    struct stat status;
    if (found->d_type == DT_REG || found->d_type == DT_DIR) {
        entry.kind = found->d_type == DT_REG ? FILE_REGULAR : FILE_FOLDER;
    } else if (fstatat(dirfd(folder), entry.name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        entry.is_link = S_ISLNK(status.st_mode);
        entry.kind = fstatat(dirfd(folder), entry.name, &status, 0) == 0 ? status_of(&status).kind : FILE_ABSENT;
    }
    return entry;
}

static void close_folder(void *folder) {
    closedir(folder);
}

FolderEntries system_list(Arena *arena, const char *path) {
    FolderEntries entries = {0};
    Arena *opened = arena_create(arena);
    DIR *folder = opendir(path);
    // Running out of memory must not pass for an empty folder, which would change what a search finds.
    if (folder || errno == ENOMEM) {
        arena_defer(opened, close_folder, guard_allocated(folder));
        for (const struct dirent *found; (found = readdir(folder));) {
            if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0) {
                LIST_PUSH(arena, &entries, describe_entry(arena, folder, found));
            }
        }
    }
    arena_destroy(opened);
    return entries;
}

// An output on its way to a regular file.
typedef struct Replacement {
    Arena *arena;
    const char *target; // not a link
    const Bytes *pieces;
    size_t piece_count;
    const struct stat *old; // NULL for a new file
} Replacement;

// Many pieces go in one call, which lets the system cache them in large pages.
static int write_pieces(int descriptor, const Bytes *pieces, size_t piece_count) {
    for (size_t done = 0;;) { // how much of `pieces` is written
        for (; piece_count && done >= pieces->size; piece_count--) {
            done -= pieces++->size;
        }
        if (piece_count == 0) {
            return 0;
        }
        struct iovec batch[PIECES_AT_ONCE];
        batch[0] = (struct iovec){(void *)(pieces->data + done), pieces->size - done};
        size_t count = 1;
        for (; count < piece_count && count < PIECES_AT_ONCE; count++) {
            batch[count] = (struct iovec){(void *)pieces[count].data, pieces[count].size};
        }
        const ssize_t written = writev(descriptor, batch, (int)count);
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        done += written < 0 ? 0 : (size_t)written;
    }
}

// A network file system may report a full disk only at the close.
static int close_after(int descriptor, int error) {
    int closing = error_of(close(descriptor));
    return error ? error : closing;
}

// Taking all the room at once is quicker than page by page, and ext4 then does not hold up the rename to flush the
// file. A small file, which may be one that people edit, keeps that flush. If this fails, so will the write, or it need
// not.
static void reserve_room(const Replacement *replacement, int descriptor) {
#ifdef __linux__
    size_t size = 0;
    for (size_t i = 0; i < replacement->piece_count; i++) {
        size += replacement->pieces[i].size;
    }
    if (size >= LARGE_OUTPUT) {
        (void)fallocate(descriptor, 0, 0, (off_t)size);
    }
#endif
}

static int fill(const Replacement *replacement, int descriptor) {
    if (replacement->old) {
        (void)fchmod(descriptor, replacement->old->st_mode & 0777); // some file systems have no modes
    }
    reserve_room(replacement, descriptor);
    return write_pieces(descriptor, replacement->pieces, replacement->piece_count);
}

static int create_named(const Replacement *replacement, const char *name) {
    int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return descriptor < 0 ? errno : close_after(descriptor, fill(replacement, descriptor));
}

static int link_unnamed(const char *unnamed, const char *name) {
    if (linkat(AT_FDCWD, unnamed, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0) {
        return 0;
    }
    return errno == EEXIST ? EEXIST : NO_UNNAMED_FILES;
}

// Gives the output a temporary name, by linking `unnamed` or else by writing it, and moves it over the target.
// Signals wait meanwhile, so that Ctrl-C cannot leave that name behind.
static int replace_by_name(const Replacement *replacement, const char *unnamed) {
    int error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST; attempt++) {
        const char *name = file_temporary_name(replacement->arena, replacement->target, getpid(), attempt);
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before);
        error = unnamed ? link_unnamed(unnamed, name) : create_named(replacement, name);
        if (error != EEXIST) {
            error = error ? error : error_of(rename(name, replacement->target));
            if (error) {
                unlink(name);
            }
        }
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    return error;
}

// A file with no name vanishes with the process, however that ends.
static int replace_by_unnamed(const Replacement *replacement) {
#ifdef O_TMPFILE
    const char *folder = path_or_current(path_folder(replacement->arena, replacement->target));
    int *descriptor = descriptor_slot(replacement->arena);
    *descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (*descriptor >= 0) {
        const char *unnamed = text_format(replacement->arena, "/proc/self/fd/%d", *descriptor);
        int error = fill(replacement, *descriptor);
        if (error) {
            return error;
        }
        error = replacement->old ? EEXIST : link_unnamed(unnamed, replacement->target);
        return error == EEXIST ? replace_by_name(replacement, unnamed) : error;
    }
#endif
    return NO_UNNAMED_FILES;
}

// Unlike realpath, this reaches a target that does not exist yet. NULL for a loop.
static const char *follow_links(Arena *arena, const char *path) {
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof(target));
        if (length < 0) {
            return path;
        }
        path = path_join(arena, path_folder(arena, path), text_slice(arena, target, (size_t)length));
    }
    return NULL;
}

static bool is_standard_output(const struct stat *file) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev && output.st_ino == file->st_ino;
}

int system_replace(Arena *arena, const char *path, const Bytes *pieces, size_t piece_count) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    Replacement replacement = {arena, follow_links(arena, path), pieces, piece_count, exists ? &old : NULL};
    if (!replacement.target) {
        return ELOOP;
    }
    if (exists && replacement.target != path && is_standard_output(&old)) { // as /dev/stdout is
        return write_pieces(STDOUT_FILENO, pieces, piece_count);
    }
    if (exists && !S_ISREG(old.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return descriptor < 0 ? errno : close_after(descriptor, write_pieces(descriptor, pieces, piece_count));
    }
    int error = replace_by_unnamed(&replacement);
    return error == NO_UNNAMED_FILES ? replace_by_name(&replacement, NULL) : error;
}
