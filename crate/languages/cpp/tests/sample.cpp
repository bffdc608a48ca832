#pragma once
#include <vector>

namespace shop::geo {

using Price = int;
enum class Unit { Gram, Kilo };

class Cart : public Base {
public:
    explicit Cart(int sum = 0) : sum(sum) {}
    ~Cart();
    [[nodiscard]] const Price &total() const;
    operator bool() const { return sum > 0; }

private:
    int sum, count;
};

const Price &Cart::total() const { return this->sum; }

template <typename T> auto each(const std::vector<T> &items) -> int {
    auto twice = [](int n) { return n * 2; };
    try {
        for (const auto &item : items) twice(item.size());
    } catch (const std::exception &error) {
        throw std::runtime_error(R"(no)");
    }
    return 0;
}

}

TEST(Cart, Adds) { new Cart(1); }
