package shop;

import java.util.*;
import static java.lang.Math.max;

/** A cart. */
class Cart<T> extends Base implements Total {
    static final int MOST = 9, LEAST = 0;
    private final List<T> items = new ArrayList<>();

    enum Gear { LOW, HIGH; int ratio; }

    record Line(String id, int count) {}

    Cart() { super(); }

    @Override
    public int total(int tax, String... codes) {
        var sum = 0;
        for (T item : this.items) {
            try {
                sum += price(item);
            } catch (IllegalStateException error) {
                throw new RuntimeException(error);
            }
        }
        items.forEach(item -> System.out.println(item));
        return max(sum, tax);
    }
}
