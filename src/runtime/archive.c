#include "runtime/archive.h"

#include "runtime/support.h"

#include <string.h>
#include <xxhash.h>
#define ZSTD_STATIC_LINKING_ONLY // for a decoder that lives in the caller's memory
#include <zstd.h>

enum {
    // A zstd block takes at least 4 bytes and gives at most 128 KiB.
    GREATEST_EXPANSION = 32 << 10,
};

bool cook_entry_is(const PakEntry *entry, const char *tag) {
    return memcmp(entry->tag, tag, sizeof entry->tag) == 0;
}

static CookStatus read_header(const Storage *storage, PakHeader *header, CookError *error) {
    if (storage->size < sizeof *header) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the file is too short to be a pak");
    }
    const CookStatus status = cook_storage_read(storage, 0, header, sizeof *header, error);
    if (status != COOK_OK) {
        return status;
    }
    if (memcmp(header->magic, PAK_MAGIC, sizeof header->magic) != 0 || header->version == 0) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the file does not start as a pak does");
    }
    if (header->version > COOK_FORMAT_VERSION) {
        return cook_fail(error, COOK_ERROR_VERSION, "the pak has format version %u, and this reader knows version %u",
                         header->version, COOK_FORMAT_VERSION);
    }
    if (header->file_size != storage->size) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the pak has %.0f bytes, and its header says %.0f",
                         (double)storage->size, (double)header->file_size);
    }
    if (header->chunk_count > PAK_MAX_CHUNKS) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the pak has more than %u chunks", (unsigned)PAK_MAX_CHUNKS);
    }
    if (header->chunk_count > (storage->size - sizeof *header) / sizeof(PakEntry)) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the pak's directory does not fit in it");
    }
    return COOK_OK;
}

// Chunks fill the rest of the file in order, so every byte of it is under some check.
static CookStatus check_entries(const Archive *archive, CookError *error) {
    uint64_t offset = sizeof(PakHeader) + (uint64_t)archive->entry_count * sizeof(PakEntry);
    for (uint32_t i = 0; i < archive->entry_count; i++) {
        const PakEntry *entry = &archive->entries[i];
        if (entry->offset != offset || entry->stored_size > archive->storage.size - offset ||
            entry->size / GREATEST_EXPANSION > entry->stored_size) {
            return cook_fail(error, COOK_ERROR_DAMAGED, "chunk %u has an impossible offset or size", i);
        }
        const bool known = cook_entry_is(entry, PAK_TAG_WORLD) || cook_entry_is(entry, PAK_TAG_GEOMETRY) ||
                           cook_entry_is(entry, PAK_TAG_TEXTURE);
        if (!known && entry->flags & PAK_CHUNK_REQUIRED) {
            return cook_fail(error, COOK_ERROR_VERSION, "chunk %u is required, and this reader does not know its type",
                             i);
        }
        offset += entry->stored_size;
    }
    if (offset != archive->storage.size) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the pak's chunks do not reach its end");
    }
    return COOK_OK;
}

CookStatus cook_archive_open(Archive *archive, CookError *error) {
    PakHeader header = {0};
    CookStatus status = read_header(&archive->storage, &header, error);
    if (status != COOK_OK) {
        return status;
    }
    const size_t directory_size = header.chunk_count * sizeof(PakEntry);
    archive->entry_count = header.chunk_count;
    archive->entries = cook_allocate(&archive->allocator, directory_size, error);
    if (!archive->entries) {
        return COOK_ERROR_MEMORY;
    }
    status = cook_storage_read(&archive->storage, sizeof header, archive->entries, directory_size, error);
    if (status != COOK_OK) {
        return status;
    }
    if (XXH3_64bits(archive->entries, directory_size) != header.checksum) {
        return cook_fail(error, COOK_ERROR_DAMAGED, "the pak's directory fails its checksum");
    }
    return check_entries(archive, error);
}

void cook_archive_close(const Archive *archive) {
    cook_release(&archive->allocator, archive->entries);
    cook_storage_close(&archive->storage);
}

static CookStatus damaged(const Archive *archive, const PakEntry *entry, const char *fault, CookError *error) {
    return cook_fail(error, COOK_ERROR_DAMAGED, "chunk %u %s", (unsigned)(entry - archive->entries), fault);
}

// Points `stored` at the checked bytes. Those of a file are in `block`, for the caller to release in any case.
static CookStatus fetch(const Archive *archive, const PakEntry *entry, const CookAllocator *allocator,
                        const uint8_t **stored, void **block, CookError *error) {
    if (archive->storage.is_file) {
        *stored = *block = cook_allocate(allocator, entry->stored_size, error);
        const CookStatus status =
            *block ? cook_storage_read(&archive->storage, entry->offset, *block, entry->stored_size, error)
                   : COOK_ERROR_MEMORY;
        if (status != COOK_OK) {
            return status;
        }
    } else {
        *stored = archive->storage.memory + entry->offset;
    }
    return XXH3_64bits(*stored, entry->stored_size) == entry->checksum
               ? COOK_OK
               : damaged(archive, entry, "fails its checksum", error);
}

CookStatus cook_archive_check(const Archive *archive, const PakEntry *entry, CookError *error) {
    const uint8_t *stored = NULL;
    void *block = NULL;
    const CookStatus status = fetch(archive, entry, &archive->allocator, &stored, &block, error);
    cook_release(&archive->allocator, block);
    return status;
}

static CookStatus inflate(const Archive *archive, const PakEntry *entry, const CookAllocator *allocator,
                          const uint8_t *stored, uint8_t **payload, CookError *error) {
    if (entry->size && ZSTD_findDecompressedSize(stored, entry->stored_size) != entry->size) {
        return damaged(archive, entry, "is not the size that the directory says", error);
    }
    const size_t decoder_size = ZSTD_estimateDCtxSize();
    uint8_t *bytes = cook_allocate(allocator, entry->size, error);
    void *workspace = bytes ? cook_allocate(allocator, decoder_size, error) : NULL;
    ZSTD_DCtx *decoder = workspace ? ZSTD_initStaticDCtx(workspace, decoder_size) : NULL;
    CookStatus status = COOK_OK;
    if (!workspace) {
        status = COOK_ERROR_MEMORY;
    } else if (!decoder) {
        status = cook_fail(error, COOK_ERROR_ARGUMENT, "the allocator's blocks are not aligned to 8 bytes");
    } else if (ZSTD_decompressDCtx(decoder, bytes, entry->size, stored, entry->stored_size) != entry->size) {
        status = damaged(archive, entry, "does not decompress", error);
    }
    cook_release(allocator, workspace);
    if (status == COOK_OK) {
        *payload = bytes;
    } else {
        cook_release(allocator, bytes);
    }
    return status;
}

CookStatus cook_archive_read(const Archive *archive, const PakEntry *entry, uint64_t limit,
                             const CookAllocator *allocator, uint8_t **payload, CookError *error) {
    if (entry->size > limit) {
        return damaged(archive, entry, "is larger than what it holds can be", error);
    }
    const uint8_t *stored = NULL;
    void *block = NULL;
    CookStatus status = fetch(archive, entry, allocator, &stored, &block, error);
    if (status == COOK_OK) {
        status = inflate(archive, entry, allocator, stored, payload, error);
    }
    cook_release(allocator, block);
    return status;
}
