/* Resolves the final role of each symbol, after the builder has counted them all. */
#ifndef MAZE_SYMBOL_RESOLVER_H
#define MAZE_SYMBOL_RESOLVER_H

#include "symbols.h"

/* Decides which symbols are endpoint marks, and fails on unknown or conflicting symbols. An
 * ambiguous endpoint does not fail the load: its error is stored in maze->deferred_errors. */
bool maze_resolve_symbols(const SymbolTable *symbols, Maze *maze, MazeError *error);

/* For a load that failed before the last row. If an unknown symbol was read, it is the more likely
 * cause, and an error about it replaces *error. */
void maze_override_error_if_symbol_unknown(const SymbolTable *symbols, MazeError *error);

/* Returns a hint if the first non-ASCII character of `text` is a special space, a full-width
 * character or a box-drawing character. Otherwise returns NULL. */
const char *maze_get_unicode_lookalike_hint(StringView text);

#endif
