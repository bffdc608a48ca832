#ifndef RING_H
#define RING_H
#include <stdio.h>
#include "ring.h"
#define LIMIT 8
#define NEXT(i) ((i) + 1)

typedef struct node { int value, *rest; struct node *next; } node;
enum color { RED, GREEN = 2 };
static const int sizes[] = { 1, 2 };
int (*handler)(int);
static char *name(const node *n, ...);

int sum(node *n, int limit) {
    int total = 0;
    for (int i = 0; i < limit; i++) {
        if (!n) goto done;
        total += n->value;
    }
    while (total > LIMIT) total = total - 1;
done:
    return printf("%d", total);
}
#endif
