/* A Conquer bot that gathers its troops at the front and attacks the weakest neighbour. It is valid C++ too.
 *
 * It leaves you plenty to improve: it spends every stonk at once and in one place, and does not see danger coming.
 */
#define FUELPIT_IMPLEMENTATION
#include "fuelpit.h"

enum { MOST_COUNTRIES = 1000, MOST_LINKS = 20000, NONE = -1 };

/* Globals last from turn to turn. The links of country c are links[first_link[c]] up to links[first_link[c + 1]]. */
static int countries, first_link[MOST_COUNTRIES + 1], links[MOST_LINKS];
static bool is_mine[MOST_COUNTRIES];
static int64_t troops[MOST_COUNTRIES];

static void read_map(fp_json briefing) {
    int count = countries = 0;
    FP_EACH(neighbours, fp_get(fp_get(briefing, "map"), "links")) {
        FP_EACH(neighbour, neighbours) links[count++] = (int)fp_int(neighbour);
        first_link[++countries] = count;
    }
}

static void read_position(fp_json view, int64_t seat) {
    fp_json owner = fp_first(fp_get(view, "owners")), army = fp_first(fp_get(view, "troops"));
    for (int country = 0; country < countries; country++, owner = fp_next(owner), army = fp_next(army)) {
        is_mine[country] = !fp_is_null(owner) && fp_int(owner) == seat;
        troops[country] = fp_int(army);
    }
}

/* Writes, for example, {"attack": {"from": 4, "to": 7, "troops": 0}}. An amount of 0 means all. */
static void act(fp_writer *reply, const char *action, int from, int to) {
    fp_begin_object(reply, NULL);
    fp_begin_object(reply, action);
    if (from != NONE) fp_put_int(reply, "from", from);
    fp_put_int(reply, "to", to);
    fp_put_int(reply, "troops", 0);
    fp_end_object(reply);
    fp_end_object(reply);
}

/* The neighbour with the fewest troops, of those that are not ours. */
static int weakest_target(int from) {
    int weakest = NONE;
    for (int link = first_link[from]; link < first_link[from + 1]; link++) {
        int to = links[link];
        if (!is_mine[to] && (weakest == NONE || troops[to] < troops[weakest])) weakest = to;
    }
    return weakest;
}

/* The neighbour that begins a shortest way to a country that is not ours, by breadth-first search. */
static int step_to_front(int from) {
    static int queue[MOST_COUNTRIES], first_step[MOST_COUNTRIES];
    for (int country = 0; country < countries; country++) first_step[country] = NONE;
    queue[0] = first_step[from] = from;
    for (int head = 0, tail = 1; head < tail; head++) {
        int here = queue[head];
        if (!is_mine[here]) return first_step[here];
        for (int link = first_link[here]; link < first_link[here + 1]; link++) {
            int next = links[link];
            if (first_step[next] != NONE) continue;
            first_step[next] = here == from ? next : first_step[here];
            queue[tail++] = next;
        }
    }
    return NONE;
}

static void play(fp_json view, fp_writer *reply) {
    int64_t seat = fp_int(fp_get(view, "seat"));
    int64_t stonks = fp_int(fp_get(fp_at(fp_get(view, "players"), (size_t)seat), "stonks"));
    read_position(view, seat);

    /* Find the country with the greatest lead over a neighbour, and the largest army with nothing to attack. */
    int front = NONE, reserve = NONE;
    int64_t best_lead = INT64_MIN;
    for (int country = 0; country < countries; country++) {
        if (!is_mine[country]) continue;
        int target = weakest_target(country);
        if (target == NONE) {
            if (reserve == NONE || troops[country] > troops[reserve]) reserve = country;
            continue;
        }
        /* It takes two troops to attack even an empty country. */
        int64_t lead = troops[country] - (troops[target] > 1 ? troops[target] : 1);
        if (lead > best_lead) {
            best_lead = lead;
            front = country;
        }
    }

    /* A turn is one action, so take the first of these that is worth doing. With no reply, the bot does nothing. */
    if (best_lead > 0) {
        act(reply, "attack", front, weakest_target(front));
    } else if (front != NONE && stonks > 0) {
        fp_log_number("Deploying", (double)stonks);
        act(reply, "deploy", NONE, front);
    } else if (reserve != NONE && troops[reserve] > 1) {
        act(reply, "move", reserve, step_to_front(reserve));
    }
}

void fp_turn(fp_json message, fp_writer *reply) {
    fp_json type = fp_get(message, "type");
    if (fp_equals(type, "briefing")) read_map(message);
    if (fp_equals(type, "turn")) play(message, reply);
}
