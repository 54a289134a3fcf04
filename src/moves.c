/* The table of directions, their order, and routes. */
#include "moves.h"

#include <stdlib.h>

#include "util/array.h"

const Direction maze_directions[DIRECTION_COUNT] = {
    [MAZE_UP] = {"U", -1, 0},         [MAZE_DOWN] = {"D", 1, 0},
    [MAZE_LEFT] = {"L", 0, -1},       [MAZE_RIGHT] = {"R", 0, 1},
    [MAZE_UP_RIGHT] = {"UR", -1, 1},  [MAZE_DOWN_RIGHT] = {"DR", 1, 1},
    [MAZE_DOWN_LEFT] = {"DL", 1, -1}, [MAZE_UP_LEFT] = {"UL", -1, -1},
};

static const MazeDirection orthogonal_order[DIRECTION_COUNT] = {MAZE_UP, MAZE_DOWN, MAZE_LEFT,
                                                                MAZE_RIGHT};
static const MazeDirection clockwise_order[DIRECTION_COUNT] = {
    MAZE_UP,   MAZE_UP_RIGHT,  MAZE_RIGHT, MAZE_DOWN_RIGHT,
    MAZE_DOWN, MAZE_DOWN_LEFT, MAZE_LEFT,  MAZE_UP_LEFT};

bool maze_parse_direction(StringView name, size_t count, MazeDirection *direction)
{
    for (size_t i = 0; i < count; i++) {
        if (maze_sv_equals_any_keyword(name, maze_directions[i].name)) {
            *direction = (MazeDirection)i;
            return true;
        }
    }
    return false;
}

/* Parses a permutation of the directions, such as "RDLU" or "R,D,L,U". With diagonals, the
 * separators are required. */
static bool parse_direction_order(MoveRules *rules, const char *text)
{
    static const char separators[] = ", ";
    bool is_listed[DIRECTION_COUNT] = {false};
    for (size_t i = 0; i < rules->direction_count; i++) {
        text += strspn(text, separators);
        const size_t length = rules->rule == MAZE_MOVES_STRAIGHT ? 1 : strcspn(text, separators);
        if (!maze_parse_direction((StringView){text, length}, rules->direction_count,
                                  &rules->order[i]) ||
            is_listed[rules->order[i]]) {
            return false;
        }
        is_listed[rules->order[i]] = true;
        text += length;
    }
    return *text == '\0';
}

bool maze_init_move_rules(MoveRules *rules, MazeMoves rule, const char *order, MazeError *error)
{
    const bool is_orthogonal = rule == MAZE_MOVES_STRAIGHT;
    rules->rule = rule;
    rules->direction_count = is_orthogonal ? ORTHOGONAL_DIRECTION_COUNT : DIRECTION_COUNT;
    if (order == NULL) {
        memcpy(rules->order, is_orthogonal ? orthogonal_order : clockwise_order,
               sizeof rules->order);
    } else if (!parse_direction_order(rules, order)) {
        return maze_set_option_error(
            error,
            FORMAT("%s is not an order of the %zu directions",
                   maze_quote_and_escape_text_prefix(sv_from_cstr(order)).text,
                   rules->direction_count),
            FORMAT("write each one once, as letters, such as --order %s",
                   is_orthogonal ? "RDLU" : "U,UR,R,DR,D,DL,L,UL"));
    }
    return true;
}

void maze_init_move_offsets(MoveRules *rules, const Maze *maze)
{
    const ptrdiff_t pitch = (ptrdiff_t)(maze->stride * WORD_BITS);
    for (size_t i = 0; i < DIRECTION_COUNT; i++) {
        rules->offsets[i] = maze_directions[i].row_delta * pitch + maze_directions[i].column_delta;
    }
    rules->open = maze->open;
}

bool maze_route_reserve(MazeRoute *route, size_t length)
{
    route->packed = maze_array_grow(route->packed, &route->capacity, length / 2 + 1, 1);
    return length / 2 < route->capacity;
}

bool maze_route_copy_every_nth_move(MazeRoute *copy, const MazeRoute *route, size_t step)
{
    const size_t length = route->length / step;
    if (!maze_route_reserve(copy, length)) {
        return false;
    }
    if (step == 1 && length > 0 && copy != route) {
        memcpy(copy->packed, route->packed, (length + 1) / 2);
    }
    for (size_t i = 0; step > 1 && i < length; i++) {
        route_set_move(copy, i, route_get_move(route, i * step));
    }
    copy->length = length;
    return true;
}

void maze_route_fill_move_range(MazeRoute *route, size_t first, size_t end, MazeDirection direction)
{
    route_set_move(route, first, direction);
    route_set_move(route, end - 1, direction);
    if (end - first > 2) {
        memset(route->packed + (first + 1) / 2, (int)direction * 0x11, end / 2 - (first + 1) / 2);
    }
}

MazeDirection maze_route_move(const MazeRoute *route, size_t index)
{
    return route_get_move(route, index);
}

void maze_route_free(MazeRoute *route)
{
    free(route->packed);
    *route = (MazeRoute){0};
}
