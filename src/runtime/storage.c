#include "runtime/storage.h"

#include "runtime/support.h"

#include <string.h>

#if defined(_WIN32)
#include <windows.h>

static CookStatus system_failure(const char *action, CookError *error) {
    return cook_fail(error, COOK_ERROR_READ, "cannot %s the pak: Windows error %lu", action, GetLastError());
}

static bool open_file(Storage *storage, const char *path) {
    wchar_t wide[4096];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, ARRAYSIZE(wide))) {
        return false;
    }
    HANDLE file = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    LARGE_INTEGER size;
    storage->file = (intptr_t)file;
    storage->is_file = file != INVALID_HANDLE_VALUE; // NOLINT(performance-no-int-to-ptr)
    if (!storage->is_file || !GetFileSizeEx(file, &size)) {
        return false;
    }
    storage->size = (uint64_t)size.QuadPart;
    return true;
}

static HANDLE handle_of(intptr_t file) {
    return (HANDLE)file; // NOLINT(performance-no-int-to-ptr)
}

static void close_file(intptr_t file) {
    CloseHandle(handle_of(file));
}

static int64_t read_some(intptr_t file, uint64_t offset, void *buffer, size_t size) {
    OVERLAPPED at = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD got = 0;
    const BOOL done = ReadFile(handle_of(file), buffer, size < 1U << 30 ? (DWORD)size : 1U << 30, &got, &at);
    return done || GetLastError() == ERROR_HANDLE_EOF ? (int64_t)got : -1;
}

#else
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static CookStatus system_failure(const char *action, CookError *error) {
    return cook_fail(error, COOK_ERROR_READ, "cannot %s the pak: %s", action, strerror(errno));
}

static bool open_file(Storage *storage, const char *path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    storage->file = file;
    storage->is_file = file >= 0;
    if (file < 0 || fstat(file, &status) != 0) {
        return false;
    }
    storage->size = (uint64_t)status.st_size;
    return true;
}

static void close_file(intptr_t file) {
    close((int)file);
}

static int64_t read_some(intptr_t file, uint64_t offset, void *buffer, size_t size) {
    ssize_t got;
    do {
        got = pread((int)file, buffer, size, (off_t)offset);
    } while (got < 0 && errno == EINTR);
    return got;
}
#endif

CookStatus cook_storage_open(Storage *storage, const char *path, CookError *error) {
    *storage = (Storage){0};
    if (open_file(storage, path)) {
        return COOK_OK;
    }
    const CookStatus status = system_failure("open", error);
    cook_storage_close(storage);
    return status;
}

void cook_storage_close(const Storage *storage) {
    if (storage->is_file) {
        close_file(storage->file);
    }
}

CookStatus cook_storage_read(const Storage *storage, uint64_t offset, void *buffer, size_t size, CookError *error) {
    if (!storage->is_file) {
        memcpy(buffer, storage->memory + offset, size);
        return COOK_OK;
    }
    for (size_t done = 0; done < size;) {
        const int64_t got = read_some(storage->file, offset + done, (uint8_t *)buffer + done, size - done);
        if (got < 0) {
            return system_failure("read", error);
        }
        if (got == 0) {
            return cook_fail(error, COOK_ERROR_DAMAGED, "the pak was cut short while it was open");
        }
        done += (size_t)got;
    }
    return COOK_OK;
}
