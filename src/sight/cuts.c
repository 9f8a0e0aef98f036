#include "sight/cuts.h"

#include "sight/box_tree.h"

enum {
    CROWD = 96,      // fragments in a piece that is better halved than cut along one of them
    SAMPLES = 15,    // fragments that say where the middle of a crowd is
    SEAM_TRIALS = 8, // linings whose edges are tried as the seam between two rooms
};

// A plane along an axis with about half the fragments on each side, unless too many would cross it.
static bool halve(Plane *plane, const Piece *piece, const Precision *precision) {
    const Fragment *samples[SAMPLES];
    CookVec3 middles[SAMPLES];
    CookBox spread = box_empty();
    for (uint32_t i = 0; i < SAMPLES; i++) {
        samples[i] = &piece->fragments[(2 * (uint64_t)i + 1) * piece->fragment_count / (2 * SAMPLES)];
        middles[i] = vec3d_rounded(polygon_middle(samples[i]->polygon));
        spread = box_with_point(spread, middles[i]);
    }
    const int axis = box_longest_axis(spread);
    for (uint32_t i = 0; i < SAMPLES; i++) {
        // Corners are likelier than middles to be on a line that crosses nothing.
        *plane = plane_through(samples[i]->polygon.corners[0], (Vec3d){axis == 0, axis == 1, axis == 2});
        uint32_t counts[2] = {0, 0};
        for (uint32_t k = 0; k < SAMPLES; k++) {
            const Span span = polygon_span(samples[k]->polygon, plane);
            counts[BELOW] += span.low < 0 && span.high <= precision->tolerance;
            counts[ABOVE] += span.high > 0 && span.low >= -precision->tolerance;
        }
        if (min_u32(counts[BELOW], counts[ABOVE]) >= SAMPLES / 3 && piece_is_crossed(piece, plane, precision)) {
            return true;
        }
    }
    return false;
}

// Large faces first: walls then come before jambs, and their planes are the most exact.
static bool follow_largest_face(Plane *plane, Piece *piece, const Precision *precision) {
    for (;;) {
        Fragment *largest = NULL;
        for (Fragment *fragment = piece->fragments; fragment < piece->fragments + piece->fragment_count; fragment++) {
            if (fragment->role == ROLE_PENDING && (!largest || fragment->area > largest->area)) {
                largest = fragment;
            }
        }
        if (!largest) {
            return false;
        }
        *plane = largest->face->plane;
        if (piece_is_crossed(piece, plane, precision)) {
            return true;
        }
        largest->role = ROLE_SHEER;
    }
}

// The area of the linings that are on the wrong side, if those of `room` belong below the plane and all others above.
static float misplaced_area(const Piece *piece, const Plane *plane, uint32_t room, double slack) {
    float area = 0;
    for (uint32_t i = 0; i < piece->fragment_count; i++) {
        const Fragment *fragment = &piece->fragments[i];
        if (fragment->role == ROLE_LINING) {
            const Span span = polygon_span(fragment->polygon, plane);
            area += (fragment->face->room == room ? span.high > slack : span.low < -slack) ? fragment->area : 0;
        }
    }
    return area;
}

// Where the linings of one room end and those of another begin, as in the middle of a doorway, there is no face to
// cut along. The cut stands on the edge of a lining.
static bool follow_seam(Plane *plane, const Piece *piece, const Precision *precision, const Site *site) {
    const double slack = site->room_size / 1024;
    float best_gain = site->room_size * site->room_size / 8192;
    bool found = false;
    for (uint32_t first = 0, end; first < piece->fragment_count && piece->fragment_count <= 4 * CROWD; first = end) {
        const uint32_t room = piece->fragments[first].face->room;
        float areas[2] = {0, 0}; // of the other rooms, and of this one
        end = first;
        for (uint32_t i = 0; i < piece->fragment_count; i++) {
            const Fragment *fragment = &piece->fragments[i];
            areas[fragment->face->room == room] += fragment->role == ROLE_LINING ? fragment->area : 0;
            end = fragment->face->room == room ? i + 1 : end;
        }
        const float uncut = min_float(areas[0], areas[1]);
        for (uint32_t i = first; i < end && uncut > best_gain; i++) {
            const Fragment *lining = &piece->fragments[i];
            if (lining->role != ROLE_LINING || lining->area * 2 * SEAM_TRIALS < areas[1]) {
                continue;
            }
            for (uint32_t edge = 0; edge < lining->polygon.count; edge++) {
                Plane trial;
                if (polygon_edge_plane(lining->polygon, edge, lining->face->plane.normal, slack, &trial)) {
                    const float gain = uncut - misplaced_area(piece, &trial, room, slack);
                    if (gain > best_gain && gain > uncut / 3 && piece_is_crossed(piece, &trial, precision)) {
                        *plane = trial;
                        best_gain = gain;
                        found = true;
                    }
                }
            }
        }
    }
    return found;
}

bool cuts_choose(Plane *plane, Piece *piece, const Precision *precision, const Site *site) {
    uint32_t opaque_count = 0;
    for (uint32_t i = 0; i < piece->fragment_count && opaque_count <= CROWD; i++) {
        opaque_count += piece->fragments[i].role != ROLE_SHEER;
    }
    return (opaque_count > CROWD && halve(plane, piece, precision)) || follow_largest_face(plane, piece, precision) ||
           follow_seam(plane, piece, precision, site);
}
