package shop

import java.util.List as Items

/** A cart. */
class Cart(val items: Items<Int>, tax: Int = 0) : Base(), Total {
    val size: Int
        get() = items.size

    @Throws(Exception::class)
    override fun total(vararg codes: String): Int {
        var sum = 0
        for (item in items) {
            try {
                sum += price(item = item)
            } catch (error: Exception) {
                throw IllegalStateException("at $item")
            }
        }
        return items.map { it + sum }.first()
    }

    companion object {
        const val MOST = 9
    }
}

enum class Gear { LOW, HIGH }

fun Cart.isEmpty() = size == 0
