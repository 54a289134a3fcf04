/* Cell symbols: their configuration, the role of each, and the table that interns them. */
#ifndef MAZE_SYMBOLS_H
#define MAZE_SYMBOLS_H

#include "grid.h"
#include "util/input.h"
#include "util/scan.h"
#include "util/unicode.h"

/* The default endpoint marks, in uppercase. Lowercase letters are equivalent. */
#define DEFAULT_START_MARKS "SA2"
#define DEFAULT_EXIT_MARKS "EGFB3"

enum {
    LINE_PREFIX_BYTES = 128, /* of a line that are inspected to classify it */
    SYMBOL_ID_COUNT = 256
};

typedef enum {
    ROLE_WALL = 1,
    ROLE_OPEN = 2,
    ROLE_START = 4,
    ROLE_EXIT = 8,
    ROLE_UNKNOWN = 16,
    ROLE_EXPLICIT = 32,      /* --start or --exit lists it */
    ROLE_IMPLICIT = 64,      /* it has its role because --wall or --open does not list it */
    ROLE_DEMOTED_MARK = 128, /* a default mark that was resolved to an open cell */
    ROLE_REQUIRED = 256,     /* only --must-reach lists it: open, but not a symbol for open space */
    ROLE_MARK = ROLE_START | ROLE_EXIT,
    ROLE_UNLISTED = ROLE_UNKNOWN | ROLE_IMPLICIT /* neither a default nor listed by an option */
} SymbolRole;

typedef enum {
    SYMBOLS_DEFAULT,   /* an unlisted symbol is an error */
    SYMBOLS_WALL_LIST, /* --wall: an unlisted symbol is open */
    SYMBOLS_OPEN_LIST  /* --open: an unlisted value is a wall */
} SymbolMode;

/* A symbol is one character, such as '#'. A value may be longer, such as 41 or true. Lists of
 * values are comma-separated. */
typedef struct {
    const MazeSyntax *syntax; /* not NULL */
    SymbolMode mode;
    StringView wall_symbols, open_symbols;
    StringView open_values, required_values;
    StringView endpoint_values[ENDPOINT_COUNT];
    bool has_default_marks; /* false in a Moving AI map, where S and G are terrain */
    MazeCoords coords;
} SymbolConfig;

/* `syntax` may be NULL, and must outlive the result. */
SymbolConfig maze_make_symbol_config(const MazeSyntax *syntax);

static inline bool has_explicit_endpoint_symbol(const SymbolConfig *config, Endpoint endpoint)
{
    return config->endpoint_values[endpoint].length > 0;
}

static inline unsigned get_endpoint_role(Endpoint endpoint)
{
    return endpoint == ENDPOINT_START ? ROLE_START : ROLE_EXIT;
}

/* Returns the SymbolRole flags of the cell `name`. */
unsigned maze_get_symbol_role(const SymbolConfig *config, StringView name);

/* Returns the flags that `name` has if it is not an endpoint mark: under --wall W, S is open. */
unsigned maze_get_role_ignoring_endpoint_marks(const SymbolConfig *config, StringView name);

static inline bool is_symbol_not_in_defaults_or_options(const SymbolConfig *config, StringView name)
{
    return (maze_get_symbol_role(config, name) & ROLE_UNLISTED) != 0;
}

static inline bool is_ascii_symbol(StringView name)
{
    return name.length == 1 && char_is_ascii(name.bytes[0]);
}

/* Tests for a space, or a visible character that is not a separator, quote or bracket. */
bool maze_is_valid_symbol(StringView character);

/* Tests for a name such as red, which selects a marker in an image. */
bool maze_is_marker_color_name(StringView name);

/* Tests for one of █ ▓ ■ ⬛. */
bool maze_is_solid_block_character(StringView name);

/* Tests whether `field` is unambiguously one cell: a character, a value such as 1.0, -1 or true, or
 * a value that --open lists. */
bool maze_is_field_single_cell(const SymbolConfig *config, StringView field);

/* Tests for an error value such as #DIV/0!. */
bool maze_is_spreadsheet_error(StringView field);

/* Tests for NaN, null, a spreadsheet error or the like. */
bool maze_is_missing_value(StringView field);

/* Tests whether the first LINE_PREFIX_BYTES of `line` contain a word: two different adjacent
 * letters, an assignment such as n=3, or two different non-ASCII characters. Listed symbols, as in
 * "SE", do not count, nor do l, I, O and o, which are typos for 1 and 0. */
bool maze_contains_non_cell_word(const SymbolConfig *config, StringView line);

/* ---- Interning ---- */

/* In a split row, each cell is the one-byte id of its symbol. An ASCII character is its own id. Any
 * other name, such as █ or 41, is assigned an id of 128 or more. */
typedef struct {
    StringView name;
    char id;
    bool is_required;        /* --must-reach lists it, whatever its role */
    unsigned role;           /* SymbolRole flags */
    SourceLocation location; /* of the first occurrence */
    size_t count;            /* of occurrences; for walls and open cells, exact only below 2 */
    size_t edge_count;       /* of occurrences in the first row, first column or last column */
    char name_bytes[CELL_VALUE_SIZE];
} Symbol;

typedef struct {
    const SymbolConfig *config;
    Symbol *begin, *end; /* in order of first occurrence; the capacity is SYMBOL_ID_COUNT */
    uint8_t index_by_id[SYMBOL_ID_COUNT]; /* 1 + the symbol's index, or 0 */
    size_t assigned_id_count;
} SymbolTable;

static inline bool has_symbol_id(const SymbolTable *symbols, char id)
{
    return symbols->index_by_id[(unsigned char)id] != 0;
}

/* Returns NULL if `id` has not occurred. */
static inline Symbol *get_symbol_by_id(const SymbolTable *symbols, char id)
{
    const size_t index = symbols->index_by_id[(unsigned char)id];
    return index == 0 ? NULL : symbols->begin + index - 1;
}

/* Returns the first symbol after `previous` that has one of `roles`, or NULL. If `previous` is
 * NULL, the search starts at the first symbol. */
const Symbol *maze_find_symbol_by_role(const SymbolTable *symbols, unsigned roles,
                                       const Symbol *previous);

/* Returns the symbol for `name`, adding it if it is new. `position` points to the cell in `row`. */
Symbol *maze_intern_symbol(SymbolTable *symbols, StringView name, SourceSpan row,
                           const char *position);

#endif
