/* A VGDL bot that walks by the shortest way to the nearest sprite that may be worth touching. It is valid C++ too.
 *
 * It leaves you plenty to improve: it takes anything static for a wall and all else for a prize, which suits
 * Butterflies and is deadly elsewhere, and it never uses its weapon. The briefing has each game's rules.
 */
#define FUELPIT_IMPLEMENTATION
#include "fuelpit.h"

enum { MOST_CELLS = 1 << 16, DIRECTIONS = 4, NONE = -1 };
enum { OPEN, WALL, PRIZE };

static const char *const ACTIONS[DIRECTIONS] = {"up", "left", "down", "right"};
static const int STEP_X[DIRECTIONS] = {0, -1, 0, 1}, STEP_Y[DIRECTIONS] = {-1, 0, 1, 0};

/* Globals last from turn to turn. `block` is the side of a cell, in pixels. */
static int columns, rows, block;
static char cells[MOST_CELLS];

/* Returns NONE outside the level. */
static int cell_at(int column, int row) {
    bool is_inside = column >= 0 && column < columns && row >= 0 && row < rows;
    return is_inside && row * columns + column < MOST_CELLS ? row * columns + column : NONE;
}

static int cell_of(fp_json sprite) {
    return cell_at((int)fp_int(fp_get(sprite, "x")) / block, (int)fp_int(fp_get(sprite, "y")) / block);
}

static void read_cells(fp_json view) {
    for (int cell = 0; cell < columns * rows && cell < MOST_CELLS; cell++) cells[cell] = OPEN;
    /* This goes through each type's name and then its list. A name has no items. */
    FP_EACH(sprites, fp_get(view, "sprites")) {
        FP_EACH(sprite, sprites) {
            fp_json category = fp_get(sprite, "category");
            int cell = cell_of(sprite);
            if (cell == NONE || fp_equals(category, "avatar") || fp_equals(category, "shot")) continue;
            if (cells[cell] != PRIZE) cells[cell] = fp_equals(category, "static") ? WALL : PRIZE;
        }
    }
}

/* The direction that begins a shortest way to a prize, by breadth-first search. */
static int first_step(int start) {
    static int queue[MOST_CELLS], first[MOST_CELLS];
    queue[0] = start;
    cells[start] = WALL;
    for (int head = 0, tail = 1; head < tail; head++) {
        int here = queue[head];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = cell_at(here % columns + STEP_X[direction], here / columns + STEP_Y[direction]);
            if (next == NONE || cells[next] == WALL) continue;
            first[next] = here == start ? direction : first[here];
            if (cells[next] == PRIZE) return first[next];
            cells[next] = WALL;
            queue[tail++] = next;
        }
    }
    return NONE;
}

static void play(fp_json view, fp_writer *reply) {
    fp_json avatar = fp_get(fp_at(fp_get(view, "players"), (size_t)fp_int(fp_get(view, "seat"))), "avatar");
    if (fp_is_null(avatar) || cell_of(avatar) == NONE) return;
    read_cells(view);
    int direction = first_step(cell_of(avatar));
    /* Not every avatar can go every way. With no reply, it does nothing. */
    FP_EACH(action, fp_get(view, "actions")) {
        if (direction != NONE && fp_equals(action, ACTIONS[direction])) fp_put_json(reply, NULL, action);
    }
}

void fp_turn(fp_json message, fp_writer *reply) {
    fp_json type = fp_get(message, "type");
    if (fp_equals(type, "briefing")) {
        columns = (int)fp_int(fp_get(message, "columns"));
        rows = (int)fp_int(fp_get(message, "rows"));
        block = (int)fp_int(fp_get(message, "block"));
    }
    if (fp_equals(type, "turn")) play(message, reply);
}
