/* Verifies a table of distances. A neighbor is a predecessor of a cell if its distance is one less.
 * A cell is reached if it is the start or has a predecessor. Every distance leads back to the start
 * if two conditions hold:
 *
 * 1. All unreached cells hold the same sentinel, such as -1.
 * 2. A cell that has predecessors has a reached one. */
#include "distance_table.h"

#include <stdlib.h>

#include "solve/step_counter.h"

enum {
    NO_DISTANCE = -1, /* for a cell such as -1, # or inf */
    MAX_DIGIT = 9
};

typedef struct {
    const GradingContext *context;
    const Problem *problem;
    int32_t *distances;   /* by cell index */
    int32_t max_distance; /* on an open cell */
    int32_t start_distance;
    int32_t sentinel;
} DistanceTable;

/* Parses the grid's text, because its symbols distinguish only a few numbers. Returns false if a
 * row has too few fields, as 0123 does. */
static bool parse_distances(DistanceTable *table, StringView text)
{
    const Maze *maze = table->problem->maze;
    for (size_t row = 0; row < maze->row_count; row++) {
        StringView fields = maze_consume_field_row(&text);
        for (size_t column = 0; column < maze->column_count; column++) {
            char buffer[CELL_VALUE_SIZE];
            const StringView field = maze_consume_row_field(&fields, buffer);
            if (field.length == 0) {
                return false;
            }
            long number = 0;
            if (!maze_parse_integer(field, &number) || number < 0 || number >= INT32_MAX) {
                number = NO_DISTANCE;
            }
            const size_t cell = get_cell_index(maze, row, column);
            table->distances[cell] = (int32_t)number;
            if (number > table->max_distance && bitmap_test(maze->open, cell)) {
                table->max_distance = (int32_t)number;
            }
        }
    }
    table->start_distance = table->distances[table->problem->start];
    return table->start_distance != NO_DISTANCE;
}

/* Iterates in row-major order. *cell is 0 before the first call. */
static bool advance_to_next_open_cell(const DistanceTable *table, size_t *cell)
{
    *cell = maze_find_next_logical_cell(table->problem->maze, table->problem->open, *cell);
    return *cell != 0;
}

/* ---- The two conditions ---- */

/* The sentinel may equal the start's distance, often 0. So only the start itself precedes a 1. */
static bool is_predecessor(const DistanceTable *table, size_t neighbor, size_t cell)
{
    if (neighbor == 0 || table->distances[neighbor] != table->distances[cell] - 1) {
        return false;
    }
    return neighbor == table->problem->start || table->distances[neighbor] > table->start_distance;
}

static bool is_cell_reached(const DistanceTable *table, size_t cell)
{
    const Problem *problem = table->problem;
    for (size_t i = 0; i < problem->moves.direction_count; i++) {
        if (is_predecessor(table, apply_logical_move(problem, cell, (MazeDirection)i), cell)) {
            return true;
        }
    }
    return cell == problem->start;
}

/* Returns a predecessor of `cell` if none of them is reached, or else 0. In 0 1 57 58, the 57 is
 * the only predecessor of 58, so it cannot be the sentinel. */
static size_t find_unreached_predecessor(const DistanceTable *table, size_t cell)
{
    const Problem *problem = table->problem;
    size_t predecessor = 0;
    for (size_t i = 0; i < problem->moves.direction_count; i++) {
        const size_t neighbor = apply_logical_move(problem, cell, (MazeDirection)i);
        if (is_predecessor(table, neighbor, cell)) {
            if (is_cell_reached(table, neighbor)) {
                return 0;
            }
            predecessor = neighbor;
        }
    }
    return predecessor;
}

/* An unreached exit may keep its letter, such as E. */
static bool must_hold_unreached_sentinel(const DistanceTable *table, size_t cell)
{
    return !(table->distances[cell] == NO_DISTANCE && is_exit_cell(table->problem, cell)) &&
           !is_cell_reached(table, cell);
}

/* Prefers a value that cannot be a distance, such as -1. Otherwise the Boyer-Moore majority vote of
 * the unreached cells decides. */
static int32_t infer_unreached_sentinel_value(const DistanceTable *table)
{
    int32_t majority = NO_DISTANCE;
    size_t vote_margin = 0;
    for (size_t cell = 0; advance_to_next_open_cell(table, &cell);) {
        if (must_hold_unreached_sentinel(table, cell)) {
            const int32_t distance = table->distances[cell];
            if (distance <= table->start_distance) {
                return distance;
            }
            majority = vote_margin == 0 ? distance : majority;
            vote_margin = distance == majority ? vote_margin + 1 : vote_margin - 1;
        }
    }
    return vote_margin > 0 ? majority : NO_DISTANCE;
}

/* Returns a cell that violates one of the two conditions, or 0. */
static size_t find_cell_with_wrong_distance(const DistanceTable *table)
{
    for (size_t cell = 0; advance_to_next_open_cell(table, &cell);) {
        const int32_t distance = table->distances[cell];
        if (distance != table->sentinel && must_hold_unreached_sentinel(table, cell)) {
            return cell;
        }
        const size_t predecessor =
            distance - 1 == table->sentinel ? find_unreached_predecessor(table, cell) : 0;
        if (predecessor != 0) {
            return predecessor;
        }
    }
    return 0;
}

/* ---- Verdicts ---- */

static Verdict make_distance_error(const DistanceTable *table, size_t cell)
{
    const MessageBuffer position = maze_format_cell_index(table->problem->maze, cell);
    if (table->distances[cell] == NO_DISTANCE) {
        return make_invalid_verdict(FORMAT("%s has no count", position.text), NO_HINT);
    }
    return make_invalid_verdict(
        FORMAT("the count %ld at %s is not one more than a neighbour's count",
               (long)table->distances[cell], position.text),
        NO_HINT);
}

/* Appends the lowest distance that exceeds the true one to `message`. There is none if the table
 * only omits the route to a nearer exit. */
static void append_first_overestimate_to_message(const DistanceTable *table, MessageBuffer *message)
{
    const Maze *maze = table->problem->maze;
    uint32_t *true_distances = maze_compute_distances_recursively(table->problem, NULL);
    if (true_distances == NULL) {
        maze_set_memory_error(table->context->error);
        return;
    }
    size_t first = 0;
    int64_t first_expected = 0;
    for (size_t cell = 0; advance_to_next_open_cell(table, &cell);) {
        const MazeCell position = index_to_position(maze, cell);
        const uint32_t move_count =
            true_distances[(size_t)position.row * maze->column_count + (size_t)position.col];
        const int64_t expected =
            table->start_distance + (int64_t)to_logical_move_count(maze, move_count);
        const int32_t actual = table->distances[cell];
        if (move_count != MAZE_UNREACHED && actual > expected &&
            (first == 0 || actual < table->distances[first]) && is_cell_reached(table, cell)) {
            first = cell;
            first_expected = expected;
        }
    }
    if (first != 0) {
        maze_message_append(message, "; %s holds %ld, but should hold %ld",
                            maze_format_cell_index(maze, first).text, (long)table->distances[first],
                            (long)first_expected);
    }
    free(true_distances);
}

static Verdict verify_distances(const DistanceTable *table)
{
    const size_t wrong_cell = find_cell_with_wrong_distance(table);
    if (wrong_cell != 0) {
        return make_distance_error(table, wrong_cell);
    }
    const size_t first_exit = table->problem->first_exit;
    size_t nearest_exit = 0;
    for (size_t exit = 0; advance_to_next_exit(table->problem, &exit);) {
        if ((nearest_exit == 0 || table->distances[exit] < table->distances[nearest_exit]) &&
            is_cell_reached(table, exit)) {
            nearest_exit = exit;
        }
    }
    if (nearest_exit == 0 && first_exit != 0 &&
        table->distances[first_exit] > table->start_distance) {
        return make_distance_error(table, first_exit);
    }
    if (nearest_exit == 0) {
        return make_invalid_verdict(
            FORMAT("the counts do not reach the exit at %s",
                   maze_format_cell_index(table->problem->maze, first_exit).text),
            NO_HINT);
    }
    const size_t length = (size_t)(table->distances[nearest_exit] - table->start_distance);
    Verdict verdict = maze_make_valid_route_verdict(table->context, length);
    if (length > table->context->shortest_length) {
        append_first_overestimate_to_message(table, &verdict.message);
    }
    return verdict;
}

/* Matches 8 9 0 1: a reached 9 with a 0 next to it, in a table that has no greater number. */
static bool may_show_only_last_digits(const DistanceTable *table)
{
    const Problem *problem = table->problem;
    for (size_t cell = 0;
         table->max_distance == MAX_DIGIT && advance_to_next_open_cell(table, &cell);) {
        if (table->distances[cell] != MAX_DIGIT || is_exit_cell(problem, cell) ||
            !is_cell_reached(table, cell)) {
            continue;
        }
        for (size_t i = 0; i < problem->moves.direction_count; i++) {
            const size_t neighbor = apply_logical_move(problem, cell, (MazeDirection)i);
            if (neighbor != 0 && table->distances[neighbor] == 0) {
                return true;
            }
        }
    }
    return false;
}

/* A table that fails is unclear if it may be right under another convention. */
static TableResult grade_parsed_table(const DistanceTable *table, const AnswerGrid *grid)
{
    TableResult result = {.verdict = verify_distances(table)};
    if (result.verdict.reason == VERDICT_VALID_ROUTE) {
        return result;
    }
    for (size_t exit = 0; advance_to_next_exit(table->problem, &exit);) {
        const int32_t distance = table->distances[exit];
        result.is_complete |= distance > table->start_distance && distance != table->sentinel;
        if ((distance == 0 || distance == 1) && distance < table->start_distance - 1) {
            result.verdict = make_unclear_verdict(
                "the table seems to count the steps from the exit", "count from the start");
        } else if (char_has_class(grid->symbols[exit], CHAR_LETTER) || grid->symbols[exit] == '*') {
            result.verdict = make_unclear_verdict(
                "the exit has a letter in place of its step count", "print its count too");
        }
    }
    return result;
}

bool maze_grade_distance_table(const AnswerGrid *grid, const GradingContext *context,
                               TableResult *result)
{
    DistanceTable table = {
        .context = context, .problem = context->problem, .max_distance = NO_DISTANCE};
    table.distances = malloc(grid->symbol_count * sizeof *table.distances);
    if (table.distances == NULL) {
        return maze_set_memory_error(context->error);
    }
    bool is_table = parse_distances(&table, grid->text);
    if (is_table) {
        table.sentinel = infer_unreached_sentinel_value(&table);
        *result = grade_parsed_table(&table, grid);
        is_table =
            result->verdict.reason == VERDICT_VALID_ROUTE || !may_show_only_last_digits(&table);
    }
    free(table.distances);
    return is_table;
}
