#include "base/file_system.h"

#include "base/path.h"
#include "base/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

enum {
    LARGEST_TRANSFER = 1 << 30,
    BUSY_TRIES = 40,
    BUSY_PAUSE_MS = 25
};

static int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_PATHNAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    default:
        return EIO;
    }
}

static int error_of(BOOL succeeded) {
    return succeeded ? 0 : last_error();
}

// The absolute form that starts with \\?\, which is not held to 260 characters. Empty, which names no file, for a
// path that is too long even so.
static const wchar_t *widen(WidePath *wide, const char *path) {
    enum {
        ROOM_FOR_PREFIX = 8
    };
    WidePath given;
    wchar_t *full = wide->text + ROOM_FOR_PREFIX;
    DWORD length = 0;
    if (MultiByteToWideChar(CP_UTF8, 0, path_or_current(path), -1, given.text, WIDE_PATH_SIZE)) {
        length = GetFullPathNameW(given.text, WIDE_PATH_SIZE - ROOM_FOR_PREFIX, full, NULL);
    }
    if (length < 3 || length >= WIDE_PATH_SIZE - ROOM_FOR_PREFIX) {
        return L"";
    }
    if (full[0] != L'\\') {
        return wmemcpy(full - 4, L"\\\\?\\", 4);
    }
    return full[2] == L'.' || full[2] == L'?' ? full : wmemcpy(full - 6, L"\\\\?\\UNC", 7);
}

// Shares everything, so that an exporter can save over a file that is being read.
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition) {
    WidePath wide;
    return CreateFileW(widen(&wide, path), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t join_words(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

// Windows counts tenths of a microsecond since 1601.
#define TICKS_BEFORE_1970 UINT64_C(116444736000000000)

static int64_t nanoseconds(uint64_t ticks) {
    return (int64_t)((ticks - TICKS_BEFORE_1970) * 100);
}

int64_t file_now(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds(join_words(now.dwHighDateTime, now.dwLowDateTime));
}

static FileStatus status_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &found)) {
        return (FileStatus){.kind = FILE_OTHER};
    }
    FILE_BASIC_INFO times = {0};
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof(times));
    return (FileStatus){
        .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        .size = join_words(found.nFileSizeHigh, found.nFileSizeLow),
        .volume = found.dwVolumeSerialNumber,
        .identity = join_words(found.nFileIndexHigh, found.nFileIndexLow),
        .modified = nanoseconds(join_words(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime)),
        .changed = nanoseconds((uint64_t)times.ChangeTime.QuadPart),
    };
}

FileStatus file_status(const char *path) {
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return (FileStatus){0};
    }
    FileStatus status = status_of(file);
    CloseHandle(file);
    return status;
}

const char *file_real_path(Arena *arena, const char *path) {
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    WidePath final, given;
    DWORD length = GetFinalPathNameByHandleW(file, final.text, WIDE_PATH_SIZE, 0);
    CloseHandle(file);
    // Some drives, such as RAM disks, cannot give a final path.
    char *real =
        path_with_slashes(wide_to_text(arena, length && length < WIDE_PATH_SIZE ? final.text : widen(&given, path)));
    if (strncmp(real, "//?/UNC/", 8) == 0) {
        real[6] = '/';
        return real + 6;
    }
    return strncmp(real, "//?/", 4) == 0 ? real + 4 : real;
}

bool file_remove(const char *path) {
    WidePath wide;
    return DeleteFileW(widen(&wide, path)) || RemoveDirectoryW(widen(&wide, path));
}

void file_set_time(const char *path, int64_t time) {
    HANDLE file = open_handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (file != INVALID_HANDLE_VALUE) {
        const uint64_t ticks = (uint64_t)time / 100 + TICKS_BEFORE_1970;
        SetFileTime(file, NULL, NULL, &(FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)});
        CloseHandle(file);
    }
}

void file_touch(const char *path) {
    file_set_time(path, file_now());
}

int system_create_folder(const char *path) {
    WidePath wide;
    return error_of(CreateDirectoryW(widen(&wide, path), NULL));
}

int system_open(const char *path, int *descriptor, FileStatus *status) {
    HANDLE file = open_handle(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    *status = status_of(file);
    if (status->kind == FILE_REGULAR && (*descriptor = _open_osfhandle((intptr_t)file, _O_RDONLY)) >= 0) {
        return 0;
    }
    CloseHandle(file);
    return status->kind == FILE_REGULAR ? EMFILE : 0;
}

void system_close(int descriptor) {
    _close(descriptor);
}

static DWORD transfer_size(size_t size) {
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

int system_read(int descriptor, uint64_t offset, void *buffer, size_t size, size_t *done) {
    HANDLE file = (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr): the C library's type
    OVERLAPPED at = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    BOOL read = ReadFile(file, buffer, transfer_size(size), &count, &at);
    *done = count;
    return error_of(read || GetLastError() == ERROR_HANDLE_EOF);
}

static void close_search(void *search) {
    FindClose(search);
}

static FolderEntry describe_entry(Arena *arena, const char *folder, const WIN32_FIND_DATAW *found) {
    FolderEntry entry = {
        .name = wide_to_text(arena, found->cFileName),
        .kind = found->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        // Cloud storage uses reparse points too, for what are otherwise plain files and folders.
        .is_link =
            found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(found->dwReserved0),
    };
    if (entry.is_link) {
        entry.kind = file_kind(path_join(arena, folder, entry.name));
    }
    return entry;
}

FolderEntries system_list(Arena *arena, const char *path) {
    FolderEntries entries = {0};
    Arena *opened = arena_create(arena);
    WidePath pattern;
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(widen(&pattern, path_join(opened, path, "*")), &found);
    if (search != INVALID_HANDLE_VALUE) {
        arena_defer(opened, close_search, search);
        do {
            if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0) {
                LIST_PUSH(arena, &entries, describe_entry(arena, path, &found));
            }
        } while (FindNextFileW(search, &found));
    }
    arena_destroy(opened);
    return entries;
}

static int write_pieces(HANDLE file, const Bytes *pieces, size_t piece_count) {
    for (size_t i = 0; i < piece_count; i++) {
        DWORD count;
        for (size_t done = 0; done < pieces[i].size; done += count) {
            if (!WriteFile(file, pieces[i].data + done, transfer_size(pieces[i].size - done), &count, NULL)) {
                return last_error();
            }
        }
    }
    return 0;
}

static BOOL delete_at_close(HANDLE file, BOOLEAN doomed) {
    FILE_DISPOSITION_INFO disposition = {doomed};
    return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof(disposition));
}

// Until it is whole the file is marked for deletion, so it vanishes with the process, however that ends.
static int create_whole(const char *path, const Bytes *pieces, size_t piece_count) {
    HANDLE file = open_handle(path, GENERIC_WRITE | DELETE, CREATE_NEW);
    if (file == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    BOOL doomed = delete_at_close(file, TRUE);
    int error = write_pieces(file, pieces, piece_count);
    error = error ? error : error_of(!doomed || delete_at_close(file, FALSE));
    CloseHandle(file);
    return error;
}

// A virus scanner or a viewer that has the target open blocks the move for a moment.
static int move_over(const char *from, const char *to) {
    WidePath source, target;
    for (int tries = 1;; tries++) {
        int error = error_of(MoveFileExW(widen(&source, from), widen(&target, to), MOVEFILE_REPLACE_EXISTING));
        if (error != EACCES || tries == BUSY_TRIES) {
            return error;
        }
        Sleep(BUSY_PAUSE_MS);
    }
}

static int write_device(const char *path, const Bytes *pieces, size_t piece_count) {
    HANDLE device = open_handle(path, GENERIC_WRITE, OPEN_EXISTING);
    if (device == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    int error = write_pieces(device, pieces, piece_count);
    CloseHandle(device);
    return error;
}

int system_replace(Arena *arena, const char *path, const Bytes *pieces, size_t piece_count) {
    WidePath wide;
    if (wcsncmp(widen(&wide, path), L"\\\\.\\", 4) == 0) { // NUL, or a named pipe
        return write_device(path, pieces, piece_count);
    }
    const char *real = file_real_path(arena, path);
    const char *target = real ? real : path;
    const char *name;
    int error;
    unsigned attempt = 0;
    do {
        // By thread, since a name that another has marked for deletion is refused as forbidden and not as taken.
        name = file_temporary_name(arena, target, GetCurrentThreadId(), attempt++);
        error = create_whole(name, pieces, piece_count);
    } while (error == EEXIST);
    error = error ? error : move_over(name, target);
    if (error) {
        file_remove(name);
    }
    return error;
}
