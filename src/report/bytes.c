// The report's account of where the pak's bytes go.
#include "base/ranking.h"
#include "report/page.h"
#include "runtime/geometry_codec.h"
#include "runtime/texture_codec.h"

enum {
    LARGEST_SHOWN = 15,
};

typedef struct Share {
    const char *name;
    const char *link; // may be NULL
    uint64_t stored, loaded;
} Share;

static void show_shares(const Page *page, const char *heading, const Share *shares, size_t count) {
    Html *html = page->html;
    html_open(html, "table");
    html_open(html, "tr");
    html_element(html, "th", "%s", heading);
    html_element(html, "th.number", "In the pak");
    html_element(html, "th.number", "On the GPU");
    html_element(html, "th.share", "Share of the pak");
    html_close(html);
    for (const Share *share = shares; share < shares + count; share++) {
        const double percent = 100 * (double)share->stored / (double)cook_pak_size(page->level);
        html_open(html, "tr");
        html_open(html, "td");
        html_open(html, "a");
        if (share->link) {
            html_attribute(html, "href", "#%s", share->link);
        }
        html_text(html, "%s", share->name);
        html_close(html);
        html_close(html);
        html_element(html, "td.number", "%s", page_size_text(page, share->stored));
        html_element(html, "td.number", "%s", share->loaded ? page_size_text(page, share->loaded) : "");
        html_open(html, "td.share");
        html_attribute(html, "style", "--share:%.1f%%", percent);
        html_text(html, "%.1f%%", percent);
        html_close(html);
        html_close(html);
    }
    html_close(html);
}

static Share geometry_share(const Page *page, uint32_t index) {
    const CookWorld *world = page->world;
    const bool is_room = index < world->room_count;
    return (Share){
        .name = is_room ? text_format(page->arena, "Room %s", page_room_id(page, index))
                        : text_format(page->arena, "Model %s",
                                      cook_string(world, world->models[index - world->room_count].id)),
        .link = is_room ? text_format(page->arena, "room-%u", index) : NULL,
        .stored = cook_chunk_info(page->level, COOK_CHUNK_GEOMETRY, index).stored_size,
        .loaded = cook_geometry_decoded_size(world, index),
    };
}

static Share texture_share(const Page *page, uint32_t index) {
    const CookTexture *texture = &page->world->textures[index];
    return (Share){
        .name = cook_string(page->world, texture->name),
        .link = text_format(page->arena, "texture-%u", index),
        .stored = cook_chunk_info(page->level, COOK_CHUNK_TEXTURE, index).stored_size,
        .loaded = cook_texture_size(texture),
    };
}

void page_bytes(const Page *page) {
    const CookWorld *world = page->world;
    Share totals[] = {{.name = "Textures", .link = "textures"},
                      {.name = "Vertices and indices", .link = "rooms"},
                      {.name = "Records and directory", .stored = cook_pak_size(page->level)}};
    const uint32_t count = world->geometry_count + world->texture_count;
    Share *shares = ARENA_ARRAY(page->arena, Share, count);
    uint64_t *keys = ARENA_ARRAY(page->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const bool is_geometry = i < world->geometry_count;
        shares[i] = is_geometry ? geometry_share(page, i) : texture_share(page, i - world->geometry_count);
        keys[i] = ~shares[i].stored;
        totals[is_geometry].stored += shares[i].stored;
        totals[is_geometry].loaded += shares[i].loaded;
        totals[2].stored -= shares[i].stored;
    }
    const uint32_t *order = rank_keys(keys, count, page->arena);
    Share largest[LARGEST_SHOWN];
    uint32_t shown = 0;
    for (; shown < count && shown < LARGEST_SHOWN; shown++) {
        largest[shown] = shares[order[shown]];
    }
    html_open(page->html, "div.pair");
    show_shares(page, "Kind", totals, COUNT_OF(totals));
    show_shares(page, "Largest", largest, shown);
    html_close(page->html);
}
