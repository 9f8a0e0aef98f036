// A preloaded library that fails one allocation, read or write of a program, and counts what the program leaks.
// FAIL_KIND is "allocation", "read" or "write", and FAIL_CALL counts from 1. At exit, the calls of that kind and the
// blocks still allocated are written to the file FAIL_LOG.
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);
void __libc_freeres(void);
__attribute__((weak)) void xmlCleanupParser(void);

static const char *failing_kind = "";
static long failing_call;
static atomic_long calls, live_blocks;

__attribute__((constructor)) static void start(void) {
    const char *kind = getenv("FAIL_KIND");
    const char *call = getenv("FAIL_CALL");
    if (kind && call) {
        failing_kind = kind;
        failing_call = strtol(call, NULL, 10);
    }
}

__attribute__((destructor)) static void finish(void) {
    const long made = calls;
    const char *path = getenv("FAIL_LOG");
    const int log = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    failing_kind = "";
    // What libraries keep for the life of the process is no leak.
    if (xmlCleanupParser) {
        xmlCleanupParser();
    }
    __libc_freeres();
    char line[64];
    syscall(SYS_write, log, line, snprintf(line, sizeof line, "%ld %ld\n", made, (long)live_blocks));
}

static bool fails(const char *kind, int error) {
    if (strcmp(kind, failing_kind) != 0 || ++calls != failing_call) {
        return false;
    }
    errno = error;
    return true;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

void *malloc(size_t size) {
    return fails("allocation", ENOMEM) ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return fails("allocation", ENOMEM) ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    if (!block) {
        return malloc(size);
    }
    return fails("allocation", ENOMEM) ? NULL : __libc_realloc(block, size);
}

void free(void *block) {
    live_blocks -= block != NULL;
    __libc_free(block);
}

ssize_t read(int file, void *buffer, size_t size) {
    return fails("read", EIO) ? -1 : syscall(SYS_read, file, buffer, size);
}

ssize_t pread64(int file, void *buffer, size_t size, off64_t offset) {
    return fails("read", EIO) ? -1 : syscall(SYS_pread64, file, buffer, size, offset);
}

ssize_t write(int file, const void *buffer, size_t size) {
    return fails("write", ENOSPC) ? -1 : syscall(SYS_write, file, buffer, size);
}

ssize_t writev(int file, const struct iovec *pieces, int count) {
    return fails("write", ENOSPC) ? -1 : syscall(SYS_writev, file, pieces, count);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
