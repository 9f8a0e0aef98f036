#include "level/cache_entry.h"

#include "base/file.h"
#include "base/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ENTRY_EXTENSION ".cooked"

enum {
    ALIGNMENT = 16,
    ID_DIGITS = 32,
    DISK_BLOCK = 4096, // the least room that a file takes
    SLACK = 8,         // one part in this many of the limit may be added between two counts of the folder
};

static const int64_t ABANDONED_NANOSECONDS = INT64_C(24) * 3600 * 1000000000;

typedef struct Header {
    uint64_t checksum, part_count;
    uint64_t sizes[ENTRY_MAX_PARTS];
} Header;

_Static_assert(sizeof(Header) % ALIGNMENT == 0, "the first part is aligned");

static const char *entry_path(Arena *arena, const char *folder, XXH128_hash_t id) {
    return path_join(arena, folder,
                     text_format(arena, "%016" PRIx64 "%016" PRIx64 ENTRY_EXTENSION, id.high64, id.low64));
}

// It starts from the id, so a whole entry under another's name counts as damaged.
static uint64_t checksum_of(const Entry *entry, XXH128_hash_t id) {
    uint64_t checksum = id.low64;
    for (size_t i = 0; i < entry->part_count; i++) {
        checksum = XXH3_64bits_withSeed(entry->parts[i].data, entry->parts[i].size, checksum);
    }
    return checksum;
}

static size_t padding_after(size_t size) {
    return (ALIGNMENT - size % ALIGNMENT) % ALIGNMENT;
}

static bool unpack(Entry *entry, Bytes file, XXH128_hash_t id) {
    const Header *header = (const Header *)file.data;
    if (file.size < sizeof *header || file.size % ALIGNMENT || header->part_count > ENTRY_MAX_PARTS) {
        return false;
    }
    size_t offset = sizeof *header;
    entry->part_count = header->part_count;
    for (size_t i = 0; i < entry->part_count; i++) {
        if (header->sizes[i] > file.size - offset) {
            return false;
        }
        entry->parts[i] = (Bytes){file.data + offset, header->sizes[i]};
        offset += header->sizes[i] + padding_after(header->sizes[i]);
    }
    return checksum_of(entry, id) == header->checksum;
}

EntryState entry_read(Entry *entry, Arena *arena, const char *folder, XXH128_hash_t id) {
    const char *path = entry_path(arena, folder, id);
    Diagnostics unheeded = {.arena = arena};
    Bytes file;
    if (!file_read(&file, arena, path, UINT32_MAX, (Place){0}, &unheeded)) {
        return ENTRY_ABSENT;
    }
    file_touch(path);
    return unpack(entry, file, id) ? ENTRY_WHOLE : ENTRY_DAMAGED;
}

const char *entry_write(const Entry *entry, Arena *arena, const char *folder, XXH128_hash_t id) {
    static const uint8_t zeros[ALIGNMENT];
    Header header = {checksum_of(entry, id), entry->part_count, {0}};
    Bytes pieces[1 + 2 * ENTRY_MAX_PARTS] = {{(const uint8_t *)&header, sizeof header}};
    for (size_t i = 0; i < entry->part_count; i++) {
        header.sizes[i] = entry->parts[i].size;
        pieces[1 + 2 * i] = entry->parts[i];
        pieces[2 + 2 * i] = (Bytes){zeros, padding_after(entry->parts[i].size)};
    }
    const int error = folder_create(arena, folder);
    if (error) {
        return text_format(arena, "cannot make the folder: %s", strerror(error));
    }
    const char *path = entry_path(arena, folder, id);
    file_remove(path); // or the system may first flush the new one to disk, which no entry is worth
    Diagnostics failure = {.arena = arena};
    return file_replace(path, pieces, 1 + 2 * entry->part_count, &failure) ? NULL : failure.list.items[0].message;
}

uint64_t entry_size(const Entry *entry) {
    uint64_t size = DISK_BLOCK;
    for (size_t i = 0; i < entry->part_count; i++) {
        size += entry->parts[i].size;
    }
    return size;
}

typedef struct Kept {
    const char *path;
    uint64_t size;
    int64_t used;
} Kept;

static int compare_use(const void *a, const void *b) {
    const int64_t first = ((const Kept *)a)->used;
    const int64_t second = ((const Kept *)b)->used;
    return (first > second) - (first < second);
}

// Returns the size of what is left. It leaves slack, so that a full folder is not counted after every cook.
static uint64_t count_and_trim(Arena *arena, const char *folder, uint64_t limit) {
    const FolderEntries found = folder_list(arena, folder);
    LIST(Kept) kept = {0};
    uint64_t total = DISK_BLOCK; // for the ledger
    for (uint32_t i = 0; i < found.count; i++) {
        const char *name = found.items[i].name;
        const char *path = path_join(arena, folder, name);
        if (file_is_temporary(name) && file_status(path).modified < file_now() - ABANDONED_NANOSECONDS) {
            file_remove(path);
        } else if (strspn(name, "0123456789abcdef") == ID_DIGITS && strcmp(name + ID_DIGITS, ENTRY_EXTENSION) == 0) {
            const FileStatus status = file_status(path);
            const uint64_t size = status.size > DISK_BLOCK ? status.size : DISK_BLOCK;
            LIST_PUSH(arena, &kept, (Kept){path, size, status.modified});
            total += size;
        }
    }
    if (kept.count == 0 || total <= limit) {
        return total;
    }
    qsort(kept.items, kept.count, sizeof(Kept), compare_use);
    for (uint32_t i = 0; i < kept.count && total > limit - limit / SLACK; i++) {
        file_remove(kept.items[i].path);
        total -= kept.items[i].size;
    }
    return total;
}

// Counting a large folder takes longer than a recook, so an entry keeps the count. Cooks that are killed, or that end
// together, can leave it too low until the next one.
typedef struct Ledger {
    uint64_t counted, added_since;
} Ledger;

void entries_trim(Arena *arena, const char *folder, uint64_t added, uint64_t limit) {
    const XXH128_hash_t id = {0};
    Entry entry = {0};
    Ledger ledger = {0};
    const bool known = entry_read(&entry, arena, folder, id) == ENTRY_WHOLE && entry.parts[0].size == sizeof ledger;
    if (known) {
        memcpy(&ledger, entry.parts[0].data, sizeof ledger);
    }
    ledger.added_since += added;
    if (!known || ledger.counted + ledger.added_since > limit || ledger.added_since > limit / SLACK) {
        ledger = (Ledger){count_and_trim(arena, folder, limit), 0};
    } else if (added == 0) {
        return;
    }
    entry_write(&(Entry){{{(const uint8_t *)&ledger, sizeof ledger}}, 1}, arena, folder, id);
}
