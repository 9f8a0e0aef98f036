// Where to cut a piece of space next. Any answer is safe: good ones give few cells, whose sides fall in the doorways.
#pragma once

#include "sight/piece.h"

// Returns false when the piece is a cell. A pending fragment whose plane misses the piece becomes sheer.
bool cuts_choose(Plane *plane, Piece *piece, const Precision *precision, const Site *site);
