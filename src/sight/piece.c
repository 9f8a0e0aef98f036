#include "sight/piece.h"

#define GRAZING 0.98 // the cosine of 11 degrees

bool piece_is_crossed(const Piece *piece, const Plane *plane, const Precision *precision) {
    bool below = false;
    bool above = false;
    for (uint32_t i = 0; i < piece->side_count && !(below && above); i++) {
        const Span span = polygon_span(piece->sides[i].polygon, plane);
        below |= span.low < -precision->noise;
        above |= span.high > precision->noise;
    }
    return below && above;
}

static void cut_sides(const Piece *piece, const CellNode *node, const Precision *precision, Piece parts[2],
                      Arena *arena) {
    Polygon cap = polygon_square(&node->plane, precision->middle, precision->radius, arena);
    for (uint32_t i = 0; i < piece->side_count; i++) {
        const Side *side = &piece->sides[i];
        Polygon halves[2];
        polygon_cut(cap, &side->node->plane, precision->noise, halves, arena);
        cap = halves[side->cell_side];
        polygon_cut(side->polygon, &node->plane, precision->noise, halves, arena);
        for (int half = 0; half < 2; half++) {
            if (halves[half].count) {
                parts[half].sides[parts[half].side_count++] = (Side){halves[half], side->node, side->cell_side};
            }
        }
    }
    for (int half = 0; half < 2 && cap.count; half++) {
        parts[half].sides[parts[half].side_count++] = (Side){cap, node, half};
    }
}

static void add_fragment(Piece *piece, Fragment fragment) {
    piece->fragments[piece->fragment_count++] = fragment;
}

// A face that runs under a plane at a shallow angle stays so close behind it, for a while, that it can win the depth
// test against what lies in the plane. So the piece in front gets that strip too.
static void add_grazing(Piece *front, Fragment fragment, Plane plane, double tolerance, Arena *arena) {
    plane.distance -= tolerance;
    Polygon halves[2];
    polygon_cut(fragment.polygon, &plane, 0, halves, arena);
    if (halves[ABOVE].count) {
        add_fragment(front, (Fragment){halves[ABOVE], ROLE_SHEER, 0, fragment.face, NULL});
    }
}

static void cut_fragment(const Fragment *fragment, const CellNode *node, const Precision *precision, Piece parts[2],
                         Arena *arena) {
    const double tolerance = precision->tolerance;
    const Span span = polygon_span(fragment->polygon, &node->plane);
    if (span.low > tolerance || span.high < -tolerance) {
        add_fragment(&parts[span.low > 0], *fragment);
        return;
    }
    const double cosine = vec3d_dot(fragment->face->plane.normal, node->plane.normal);
    if (fragment->role == ROLE_PENDING && span.low >= -tolerance && span.high <= tolerance && fabs(cosine) > 0.5) {
        add_fragment(&parts[cosine > 0],
                     (Fragment){fragment->polygon, ROLE_LINING, fragment->area, fragment->face, node});
        if (fragment->face->is_of_solid) {
            add_fragment(&parts[cosine < 0],
                         (Fragment){fragment->polygon, ROLE_BACKING, fragment->area, fragment->face, NULL});
        }
        return;
    }
    // Measured along the fragment, what is left uncut is under half the tolerance however shallow the angle.
    const double slack = tolerance / 2 * sqrt(fabs(1 - cosine * cosine)) + precision->noise;
    Polygon halves[2];
    polygon_cut(fragment->polygon, &node->plane, slack, halves, arena);
    for (int half = 0; half < 2; half++) {
        if (halves[half].count) {
            Fragment part = *fragment;
            part.polygon = halves[half];
            part.area =
                halves[half].corners == fragment->polygon.corners ? part.area : (float)polygon_area(halves[half]);
            add_fragment(&parts[half], part);
        }
    }
    if (fabs(cosine) > GRAZING && !halves[cosine > 0].count && fragment->role != ROLE_BACKING) {
        add_grazing(&parts[cosine > 0], *fragment, cosine > 0 ? node->plane : plane_flipped(node->plane), tolerance,
                    arena);
    }
}

void piece_cut(const Piece *piece, const CellNode *node, const Precision *precision, Piece parts[2], Arena *arena) {
    for (int half = 0; half < 2; half++) {
        parts[half] = (Piece){.sides = ARENA_ARRAY(arena, Side, piece->side_count + 1),
                              .fragments = ARENA_ARRAY(arena, Fragment, piece->fragment_count)};
    }
    cut_sides(piece, node, precision, parts, arena);
    for (uint32_t i = 0; i < piece->fragment_count; i++) {
        cut_fragment(&piece->fragments[i], node, precision, parts, arena);
    }
}

typedef LIST(Polygon) Polygons;

// Adds what a lining leaves uncovered of a polygon.
static void add_uncovered(Polygons *uncovered, Polygon polygon, const Plane *edges, uint32_t edge_count,
                          const Precision *precision, Arena *arena) {
    for (uint32_t i = 0; i < edge_count; i++) {
        if (polygon_span(polygon, &edges[i]).low > -precision->tolerance / 8) {
            LIST_PUSH(arena, uncovered, polygon);
            return;
        }
    }
    for (uint32_t i = 0; i < edge_count && polygon.count; i++) {
        if (polygon_span(polygon, &edges[i]).high > precision->tolerance) {
            Polygon halves[2];
            polygon_cut(polygon, &edges[i], precision->noise, halves, arena);
            LIST_PUSH(arena, uncovered, halves[ABOVE]);
            polygon = halves[BELOW];
        }
    }
}

static Polygons find_uncovered(const Piece *piece, const Side *side, const Precision *precision, Arena *arena) {
    const Vec3d inwards = vec3d_scale(side->node->plane.normal, side->cell_side == ABOVE ? 1 : -1);
    Polygons open = {0};
    Polygons next = {0};
    LIST_PUSH(arena, &open, side->polygon);
    for (uint32_t i = 0; i < piece->fragment_count && open.count; i++) {
        const Fragment *lining = &piece->fragments[i];
        if (lining->wall != side->node) {
            continue;
        }
        Plane *edges = ARENA_ARRAY(arena, Plane, lining->polygon.count);
        uint32_t edge_count = 0;
        for (uint32_t k = 0; k < lining->polygon.count; k++) {
            edge_count += polygon_edge_plane(lining->polygon, k, inwards, precision->noise, &edges[edge_count]);
        }
        if (edge_count >= 3) {
            next.count = 0;
            for (uint32_t k = 0; k < open.count; k++) {
                add_uncovered(&next, open.items[k], edges, edge_count, precision, arena);
            }
            const Polygons emptied = open;
            open = next;
            next = emptied;
        }
    }
    return open;
}

static void find_exits(Cell *cell, const Piece *piece, const Precision *precision, Arena *arena, Arena *scratch) {
    LIST(Side) exits = {0};
    for (uint32_t i = 0; i < piece->side_count; i++) {
        const Side *side = &piece->sides[i];
        const double height = plane_height(&side->node->plane, piece->sides[0].polygon.corners[0]);
        cell->volume += (float)(polygon_area(side->polygon) * fabs(height) / 3);
        const Polygons open = find_uncovered(piece, side, precision, scratch);
        for (uint32_t k = 0; k < open.count; k++) {
            Polygon exit = open.items[k];
            if (!is_narrower(polygon_area(exit), polygon_box(exit), precision->tolerance)) {
                exit.corners = arena_copy(arena, exit.corners, exit.count, sizeof(Vec3d));
                LIST_PUSH(scratch, &exits, (Side){exit, side->node, side->cell_side});
            }
        }
    }
    cell->exits = arena_copy(arena, exits.items, exits.count, sizeof(Side));
    cell->exit_count = exits.count;
}

static void find_contents(Cell *cell, const Piece *piece, Arena *arena, Arena *scratch) {
    CookContent *contents = ARENA_ARRAY(scratch, CookContent, piece->fragment_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < piece->fragment_count; i++) {
        const Fragment *fragment = &piece->fragments[i];
        if (fragment->role == ROLE_BACKING) {
            continue;
        }
        if (count == 0 || contents[count - 1].object != fragment->face->object) {
            contents[count++] = (CookContent){fragment->face->object, box_empty()};
        }
        contents[count - 1].box = box_union(contents[count - 1].box, polygon_box(fragment->polygon));
    }
    cell->contents = arena_copy(arena, contents, count, sizeof *contents);
    cell->content_count = count;
}

static void find_room(Cell *cell, const Piece *piece) {
    uint32_t room = COOK_NONE;
    float area = 0;
    float largest = 0;
    for (uint32_t i = 0; i < piece->fragment_count; i++) {
        const Fragment *fragment = &piece->fragments[i];
        cell->backed_area += fragment->role == ROLE_BACKING ? fragment->area : 0;
        if (fragment->role == ROLE_LINING) {
            area = (fragment->face->room == room ? area : 0) + fragment->area;
            room = fragment->face->room;
            if (area > largest) {
                largest = area;
                cell->room = room;
            }
            cell->lined_area += fragment->area;
            cell->has_floor |= fragment->face->is_floor;
        }
    }
}

Cell *piece_finish(const Piece *piece, const Precision *precision, Arena *arena, Arena *scratch) {
    Cell *cell = ARENA_ARRAY(arena, Cell, 1);
    *cell = (Cell){.room = COOK_NONE};
    find_exits(cell, piece, precision, arena, scratch);
    find_contents(cell, piece, arena, scratch);
    find_room(cell, piece);
    return cell;
}
