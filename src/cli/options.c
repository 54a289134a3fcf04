/* The command line. One table of options drives both the parser and --help. */
#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_LIMIT = 1000
};

typedef struct {
    const char *heading;    /* in the help, above the first option of a group */
    char letter;            /* or NUL */
    const char *name;       /* with its dashes */
    const char *value_name; /* its name in the help, in brackets if it may be left out; or NULL */
    const char *help;
    /* Parses `value` into a member of the Request, and returns false if it is invalid. NULL if the
     * entry in Request.values is sufficient. */
    bool (*parse)(const char *value, void *member);
    size_t member_offset; /* of that member in Request */
    const char *expected; /* describes a valid value, for the error message */
} Option;

/* Parses a decimal integer, and returns a pointer past it, or NULL. */
static const char *parse_integer_prefix(const char *text, long *number)
{
    char *end = NULL;
    if (!isdigit((unsigned char)text[*text == '-'])) {
        return NULL;
    }
    errno = 0;
    *number = strtol(text, &end, 10);
    return errno == 0 ? end : NULL;
}

/* Parses 3,4, or (3, 4) as the summary line writes it. The numbers are stored as written, until
 * apply_coords_and_corners_to_endpoints() applies --coords. */
static bool parse_cell(const char *text, MazeCell *cell)
{
    const bool has_parentheses = *text == '(';
    text = parse_integer_prefix(text + has_parentheses, &cell->row);
    if (text == NULL || *text != ',') {
        return false;
    }
    text = parse_integer_prefix(text + 1 + strspn(text + 1, " "), &cell->col);
    return text != NULL && strcmp(text, has_parentheses ? ")" : "") == 0;
}

/* Returns the index of the value among the names, or -1. The list of names ends with NULL. */
static int find_choice(const char *value, const char *const *names)
{
    for (int i = 0; names[i] != NULL; i++) {
        if (strcmp(value, names[i]) == 0) {
            return i;
        }
    }
    return -1;
}

#define FIND_CHOICE(value, ...) find_choice(value, (const char *const[]){__VA_ARGS__, NULL})

/* ---- Value parsers ---- */

static bool set_flag_option_true(const char *value, void *flag)
{
    (void)value;
    *(bool *)flag = true;
    return true;
}

static bool store_string_option_value(const char *value, void *text)
{
    *(const char **)text = value;
    return true;
}

static bool parse_non_negative_integer(const char *value, void *count)
{
    long number = 0;
    const char *end = parse_integer_prefix(value, &number);
    *(size_t *)count = (size_t)number;
    return end != NULL && *end == '\0' && *value != '-';
}

static bool parse_positive_integer(const char *value, void *count)
{
    return parse_non_negative_integer(value, count) && *(size_t *)count > 0;
}

static bool parse_optional_delay_ms(const char *value, void *count)
{
    return *value == '\0' || parse_non_negative_integer(value, count);
}

static bool parse_threshold(const char *value, void *member)
{
    MazeSyntax *syntax = member;
    size_t threshold = 0;
    syntax->has_threshold = parse_non_negative_integer(value, &threshold) && threshold <= UINT8_MAX;
    syntax->threshold = (unsigned)threshold;
    return syntax->has_threshold;
}

static bool parse_format(const char *value, void *format)
{
    return maze_format_find(value, format);
}

static bool parse_solver(const char *value, void *solver)
{
    const int choice = FIND_CHOICE(value, "shortest", "stack");
    *(MazeSolver *)solver = (MazeSolver)choice;
    return choice >= 0;
}

static bool parse_coords(const char *value, void *coords)
{
    const int choice = FIND_CHOICE(value, "rc0", "rc1", "xy0", "xy1");
    *(MazeCoords *)coords = (MazeCoords)(MAZE_COORDS_RC0 + choice);
    return choice >= 0;
}

static bool parse_diagonal_mode(const char *value, void *moves)
{
    const int choice = FIND_CHOICE(value, "", "strict");
    *(MazeMoves *)moves = (MazeMoves)(MAZE_MOVES_DIAGONAL + choice);
    return choice >= 0;
}

/* *color already holds the right value for "auto", so "auto" leaves it unchanged. */
static bool parse_color_mode(const char *value, void *color)
{
    const int choice = FIND_CHOICE(value, "auto", "always", "never");
    *(bool *)color = choice == 0 ? *(bool *)color : choice == 1;
    return choice >= 0;
}

/* ---- Endpoints, which set several members of the Request ---- */

/* Returns a MazeSide, or 0 if `value` is not the name of one. */
static unsigned parse_side(const char *value)
{
    const int choice = FIND_CHOICE(value, "top", "bottom", "left", "right", "edge");
    return choice < 0 ? 0 : (unsigned)MAZE_SIDE_TOP << choice;
}

/* A value that begins with a non-ASCII byte is accepted here, and validated by the library. */
static bool is_single_symbol(const char *value)
{
    return strlen(value) == 1 || (unsigned char)*value > SCHAR_MAX;
}

/* Any longer value, such as the tile number 105, is an endpoint only under --open. */
static bool is_symbol_or_color(const char *value)
{
    return is_single_symbol(value) ||
           FIND_CHOICE(value, "red", "yellow", "green", "cyan", "blue", "magenta") >= 0;
}

static bool has_cell_syntax(const char *value)
{
    return !is_single_symbol(value) && (*value == '\0' || strpbrk(value, ",;( ") != NULL);
}

static bool parse_start(const char *value, void *request_pointer)
{
    Request *request = request_pointer;
    if (has_cell_syntax(value)) {
        request->options.start = &request->start;
        return parse_cell(value, &request->start);
    }
    request->options.start_side = parse_side(value);
    request->syntax.start_symbol = parse_side(value) == 0 ? value : NULL;
    return true;
}

/* Appends `value` to a comma-separated list, which has the capacity for all arguments. */
static void append_symbols(char *list, const char *value)
{
    char *end = strchr(list, '\0');
    snprintf(end, strlen(value) + 2, "%s%s", end == list ? "" : ",", value);
}

static bool parse_exit(const char *value, void *request_pointer)
{
    Request *request = request_pointer;
    if (has_cell_syntax(value)) {
        return parse_cell(value, &request->exits[request->options.exit_count++]);
    }
    if (parse_side(value) != 0) {
        request->options.exit_sides |= parse_side(value);
    } else if (strcmp(value, "none") == 0) {
        request->options.no_exit = true;
    } else {
        append_symbols(request->exit_symbols, value);
        if (!is_symbol_or_color(value)) {
            request->long_exit_symbol = value;
        }
    }
    return true;
}

static bool parse_required_symbols(const char *value, void *request_pointer)
{
    Request *request = request_pointer;
    append_symbols(request->required_symbols, value);
    request->syntax.required_symbols = request->required_symbols;
    request->options.gates.reach_required = true;
    return *value != '\0';
}

/* ---- Grading options ---- */

static bool store_nonblank_string_option_value(const char *value, void *text)
{
    return value[strspn(value, " \t\n")] != '\0' && store_string_option_value(value, text);
}

static bool parse_no_route_text(const char *value, void *request_pointer)
{
    Request *request = request_pointer;
    request->rules.no_route = request->no_route;
    request->rules.no_route_count++;
    return store_nonblank_string_option_value(
        value, &request->no_route[request->rules.no_route_count - 1]);
}

static bool parse_answer_coords(const char *value, void *member)
{
    MazeAnswerRules *rules = member;
    rules->any_coords = strcmp(value, "any") == 0;
    return rules->any_coords || parse_coords(value, &rules->coords);
}

#define MEMBER(member) offsetof(Request, member)

/* clang-format off */
static const Option option_table[OPTION_COUNT] = {
    [OPTION_WALL] = {"Reading", 0, "--wall", "SYMBOLS",
        "these are walls and all others are open",
        store_string_option_value, MEMBER(syntax.walls), NULL},
    [OPTION_OPEN] = {NULL, 0, "--open", "VALUES",
        "these, such as 0-9,41, are open and others are walls",
        store_string_option_value, MEMBER(syntax.open_values), NULL},
    [OPTION_COORDS] = {NULL, 0, "--coords", "KIND",
        "rc0 (row,col from 0; default), rc1, xy0 (x,y) or xy1",
        parse_coords, MEMBER(syntax.coords), "rc0, rc1, xy0 or xy1"},
    [OPTION_BATCH] = {NULL, 0, "--batch", NULL,
        "read many mazes, split at blank lines or after each list", NULL, 0, NULL},
    [OPTION_PIXELS] = {NULL, 0, "--pixels", NULL,
        "make each pixel of an image a cell",
        set_flag_option_true, MEMBER(syntax.pixels), NULL},
    [OPTION_THRESHOLD] = {NULL, 0, "--threshold", "N",
        "a pixel with luma up to N (0 to 255) is a wall",
        parse_threshold, MEMBER(syntax), "an integer from 0 to 255"},

    [OPTION_START] = {"Endpoints", 0, "--start", "WHERE",
        "ROW,COL, a symbol, a colour, a side such as top, or edge",
        parse_start, 0, "ROW,COL, one symbol, a colour, top, bottom, left, right or edge"},
    [OPTION_EXIT] = {NULL, 0, "--exit", "WHERE",
        "as --start, or none; edge is any other gap; repeatable",
        parse_exit, 0, "ROW,COL, one symbol, a colour, top, bottom, left, right, edge or none"},
    [OPTION_CORNERS] = {NULL, 0, "--corners", NULL,
        "go from the top left to the bottom right", NULL, 0, NULL},

    [OPTION_SOLVER] = {"Solving", 's', "--solver", "NAME",
        "shortest (default) or stack (backtracking)",
        parse_solver, MEMBER(options.solver), "shortest or stack"},
    [OPTION_ORDER] = {NULL, 0, "--order", "DIRS",
        "the order of directions; default UDLR",
        store_string_option_value, MEMBER(options.order), NULL},
    [OPTION_DIAGONAL] = {NULL, 0, "--diagonal", "[=HOW]",
        "move diagonally too; =strict: not past a wall's corner",
        parse_diagonal_mode, MEMBER(options.moves), "strict, or no value"},

    [OPTION_FORMAT] = {"Output", 'f', "--format", "NAME",
        "see below; default grid or drawing",
        parse_format, MEMBER(style.format), "a format that --help lists"},
    [OPTION_QUIET] = {NULL, 'q', "--quiet", NULL,
        "print nothing on standard output", NULL, 0, NULL},
    [OPTION_FAILURES] = {NULL, 0, "--failures", NULL,
        "print only what fails, and then the totals", NULL, 0, NULL},
    [OPTION_ANIMATE] = {NULL, 0, "--animate", "[=MS]",
        "first play the trace, with MS milliseconds per event",
        parse_optional_delay_ms, MEMBER(delay_ms), "milliseconds"},
    [OPTION_LIMIT] = {NULL, 0, "--limit", "N",
        "maximum number of routes for -f routes; default 1000",
        parse_positive_integer, MEMBER(style.max_routes), "an integer from 1"},
    [OPTION_COLOR] = {NULL, 0, "--color", "WHEN",
        "auto (default), always or never",
        parse_color_mode, MEMBER(style.color), "auto, always or never"},

    [OPTION_MIN_MOVES] = {"Gates", 0, "--min-moves", "N",
        "reject a maze whose shortest route is shorter",
        parse_non_negative_integer, MEMBER(options.gates.min_moves), "a non-negative integer"},
    [OPTION_MAX_MOVES] = {NULL, 0, "--max-moves", "N",
        "reject a maze whose shortest route is longer",
        parse_non_negative_integer, MEMBER(options.gates.max_moves), "a non-negative integer"},
    [OPTION_UNIQUE] = {NULL, 0, "--unique", NULL,
        "reject a maze whose shortest route is tied",
        set_flag_option_true, MEMBER(options.gates.unique), NULL},
    [OPTION_CONNECTED] = {NULL, 0, "--connected", NULL,
        "reject a maze with an open cell that cannot be reached",
        set_flag_option_true, MEMBER(options.gates.connected), NULL},
    [OPTION_MUST_REACH] = {NULL, 0, "--must-reach", "SYMBOLS",
        "reject a maze where one of these symbols is unreachable",
        parse_required_symbols, 0, "symbols, separated by commas"},

    [OPTION_CHECK] = {"Grading", 0, "--check", "ANSWER",
        "grade the route in this file", NULL, 0, NULL},
    [OPTION_GRADE] = {NULL, 0, "--grade", "MAZE",
        "grade each FILE as an answer to this maze", NULL, 0, NULL},
    [OPTION_OPTIMAL] = {NULL, 0, "--optimal", NULL,
        "let only a shortest route pass", NULL, 0, NULL},
    [OPTION_ANSWER_AFTER] = {NULL, 0, "--answer-after", "TEXT",
        "grade only what follows the last TEXT in each answer",
        store_nonblank_string_option_value, MEMBER(rules.after), "nonblank text"},
    [OPTION_NO_ROUTE] = {NULL, 0, "--no-route", "TEXT",
        "an answer with this TEXT says \"no route\"; repeatable",
        parse_no_route_text, 0, "nonblank text"},
    [OPTION_ANSWER_COORDS] = {NULL, 0, "--answer-coords", "KIND",
        "how the answers write cells: as for --coords, or any",
        parse_answer_coords, MEMBER(rules), "rc0, rc1, xy0, xy1 or any"},

    [OPTION_HELP] = {"About", 'h', "--help", NULL, "print this help", NULL, 0, NULL},
    [OPTION_VERSION] = {NULL, 'V', "--version", NULL, "print the version", NULL, 0, NULL},
};
/* clang-format on */

/* ---- Parsing the arguments ---- */

typedef struct {
    Request *request;
    Console *console;
    const char *const *next, *const *end;
    size_t file_capacity;
} Parser;

static const Option *find_short_option(char letter)
{
    const Option *option = option_table;
    while (option < option_table + OPTION_COUNT && option->letter != letter) {
        option++;
    }
    return option < option_table + OPTION_COUNT ? option : NULL;
}

static const Option *find_long_option(const char *name, size_t length)
{
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        if (strlen(option->name) == length && strncmp(option->name, name, length) == 0) {
            return option;
        }
    }
    return NULL;
}

static bool report_invalid_value(Console *console, const Option *option, const char *value)
{
    PRINT_DIAGNOSTIC(console, option->name, " cannot be '", value, "'; expected ",
                     option->expected);
    return false;
}

/* Only --exit, --must-reach and --no-route accumulate values. Any other option may be repeated only
 * with the same value, and --check and --grade not at all. */
static bool is_repetition_allowed(OptionId id, const char *previous_value, const char *value)
{
    if (previous_value == NULL || id == OPTION_EXIT || id == OPTION_MUST_REACH ||
        id == OPTION_NO_ROUTE) {
        return true;
    }
    const bool names_file = id == OPTION_CHECK || id == OPTION_GRADE;
    return !names_file && strcmp(previous_value, value) == 0;
}

static bool parse_and_store_option_value(const Parser *parser, const Option *option,
                                         const char *value)
{
    const OptionId id = (OptionId)(option - option_table);
    if (!is_repetition_allowed(id, parser->request->values[id], value)) {
        PRINT_DIAGNOSTIC(parser->console, option->name, " is given twice; keep one");
        return false;
    }
    parser->request->values[id] = value;
    return option->parse == NULL ||
           option->parse(value, (char *)parser->request + option->member_offset) ||
           report_invalid_value(parser->console, option, value);
}

/* An optional value must be attached with =, except in "--diagonal strict", which is unambiguous.
 */
static bool is_next_argument_value(const Parser *parser, const Option *option)
{
    if (parser->next == parser->end || option->value_name == NULL) {
        return false;
    }
    return option->value_name[0] != '[' ||
           (option == &option_table[OPTION_DIAGONAL] && strcmp(*parser->next, "strict") == 0);
}

/* `attached` is a value in the same argument as the option, such as json in --format=json; or
 * NULL. */
static bool parse_option(Parser *parser, const Option *option, const char *attached)
{
    if (attached != NULL && option->value_name == NULL) {
        PRINT_DIAGNOSTIC(parser->console, option->name, " takes no value");
        return false;
    }
    if (attached != NULL || is_next_argument_value(parser, option)) {
        return parse_and_store_option_value(parser, option,
                                            attached != NULL ? attached : *parser->next++);
    }
    if (option->value_name != NULL && option->value_name[0] != '[') {
        PRINT_DIAGNOSTIC(parser->console, option->name, " needs a value: ", option->name, " ",
                         option->value_name);
        return false;
    }
    return parse_and_store_option_value(parser, option, "");
}

static bool report_unknown_option(const Parser *parser, const char *argument)
{
    PRINT_DIAGNOSTIC(parser->console, "unknown option '", argument, "'; see mazesolve --help");
    return false;
}

static bool parse_long_option(Parser *parser, const char *argument)
{
    const size_t length = strcspn(argument, "=");
    const Option *option = find_long_option(argument, length);
    if (option == NULL) {
        return report_unknown_option(parser, argument);
    }
    return parse_option(parser, option, argument[length] == '=' ? argument + length + 1 : NULL);
}

/* Parses a group of short options, as in -qs stack, -fjson and -f=json. */
static bool parse_short_options(Parser *parser, const char *argument)
{
    for (const char *letter = argument + 1; *letter != '\0'; letter++) {
        const Option *option = find_short_option(*letter);
        if (option == NULL) {
            return report_unknown_option(parser, argument);
        }
        if (option->value_name != NULL) {
            return parse_option(parser, option,
                                letter[1] == '\0' ? NULL : letter + 1 + (letter[1] == '='));
        }
        parse_option(parser, option, NULL);
    }
    return true;
}

static bool add_file(void *context, const char *name)
{
    Parser *parser = context;
    Request *request = parser->request;
    if (request->file_count == parser->file_capacity) {
        char **files = realloc(request->files, (2 * request->file_count + 1) * sizeof *files);
        if (files == NULL) {
            return false;
        }
        request->files = files;
        parser->file_capacity = 2 * request->file_count + 1;
    }
    char *copy = malloc(strlen(name) + 1);
    if (copy == NULL) {
        return false;
    }
    request->files[request->file_count++] = memcpy(copy, name, strlen(name) + 1);
    return true;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Adds the file that the argument names, or the files that match it if it is a pattern. As in a
 * Unix shell, the matches are sorted, and a pattern with no match is kept as a file name. */
static bool add_matching_files(Parser *parser, const char *argument)
{
    Request *request = parser->request;
    const size_t before = request->file_count;
    const bool is_pattern =
        parser->console->expand_wildcards != NULL && strpbrk(argument, "*?") != NULL;
    if ((is_pattern && !parser->console->expand_wildcards(argument, add_file, parser)) ||
        (request->file_count == before && !add_file(parser, argument))) {
        PRINT_DIAGNOSTIC(parser->console, "out of memory");
        return false;
    }
    qsort(request->files + before, request->file_count - before, sizeof *request->files,
          compare_paths);
    return true;
}

/* Stops at --help, so that it works whatever follows it. */
static bool parse_arguments(Parser *parser)
{
    bool only_files = false;
    bool ok = true;
    while (ok && parser->next < parser->end && !request_has_option(parser->request, OPTION_HELP)) {
        const char *argument = *parser->next++;
        if (only_files || argument[0] != '-' || argument[1] == '\0') {
            ok = add_matching_files(parser, argument);
        } else if (strcmp(argument, "--") == 0) {
            only_files = true;
        } else {
            ok = argument[1] == '-' ? parse_long_option(parser, argument)
                                    : parse_short_options(parser, argument);
        }
    }
    return ok;
}

static bool convert_cell_coordinates(MazeCoords coords, MazeCell *cell)
{
    return maze_cell_from_coords(coords, cell->row, cell->col, cell);
}

/* Converts the endpoints from the notation of --coords to zero-based rows and columns. */
static bool apply_coords_and_corners_to_endpoints(Request *request, Console *console)
{
    MazeOptions *options = &request->options;
    const MazeCoords coords = request->syntax.coords;
    bool ok = options->start == NULL || convert_cell_coordinates(coords, &request->start);
    for (size_t i = 0; ok && i < options->exit_count; i++) {
        ok = convert_cell_coordinates(coords, &request->exits[i]);
    }
    if (!ok) {
        PRINT_DIAGNOSTIC(console, "--coords ", request->values[OPTION_COORDS],
                         " counts from 1, so no cell has a 0");
    }
    /* In an image, ROW,COL always means a pixel. The cells of --corners do not. */
    if (options->start != NULL || options->exit_count > 0) {
        request->syntax.pixels = true;
    }
    if (request_has_option(request, OPTION_CORNERS)) {
        request->start = (MazeCell){0, 0};
        options->start = &request->start;
        request->exits[options->exit_count++] = (MazeCell){-1, -1};
    }
    return ok;
}

static bool set_and_validate_endpoint_symbols(Request *request, Console *console)
{
    MazeSyntax *syntax = &request->syntax;
    syntax->exit_symbols = request->exit_symbols;
    if (request_has_option(request, OPTION_OPEN)) {
        return true;
    }
    if (syntax->start_symbol != NULL && !is_symbol_or_color(syntax->start_symbol)) {
        return report_invalid_value(console, &option_table[OPTION_START], syntax->start_symbol);
    }
    return request->long_exit_symbol == NULL ||
           report_invalid_value(console, &option_table[OPTION_EXIT], request->long_exit_symbol);
}

bool request_parse(Request *request, int count, const char *const *arguments, Console *console)
{
    /* The arrays are sized for the worst case. One argument adds at most one exit, one --no-route
     * text, or its own bytes and a comma to a list of symbols. */
    size_t bytes = 2;
    for (int i = 0; i < count; i++) {
        bytes += strlen(arguments[i]) + 1;
    }
    *request = (Request){.exits = calloc((size_t)count + 1, sizeof *request->exits),
                         .exit_symbols = calloc(bytes, 1),
                         .required_symbols = calloc(bytes, 1),
                         .no_route = calloc((size_t)count + 1, sizeof *request->no_route),
                         .style = {.color = console->out_supports_ansi && console->is_color_enabled,
                                   .max_routes = DEFAULT_LIMIT}};
    if (request->exits == NULL || request->exit_symbols == NULL ||
        request->required_symbols == NULL || request->no_route == NULL) {
        PRINT_DIAGNOSTIC(console, "out of memory");
        return false;
    }
    Parser parser = {request, console, arguments + (count > 0), arguments + count, 0};
    if (!parse_arguments(&parser) || !set_and_validate_endpoint_symbols(request, console) ||
        !apply_coords_and_corners_to_endpoints(request, console)) {
        return false;
    }
    request->options.exits = request->exits;
    request->options.gates.has_max_moves = request_has_option(request, OPTION_MAX_MOVES);
    request->style.labelled =
        request_has_several_mazes(request) || request_has_option(request, OPTION_GRADE);
    if ((request_has_option(request, OPTION_CHECK) || request_has_option(request, OPTION_GRADE)) &&
        !request_has_option(request, OPTION_FORMAT)) {
        request->style.format = MAZE_FORMAT_VERDICT;
    }
    return true;
}

void request_free(Request *request)
{
    for (size_t i = 0; i < request->file_count; i++) {
        free(request->files[i]);
    }
    free(request->files);
    free(request->exits);
    free(request->exit_symbols);
    free(request->required_symbols);
    free(request->no_route);
}

/* ---- The help ---- */

static void print_option_help(FILE *stream, const Option *option)
{
    const char *value = option->value_name == NULL ? "" : option->value_name;
    const char *before_value = *value == '[' ? "" : " ";
    char usage[32];
    if (option->letter == '\0') {
        snprintf(usage, sizeof usage, "%s%s%s", option->name, before_value, value);
    } else {
        snprintf(usage, sizeof usage, "-%c, %s%s%s", option->letter, option->name, before_value,
                 value);
    }
    if (option->heading != NULL) {
        fprintf(stream, "\n%s:\n", option->heading);
    }
    fprintf(stream, "  %-21s %s\n", usage, option->help);
}

static void print_format_help(FILE *stream)
{
    for (MazeFormat format = 0; maze_format_info(format) != NULL; format++) {
        const MazeFormatInfo *info = maze_format_info(format);
        if (info->name != NULL) {
            fprintf(stream, "  %-21s %s\n", info->name, info->description);
        }
    }
}

void print_help(FILE *stream)
{
    fputs("Examples:\n"
          "  mazesolve mazemap.txt                       show the shortest route\n"
          "  mazesolve -f png maze.png > solved.png      solve an image\n"
          "  generate | mazesolve --batch -f json        one record for each maze\n"
          "  mazesolve --failures -f why levels/*.txt    show where levels fail\n"
          "  mazesolve -s stack --animate mazemap.txt    watch backtracking at work\n"
          "  mazesolve --grade maze.txt answers/*.txt    grade other programs' routes\n"
          "\n"
          "Usage: mazesolve [OPTION]... [FILE]...\n"
          "Solves the maze in each FILE, or on standard input. 1 or # is a wall, and 0, a\n"
          "dot or a space is open. The route runs from the first gap in the frame to the\n"
          "bottom row, unless endpoints are marked (S and E) or named.\n",
          stream);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        print_option_help(stream, &option_table[i]);
    }
    fputs("\nFormats:\n", stream);
    print_format_help(stream);
    fputs("\n"
          "Exit status: 0 solved; 1 no route, rejected, or a failed check; 2 error.\n"
          "See man mazesolve and man mazesolve-input for the details.\n",
          stream);
}
