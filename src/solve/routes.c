/* Enumerates routes, counts the shortest routes, and finds the cells in which they differ. */
#include "routes.h"

#include <stdlib.h>

#include "util/array.h"

/* ---- Enumeration ----
 *
 * Depth-first search that continues after each exit. A cell from which no exit was reached is
 * blocked and is not entered again, so the work between two routes is linear in the cell count. */

typedef enum {
    /* Each move must increase the distance by 1. A blocked cell stays blocked. */
    ENUMERATE_SHORTEST,
    /* A cell may be blocked only because the current route separates it from the exits. Popping a
     * cell that leads to an exit unblocks the adjacent region, as in Johnson's algorithm for
     * enumerating cycles. */
    ENUMERATE_SIMPLE
} EnumerationMode;

typedef struct {
    EnumerationMode mode;
    const Problem *problem;
    CellMask *usable; /* the open cells that are neither on `route` nor blocked */
    MazeRoute route;
    size_t top;           /* the index of the last cell of `route` */
    size_t proven_length; /* the number of leading cells of `route` that lead to an exit */
    size_t order_index;   /* in moves.order, of the next direction to try from `top` */

    const HadlockSearch *search; /* ENUMERATE_SHORTEST only */

    CellMask *blocked;                     /* ENUMERATE_SIMPLE only */
    CellIndexList frontier, next_frontier; /* scratch storage of unblock_adjacent_region() */
} RouteEnumerator;

static bool can_extend_route(const RouteEnumerator *enumerator, MazeDirection direction)
{
    const MoveRules *moves = &enumerator->problem->moves;
    const size_t neighbor = get_neighbor_index(moves, enumerator->top, direction);
    if (!bitmap_test(enumerator->usable, neighbor) ||
        is_forbidden_corner_cut(moves, enumerator->top, direction)) {
        return false;
    }
    return enumerator->mode == ENUMERATE_SIMPLE ||
           is_cell_visited_at_distance_mod3(enumerator->search, neighbor,
                                            enumerator->route.length + 1);
}

/* Advances `order_index` to the next legal direction. Returns false if there is none. */
static bool advance_to_next_legal_direction(RouteEnumerator *enumerator)
{
    const MoveRules *moves = &enumerator->problem->moves;
    while (enumerator->order_index < moves->direction_count &&
           !can_extend_route(enumerator, moves->order[enumerator->order_index])) {
        enumerator->order_index++;
    }
    return enumerator->order_index < moves->direction_count;
}

static bool push_next_move(RouteEnumerator *enumerator)
{
    const MoveRules *moves = &enumerator->problem->moves;
    const MazeDirection direction = moves->order[enumerator->order_index];
    enumerator->top = get_neighbor_index(moves, enumerator->top, direction);
    enumerator->order_index = 0;
    bitmap_clear(enumerator->usable, enumerator->top);
    return route_push_move(&enumerator->route, direction);
}

/* Makes the blocked neighbors of `cell_index` usable, and appends them to `next_frontier`. */
static inline bool unblock_neighbors(RouteEnumerator *enumerator, size_t cell_index)
{
    const MoveRules *moves = &enumerator->problem->moves;
    for (size_t i = 0; i < moves->direction_count; i++) {
        const size_t neighbor = get_neighbor_index(moves, cell_index, moves->order[i]);
        if (bitmap_test(enumerator->blocked, neighbor) &&
            !is_forbidden_corner_cut(moves, cell_index, moves->order[i])) {
            bitmap_clear(enumerator->blocked, neighbor);
            bitmap_set(enumerator->usable, neighbor);
            if (!ARRAY_APPEND(&enumerator->next_frontier, (uint32_t)neighbor)) {
                return false;
            }
        }
    }
    return true;
}

/* Breadth-first flood fill that unblocks every cell connected to `top` through blocked cells. */
static bool unblock_adjacent_region(RouteEnumerator *enumerator)
{
    bool ok = unblock_neighbors(enumerator, enumerator->top);
    while (ok && enumerator->next_frontier.count > 0) {
        const CellIndexList frontier = enumerator->next_frontier;
        enumerator->next_frontier = enumerator->frontier;
        enumerator->next_frontier.count = 0;
        enumerator->frontier = frontier;
        for (size_t i = 0; ok && i < frontier.count; i++) {
            ok = unblock_neighbors(enumerator, frontier.items[i]);
        }
    }
    return ok;
}

/* Removes `top` from the route. It becomes usable if it leads to an exit, and blocked otherwise. */
static bool pop_move_and_update_blocked_cells(RouteEnumerator *enumerator)
{
    const Problem *problem = enumerator->problem;
    bool ok = true;
    if (enumerator->route.length < enumerator->proven_length) {
        enumerator->proven_length = enumerator->route.length;
        bitmap_set(enumerator->usable, enumerator->top);
        /* No route passes through an exit, so an exit separates no cell from the other exits. */
        if (enumerator->mode == ENUMERATE_SIMPLE && !is_exit_cell(problem, enumerator->top)) {
            ok = unblock_adjacent_region(enumerator);
        }
    } else if (enumerator->mode == ENUMERATE_SIMPLE) {
        bitmap_set(enumerator->blocked, enumerator->top);
    }
    const MazeDirection direction = route_pop_move(&enumerator->route);
    enumerator->top = get_predecessor_index(&problem->moves, enumerator->top, direction);
    enumerator->order_index = 1;
    while (problem->moves.order[enumerator->order_index - 1] != direction) {
        enumerator->order_index++;
    }
    return ok;
}

/* The caller sets `mode`, `problem` and the member that the mode requires. */
static bool enumerate_routes(RouteEnumerator *enumerator, CellMask *usable, MazeRouteVisitor *visit,
                             void *context)
{
    const Problem *problem = enumerator->problem;
    enumerator->usable = usable;
    enumerator->top = problem->start;
    bitmap_clear(usable, enumerator->top);
    bool ok = true;
    while (ok) {
        const bool is_at_exit = is_exit_cell(problem, enumerator->top);
        if (is_at_exit) {
            if (!visit(context, &enumerator->route)) {
                break;
            }
            enumerator->proven_length = enumerator->route.length + 1;
        }
        if (!is_at_exit && advance_to_next_legal_direction(enumerator)) {
            ok = push_next_move(enumerator);
        } else if (enumerator->route.length > 0) {
            ok = pop_move_and_update_blocked_cells(enumerator);
        } else {
            break;
        }
    }
    maze_route_free(&enumerator->route);
    free(enumerator->frontier.items);
    free(enumerator->next_frontier.items);
    return ok;
}

bool maze_list_shortest_routes(const HadlockSearch *search, CellMask *usable,
                               MazeRouteVisitor *visit, void *context)
{
    RouteEnumerator enumerator = {
        .mode = ENUMERATE_SHORTEST, .problem = search->problem, .search = search};
    return enumerate_routes(&enumerator, usable, visit, context);
}

bool maze_list_simple_routes(const Problem *problem, CellMask *usable, MazeRouteVisitor *visit,
                             void *context)
{
    RouteEnumerator enumerator = {
        .mode = ENUMERATE_SIMPLE, .problem = problem, .blocked = maze_bitmap_alloc(problem->maze)};
    const bool ok =
        enumerator.blocked != NULL && enumerate_routes(&enumerator, usable, visit, context);
    free(enumerator.blocked);
    return ok;
}

/* ---- Backward traversal of the shortest-path DAG ----
 *
 * A layer is the set of cells that lie on a shortest route at one distance from the start. The
 * traversal begins with the reached exits, and ends with the layer that holds only the start. */

typedef struct {
    size_t cell_index;
    uint64_t path_count; /* of shortest paths from this cell to an exit */
} LayerEntry;

typedef struct {
    LayerEntry *items;
    size_t count, capacity;
} Layer;

static bool collect_reached_exits_into_layer(const HadlockSearch *search, Layer *layer)
{
    const WordIndexList *exit_words = &search->problem->exit_words;
    for (size_t i = 0; i < exit_words->count; i++) {
        const size_t word_index = exit_words->items[i];
        for (CellMask exits = get_reached_exit_mask(search, word_index); exits != 0;
             exits &= exits - 1) {
            const LayerEntry entry = {get_lowest_cell_index(word_index, exits), 1};
            if (!ARRAY_APPEND(layer, entry)) {
                return false;
            }
        }
    }
    return true;
}

/* Fills `previous` with the predecessors of `layer`, whose cells are at `distance`. A cell has one
 * entry for each of its successors, with the `path_count` of that successor. */
static inline bool collect_shortest_path_predecessors(const HadlockSearch *search,
                                                      const Layer *layer, size_t distance,
                                                      Layer *previous)
{
    const MoveRules *moves = &search->problem->moves;
    const size_t direction_count = moves->direction_count;
    previous->count = 0;
    if (!ARRAY_RESERVE(previous, layer->count * direction_count)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < layer->count; i++) {
        const LayerEntry entry = layer->items[i];
        for (MazeDirection direction = MAZE_UP; (size_t)direction < direction_count; direction++) {
            if (is_shortest_path_move(search, entry.cell_index, distance, direction)) {
                previous->items[count++] = (LayerEntry){
                    get_predecessor_index(moves, entry.cell_index, direction), entry.path_count};
            }
        }
    }
    previous->count = count;
    return true;
}

/* Returns the sum of the path counts of `layer`, saturated at `limit`. */
static MazeCount sum_layer_path_counts_up_to_limit(const Layer *layer, uint64_t limit)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < layer->count; i++) {
        if (layer->items[i].path_count > limit - sum) {
            return (MazeCount){.routes = limit, .more = true};
        }
        sum += layer->items[i].path_count;
    }
    return (MazeCount){.routes = sum};
}

static int compare_cell_indices(const void *left, const void *right)
{
    const size_t left_index = ((const LayerEntry *)left)->cell_index;
    const size_t right_index = ((const LayerEntry *)right)->cell_index;
    return (left_index > right_index) - (left_index < right_index);
}

/* Replaces the entries of each cell by one entry with the sum of their path counts. */
static void merge_duplicate_entries(Layer *layer)
{
    if (layer->count < 2) {
        return;
    }
    qsort(layer->items, layer->count, sizeof *layer->items, compare_cell_indices);
    size_t last = 0;
    for (size_t i = 1; i < layer->count; i++) {
        if (layer->items[i].cell_index == layer->items[last].cell_index) {
            layer->items[last].path_count += layer->items[i].path_count;
        } else {
            layer->items[++last] = layer->items[i];
        }
    }
    layer->count = last + 1;
}

/* Dynamic programming over the layers. Every cell but the start has a predecessor, so the sum never
 * decreases from one layer to the previous one, and the loop ends once it exceeds `limit`. */
bool maze_count_shortest_routes(const HadlockSearch *search, uint64_t limit, MazeCount *total)
{
    Layer layers[2] = {{0}}; /* indexed by distance % 2 */
    size_t distance = search->length;
    bool ok = collect_reached_exits_into_layer(search, &layers[distance % 2]);
    for (; ok; distance--) {
        Layer *layer = &layers[distance % 2];
        *total = sum_layer_path_counts_up_to_limit(layer, limit);
        if (total->more || distance == 0) {
            break;
        }
        merge_duplicate_entries(layer);
        ok = collect_shortest_path_predecessors(search, layer, distance,
                                                &layers[(distance - 1) % 2]);
    }
    free(layers[0].items);
    free(layers[1].items);
    return ok;
}

/* Removes duplicate entries from `layer`, and sets its cells in `tied` if more than one remains.
 * Each shortest route has exactly one cell in each layer, so a sole cell lies on all of them. */
static void deduplicate_layer_and_mark_if_multiple(Layer *layer, CellMask *tied)
{
    if (layer->count < 2) {
        return;
    }
    size_t unique_count = 0;
    for (size_t i = 0; i < layer->count; i++) {
        if (!bitmap_test(tied, layer->items[i].cell_index)) {
            bitmap_set(tied, layer->items[i].cell_index);
            layer->items[unique_count++] = layer->items[i];
        }
    }
    layer->count = unique_count;
    if (unique_count == 1) {
        bitmap_clear(tied, layer->items[0].cell_index);
    }
}

bool maze_find_cells_where_shortest_routes_differ(const HadlockSearch *search, CellMask *tied,
                                                  size_t *split_cell)
{
    Layer layers[2] = {{0}}; /* indexed by distance % 2 */
    size_t distance = search->length;
    bool ok = collect_reached_exits_into_layer(search, &layers[distance % 2]);
    deduplicate_layer_and_mark_if_multiple(&layers[distance % 2], tied);
    *split_cell = NO_CELL;
    for (; ok && distance > 0; distance--) {
        const Layer *layer = &layers[distance % 2];
        Layer *previous = &layers[(distance - 1) % 2];
        ok = collect_shortest_path_predecessors(search, layer, distance, previous);
        deduplicate_layer_and_mark_if_multiple(previous, tied);
        if (previous->count == 1 && layer->count > 1) {
            *split_cell =
                previous->items[0].cell_index; /* the last assignment is nearest the start */
        }
    }
    free(layers[0].items);
    free(layers[1].items);
    return ok;
}
