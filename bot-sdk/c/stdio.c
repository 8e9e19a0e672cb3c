/* A Mages bot as an ordinary program, with no SDK: a message a line on stdin, a reply a line on stdout.
 *
 *     clang --target=wasm32-wasi -O2 stdio.c -o bot.wasm && fuelpit run mages bot.wasm @random
 *     cc stdio.c -o bot && fuelpit run mages cmd:./bot @random
 *
 * Its five mages cast group spells whatever happens, so it gets by without a JSON library.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *element, *spell;
} TEAM[] = {
    {"Ada", "Fire", "Flame Wave"},        {"Basil", "Ice", "Glacier"},    {"Cleo", "Water", "Riptide"},
    {"Dara", "Thunder", "Thunder Storm"}, {"Emil", "Earth", "Landslide"},
};

static void declare_team(void) {
    printf("{\"team\": [");
    for (size_t slot = 0; slot < sizeof TEAM / sizeof *TEAM; slot++) {
        printf("%s{\"name\": \"%s\", \"element\": \"%s\", \"spells\": [\"%s\"], "
               "\"health\": 30, \"attack\": 35, \"defense\": 15, \"speed\": 20}",
               slot ? ", " : "", TEAM[slot].name, TEAM[slot].element, TEAM[slot].spell);
    }
    puts("]}");
}

static void cast(int slot) {
    fprintf(stderr, "%s casts %s\n", TEAM[slot].name, TEAM[slot].spell);
    printf("{\"cast\": {\"spell\": \"%s\", \"target\": \"enemies\"}}\n", TEAM[slot].spell);
}

int main(void) {
    char *message = NULL;
    size_t capacity = 0;
    while (getline(&message, &capacity, stdin) > 0) {
        int slot;
        if (!strstr(message, "\"type\":\"turn\"")) {
            /* Every message needs a reply, even a briefing. */
            puts("null");
        } else if (sscanf(strstr(message, "\"slot\":"), "\"slot\":%d", &slot) == 1) {
            cast(slot);
        } else {
            declare_team();
        }
        fflush(stdout);
    }
    free(message);
    return 0;
}
